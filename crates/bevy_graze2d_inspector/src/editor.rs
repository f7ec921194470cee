//! How the 2D parts meet the shared inspector.

use bevy_ecs::prelude::*;
use bevy_egui::egui::{Color32, Painter, Ui};
use bevy_graze::{
    angles::{degrees_of, exact_degrees, turn_of},
    inspector::{Editor, ShownAxis, Snapping, widgets::number_row},
};
use bevy_graze2d::{Collider, CollisionPlugin, PlacedCollider, TestedAxis, Types2d, explain_pair};
use bevy_math::{Quat, Vec2};

use crate::{overlay, shape};

pub(crate) struct Editor2d;

impl Editor<Types2d> for Editor2d {
    type Plugin = CollisionPlugin;
    type Lens = overlay::Lens;
    type Grip = overlay::Grip;

    const TITLE: &str = "Collisions";
    const FIRST_SPACING: f32 = 16.0;

    fn lens(world: &mut World, zoom_factor: f32) -> Option<Self::Lens> {
        overlay::Lens::of_camera(world, zoom_factor)
    }

    fn paint_grid(painter: &Painter, snapping: Snapping, lens: Self::Lens) {
        overlay::paint_grid(painter, snapping, lens);
    }

    fn highlight(painter: &Painter, shape: &PlacedCollider, color: Color32, lens: Self::Lens) {
        overlay::highlight(painter, shape, color, lens);
    }

    fn paint_grips(painter: &Painter, world: &World, entity: Entity, lens: Self::Lens) {
        overlay::paint_grips(painter, world, entity, lens);
    }

    fn paint_axes(
        painter: &Painter,
        shapes: &[PlacedCollider; 2],
        axes: &[ShownAxis<Vec2>],
        lens: Self::Lens,
    ) {
        overlay::paint_axes(painter, shapes, axes, lens);
    }

    fn edit_shape(ui: &mut Ui, collider: &mut Collider, brush: &mut Option<usize>) {
        shape::edit(ui, collider, brush);
    }

    fn edit_rotation(ui: &mut Ui, rotation: &mut Quat) {
        let shown = exact_degrees(*rotation).unwrap_or(degrees_of(*rotation)) as f32;
        let mut degrees = shown;
        number_row(ui, "Degrees", &mut degrees);
        if degrees.to_bits() != shown.to_bits() {
            // A turn about X or Y, such as one that mirrors a sprite, is kept.
            let tilt = turn_of(-f64::from(shown)) * *rotation;
            let is_flat = !tilt.is_finite() || (tilt.x == 0.0 && tilt.y == 0.0);
            let decimal = (f64::from(degrees) * 1e3).round() / 1e3;
            *rotation = turn_of(decimal) * if is_flat { Quat::IDENTITY } else { tilt };
        }
    }

    fn explain(world: &World, a: Entity, b: Entity) -> String {
        explain_pair(world, a, b).to_string()
    }

    fn axes([a, b]: &[PlacedCollider; 2], _: [&str; 2]) -> Vec<ShownAxis<Vec2>> {
        let shown =
            |TestedAxis { direction, projection, other_projection, is_decisive, .. }| ShownAxis {
                direction,
                projections: [projection, other_projection],
                is_decisive,
                source: None,
            };
        a.tested_axes(b).into_iter().map(shown).collect()
    }
}
