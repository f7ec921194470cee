//! Between the world and the screen.

use bevy_camera::{Camera, Camera2d, RenderTarget};
use bevy_ecs::prelude::*;
use bevy_egui::egui::{Pos2, Rect, pos2};
use bevy_graze::inspector::is_shown;
use bevy_graze2d::{Bounds, Pose};
use bevy_math::Vec2;
use bevy_transform::components::GlobalTransform;

/// The map from egui's points to the world.
#[derive(Clone, Copy)]
pub(crate) struct Lens(pub(crate) Pose);

impl Lens {
    /// That of the active 2D camera that draws to a window first. Later ones usually draw an interface.
    pub(crate) fn of_camera(world: &mut World, zoom_factor: f32) -> Option<Self> {
        // Far enough apart that rounding does not tilt the axes.
        const SPAN: f32 = 1024.0;
        let mut cameras =
            world.query_filtered::<(&Camera, &RenderTarget, &GlobalTransform), With<Camera2d>>();
        let shown = cameras.iter(world).filter(|(camera, target, _)| is_shown(camera, target));
        let (camera, _, transform) = shown.min_by_key(|(camera, ..)| camera.order)?;
        let in_world =
            |point: Vec2| camera.viewport_to_world_2d(transform, point * zoom_factor).ok();
        let translation = in_world(Vec2::ZERO)?;
        let axis = |unit: Vec2| Some((in_world(unit * SPAN)? - translation) / SPAN);
        Some(Self(Pose { x_axis: axis(Vec2::X)?, y_axis: axis(Vec2::Y)?, translation }))
    }

    pub(crate) fn to_world(self, point: Pos2) -> Vec2 {
        self.0.transform_point(Vec2::new(point.x, point.y))
    }

    pub(crate) fn to_screen(self, point: Vec2) -> Pos2 {
        let point = self.0.inverse_transform_point(point);
        pos2(point.x, point.y)
    }

    /// A box in the world around what `area` shows.
    pub(crate) fn view_of(self, area: Rect) -> Bounds {
        let reach =
            (self.0.x_axis.abs() * area.width() + self.0.y_axis.abs() * area.height()) / 2.0;
        let center = self.to_world(area.center());
        Bounds { min: center - reach, max: center + reach }
    }

    /// The size of one point in the world.
    pub(crate) fn point_size(self) -> f32 {
        self.0.x_axis.length()
    }
}
