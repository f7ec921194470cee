//! Marks whose size on the screen does not depend on the zoom.

use bevy_color::Color;
use bevy_gizmos::gizmos::GizmoBuffer;
use bevy_math::Vec3;
use graze::{Affine, Bounds, PlacedShape, Vector};

use super::{CollisionGizmos, DebugTypes, View};
use crate::live::Shape;

/// Sizes on the screen, in pixels.
const DOT: f32 = 2.5;
const CROSS: f32 = 9.0;
const ARROW_HEAD: f32 = 6.0;
const SHORTEST_ARROW: f32 = 10.0;

/// Draws what is in view.
pub struct Pen<'a, P: DebugTypes> {
    /// What it draws into.
    pub gizmos: &'a mut GizmoBuffer<CollisionGizmos, ()>,
    /// What the cameras see.
    pub view: P::View,
}

fn in_space<V: Vector>(point: V) -> Vec3 {
    Vec3::from_fn(|axis| if axis < V::AXES { point[axis] } else { 0.0 })
}

impl<P: DebugTypes> Pen<'_, P> {
    /// Whether the box between two corners, given in either order, reaches into view.
    pub(super) fn sees(&self, a: P::Vector, b: P::Vector) -> bool {
        self.view.sees(&Bounds::of_points([a, b]))
    }

    pub(super) fn shape(&mut self, shape: &Shape<P>, map: &P::Pose, color: Color) {
        let bounds = shape.bounds();
        if (bounds.max - bounds.min).max_element() < self.view.pixel(bounds.center()) {
            self.dot(map.transform_point(bounds.min), color);
        } else {
            P::draw_shape(self, shape, map, color);
        }
    }

    pub(super) fn bounds(&mut self, bounds: Bounds<P::Vector>, color: Color) {
        let corners: Vec<Vec3> = bounds.corners().map(in_space).collect();
        corners.chunks(4).for_each(|side| self.gizmos.lineloop(side.iter().copied(), color));
        for (&near, &far) in corners.iter().zip(corners[4..].iter().rev()) {
            self.gizmos.line(near, far, color);
        }
    }

    pub(super) fn line(&mut self, a: P::Vector, b: P::Vector, color: Color) {
        if self.sees(a, b) {
            self.gizmos.line(in_space(a), in_space(b), color);
        }
    }

    pub(super) fn dot(&mut self, at: P::Vector, color: Color) {
        if self.sees(at, at) {
            let [right, up] = self.view.screen_axes().map(|axis| axis * DOT * self.view.pixel(at));
            self.gizmos
                .lineloop([right, up, -right, -up].map(|corner| in_space(at + corner)), color);
        }
    }

    pub(super) fn crossed_box(&mut self, at: P::Vector, color: Color) {
        if self.sees(at, at) {
            let [right, up] =
                self.view.screen_axes().map(|axis| axis * CROSS * self.view.pixel(at));
            let corners =
                [-right - up, right - up, right + up, up - right].map(|it| in_space(at + it));
            self.gizmos.lineloop(corners, color);
            self.gizmos.line(corners[0], corners[2], color);
            self.gizmos.line(corners[3], corners[1], color);
        }
    }

    pub(super) fn arrow(
        &mut self,
        tail: P::Vector,
        direction: P::Vector,
        length: f32,
        color: Color,
    ) {
        let (pixel, [right, up]) = (self.view.pixel(tail), self.view.screen_axes());
        let tip = tail + direction * length.max(SHORTEST_ARROW * pixel);
        if self.sees(tail, tip) {
            let back = direction * ARROW_HEAD * pixel;
            let side = (up * direction.dot(right) - right * direction.dot(up)).normalize_or(right)
                * (0.6 * ARROW_HEAD * pixel);
            self.gizmos.line(in_space(tail), in_space(tip), color);
            self.gizmos.linestrip([tip - back + side, tip, tip - back - side].map(in_space), color);
        }
    }
}
