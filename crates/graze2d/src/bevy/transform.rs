//! Poses from Bevy's transforms.

use bevy_math::Isometry2d;
use bevy_transform::components::{GlobalTransform, Transform};
use glam::{Quat, Vec2, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::Pose;

/// The X and Y rows of a 3D affine map.
///
/// A pose alone is not enough for an ancestor: one turned about Y brings its child's Z into X.
/// The arithmetic is scalar and spelled out, because glam's differs in its last bit between CPUs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The part that maps the XY plane.
    pub pose: Pose,
    z_axis: Vec2,
}

impl Frame {
    /// The frame of the world itself.
    pub const IDENTITY: Self = Self { pose: Pose::IDENTITY, z_axis: Vec2::ZERO };

    /// The frame of a child of this one.
    #[inline]
    pub fn child(&self, transform: &Transform) -> Self {
        let [x_axis, y_axis, z_axis] = axes(transform).map(|axis| self.project(axis));
        let translation = self.project(transform.translation) + self.pose.translation;
        Self { pose: Pose { x_axis, y_axis, translation }, z_axis }
    }

    #[inline]
    fn project(&self, vector: Vec3) -> Vec2 {
        // Z is ignored where it has no effect, even if it is not finite.
        let from_z = if self.z_axis == Vec2::ZERO { Vec2::ZERO } else { self.z_axis * vector.z };
        self.pose.transform_vector(vector.xy()) + from_z
    }
}

impl From<&Transform> for Frame {
    /// The frame of a root.
    #[inline]
    fn from(transform: &Transform) -> Self {
        Self { pose: transform.into(), z_axis: axes(transform)[2].xy() }
    }
}

/// The columns of a transform's matrix.
#[inline]
fn axes(transform: &Transform) -> [Vec3; 3] {
    let [x, y, z, w] = transform.rotation.to_array();
    let (x2, y2, z2) = (x + x, y + y, z + z);
    let (xx, yy, zz) = (x * x2, y * y2, z * z2);
    let (xy, xz, yz) = (x * y2, x * z2, y * z2);
    let (wx, wy, wz) = (w * x2, w * y2, w * z2);
    let z_axis = Vec3::new(xz + wy, yz - wx, 1.0 - (xx + yy));
    [
        Vec3::new(1.0 - (yy + zz), xy + wz, xz - wy) * transform.scale.x,
        Vec3::new(xy - wz, 1.0 - (xx + zz), yz + wx) * transform.scale.y,
        Vec3::select(z_axis.cmpeq(Vec3::ZERO), Vec3::ZERO, z_axis * transform.scale.z),
    ]
}

impl From<&Transform> for Pose {
    /// The XY part of the transform's matrix. Z is ignored.
    #[inline]
    fn from(transform: &Transform) -> Self {
        // The upper left of `axes`, lane by lane.
        let turn = Vec4::from(transform.rotation);
        let twice = turn + turn;
        let signs = Vec4::new(1.0, 1.0, -1.0, 1.0);
        let sums = turn.yxxx() * twice.yyyx() + turn.zwwz() * twice.zzzz() * signs;
        let unscaled =
            Vec4::select(Vec4::new(1.0, 0.0, 0.0, 1.0).cmpeq(Vec4::ONE), 1.0 - sums, sums);
        Self::of_axes(unscaled * transform.scale.xxyy(), transform.translation.xy())
    }
}

impl From<Transform> for Pose {
    fn from(transform: Transform) -> Self {
        Self::from(&transform)
    }
}

impl From<&GlobalTransform> for Pose {
    /// The XY part of the transform's matrix. Z is ignored.
    fn from(transform: &GlobalTransform) -> Self {
        let affine = transform.affine();
        Self {
            x_axis: affine.matrix3.x_axis.xy(),
            y_axis: affine.matrix3.y_axis.xy(),
            translation: affine.translation.xy(),
        }
    }
}

impl From<GlobalTransform> for Pose {
    fn from(transform: GlobalTransform) -> Self {
        Self::from(&transform)
    }
}

impl From<Isometry2d> for Pose {
    fn from(isometry: Isometry2d) -> Self {
        let x_axis = Vec2::new(isometry.rotation.cos, isometry.rotation.sin);
        Self { x_axis, y_axis: x_axis.perp(), translation: isometry.translation }
    }
}

/// A turn about Z, counter-clockwise. It has the same bits on every machine.
pub fn turn_of(degrees: f64) -> Quat {
    let (sin, cos) = libm::sincos(degrees.to_radians() / 2.0);
    // What is left of the rounding of π would keep a half turn from being exact.
    let [z, w] = [sin, cos].map(|value| if value.abs() < 1e-15 { 0.0 } else { value as f32 });
    Quat::from_xyzw(0.0, 0.0, z, w)
}

/// The angle of a turn about Z, from -360 to 360 degrees.
pub fn degrees_of(turn: Quat) -> f64 {
    2.0 * libm::atan2(f64::from(turn.z), f64::from(turn.w)).to_degrees()
}
