//! Poses from Bevy's transforms.

use bevy_math::Isometry2d;
use bevy_transform::components::{GlobalTransform, Transform};
use glam::{Vec2, Vec3Swizzles, Vec4, Vec4Swizzles};

use crate::Pose;

impl From<&Transform> for Pose {
    /// The XY part of the transform's matrix. Z is ignored.
    #[inline]
    fn from(transform: &Transform) -> Self {
        // The upper left of the rotation's matrix, lane by lane.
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
