//! A shape with parts, as one test sees it.

use glam::Vec2;

use super::{
    super::{convex::Core, sat},
    pieces::Convex,
};
use crate::shape::{PlacedParts, Surface};

/// A shape with parts, and the point of the world that is the origin of the test's frame.
#[derive(Clone, Copy)]
pub(super) struct Solid<'a> {
    pub(super) parts: &'a PlacedParts,
    pub(super) origin: Vec2,
}

impl Solid<'_> {
    #[inline]
    pub(super) fn edge(&self, surface: &Surface) -> Option<Convex<'static>> {
        Convex::of_surface(self.parts, self.origin, surface)
    }

    /// How far rounding can move a point of `edge` against one of `body`, along `axis`.
    #[inline]
    pub(super) fn tolerance(&self, edge: &Core, body: &Core, axis: Vec2) -> f32 {
        let sizes = edge.extent() + body.extent() + (edge.radius + body.radius);
        let smaller = edge.extent().max_element().min(body.extent().max_element());
        axis.abs().dot(
            sizes.max(Vec2::splat(smaller)) * sat::TOLERANCE + self.coordinates() * f32::EPSILON,
        )
    }

    /// A bound on the numbers that a nearby point of the solid is computed from.
    #[inline]
    pub(super) fn coordinates(&self) -> Vec2 {
        let pose = self.parts.pose(self.origin);
        let is_aligned = pose.x_axis.y == 0.0 && pose.y_axis.x == 0.0;
        let distance = pose.translation.abs();
        4.0 * if is_aligned { distance } else { Vec2::splat(distance.element_sum()) }
    }

    /// Whether `surface` can give `normal`, which is in the world.
    #[inline]
    pub(super) fn admits(&self, surface: &Surface, normal: Vec2) -> bool {
        surface.admits(self.parts.local_normal(normal))
    }
}
