//! Several vectors at once.

use glam::Vec2;
use wide::f32x4;

use crate::Pose;

/// How many edges are tested at once.
pub(crate) const LANES: usize = 4;

/// Several vectors, one in each lane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors {
    pub(crate) x: f32x4,
    pub(crate) y: f32x4,
}

impl Vectors {
    #[inline]
    pub(crate) fn of([a, b, c, d]: [Vec2; LANES]) -> Self {
        Self {
            x: f32x4::from_array([a.x, b.x, c.x, d.x]),
            y: f32x4::from_array([a.y, b.y, c.y, d.y]),
        }
    }

    #[inline]
    pub(crate) fn dot(&self, vector: Vec2) -> f32x4 {
        self.x * vector.x + self.y * vector.y
    }

    /// Each lane's product with the same lane of `other`.
    #[inline(always)]
    pub(crate) fn dots(&self, other: Self) -> f32x4 {
        self.x * other.x + self.y * other.y
    }

    /// The least product of any of these with each of `axes`.
    #[inline(always)]
    pub(crate) fn lowest_along(&self, axes: Self) -> f32x4 {
        let [a, b, c, d] = graze::unrolled!(4, |lane| axes.dot(self.lane(lane)));
        a.fast_min(b).fast_min(c.fast_min(d))
    }

    #[inline(always)]
    pub(crate) fn moved(&self, offset: Vec2) -> Self {
        Self { x: self.x + offset.x, y: self.y + offset.y }
    }

    /// The outward unit normals of edges that run these ways, counter-clockwise if `winding` is 1 and clockwise if it is -1.
    #[inline(always)]
    pub(crate) fn normals(&self, winding: f32) -> Self {
        // Dividing, unlike multiplying by a reciprocal, gives an axis-aligned edge an exact normal.
        let length = self.dots(*self).sqrt() * winding;
        Self { x: self.y / length, y: -self.x / length }
    }

    /// Turned and scaled by `map`, and not moved.
    #[inline]
    pub(crate) fn mapped(&self, map: &Pose) -> Self {
        let Pose { x_axis, y_axis, .. } = *map;
        Self {
            x: self.dot(Vec2::new(x_axis.x, y_axis.x)),
            y: self.dot(Vec2::new(x_axis.y, y_axis.y)),
        }
    }

    #[inline]
    pub(crate) fn lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane])
    }
}
