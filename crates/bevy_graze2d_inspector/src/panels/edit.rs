//! The Edit tab: everything about the selected collider, or an ancestor of one.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{RichText, TextEdit, Ui};
use bevy_graze::{
    angles::{degrees_of, exact_degrees, turn_of},
    live::{owner_of, placed, space_of},
    movers::mover_of,
    words::name_of,
};
use bevy_graze2d::Types2d;
use bevy_graze2d::prelude::*;
use bevy_math::{Quat, Vec3Swizzles};
use bevy_transform::components::Transform;

use super::{
    Panel, mover, shape,
    widgets::{form, heading, layer_toggles, number_row, optional_space, vector_row},
};
use crate::edit::{change_more, delete};

pub(crate) fn edit(ui: &mut Ui, panel: &mut Panel) {
    let Some(entity) = panel.inspector.selected else {
        ui.weak("Click a collider in the world, or choose one under Find.");
        return;
    };
    identity(ui, panel, entity);
    mover_of::<Types2d>(panel.world, entity).and_then(|mover| mover::mover(ui, panel, mover));
    let is_collider = panel.world.get::<Collider>(entity).is_some();
    if is_collider {
        heading(ui, "Shape");
        let mut brush = panel.inspector.brush;
        panel.edit_component(entity, |collider| shape::edit(ui, collider, &mut brush));
        panel.inspector.brush = brush;
    }
    heading(ui, "Pose");
    panel.edit_component(entity, |transform| pose(ui, transform));
    if is_collider {
        layers_and_drawing(ui, panel, entity);
    }
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        if ui.button("Duplicate").on_hover_text("Ctrl+D").clicked() {
            panel.inspector.select_copy(panel.world, entity);
        }
        if ui.button("Delete").clicked() {
            delete(panel.world, entity);
        }
    });
}

fn layers_and_drawing(ui: &mut Ui, panel: &mut Panel, entity: Entity) {
    let names = panel.world.resource::<LayerNames>().clone();
    let offered = panel.catalog.layers_in_use(&names);
    panel.edit_component(entity, |layers: &mut CollisionLayers| {
        heading(ui, "Is on");
        layer_toggles(ui, &mut layers.memberships, offered, &names);
        heading(ui, "Accepts");
        layer_toggles(ui, &mut layers.filters, offered, &names);
    });

    ui.add_space(6.0);
    ui.collapsing("Drawing", |ui| panel.edit_component(entity, |debug| drawing(ui, debug)));
}

fn identity(ui: &mut Ui, panel: &mut Panel, entity: Entity) {
    ui.horizontal(|ui| {
        let label = ui.label("Name");
        panel.edit_component(entity, |name: &mut Name| {
            let mut text = name.to_string();
            let field = TextEdit::singleline(&mut text)
                .hint_text(entity.to_string())
                .desired_width(f32::INFINITY);
            if ui.add(field).labelled_by(label.id).changed() {
                name.set(text);
            }
        });
    });
    ui.horizontal(|ui| {
        marker::<Swept>(ui, panel, entity, "Swept");
        marker::<ColliderDisabled>(ui, panel, entity, "Disabled");
        marker::<CollisionOwner>(ui, panel, entity, "Owner");
        marker::<OneWay>(ui, panel, entity, "One-way");
    });
    let mut space = panel.world.get::<CollisionSpace>(entity).map(|space| space.0);
    if optional_space(ui, "Own space", &mut space, space_of::<Types2d>(panel.world, entity)) {
        change_more(panel.world, entity, |entity| match space {
            Some(space) => _ = entity.insert(CollisionSpace(space)),
            None => _ = entity.remove::<CollisionSpace>(),
        });
    }
    let owner = owner_of::<Types2d>(panel.world, entity);
    if owner != entity {
        ui.weak(format!("Owned by {}.", name_of(panel.world, owner)));
    }
    if let Some(Err(cause)) = placed::<Types2d>(panel.world, entity) {
        ui.label(
            RichText::new(format!("It is skipped: {cause}.")).color(ui.visuals().error_fg_color),
        );
    }
}

fn marker<M: Component + Default>(ui: &mut Ui, panel: &mut Panel, entity: Entity, label: &str) {
    let mut is_set = panel.world.get::<M>(entity).is_some();
    if ui.checkbox(&mut is_set, label).changed() {
        change_more(panel.world, entity, |entity| {
            _ = if is_set { entity.insert(M::default()) } else { entity.remove::<M>() };
        });
    }
}

fn pose(ui: &mut Ui, transform: &mut Transform) {
    let (mut position, mut scale) = (transform.translation.xy(), transform.scale.xy());
    let shown = exact_degrees(transform.rotation).unwrap_or(degrees_of(transform.rotation)) as f32;
    let mut degrees = shown;
    form(ui, "pose", |ui| {
        vector_row(ui, "Position", &mut position);
        number_row(ui, "Degrees", &mut degrees);
        vector_row(ui, "Scale", &mut scale);
        ui.label("");
        ui.horizontal(|ui| {
            for (axis, title) in ["Mirror X", "Mirror Y"].into_iter().enumerate() {
                if ui.button(title).clicked() {
                    scale[axis] = -scale[axis];
                }
            }
        });
    });
    transform.translation = position.extend(transform.translation.z);
    transform.scale = scale.extend(transform.scale.z);
    if degrees.to_bits() != shown.to_bits() {
        // A turn about X or Y, such as one that mirrors a sprite, is kept.
        let tilt = turn_of(-f64::from(shown)) * transform.rotation;
        let is_flat = !tilt.is_finite() || (tilt.x == 0.0 && tilt.y == 0.0);
        let decimal = (f64::from(degrees) * 1e3).round() / 1e3;
        transform.rotation = turn_of(decimal) * if is_flat { Quat::IDENTITY } else { tilt };
    }
}

fn drawing(ui: &mut Ui, debug: &mut ColliderDebug) {
    let elements = DebugElement::ALL
        .iter()
        .filter(|element| !matches!(element, DebugElement::Tree | DebugElement::Strips));
    form(ui, "drawing", |ui| {
        for &element in elements {
            let mut choice = debug.get(element);
            ui.label(format!("{element:?}"));
            ui.horizontal(|ui| {
                ui.selectable_value(&mut choice, None, "By layer");
                ui.selectable_value(&mut choice, Some(true), "Show");
                ui.selectable_value(&mut choice, Some(false), "Hide");
            });
            ui.end_row();
            *debug = debug.with(element, choice);
        }
    });
}
