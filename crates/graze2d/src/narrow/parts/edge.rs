//! A surface as a convex shape, which the tests for convex shapes can take.

use glam::Vec2;

use super::{
    super::{Contact, core::Core, sat, separation::FAR},
    Solid,
};
use crate::{PlacedCollider, Touching, shape::Surface};

/// A surface that is shorter than the root of this is a point: its normal would underflow.
const LEAST_SQUARED: f32 = 1e-30;

/// The whole capsule of which a surface is one side, in the frame of a test.
pub(super) enum Edge {
    Exact(Core<'static>),
    /// It is round, under a pose that does not keep it so.
    Flattened(Box<PlacedCollider>),
}

impl Edge {
    #[inline]
    pub(super) fn new(Solid { parts, origin }: Solid, surface: &Surface) -> Option<Self> {
        let Some(radius) = parts.radius_of(surface) else {
            return Some(Self::Flattened(Box::new(parts.flattened(origin, surface)?)));
        };
        let (pose, [start, end]) = (parts.pose(origin), surface.ends);
        let half = pose.transform_vector((end - start) * 0.5);
        // Halving the difference is exact more often than halving the sum.
        let center = pose.transform_point(start) + half;
        let core = if half.length_squared() < LEAST_SQUARED {
            Core::point(center)
        } else {
            Core::segment(center, half)
        };
        Some(Self::Exact(Core { radius, ..core }))
    }

    #[inline]
    pub(super) fn core(&self) -> Core<'_> {
        match self {
            Self::Exact(core) => *core,
            Self::Flattened(shape) => Core::new(shape, Vec2::ZERO),
        }
    }

    /// The contact with `body` however far that is, whose depth is minus the distance.
    pub(super) fn gap_to(&self, body: &Core) -> Option<Contact> {
        sat::between(&self.core(), body, Touching::Counted, FAR)
    }
}

impl Solid<'_> {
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
        let is_upright = pose.x_axis.y == 0.0 && pose.y_axis.x == 0.0;
        let distance = pose.translation.abs();
        4.0 * if is_upright { distance } else { Vec2::splat(distance.element_sum()) }
    }

    /// Whether `surface` can give `normal`, which is in the world.
    #[inline]
    pub(super) fn admits(&self, surface: &Surface, normal: Vec2) -> bool {
        surface.admits(self.parts.local_normal(normal))
    }
}
