//! The Pair tab: why two colliders do or do not collide, and the axes or surfaces that decide it.

use bevy_ecs::entity::Entity;
use bevy_egui::egui::{self, RichText, Sense, Ui};
use bevy_graze::{
    live::placed,
    words::{name_of, short},
};
use bevy_graze2d::Types2d;
use bevy_graze2d::{CollisionConfig, TestedAxis, explain_pair};

use super::{Panel, widgets::heading};
use crate::overlay::{SIDE_COLORS, decisive_color, shown_axes};

const MOST_SURFACES: usize = 10;

pub(crate) fn pair(ui: &mut Ui, panel: &mut Panel) {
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
    ui.label(RichText::new(explain_pair(panel.world, a, b).to_string()).size(15.0).strong());

    let Some((axes, total)) = shown_axes(panel.world, a, b) else {
        surfaces(ui, panel, a, b);
        return;
    };
    heading(ui, "Separating axis test");
    ui.weak("Two shapes are apart if their projections are apart on any one axis.");
    let width = ui.available_width() - 190.0;
    egui::Grid::new("axes").num_columns(3).min_col_width(60.0).show(ui, |ui| {
        for axis in &axes {
            let color =
                if axis.is_decisive { decisive_color(axis) } else { ui.visuals().text_color() };
            let direction = axis.direction + 0.0;
            ui.label(
                RichText::new(format!("{:5.2} {:5.2}", direction.x, direction.y))
                    .monospace()
                    .color(color),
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
fn surfaces(ui: &mut Ui, panel: &Panel, a: Entity, b: Entity) -> Option<()> {
    let touching = panel.world.resource::<CollisionConfig>().touching;
    let mut contacts = placed::<Types2d>(panel.world, a)?
        .ok()?
        .contacts(&placed::<Types2d>(panel.world, b)?.ok()?, touching)
        .peekable();
    contacts.peek()?;
    heading(ui, "Surfaces that touch");
    egui::Grid::new("surfaces").num_columns(3).min_col_width(60.0).show(ui, |ui| {
        for contact in contacts.by_ref().take(MOST_SURFACES) {
            ui.monospace(format!("{:5.2} {:5.2}", contact.normal.x, contact.normal.y));
            ui.label(format!("{} deep", short(contact.depth)));
            let parts = [contact.part(), contact.other_part()].into_iter().flatten();
            ui.label(parts.map(|part| part.to_string()).collect::<Vec<_>>().join(" and "));
            ui.end_row();
        }
    });
    contacts.next()?;
    ui.weak(format!("There are {} more.", 1 + contacts.count()));
    Some(())
}

fn projections(ui: &mut Ui, axis: &TestedAxis, width: f32) {
    let (area, _) = ui.allocate_exact_size(egui::vec2(width.max(40.0), 14.0), Sense::hover());
    let [a, b] = [axis.projection, axis.other_projection];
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
