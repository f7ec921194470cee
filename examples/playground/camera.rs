//! Panning and zooming.

use bevy::{
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
};
use bevy_egui::input::egui_wants_any_pointer_input;
use bevy_graze2d::prelude::*;

/// The pixels that the inspector covers at the right, and the toolbar at the top.
const COVERED: Vec2 = Vec2::new(350.0, 30.0);

/// Asks for the whole scene to be brought into view.
#[derive(Resource)]
pub(crate) struct ShowAll;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn(Camera2d);
    })
    .add_systems(Update, pan_and_zoom.run_if(not(egui_wants_any_pointer_input)))
    .add_systems(Last, show_all.run_if(resource_exists::<ShowAll>));
}

fn pan_and_zoom(
    window: Single<&Window>,
    buttons: Res<ButtonInput<MouseButton>>,
    scroll: Res<AccumulatedMouseScroll>,
    mut camera: Single<&mut Transform, With<Camera>>,
    mut last_cursor: Local<Option<Vec2>>,
) {
    // From the middle of the window, with Y up.
    let cursor =
        window.cursor_position().map(|cursor| (cursor - window.size() / 2.0) * vec2(1.0, -1.0));
    let is_panning = buttons.any_pressed([MouseButton::Right, MouseButton::Middle]);
    let held = std::mem::replace(&mut *last_cursor, cursor.filter(|_| is_panning));
    let Some(cursor) = cursor else { return };

    let notches = scroll.delta.y / if scroll.unit == MouseScrollUnit::Line { 1.0 } else { 50.0 };
    let scale = (camera.scale.x * ops::powf(0.87, notches)).clamp(1e-6, 1e9);
    // The point of the world that was under the cursor stays under it.
    let anchor = camera.translation.xy() + held.unwrap_or(cursor) * camera.scale.x;
    if notches != 0.0 || held.is_some() {
        **camera = looking_at(anchor - cursor * scale, scale);
    }
}

fn show_all(
    window: Single<&Window>,
    colliders: Query<(&Collider, &GlobalTransform)>,
    mut camera: Single<&mut Transform, With<Camera>>,
    mut commands: Commands,
) {
    commands.remove_resource::<ShowAll>();
    let placed = colliders.iter().filter_map(|(collider, transform)| collider.at(transform).ok());
    let boxes = placed.map(|placed| Rect::from_corners(placed.bounds().min, placed.bounds().max));
    let Some(all) = boxes.reduce(|a, b| a.union(b)) else { return };
    let free = (window.size() - COVERED).max(Vec2::ONE);
    let scale = (1.08 * (all.size() / free).max_element()).clamp(1e-6, 1e9);
    **camera = looking_at(all.center() + COVERED / 2.0 * scale, scale);
}

fn looking_at(center: Vec2, units_per_pixel: f32) -> Transform {
    Transform::from_translation(center.extend(0.0)).with_scale(vec3(
        units_per_pixel,
        units_per_pixel,
        1.0,
    ))
}
