//! Axis-aligned bounding boxes.

use super::{Affine, Vector};

/// An axis-aligned bounding box, or AABB.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds<V> {
    /// The corner with the least coordinates.
    pub min: V,
    /// The corner with the greatest.
    pub max: V,
}

impl<V: Vector> Bounds<V> {
    /// All of space.
    pub const EVERYWHERE: Self = Self { min: V::MIN, max: V::MAX };

    /// A box that is inside out, and so adds nothing to a union.
    pub const NOWHERE: Self = Self { min: V::INFINITY, max: V::NEG_INFINITY };

    /// The box that is only `point`.
    #[inline]
    pub fn of_point(point: V) -> Self {
        Self { min: point, max: point }
    }

    /// The least box that holds `points`.
    #[inline]
    pub fn of_points(points: impl IntoIterator<Item = V>) -> Self {
        points.into_iter().map(Self::of_point).fold(Self::NOWHERE, Self::union)
    }

    /// The least box that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The box with `margin` more on each side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: V) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box moved by `offset`.
    #[inline]
    #[must_use]
    pub fn moved(self, offset: V) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The bounds of the box on its way by `motion`.
    #[inline]
    #[must_use]
    pub fn along(self, motion: V) -> Self {
        Self { min: self.min + motion.min(V::ZERO), max: self.max + motion.max(V::ZERO) }
    }

    /// The bounds of what `pose` makes of the box.
    #[inline]
    #[must_use]
    pub fn mapped(self, pose: &impl Affine<Vector = V>) -> Self {
        Self::of_points(self.corners().map(|corner| pose.transform_point(corner)))
    }

    /// Its corners. In a plane they go round counter-clockwise from `min`.
    #[inline]
    pub fn corners(self) -> impl Iterator<Item = V> + Clone {
        // In a Gray code, each corner differs from the last on one axis.
        (0..1_usize << V::AXES).map(move |index| {
            V::from_fn(|axis| {
                if (index ^ index >> 1) >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] }
            })
        })
    }

    /// Whether all of `other` is within it.
    #[inline]
    pub fn contains(&self, other: &Self) -> bool {
        self.min.all_le(other.min) && other.max.all_le(self.max)
    }

    /// Its middle.
    #[inline]
    pub fn center(&self) -> V {
        self.min * 0.5 + self.max * 0.5
    }

    /// From its middle to `max`.
    #[inline]
    pub fn half_size(&self) -> V {
        self.max * 0.5 - self.min * 0.5
    }

    /// The largest coordinate, which sets the rounding of all within.
    #[inline]
    pub fn magnitude(&self) -> f32 {
        self.min.abs().max(self.max.abs()).max_element()
    }

    /// Whether the two boxes share a point. Boxes that only touch do.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        (0..V::AXES).fold(true, |all, axis| {
            all & (self.min[axis] <= other.max[axis]) & (other.min[axis] <= self.max[axis])
        })
    }
}
