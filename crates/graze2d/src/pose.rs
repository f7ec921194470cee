//! Where a shape is.

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::{Affine2, Vec2, Vec4, Vec4Swizzles};
use graze::Affine;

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
    #[inline]
    pub fn inverse_transform_point(&self, point: Vec2) -> Vec2 {
        let offset = point - self.translation;
        let numerators = Vec2::new(offset.perp_dot(self.y_axis), self.x_axis.perp_dot(offset));
        numerators / self.x_axis.perp_dot(self.y_axis)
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
}

impl Affine for Pose {
    type Vector = Vec2;
    /// In radians, counter-clockwise.
    type Turn = f32;

    #[inline(always)]
    fn from_columns(mut column: impl FnMut(usize) -> Vec2, translation: Vec2) -> Self {
        Self { x_axis: column(0), y_axis: column(1), translation }
    }

    #[inline(always)]
    fn column(&self, axis: usize) -> Vec2 {
        if axis == 0 { self.x_axis } else { self.y_axis }
    }

    #[inline(always)]
    fn translation(&self) -> Vec2 {
        self.translation
    }

    #[inline]
    fn transform_vector(&self, vector: Vec2) -> Vec2 {
        self.transform_vector(vector)
    }

    #[inline]
    fn transform_normal(&self, normal: Vec2) -> Vec2 {
        self.transform_vector(normal.perp()).perp() * -self.winding()
    }

    #[inline]
    fn inverse_transform_point(&self, point: Vec2) -> Vec2 {
        self.inverse_transform_point(point)
    }

    #[inline]
    fn compose(&self, local: &Self) -> Self {
        let (outer, inner) = (self.axes(), local.axes());
        let axes = outer.xyxy() * inner.xxzz() + outer.zwzw() * inner.yyww();
        Self::of_axes(axes, self.transform_point(local.translation))
    }

    fn mirrored_like(self, other: &Self) -> Self {
        match self.x_axis.dot(other.x_axis) {
            _ if self.winding() == other.winding() => self,
            ..0.0 => Self { x_axis: -self.x_axis, ..self },
            _ => Self { y_axis: -self.y_axis, ..self },
        }
    }

    fn turn_to(&self, other: &Self) -> (f32, f32) {
        let angle = libm::atan2f(self.x_axis.perp_dot(other.x_axis), self.x_axis.dot(other.x_axis));
        (angle, angle.abs())
    }

    #[inline]
    fn turned(self, turn: f32, share: f32) -> Self {
        if turn * share == 0.0 {
            return self;
        }
        let (sin, cos) = libm::sincosf(turn * share);
        let turn = Vec2::new(cos, sin);
        Self { x_axis: turn.rotate(self.x_axis), y_axis: turn.rotate(self.y_axis), ..self }
    }
}

impl Default for Pose {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec2> for Pose {
    #[inline]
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
