//! What an ancestor passes on of its pose.

use bevy_math::{Vec2, Vec3, Vec3Swizzles};
use bevy_transform::components::Transform;
use graze2d::Pose;

/// The X and Y rows of a 3D affine map.
///
/// A pose alone is not enough for an ancestor: one turned about Y brings its child's Z into X.
/// The arithmetic is scalar and spelled out, because glam's differs in its last bit between CPUs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The part that maps the XY plane.
    pose: Pose,
    z_axis: Vec2,
}

impl bevy_graze::Frame<Pose> for Frame {
    const IDENTITY: Self = Self { pose: Pose::IDENTITY, z_axis: Vec2::ZERO };

    #[inline]
    fn child(&self, transform: &Transform) -> Self {
        let [x_axis, y_axis, z_axis] = axes(transform).map(|axis| self.project(axis));
        let translation = self.project(transform.translation) + self.pose.translation;
        Self { pose: Pose { x_axis, y_axis, translation }, z_axis }
    }

    #[inline]
    fn pose(&self) -> Pose {
        self.pose
    }
}

impl Frame {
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
    let ([x_axis, y_axis, z_axis], scale) =
        (graze::axes_of(transform.rotation.to_array()), transform.scale);
    [
        x_axis * scale.x,
        y_axis * scale.y,
        Vec3::select(z_axis.cmpeq(Vec3::ZERO), Vec3::ZERO, z_axis * scale.z),
    ]
}
