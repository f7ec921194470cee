//! The Find tab: the invalid colliders and the mistaken movers with their causes, and the hierarchy of all.

use crate::scene::SceneTypes;
use crate::{
    live::{invalid_colliders, is_disabled, placed},
    words::name_of,
};
use bevy_ecs::prelude::*;
use bevy_egui::egui::{
    Button, Color32, RichText, ScrollArea, TextEdit, TextWrapMode, Ui, WidgetInfo, WidgetType,
};

use super::{Panel, widgets::count};
use crate::inspector::tree::Row;

/// More would push the search off the screen, and they tend to share one cause.
const MOST_FAULTS_SHOWN: usize = 50;

/// How far a child stands to the right of its parent, in points.
const INDENT: f32 = 14.0;

/// Deeper rows stand no further.
const MOST_INDENTS: usize = 12;

pub(crate) fn find<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>) {
    invalid(ui, panel);
    mistakes(ui, panel);
    ui.horizontal(|ui| {
        let label = ui.label("Name");
        let search = TextEdit::singleline(&mut panel.catalog.search).desired_width(f32::INFINITY);
        if ui.add(search).labelled_by(label.id).changed() {
            panel.catalog.outdate();
        }
    });
    let (found, rows) = (panel.catalog.found, panel.catalog.rows.len());
    ui.weak(format!("{} found. Shift-click a second to explain the pair.", count(found)));

    // Only the rows in view are made.
    let height = ui.spacing().interact_size.y;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, rows, |ui, rows| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        rows.for_each(|row| _ = ui.horizontal(|ui| tree_row(ui, panel, panel.catalog.rows[row])));
    });
}

fn tree_row<P: SceneTypes>(
    ui: &mut Ui,
    panel: &mut Panel<P>,
    Row { entity, depth, has_children }: Row,
) {
    let name = name_of(panel.world, entity);
    ui.add_space(INDENT * depth.min(MOST_INDENTS) as f32);
    let is_collapsed =
        panel.catalog.collapsed.contains(&entity) && panel.catalog.search.trim().is_empty();
    let (sign, action) = if is_collapsed { ("⏵", "Expand") } else { ("⏷", "Collapse") };
    let toggle =
        ui.add_visible(has_children, Button::new(sign).frame(false).min_size([INDENT, 0.0].into()));
    if has_children {
        toggle.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("{action} {name}"))
        });
    }
    if toggle.clicked() {
        let collapsed = &mut panel.catalog.collapsed;
        _ = collapsed.remove(&entity) || collapsed.insert(entity);
        panel.catalog.outdate();
    }
    let text = RichText::new(name);
    row_of(
        ui,
        panel,
        entity,
        if is_disabled::<P>(panel.world, entity) { text.weak().italics() } else { text },
    );
}

fn invalid<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>) {
    let entities: Vec<Entity> = invalid_colliders::<P>(panel.world).collect();
    let cause =
        |&entity: &Entity| Some((entity, placed::<P>(panel.world, entity)?.err()?.to_string()));
    let causes = entities.iter().take(MOST_FAULTS_SHOWN).filter_map(cause).collect();
    faults(ui, panel, (entities.len(), "invalid"), causes, ui.visuals().error_fg_color);
}

fn mistakes<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>) {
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

fn faults<P: SceneTypes>(
    ui: &mut Ui,
    panel: &mut Panel<P>,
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

fn row_of<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>, entity: Entity, text: RichText) {
    let is_chosen = [panel.inspector.selected, panel.inspector.compared].contains(&Some(entity));
    if ui.selectable_label(is_chosen, text).clicked() {
        panel.inspector.choose(entity, ui.input(|input| input.modifiers.shift));
    }
}
