//! Poses from Bevy's transforms.

use bevy_math::Isometry3d;
use bevy_transform::components::{GlobalTransform, Transform};
use glam::Vec3;

use crate::Pose;

impl From<&Transform> for Pose {
    #[inline]
    fn from(transform: &Transform) -> Self {
        Self::new(transform.translation, transform.rotation, transform.scale)
    }
}

impl From<Transform> for Pose {
    fn from(transform: Transform) -> Self {
        Self::from(&transform)
    }
}

impl From<&GlobalTransform> for Pose {
    fn from(transform: &GlobalTransform) -> Self {
        transform.affine().into()
    }
}

impl From<GlobalTransform> for Pose {
    fn from(transform: GlobalTransform) -> Self {
        Self::from(&transform)
    }
}

impl From<Isometry3d> for Pose {
    fn from(isometry: Isometry3d) -> Self {
        Self::new(isometry.translation.into(), isometry.rotation, Vec3::ONE)
    }
}
