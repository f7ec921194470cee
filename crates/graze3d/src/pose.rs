//! Where a shape is.

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::{Affine3A, DMat3, DQuat, DVec3, Quat, Vec3};
use graze::{Affine, axes_of};

/// Where a shape is, and how it is turned, scaled, mirrored or sheared: a 3D affine map.
///
/// ```
/// # use graze3d::{Pose, Quat, Vec3};
/// let mirrored = Pose::new(Vec3::X * 10.0, Quat::IDENTITY, Vec3::new(-1.0, 1.0, 1.0));
/// assert_eq!(mirrored.transform_point(Vec3::new(3.0, 2.0, 1.0)), Vec3::new(7.0, 2.0, 1.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, Default, PartialEq),
    type_path = "graze3d"
)]
pub struct Pose {
    /// What one local unit along X becomes.
    pub x_axis: Vec3,
    /// What one local unit along Y becomes.
    pub y_axis: Vec3,
    /// What one local unit along Z becomes.
    pub z_axis: Vec3,
    /// Where the local origin is.
    pub translation: Vec3,
}

impl Pose {
    /// The pose that leaves a shape as it is.
    pub const IDENTITY: Self = Self::of_axes(Vec3::AXES, Vec3::ZERO);

    /// Scales, then rotates, then translates.
    #[inline]
    pub fn new(translation: Vec3, rotation: Quat, scale: Vec3) -> Self {
        let [x, y, z] = axes_of(rotation.to_array());
        Self::of_axes([x * scale.x, y * scale.y, z * scale.z], translation)
    }

    /// Takes a local point into the world.
    #[inline]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.transform_vector(point) + self.translation
    }

    /// Takes a local vector into the world: the translation does not apply.
    #[inline]
    pub fn transform_vector(&self, vector: Vec3) -> Vec3 {
        self.x_axis * vector.x + self.y_axis * vector.y + self.z_axis * vector.z
    }

    /// Takes a point of the world into local space. It is not finite if the pose is collapsed.
    #[inline]
    pub fn inverse_transform_point(&self, point: Vec3) -> Vec3 {
        let (matrix, offset) = (self.matrix(), point.as_dvec3() - self.translation.as_dvec3());
        (cofactors(&matrix).mul_transpose_vec3(offset) / matrix.determinant()).as_vec3()
    }

    #[inline(always)]
    pub(crate) const fn of_axes([x_axis, y_axis, z_axis]: [Vec3; 3], translation: Vec3) -> Self {
        Self { x_axis, y_axis, z_axis, translation }
    }

    #[inline(always)]
    pub(crate) fn axes(&self) -> [Vec3; 3] {
        [self.x_axis, self.y_axis, self.z_axis]
    }

    /// The axes in `f64`, where no product of them overflows.
    #[inline(always)]
    pub(crate) fn matrix(&self) -> DMat3 {
        DMat3::from_cols(self.x_axis.as_dvec3(), self.y_axis.as_dvec3(), self.z_axis.as_dvec3())
    }

    /// The rotation that is left without the scale, the shear and the mirroring.
    fn rotation(&self) -> DQuat {
        let x = self.x_axis.as_dvec3().normalize_or(DVec3::X);
        let z = x.cross(self.y_axis.as_dvec3()).normalize_or(x.any_orthonormal_vector());
        DQuat::from_rotation_axes(x, z.cross(x), z)
    }
}

/// The transpose of the inverse, times the determinant.
#[inline(always)]
pub(crate) fn cofactors(&DMat3 { x_axis, y_axis, z_axis }: &DMat3) -> DMat3 {
    DMat3::from_cols(y_axis.cross(z_axis), z_axis.cross(x_axis), x_axis.cross(y_axis))
}

/// The transpose of the inverse.
#[inline(always)]
pub(crate) fn inverse_transpose(matrix: &DMat3) -> DMat3 {
    let cofactors = cofactors(matrix);
    cofactors * cofactors.x_axis.dot(matrix.x_axis).recip()
}

/// What takes outward normals along with `matrix`, at any length.
#[inline]
pub(crate) fn normal_matrix(matrix: &DMat3) -> DMat3 {
    let cofactors = cofactors(matrix);
    cofactors * cofactors.x_axis.dot(matrix.x_axis).signum()
}

impl Affine for Pose {
    type Vector = Vec3;
    /// A unit axis, and the radians about it.
    type Turn = (Vec3, f32);

    #[inline(always)]
    fn from_columns(mut column: impl FnMut(usize) -> Vec3, translation: Vec3) -> Self {
        Self::of_axes([column(0), column(1), column(2)], translation)
    }

    #[inline(always)]
    fn column(&self, axis: usize) -> Vec3 {
        self.axes()[axis]
    }

    #[inline(always)]
    fn translation(&self) -> Vec3 {
        self.translation
    }

    #[inline]
    fn transform_vector(&self, vector: Vec3) -> Vec3 {
        self.transform_vector(vector)
    }

    fn transform_normal(&self, normal: Vec3) -> Vec3 {
        (normal_matrix(&self.matrix()) * normal.as_dvec3()).normalize_or_zero().as_vec3()
    }

    #[inline]
    fn inverse_transform_point(&self, point: Vec3) -> Vec3 {
        self.inverse_transform_point(point)
    }

    #[inline]
    fn compose(&self, local: &Self) -> Self {
        let translation = self.transform_point(local.translation);
        Self::from_columns(|axis| self.transform_vector(local.column(axis)), translation)
    }

    fn mirrored_like(self, other: &Self) -> Self {
        if (self.matrix().determinant() < 0.0) == (other.matrix().determinant() < 0.0) {
            return self;
        }
        let unit = |pose: &Self, axis| pose.column(axis).as_dvec3().normalize_or_zero();
        let agreement = |axis| unit(&self, axis).dot(unit(other, axis));
        let flipped = DVec3::from_array([0, 1, 2].map(agreement)).min_position();
        let column = |axis| if axis == flipped { -self.column(axis) } else { self.column(axis) };
        Self::from_columns(column, self.translation)
    }

    fn turn_to(&self, other: &Self) -> (Self::Turn, f32) {
        let turn = other.rotation() * self.rotation().conjugate();
        let (axis, sine) = (turn.xyz() * turn.w.signum()).normalize_and_length();
        // Less than this is the rounding of two poses that have one rotation.
        let angle = if sine > 1e-7 { 2.0 * libm::atan2(sine, turn.w.abs()) as f32 } else { 0.0 };
        ((axis.as_vec3(), angle), angle)
    }

    #[inline]
    fn turned(self, (axis, angle): Self::Turn, share: f32) -> Self {
        if angle * share == 0.0 {
            return self;
        }
        let (sin, cos) = libm::sincosf(0.5 * angle * share);
        let turn =
            Self::of_axes(axes_of([axis.x * sin, axis.y * sin, axis.z * sin, cos]), Vec3::ZERO);
        Self::from_columns(|axis| turn.transform_vector(self.column(axis)), self.translation)
    }
}

impl Default for Pose {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Vec3> for Pose {
    #[inline]
    fn from(translation: Vec3) -> Self {
        Self { translation, ..Self::IDENTITY }
    }
}

impl From<Affine3A> for Pose {
    fn from(affine: Affine3A) -> Self {
        Self::from_columns(|axis| affine.matrix3.col(axis).into(), affine.translation.into())
    }
}
