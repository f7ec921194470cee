//! The part of space that the cameras see.

use bevy_camera::Camera;
use bevy_math::{Vec3, Vec4};
use bevy_transform::components::GlobalTransform;
use graze3d::Bounds;
use smallvec::SmallVec;

/// The height assumed for a camera that does not yet know its target.
const USUAL_PIXELS: f32 = 720.0;

/// An orthographic camera looks at a shape as if from this many sizes away.
const FAR_AWAY: f32 = 1000.0;

pub struct View(SmallVec<[Eye; 1]>);

/// One camera.
pub(super) struct Eye {
    transform: GlobalTransform,
    /// The planes at its four sides, facing inwards.
    sides: [Vec4; 4],
    /// What gives the size of a pixel from a point.
    pixel: Vec4,
}

impl Eye {
    pub(super) fn pixel(&self, at: Vec3) -> f32 {
        height(self.pixel, at).abs()
    }

    /// From where it sees what has these bounds.
    pub(super) fn place(&self, bounds: &Bounds) -> Vec3 {
        if self.pixel.truncate() == Vec3::ZERO {
            bounds.center() + self.transform.back() * (FAR_AWAY * bounds.half_size().length())
        } else {
            self.transform.translation()
        }
    }
}

impl View {
    /// The camera that shows what is `at` a point largest.
    pub(super) fn finest(&self, at: Vec3) -> &Eye {
        self.0.iter().min_by(|a, b| a.pixel(at).total_cmp(&b.pixel(at))).unwrap_or(&self.0[0])
    }
}

impl bevy_graze::debug::View<Vec3> for View {
    fn of(camera: &Camera, transform: &GlobalTransform) -> Option<Self> {
        let clip_from_world = camera.clip_from_view() * transform.to_matrix().inverse();
        let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
        let pixels = camera.logical_viewport_size().map_or(USUAL_PIXELS, |size| size.y);
        let pixel = w * (2.0 / (pixels * camera.clip_from_view().y_axis.y));
        let eye = Eye { transform: *transform, sides: [w + x, w - x, w + y, w - y], pixel };
        pixel.is_finite().then(|| Self([eye].into()))
    }

    fn union(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    fn bounds(&self) -> Bounds {
        Bounds::EVERYWHERE
    }

    fn sees(&self, area: &Bounds) -> bool {
        let reaches = |side: &Vec4| {
            height(*side, area.center()) + side.truncate().abs().dot(area.half_size()) >= 0.0
        };
        self.0.iter().any(|eye| eye.sides.iter().all(reaches))
    }

    fn pixel(&self, at: Vec3) -> f32 {
        self.finest(at).pixel(at)
    }

    fn screen_axes(&self) -> [Vec3; 2] {
        [*self.0[0].transform.right(), *self.0[0].transform.up()]
    }
}

/// How far `point` is above `plane`, times the length of its normal.
fn height(plane: Vec4, point: Vec3) -> f32 {
    plane.truncate().dot(point) + plane.w
}
