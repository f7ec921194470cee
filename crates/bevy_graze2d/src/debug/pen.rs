//! Marks whose size on the screen does not depend on the zoom.

use bevy_color::Color;
use bevy_gizmos::gizmos::GizmoBuffer;
use bevy_math::Vec2;
use graze2d::{Bounds, PlacedCollider, Pose};

use super::{CollisionGizmos, view::View};

/// Sizes on the screen, in pixels.
const DOT: f32 = 2.5;
const CROSS: f32 = 9.0;
const ARROW_HEAD: f32 = 6.0;
const SHORTEST_ARROW: f32 = 10.0;

/// The segments to a full turn of a round part.
const SEGMENTS_OF_PARTS: u16 = 48;

/// The most lines that are drawn of one shape.
const MOST_LINES: usize = 100_000;

pub(super) struct Pen<'a> {
    pub(super) gizmos: &'a mut GizmoBuffer<CollisionGizmos, ()>,
    pub(super) view: View,
}

impl Pen<'_> {
    pub(super) fn shape(&mut self, shape: &PlacedCollider, color: Color) {
        self.mapped_shape(shape, &Pose::IDENTITY, color);
    }

    /// The shape, where `map` takes it.
    pub(super) fn mapped_shape(&mut self, shape: &PlacedCollider, map: &Pose, color: Color) {
        let bounds = shape.bounds();
        if (bounds.max - bounds.min).max_element() < self.view.pixel {
            return self.dot(map.transform_point(bounds.min), color);
        }
        // This many segments keep a circle within a fifth of a pixel.
        let segments = 5.0 * (shape.radius() / self.view.pixel).sqrt();
        if shape.is_convex() {
            let points = shape.outline(segments.clamp(6.0, 256.0) as u16);
            return self.gizmos.lineloop_2d(points.map(|point| map.transform_point(point)), color);
        }
        let Bounds { min, max } = self.view.bounds;
        let corners = [min, max, min.with_x(max.x), max.with_x(min.x)]
            .map(|it| map.inverse_transform_point(it));
        let [min, max] =
            [Vec2::min, Vec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        let lines = shape.surface(Bounds { min, max }, SEGMENTS_OF_PARTS);
        // Lines that are too many to draw are also too small to see, and a sample of them is as good.
        for [a, b] in lines.iter().step_by(lines.len().div_ceil(MOST_LINES).max(1)) {
            self.gizmos.line_2d(map.transform_point(*a), map.transform_point(*b), color);
        }
    }

    /// An arrow on each piece, since the middle of a grid or a compound may be empty.
    pub(super) fn solid_side(&mut self, shape: &PlacedCollider, side: Vec2, color: Color) {
        for piece in shape.pieces(self.view.bounds) {
            let Bounds { min, max } = piece.bounds();
            self.arrow(min.midpoint(max), side, 0.0, color);
        }
    }

    pub(super) fn bounds(&mut self, Bounds { min, max }: Bounds, color: Color) {
        self.gizmos.lineloop_2d([min, max.with_y(min.y), max, min.with_y(max.y)], color);
    }

    pub(super) fn line(&mut self, a: Vec2, b: Vec2, color: Color) {
        if self.view.sees(a, b) {
            self.gizmos.line_2d(a, b, color);
        }
    }

    pub(super) fn dot(&mut self, at: Vec2, color: Color) {
        if self.view.sees(at, at) {
            let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
            self.gizmos
                .lineloop_2d(corners.map(|corner| at + corner * DOT * self.view.pixel), color);
        }
    }

    pub(super) fn crossed_box(&mut self, at: Vec2, color: Color) {
        if self.view.sees(at, at) {
            let (min, max) = (at - CROSS * self.view.pixel, at + CROSS * self.view.pixel);
            self.bounds(Bounds { min, max }, color);
            self.gizmos.line_2d(min, max, color);
            self.gizmos.line_2d(min.with_y(max.y), max.with_y(min.y), color);
        }
    }

    pub(super) fn arrow(&mut self, tail: Vec2, direction: Vec2, length: f32, color: Color) {
        let tip = tail + direction * length.max(SHORTEST_ARROW * self.view.pixel);
        if self.view.sees(tail, tip) {
            let back = direction * ARROW_HEAD * self.view.pixel;
            let side = back.perp() * 0.6;
            self.gizmos.line_2d(tail, tip, color);
            self.gizmos.linestrip_2d([tip - back + side, tip, tip - back - side], color);
        }
    }
}
