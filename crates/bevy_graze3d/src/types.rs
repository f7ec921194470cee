//! How the types of this plugin meet the systems of `bevy_graze`.

pub(crate) use Types3d as Types;
pub(crate) use bevy_math::{Dir3 as Direction, Vec3 as Vector};
use bevy_transform::components::Transform;
use graze::Affine;
pub(crate) use graze::bevy_shapes::Aabb3d as Area;
pub(crate) use graze3d::Dim3 as Dim;

/// This plugin, as the [`PluginTypes`] of `bevy_graze`. Tools such as the inspector name it, and no game needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Types3d;

bevy_graze::declare_types!();

/// The shape of a projectile that is given none.
pub(crate) fn point_collider() -> Collider {
    Collider::sphere(0.0)
}

/// What an ancestor passes on, which in 3D is all of its pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame(Pose);

impl bevy_graze::Frame<Pose> for Frame {
    const IDENTITY: Self = Self(Pose::IDENTITY);

    #[inline]
    fn child(&self, transform: &Transform) -> Self {
        Self(self.0.compose(&transform.into()))
    }

    #[inline]
    fn pose(&self) -> Pose {
        self.0
    }
}

impl From<&Transform> for Frame {
    #[inline]
    fn from(transform: &Transform) -> Self {
        Self(transform.into())
    }
}
