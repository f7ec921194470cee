//! The Find tab: the invalid colliders and the mistaken movers with their causes, and a search of all.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{Color32, RichText, ScrollArea, TextEdit, TextWrapMode, Ui};
use bevy_graze2d::internal::{invalid_colliders, is_disabled, name_of, placed};

use super::{Panel, widgets::count};

/// More would push the search off the screen, and they tend to share one cause.
const MOST_FAULTS_SHOWN: usize = 50;

pub(crate) fn find(ui: &mut Ui, panel: &mut Panel) {
    invalid(ui, panel);
    mistakes(ui, panel);
    ui.horizontal(|ui| {
        let label = ui.label("Name");
        let search = TextEdit::singleline(&mut panel.catalog.search).desired_width(f32::INFINITY);
        if ui.add(search).labelled_by(label.id).changed() {
            panel.catalog.outdate();
        }
    });
    let found = panel.catalog.found.len();
    ui.weak(format!("{} found. Shift-click a second to explain the pair.", count(found)));

    // Only the rows in view are made.
    let height = ui.spacing().interact_size.y;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, found, |ui, rows| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        for row in rows {
            let entity = panel.catalog.found[row];
            let mut text = RichText::new(name_of(panel.world, entity));
            if is_disabled(panel.world, entity) {
                text = text.weak().italics();
            }
            row_of(ui, panel, entity, text);
        }
    });
}

fn invalid(ui: &mut Ui, panel: &mut Panel) {
    let entities: Vec<Entity> = invalid_colliders(panel.world).collect();
    let cause = |&entity: &Entity| Some((entity, placed(panel.world, entity)?.err()?.to_string()));
    let causes = entities.iter().take(MOST_FAULTS_SHOWN).filter_map(cause).collect();
    faults(ui, panel, (entities.len(), "invalid"), causes, ui.visuals().error_fg_color);
}

fn mistakes(ui: &mut Ui, panel: &mut Panel) {
    let all = &panel.catalog.mistakes;
    let causes = all
        .iter()
        .take(MOST_FAULTS_SHOWN)
        .map(|(entity, mistake)| (*entity, mistake.to_string()))
        .collect();
    faults(
        ui,
        panel,
        (all.len(), "with a Mover that nothing blocks"),
        causes,
        ui.visuals().warn_fg_color,
    );
}

fn faults(
    ui: &mut Ui,
    panel: &mut Panel,
    (total, title): (usize, &str),
    causes: Vec<(Entity, String)>,
    color: Color32,
) {
    if total == 0 {
        return;
    }
    ui.label(RichText::new(format!("{} {title}", count(total))).strong().color(color));
    ScrollArea::vertical().id_salt(title).max_height(140.0).auto_shrink([false, true]).show(
        ui,
        |ui| {
            for (entity, cause) in causes {
                let text = format!("{}: {cause}", name_of(panel.world, entity));
                row_of(ui, panel, entity, RichText::new(text).color(color));
            }
        },
    );
    ui.separator();
}

fn row_of(ui: &mut Ui, panel: &mut Panel, entity: Entity, text: RichText) {
    let is_chosen = [panel.inspector.selected, panel.inspector.compared].contains(&Some(entity));
    if ui.selectable_label(is_chosen, text).clicked() {
        panel.inspector.choose(entity, ui.input(|input| input.modifiers.shift));
    }
}
