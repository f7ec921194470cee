//! How the 3D parts meet the shared inspector.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{Color32, Painter, Ui};
use bevy_graze::inspector::{Editor, ShownAxis, widgets::vector_row};
use bevy_graze3d::{
    AxisSource, Collider, CollisionPlugin, PlacedCollider, TestedAxis, Types3d,
    angles::{degrees_of, exact_degrees, rotation_of},
    explain_pair,
};
use bevy_math::{DVec3, Quat, Vec3};

use crate::{lens::Lens, overlay, pointer::Grip, shape};

pub(crate) struct Editor3d;

impl Editor<Types3d> for Editor3d {
    type Plugin = CollisionPlugin;
    type Lens = Lens;
    type Grip = Grip;

    const TITLE: &str = "3D collisions";
    const FIRST_SPACING: f32 = 0.25;

    fn lens(world: &mut World, zoom_factor: f32) -> Option<Lens> {
        Lens::of_camera(world, zoom_factor)
    }

    fn highlight(painter: &Painter, shape: &PlacedCollider, color: Color32, lens: Lens) {
        overlay::highlight(painter, shape, color, lens);
    }

    fn paint_grips(painter: &Painter, world: &World, entity: Entity, lens: Lens) {
        overlay::paint_grips(painter, world, entity, lens);
    }

    fn paint_axes(
        painter: &Painter,
        shapes: &[PlacedCollider; 2],
        axes: &[ShownAxis<Vec3>],
        lens: Lens,
    ) {
        axes.iter()
            .filter(|axis| axis.is_decisive)
            .for_each(|axis| overlay::paint_axis(painter, shapes, axis, lens));
    }

    fn edit_shape(ui: &mut Ui, collider: &mut Collider, _: &mut Option<usize>) {
        shape::edit(ui, collider);
    }

    fn edit_rotation(ui: &mut Ui, rotation: &mut Quat) {
        let rounded = |degrees: DVec3, unit: f64| (degrees * unit).round() / unit + 0.0;
        let shown = exact_degrees(*rotation)
            .map_or(rounded(degrees_of(*rotation).into(), 1e2), DVec3::from)
            .as_vec3();
        // A pitch past 90° reads back as other angles, so the row keeps its own while they give this rotation.
        let id = ui.id().with("degrees");
        let of = |degrees: Vec3| rotation_of(rounded(degrees.as_dvec3(), 1e4).into());
        let before = ui
            .data(|data| data.get_temp::<Vec3>(id))
            .filter(|&kept| of(kept) == *rotation)
            .unwrap_or(shown);
        let mut degrees = before;
        vector_row(ui, "Degrees", &mut degrees);
        if degrees.to_array().map(f32::to_bits) != before.to_array().map(f32::to_bits) {
            *rotation = of(Vec3::select(degrees.is_finite_mask(), degrees, Vec3::ZERO));
            ui.data_mut(|data| data.insert_temp(id, degrees));
        }
    }

    fn explain(world: &World, a: Entity, b: Entity) -> String {
        explain_pair(world, a, b).to_string()
    }

    fn axes([a, b]: &[PlacedCollider; 2], [name, other]: [&str; 2]) -> Vec<ShownAxis<Vec3>> {
        let shown =
            |TestedAxis {
                 direction, projection, other_projection, is_decisive, source, ..
             }| {
                let source = match source {
                    AxisSource::Face => format!("the normal of a face of {name}"),
                    AxisSource::OtherFace => format!("the normal of a face of {other}"),
                    AxisSource::Edges(_) => {
                        "at right angles to a pair of edges, one of each".into()
                    }
                    _ => "the line through their closest points".into(),
                };
                ShownAxis {
                    direction,
                    projections: [projection, other_projection],
                    is_decisive,
                    source: Some(source),
                }
            };
        a.tested_axes(b).into_iter().map(shown).collect()
    }
}
