//! Where a shape is.

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};

/// Where a shape is, and how it is turned, scaled, mirrored or sheared: a 2D affine map.
///
/// ```
/// # use graze2d::{Pose, Vec2};
/// let mirrored = Pose::new(Vec2::new(10.0, 0.0), 0.0, Vec2::new(-1.0, 1.0));
/// assert_eq!(mirrored.transform_point(Vec2::new(3.0, 2.0)), Vec2::new(7.0, 2.0));
/// assert_eq!(mirrored.inverse_transform_point(Vec2::new(7.0, 2.0)), Vec2::new(3.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, Default, PartialEq),
    type_path = "graze2d"
)]
pub struct Pose {
    /// What one local unit along X becomes.
    pub x_axis: Vec2,
    /// What one local unit along Y becomes.
    pub y_axis: Vec2,
    /// Where the local origin is.
    pub translation: Vec2,
}

impl Pose {
    /// The pose that leaves a shape as it is.
    pub const IDENTITY: Self = Self { x_axis: Vec2::X, y_axis: Vec2::Y, translation: Vec2::ZERO };

    /// Scales, then turns counter-clockwise by `radians`, then translates.
    pub fn new(translation: Vec2, radians: f32, scale: Vec2) -> Self {
        let (sin, cos) = libm::sincosf(radians);
        let x_axis = Vec2::new(cos, sin);
        Self { x_axis: x_axis * scale.x, y_axis: x_axis.perp() * scale.y, translation }
    }

    /// Takes a local point into the world.
    #[inline]
    pub fn transform_point(&self, point: Vec2) -> Vec2 {
        self.transform_vector(point) + self.translation
    }

    /// Takes a local vector into the world: the translation does not apply.
    #[inline]
    pub fn transform_vector(&self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    /// Takes a point of the world into local space. It is not finite if the pose is collapsed.
    pub fn inverse_transform_point(&self, point: Vec2) -> Vec2 {
        let offset = point - self.translation;
        let numerators = Vec2::new(offset.perp_dot(self.y_axis), self.x_axis.perp_dot(offset));
        numerators / self.x_axis.perp_dot(self.y_axis)
    }

    /// The pose that applies `local` first, then this one.
    #[inline]
    pub(crate) fn compose(&self, local: &Self) -> Self {
        let (outer, inner) = (self.axes(), local.axes());
        let axes = outer.xyxy() * inner.xxzz() + outer.zwzw() * inner.yyww();
        Self::of_axes(axes, self.transform_point(local.translation))
    }

    /// The pose that `other` has in this one's local space.
    #[inline]
    pub(crate) fn relative(&self, other: &Self) -> Self {
        let linear = Self { translation: Vec2::ZERO, ..*self };
        Self {
            x_axis: linear.inverse_transform_point(other.x_axis),
            y_axis: linear.inverse_transform_point(other.y_axis),
            translation: self.inverse_transform_point(other.translation),
        }
    }

    /// The pose that undoes this one.
    #[inline]
    pub(crate) fn inverse(&self) -> Self {
        self.relative(&Self::IDENTITY)
    }

    /// Takes the outward normal of a surface into the world, at any length.
    #[inline]
    pub(crate) fn transform_normal(&self, normal: Vec2) -> Vec2 {
        self.transform_vector(normal.perp()).perp() * -self.winding()
    }

    /// The X axis, and then the Y axis.
    #[inline]
    pub(crate) fn axes(&self) -> Vec4 {
        (self.x_axis, self.y_axis).into()
    }

    #[inline]
    pub(crate) fn of_axes(axes: Vec4, translation: Vec2) -> Self {
        Self { x_axis: axes.xy(), y_axis: axes.zw(), translation }
    }

    /// -1 if the pose mirrors, and otherwise 1.
    #[inline]
    pub(crate) fn winding(&self) -> f32 {
        1.0_f32.copysign(self.x_axis.perp_dot(self.y_axis) + 0.0)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.x_axis.is_finite() && self.y_axis.is_finite() && self.translation.is_finite()
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec2> for Pose {
    fn from(translation: Vec2) -> Self {
        Self { translation, ..Self::IDENTITY }
    }
}

impl From<Affine2> for Pose {
    fn from(affine: Affine2) -> Self {
        Self {
            x_axis: affine.matrix2.x_axis,
            y_axis: affine.matrix2.y_axis,
            translation: affine.translation,
        }
    }
}
