//! The part of the Edit tab about a mover: its footing, and what blocks it.

use crate::scene::SceneTypes;
use crate::{LayerNames, movers::MoverComponent};
use crate::{
    movers::mistake_of,
    words::{coordinates, name_of},
};
use bevy_ecs::prelude::*;
use bevy_egui::egui::{RichText, Ui};

use super::{
    Panel,
    widgets::{fact_row, form, heading, layer_toggles},
};

/// Shows the `Mover` of `entity`.
pub(super) fn mover<P: SceneTypes>(
    ui: &mut Ui,
    panel: &mut Panel<P>,
    entity: Entity,
) -> Option<()> {
    let (world, mover) = (&*panel.world, panel.world.get::<P::Mover>(entity)?);
    heading(ui, &format!("Mover of {}", name_of(world, entity)));
    if let Some(mistake) = mistake_of::<P>(world, entity) {
        ui.label(RichText::new(format!("A mistake: {mistake}.")).color(ui.visuals().warn_fg_color));
    }
    let moved = mover.footing();
    let mut blockers: Vec<String> =
        moved.blockers.iter().map(|&other| name_of(world, other)).collect();
    blockers.dedup();
    form(ui, "mover", |ui| {
        fact_row(ui, "Velocity", coordinates(mover.velocity()));

        for (label, role) in [
            ("Floor", "floor"),
            ("Wall", "wall"),
            ("Ceiling", "ceiling"),
            ("Crushed by", "crusher"),
        ] {
            let hit = moved.surfaces.iter().find(|(other, ..)| *other == role);
            let hit = hit.map(|&(_, other, normal)| {
                format!("{}, normal {}", name_of(world, other), coordinates(normal))
            });
            let is_stuck = role == "crusher" && moved.is_crushed;
            fact_row(
                ui,
                label,
                hit.unwrap_or_else(|| if is_stuck { "what it is inside" } else { "none" }.into()),
            );
        }
        fact_row(ui, "Floor moves", coordinates(moved.floor_velocity));
        let blockers =
            if blockers.is_empty() { "no".into() } else { format!("by {}", blockers.join(", ")) };
        fact_row(ui, "Being blocked", blockers);
    });

    let (names, mut blocked_by) = (world.resource::<LayerNames>(), mover.blocked_by());
    ui.weak("Layers that block it");
    layer_toggles(ui, &mut blocked_by, panel.catalog.layers_in_use(names), names);
    if blocked_by != mover.blocked_by() {
        *panel.world.get_mut::<P::Mover>(entity)?.blocked_by_mut() = blocked_by;
    }
    Some(())
}
