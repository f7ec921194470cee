//! The part of the plane that the cameras see.

use bevy_camera::Camera;
use bevy_math::{Vec2, Vec3, Vec3Swizzles};
use bevy_transform::components::GlobalTransform;
use graze2d::Bounds;

/// The width assumed for a camera that does not yet know its target.
const USUAL_PIXELS: f32 = 1280.0;

#[derive(Clone, Copy)]
pub struct View {
    pub(super) bounds: Bounds,
    /// The size of a pixel in the world.
    pub(super) pixel: f32,
}

impl bevy_graze::debug::View<Vec2> for View {
    /// What `camera` sees of the plane Z = 0.
    fn of(camera: &Camera, transform: &GlobalTransform) -> Option<Self> {
        let on_plane = |x: f32, y: f32| {
            // Depth runs from 1 at the near plane to 0 at the far one, which may be infinitely far.
            let [near, far] =
                [1.0, 1e-4].map(|z| camera.ndc_to_world(transform, Vec3::new(x, y, z)));
            let (near, along) = (near?, far? - near?);
            // A ray that looks away from the plane sees as far as the horizon.
            let reach = -near.z / along.z;
            Some(near.xy() + along.xy() * if reach >= 0.0 { reach } else { 1.0 })
        };
        let corners = [
            on_plane(-1.0, -1.0)?,
            on_plane(1.0, -1.0)?,
            on_plane(-1.0, 1.0)?,
            on_plane(1.0, 1.0)?,
        ];
        let min = corners.into_iter().reduce(Vec2::min)?;
        let max = corners.into_iter().reduce(Vec2::max)?;
        let pixels = camera.logical_viewport_size().map_or(USUAL_PIXELS, |size| size.x);
        let pixel = corners[0].distance(corners[1]) / pixels;
        (pixel.is_finite() && pixel > 0.0).then_some(Self { bounds: Bounds { min, max }, pixel })
    }

    /// A view that holds both, and is as fine as the finer.
    fn union(self, other: Self) -> Self {
        let (min, max) =
            (self.bounds.min.min(other.bounds.min), self.bounds.max.max(other.bounds.max));
        Self { bounds: Bounds { min, max }, pixel: self.pixel.min(other.pixel) }
    }

    fn bounds(&self) -> Bounds {
        self.bounds
    }

    fn sees(&self, area: &Bounds) -> bool {
        self.bounds.intersects(area)
    }

    fn pixel(&self, _: Vec2) -> f32 {
        self.pixel
    }

    fn screen_axes(&self) -> [Vec2; 2] {
        Vec2::AXES
    }
}
