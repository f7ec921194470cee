//! The outlines of shapes.

use bevy_color::Color;
use bevy_graze::debug::{DebugTypes, Pen};
use bevy_math::Vec2;
use graze2d::{Bounds, PlacedCollider, Pose};

use super::view::View;
use crate::Types2d;

/// The segments to a full turn of a round part.
const SEGMENTS_OF_PARTS: u16 = 48;

/// The most lines that are drawn of one shape.
const MOST_LINES: usize = 100_000;

impl DebugTypes for Types2d {
    type View = View;

    fn draw_shape(pen: &mut Pen<Self>, shape: &PlacedCollider, map: &Pose, color: Color) {
        // This many segments keep a circle within a fifth of a pixel.
        let segments = 5.0 * (shape.radius() / pen.view.pixel).sqrt();
        if shape.is_convex() {
            let points = shape.outline(segments.clamp(6.0, 256.0) as u16);
            return pen.gizmos.lineloop_2d(points.map(|point| map.transform_point(point)), color);
        }
        let Bounds { min, max } = pen.view.bounds;
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)]
            .map(|it| map.inverse_transform_point(it));
        let [min, max] =
            [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        let lines = shape.surface(Bounds { min, max }, SEGMENTS_OF_PARTS);
        // Lines that are too many to draw are also too small to see, and a sample of them is as good.
        for [a, b] in lines.iter().step_by(lines.len().div_ceil(MOST_LINES).max(1)) {
            pen.gizmos.line_2d(map.transform_point(*a), map.transform_point(*b), color);
        }
    }

    /// One on each piece, since the middle of a grid or a compound may be empty.
    fn arrow_places(shape: &PlacedCollider, view: &View) -> Vec<Vec2> {
        shape.pieces(view.bounds).iter().map(|piece| piece.bounds().center()).collect()
    }
}
