//! The Layers tab: a grid of which layers meet.

use crate::LayerNames;
use crate::scene::SceneTypes;
use bevy_ecs::prelude::*;
use bevy_egui::egui::{self, Checkbox, ScrollArea, Ui, WidgetInfo, WidgetType};
use graze::CollisionLayers;

use super::Panel;
use crate::inspector::{
    catalog::{AllColliders, Catalog, bits},
    edit::change_more,
};

pub(crate) fn layers<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>) {
    ui.weak("Layers belong to each collider. A tick says that all on the two layers accept each other, and a dash that some do. A click changes them all.");
    ui.add_space(6.0);
    let names = panel.world.resource::<LayerNames>().clone();
    let layers = bits(panel.catalog.layers_in_use(&names));
    let mut click = None;
    ScrollArea::horizontal().show(ui, |ui| {
        egui::Grid::new("layers").striped(true).min_col_width(18.0).show(ui, |ui| {
            ui.label("");
            layers.clone().for_each(|column| drop(ui.weak(format!(" {column}"))));
            ui.end_row();
            for row in layers.clone() {
                ui.label(format!("{row}  {}", names.get(row).unwrap_or_default()));
                for column in layers.clone() {
                    let title = format!(
                        "{} meets {}",
                        names.describe(1 << row),
                        names.describe(1 << column)
                    );
                    if let Some(is_met) = cell(ui, panel.catalog, [row, column], &title) {
                        click = Some(([row, column], is_met));
                    }
                }
                ui.end_row();
            }
        });
    });
    if let Some((pair, is_met)) = click {
        set_meeting::<P>(panel.world, pair, is_met);
    }
}

/// Returns whether the two layers should meet, if the cell was clicked.
fn cell(ui: &mut Ui, catalog: &Catalog, [a, b]: [u32; 2], title: &str) -> Option<bool> {
    let accepted = catalog.accepted[a as usize].zip(catalog.accepted[b as usize]);
    let ((any_a, all_a), (any_b, all_b)) = accepted.unwrap_or_default();
    let is_mutual = |by_a: u32, by_b: u32| (by_a >> b) & (by_b >> a) & 1 == 1;
    let mut all_meet = is_mutual(all_a, all_b);
    let some_meet = !all_meet && is_mutual(any_a, any_b);
    let checkbox = Checkbox::without_text(&mut all_meet).indeterminate(some_meet);
    let response = ui.add_enabled(accepted.is_some(), checkbox).on_hover_text(title);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Checkbox, true, all_meet, title));
    response
        .on_disabled_hover_text("No collider is on one of these layers.")
        .changed()
        .then_some(all_meet)
}

fn set_meeting<P: SceneTypes>(world: &mut World, [a, b]: [u32; 2], is_met: bool) {
    let mut colliders =
        world.query_filtered::<(Entity, Option<&CollisionLayers>), AllColliders<P>>();
    let edits = colliders.iter(world).filter_map(|(entity, layers)| {
        let old = layers.copied().unwrap_or_default();
        let others = (old.memberships >> a & 1) << b | (old.memberships >> b & 1) << a;
        let filters = if is_met { old.filters | others } else { old.filters & !others };
        (filters != old.filters).then_some((entity, CollisionLayers { filters, ..old }))
    });
    for (entity, layers) in edits.collect::<Vec<_>>() {
        change_more::<P>(world, entity, |entity| _ = entity.insert(layers));
    }
}
