//! Debug drawing of every stage of a step, with Bevy's gizmos. It needs the `debug` feature.

mod view;

use bevy_color::Color;
use bevy_graze::debug::{DebugTypes, Pen};
use graze3d::{PlacedCollider, Pose};
use view::View;

use crate::Types3d;

bevy_graze::declare_debug!();

/// The most lines that are drawn of one shape.
const MOST_LINES: usize = 100_000;

impl DebugTypes for Types3d {
    type View = View;

    fn draw_shape(pen: &mut Pen<Self>, shape: &PlacedCollider, map: &Pose, color: Color) {
        let bounds = shape.bounds();
        let eye = pen.view.finest(bounds.center());
        // This many segments keep a circle within a fifth of a pixel.
        let segments = 5.0 * (bounds.half_size().min_element() / eye.pixel(bounds.center())).sqrt();
        let lines = shape.wireframe(
            map.inverse_transform_point(eye.place(&bounds)),
            segments.clamp(6.0, 128.0) as u16,
        );
        for [a, b] in lines.iter().step_by(lines.len().div_ceil(MOST_LINES).max(1)) {
            pen.gizmos.line(map.transform_point(*a), map.transform_point(*b), color);
        }
    }
}
