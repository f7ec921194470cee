//! The Pair tab: why two colliders do or do not collide, and the axes or surfaces that decide it.

use crate::{inspector::Editor, scene::SceneTypes};
use crate::{
    live::placed,
    words::{name_of, short},
};
use bevy_ecs::entity::Entity;
use bevy_egui::egui::{self, RichText, Sense, Ui};

use super::widgets::direction;
use super::{Panel, widgets::heading};
use crate::inspector::{SIDE_COLORS, ShownAxis, shown_axes};
use graze::{Manifold, PlacedShape, Vector};

const MOST_SURFACES: usize = 10;

pub(crate) fn pair<P: SceneTypes, E: Editor<P>>(ui: &mut Ui, panel: &mut Panel<P>) {
    let Some((a, b)) = panel.inspector.pair() else {
        ui.weak("Select one collider and shift-click another, in the world or under Find.");
        return;
    };
    ui.horizontal_wrapped(|ui| {
        for (entity, color) in [a, b].into_iter().zip(SIDE_COLORS) {
            ui.label(RichText::new(name_of(panel.world, entity)).color(color).strong());
        }
        if ui.button("Swap").clicked() {
            panel.inspector.choose(b, false);
        }
    });
    ui.add_space(4.0);
    ui.label(RichText::new(E::explain(panel.world, a, b)).size(15.0).strong());

    let Some((axes, total)) = shown_axes::<P, E>(panel.world, a, b) else {
        surfaces(ui, panel, a, b);
        return;
    };
    heading(ui, "Separating axis test");
    ui.weak("Two shapes are apart if their projections are apart on any one axis.");
    let width = ui.available_width() - 100.0 - 45.0 * P::Vector::AXES as f32;
    let source = axes.iter().find(|axis| axis.is_decisive).and_then(|axis| axis.source.as_ref());
    source.inspect(|source| _ = ui.label(format!("The deciding axis is {source}.")));
    egui::Grid::new("axes").num_columns(3).min_col_width(60.0).show(ui, |ui| {
        for axis in &axes {
            let color =
                if axis.is_decisive { axis.decisive_color() } else { ui.visuals().text_color() };

            ui.label(
                RichText::new(direction(axis.direction, 5).join(" ")).monospace().color(color),
            );
            projections(ui, axis, width);
            let verdict = if axis.gap() > 0.0 { "gap" } else { "overlap" };
            ui.label(RichText::new(format!("{verdict} {}", short(axis.gap().abs()))).color(color));
            ui.end_row();
        }
    });
    if total > axes.len() {
        ui.weak(format!("These are {} of {total} axes.", axes.len()));
    }
}

/// The contacts of a pair in which a shape has parts.
fn surfaces<P: SceneTypes>(ui: &mut Ui, panel: &Panel<P>, a: Entity, b: Entity) -> Option<()> {
    let touching = P::step_config(panel.world.resource()).touching;
    let mut contacts = placed::<P>(panel.world, a)?
        .ok()?
        .contacts(&placed::<P>(panel.world, b)?.ok()?, touching)
        .into_iter()
        .peekable();
    contacts.peek()?;
    heading(ui, "Surfaces that touch");
    egui::Grid::new("surfaces").num_columns(3).min_col_width(60.0).show(ui, |ui| {
        for contact in contacts.by_ref().take(MOST_SURFACES) {
            ui.monospace(direction(contact.normal(), 5).join(" "));
            ui.label(format!("{} deep", short(contact.depth())));
            let parts = contact.parts().into_iter().flatten();
            ui.label(parts.map(|part| part.to_string()).collect::<Vec<_>>().join(" and "));
            ui.end_row();
        }
    });
    contacts.next()?;
    ui.weak(format!("There are {} more.", 1 + contacts.count()));
    Some(())
}

fn projections<V>(ui: &mut Ui, axis: &ShownAxis<V>, width: f32) {
    let (area, _) = ui.allocate_exact_size(egui::vec2(width.max(40.0), 14.0), Sense::hover());
    let [a, b] = axis.projections;
    let (least, greatest) = (a[0].min(b[0]), a[1].max(b[1]));
    let x = |value: f32| {
        area.left() + area.width() * (value - least) / (greatest - least).max(f32::MIN_POSITIVE)
    };
    for (([low, high], color), top) in [a, b].into_iter().zip(SIDE_COLORS).zip([1.0, 8.0]) {
        let bar = egui::Rect::from_x_y_ranges(
            x(low)..=x(high) + 1.0,
            area.top() + top..=area.top() + top + 5.0,
        );
        ui.painter().rect_filled(bar, 1.0, color);
    }
}
