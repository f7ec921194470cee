//! Upright bounding boxes.

use glam::Vec2;

/// An upright box around a shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The lower left corner.
    pub min: Vec2,
    /// The upper right corner.
    pub max: Vec2,
}

impl Bounds {
    /// The whole plane.
    pub const EVERYWHERE: Self = Self { min: Vec2::MIN, max: Vec2::MAX };

    /// A box that is inside out, and so adds nothing to a union.
    pub(crate) const NOWHERE: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    #[inline]
    pub(crate) fn of_point(point: Vec2) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn of_points(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().map(Self::of_point).fold(Self::NOWHERE, Self::union)
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub(crate) fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    pub(crate) fn center(&self) -> Vec2 {
        self.min * 0.5 + self.max * 0.5
    }

    #[inline]
    pub(crate) fn half_size(&self) -> Vec2 {
        self.max * 0.5 - self.min * 0.5
    }

    /// The largest coordinate, which sets the rounding of all within.
    #[inline]
    pub(crate) fn magnitude(&self) -> f32 {
        self.min.abs().max(self.max.abs()).max_element()
    }

    /// Whether the two boxes share a point. Boxes that only touch do.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }
}
