//! The Edit tab: everything about the selected collider, or an ancestor of one.

use crate::{
    LayerNames,
    debug::{ColliderDebug, DebugElement},
};
use crate::{inspector::Editor, scene::SceneTypes};
use crate::{
    live::{owner_of, placed, space_of},
    movers::mover_of,
    words::name_of,
};
use bevy_ecs::prelude::*;
use bevy_egui::egui::{RichText, TextEdit, Ui};
use bevy_transform::components::Transform;
use graze::{CollisionLayers, Vector};

use super::{
    Panel, mover,
    widgets::{form, heading, layer_toggles, optional_space, vector_row},
};
use crate::inspector::edit::{change_more, delete};

pub(crate) fn edit<P: SceneTypes, E: Editor<P>>(ui: &mut Ui, panel: &mut Panel<P>) {
    let Some(entity) = panel.inspector.selected else {
        ui.weak("Click a collider in the world, or choose one under Find.");
        return;
    };
    identity(ui, panel, entity);
    mover_of::<P>(panel.world, entity).and_then(|mover| mover::mover(ui, panel, mover));
    let is_collider = panel.world.get::<P::Collider>(entity).is_some();
    if is_collider {
        heading(ui, "Shape");
        let mut brush = panel.inspector.brush;
        panel.edit_component(entity, |collider| E::edit_shape(ui, collider, &mut brush));
        panel.inspector.brush = brush;
    }
    heading(ui, "Pose");
    panel.edit_component(entity, |transform| pose::<P, E>(ui, transform));
    if is_collider {
        layers_and_drawing(ui, panel, entity);
    }
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        if ui.button("Duplicate").on_hover_text("Ctrl+D").clicked() {
            panel.inspector.select_copy(panel.world, entity);
        }
        if ui.button("Delete").clicked() {
            delete::<P>(panel.world, entity);
        }
    });
}

fn layers_and_drawing<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>, entity: Entity) {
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

fn identity<P: SceneTypes>(ui: &mut Ui, panel: &mut Panel<P>, entity: Entity) {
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
        marker::<P, P::Swept>(ui, panel, entity, "Swept");
        marker::<P, P::Disabled>(ui, panel, entity, "Disabled");
        marker::<P, P::Owner>(ui, panel, entity, "Owner");
        marker::<P, P::OneWay>(ui, panel, entity, "One-way");
    });
    let mut space = panel.world.get::<P::Space>(entity).map(|&space| space.into());
    if optional_space(ui, "Own space", &mut space, space_of::<P>(panel.world, entity)) {
        change_more::<P>(panel.world, entity, |entity| match space {
            Some(space) => _ = entity.insert(P::Space::from(space)),
            None => _ = entity.remove::<P::Space>(),
        });
    }
    let owner = owner_of::<P>(panel.world, entity);
    if owner != entity {
        ui.weak(format!("Owned by {}.", name_of(panel.world, owner)));
    }
    if let Some(Err(cause)) = placed::<P>(panel.world, entity) {
        ui.label(
            RichText::new(format!("It is skipped: {cause}.")).color(ui.visuals().error_fg_color),
        );
    }
}

fn marker<P: SceneTypes, M: Component + Default>(
    ui: &mut Ui,
    panel: &mut Panel<P>,
    entity: Entity,
    label: &str,
) {
    let mut is_set = panel.world.get::<M>(entity).is_some();
    if ui.checkbox(&mut is_set, label).changed() {
        change_more::<P>(panel.world, entity, |entity| {
            _ = if is_set { entity.insert(M::default()) } else { entity.remove::<M>() };
        });
    }
}

fn pose<P: SceneTypes, E: Editor<P>>(ui: &mut Ui, transform: &mut Transform) {
    let axes = 0..P::Vector::AXES;
    let [mut position, mut scale] =
        [transform.translation, transform.scale].map(|it| P::Vector::from_fn(|axis| it[axis]));
    form(ui, "pose", |ui| {
        vector_row(ui, "Position", &mut position);
        E::edit_rotation(ui, &mut transform.rotation);
        vector_row(ui, "Scale", &mut scale);
        ui.label("");
        ui.horizontal(|ui| {
            for (axis, title) in axes.clone().zip(["Mirror X", "Mirror Y", "Mirror Z"]) {
                if ui.button(title).clicked() {
                    scale[axis] = -scale[axis];
                }
            }
        });
    });
    axes.for_each(|axis| {
        (transform.translation[axis], transform.scale[axis]) = (position[axis], scale[axis])
    });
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
