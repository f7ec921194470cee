//! Between the world and the screen.

use bevy_camera::{Camera, Camera3d, RenderTarget};
use bevy_ecs::prelude::*;
use bevy_egui::egui::{Pos2, Rect, pos2, vec2};
use bevy_graze::inspector::is_shown;
use bevy_math::{DMat4, DVec3, DVec4, Vec3};
use bevy_transform::components::GlobalTransform;

/// Lines are cut off this many screens from the middle, and so also before the camera.
const MOST_SCREENS: f64 = 2.0;

#[derive(Clone, Copy)]
pub(crate) struct Lens {
    pub(crate) clip_from_world: DMat4,
    /// In egui's points.
    pub(crate) viewport: Rect,
}

impl Lens {
    /// That of the active 3D camera that draws to a window first. Later ones usually draw a weapon or an interface.
    pub(crate) fn of_camera(world: &mut World, zoom_factor: f32) -> Option<Self> {
        let mut cameras =
            world.query_filtered::<(&Camera, &RenderTarget, &GlobalTransform), With<Camera3d>>();
        let shown = cameras.iter(world).filter(|(camera, target, _)| is_shown(camera, target));
        let (camera, _, transform) = shown.min_by_key(|(camera, ..)| camera.order)?;
        let area = camera.logical_viewport_rect()?;
        let viewport =
            Rect::from_min_max(pos2(area.min.x, area.min.y), pos2(area.max.x, area.max.y))
                / zoom_factor;
        let clip_from_world =
            camera.clip_from_view().as_dmat4() * transform.to_matrix().as_dmat4().inverse();
        clip_from_world.is_finite().then_some(Self { clip_from_world, viewport })
    }

    /// Where a point is, unless it is out of sight.
    pub(crate) fn to_screen(self, point: Vec3) -> Option<Pos2> {
        self.line([point; 2]).map(|[at, _]| at)
    }

    /// What is in sight of a line.
    pub(crate) fn line(self, ends: [Vec3; 2]) -> Option<[Pos2; 2]> {
        let mut ends = ends.map(|end| self.clip_from_world * end.as_dvec3().extend(1.0));
        for side in [DVec4::X, DVec4::NEG_X, DVec4::Y, DVec4::NEG_Y] {
            let room = ends.map(|end| (side + DVec4::W * MOST_SCREENS).dot(end));
            match room.map(|room| room > 0.0) {
                [true, true] => {}
                [false, false] => return None,
                [is_first_in, _] => {
                    ends[usize::from(is_first_in)] =
                        ends[0].lerp(ends[1], room[0] / (room[0] - room[1]))
                }
            }
        }
        let half = 0.5 * self.viewport.size();
        Some(ends.map(|end| {
            self.viewport.center() + half * vec2((end.x / end.w) as f32, (-end.y / end.w) as f32)
        }))
    }

    /// The origin and the unit direction of the ray through `position`.
    pub(crate) fn ray(self, position: Pos2) -> (Vec3, Vec3) {
        let offset = (position - self.viewport.center()) / (0.5 * self.viewport.size());
        // Depth runs from 1 at the near plane to 0 at the far one, which may be infinitely far.
        let [near, far] = [1.0, 0.5].map(|depth| {
            self.clip_from_world.inverse().project_point3(DVec3::new(
                offset.x.into(),
                (-offset.y).into(),
                depth,
            ))
        });
        (near.as_vec3(), (far - near).normalize().as_vec3())
    }

    /// The size of one point, at a place in the world.
    pub(crate) fn point_size(self, at: Vec3) -> f32 {
        let depth = self.clip_from_world.row(3).dot(at.as_dvec3().extend(1.0)).abs();
        (2.0 * depth / self.clip_from_world.row(1).truncate().length()) as f32
            / self.viewport.height()
    }

    /// A place from which what is `at` a point looks as it does on the screen.
    pub(crate) fn eye(self, at: Vec3) -> Vec3 {
        let eye = self.clip_from_world.inverse() * DVec4::Z;
        // An orthographic camera is infinitely far away.
        let far = || at + eye.truncate().normalize().as_vec3() * (1e5 * self.point_size(at));
        if eye.w.abs() > 1e-12 { (eye.truncate() / eye.w).as_vec3() } else { far() }
    }
}
