//! Upright bounding boxes.

use glam::Vec2;

use crate::Pose;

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
    pub(crate) fn moved(self, offset: Vec2) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The bounds of the box on its way by `motion`.
    #[inline]
    pub(crate) fn along(self, motion: Vec2) -> Self {
        Self { min: self.min + motion.min(Vec2::ZERO), max: self.max + motion.max(Vec2::ZERO) }
    }

    /// The bounds of what `pose` makes of the box.
    #[inline]
    pub(crate) fn mapped(self, pose: &Pose) -> Self {
        Self::of_points(self.corners().map(|corner| pose.transform_point(corner)))
    }

    #[inline]
    pub(crate) fn corners(&self) -> [Vec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.min.with_y(self.max.y)]
    }

    #[inline]
    pub(crate) fn contains(&self, other: &Self) -> bool {
        self.min.cmple(other.min).all() && self.max.cmpge(other.max).all()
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
