//! What the pipeline asks of a pose.

use std::fmt::Debug;

use glam::Vec3;

use super::Vector;

/// An affine map: where a shape is, and how it is turned, scaled, mirrored or sheared.
///
/// Its default is the identity, and a vector converts to a translation.
pub trait Affine:
    'static + Copy + Default + PartialEq + Debug + Send + Sync + From<Self::Vector>
{
    /// What it maps.
    type Vector: Vector;

    /// A rotation by the shorter arc.
    type Turn: Copy + Debug + Send + Sync;

    /// The map with these images of the axes, and of the origin.
    fn from_columns(column: impl FnMut(usize) -> Self::Vector, translation: Self::Vector) -> Self;

    /// What one local unit along `axis` becomes.
    fn column(&self, axis: usize) -> Self::Vector;

    /// Where the local origin is.
    fn translation(&self) -> Self::Vector;

    /// Takes a local vector into the world: the translation does not apply.
    fn transform_vector(&self, vector: Self::Vector) -> Self::Vector;

    /// Takes the outward normal of a surface into the world, at any length.
    fn transform_normal(&self, normal: Self::Vector) -> Self::Vector;

    /// Takes a point of the world into local space. It is not finite if the map is collapsed.
    fn inverse_transform_point(&self, point: Self::Vector) -> Self::Vector;

    /// The map that applies `local` first, then this one.
    #[must_use]
    fn compose(&self, local: &Self) -> Self;

    /// This map, mirrored if `other` is. Of the axes that could be flipped, it takes that which leaves the
    /// smallest turn.
    #[must_use]
    fn mirrored_like(self, other: &Self) -> Self;

    /// The rotation from this map to `other`, and its angle in radians, which is not negative.
    fn turn_to(&self, other: &Self) -> (Self::Turn, f32);

    /// This map after a `share` of `turn` about its own origin.
    #[must_use]
    fn turned(self, turn: Self::Turn, share: f32) -> Self;

    /// Takes a local point into the world.
    #[inline]
    fn transform_point(&self, point: Self::Vector) -> Self::Vector {
        self.transform_vector(point) + self.translation()
    }

    /// Each [`column`](Self::column).
    #[inline]
    fn columns(&self) -> impl Iterator<Item = Self::Vector> {
        (0..Self::Vector::AXES).map(|axis| self.column(axis))
    }

    /// The same map with its origin elsewhere.
    #[inline(always)]
    #[must_use]
    fn with_translation(&self, translation: Self::Vector) -> Self {
        Self::from_columns(|axis| self.column(axis), translation)
    }

    /// Whether the two differ at most by their translations.
    #[inline(always)]
    fn has_axes_of(&self, other: &Self) -> bool {
        (0..Self::Vector::AXES)
            .fold(true, |is_same, axis| is_same & (self.column(axis) == other.column(axis)))
    }

    /// What `combine` makes of each column of the two, and of their translations.
    #[inline(always)]
    #[must_use]
    fn zip_with(
        &self,
        other: &Self,
        combine: impl Fn(Self::Vector, Self::Vector) -> Self::Vector,
    ) -> Self {
        let translation = combine(self.translation(), other.translation());
        Self::from_columns(|axis| combine(self.column(axis), other.column(axis)), translation)
    }

    /// The map that `other` is in this one's local space.
    #[inline]
    #[must_use]
    fn relative(&self, other: &Self) -> Self {
        let linear = self.with_translation(Self::Vector::ZERO);
        Self::from_columns(
            |axis| linear.inverse_transform_point(other.column(axis)),
            self.inverse_transform_point(other.translation()),
        )
    }

    /// The map that undoes this one.
    #[inline]
    #[must_use]
    fn inverse(&self) -> Self {
        self.relative(&Self::default())
    }

    /// Whether all its numbers are.
    #[inline]
    fn is_finite(&self) -> bool {
        self.columns().all(Vector::is_finite) && self.translation().is_finite()
    }
}

/// The columns of a unit quaternion's matrix. They are spelt out, because glam's differ in their last bit between CPUs.
#[inline]
pub fn axes_of([x, y, z, w]: [f32; 4]) -> [Vec3; 3] {
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz) = (x * x2, y * y2, z * z2);
    let (xy, xz, yz) = (x * y2, x * z2, y * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    [
        Vec3::new(1.0 - (yy + zz), xy + wz, xz - wy),
        Vec3::new(xy - wz, 1.0 - (xx + zz), yz + wx),
        Vec3::new(xz + wy, yz - wx, 1.0 - (xx + yy)),
    ]
}
