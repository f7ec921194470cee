//! Walking in the scene, in place of orbiting it.

use bevy::prelude::*;
use bevy_egui::egui::{DragValue, Ui};
use bevy_graze3d::prelude::*;

use crate::{
    stage::Orbit,
    walker::{self, USUAL_HEIGHT, Walker},
};

/// That of the walker.
#[derive(Resource)]
struct Height(f32);

pub(crate) fn plugin(app: &mut App) {
    app.insert_resource(Height(USUAL_HEIGHT))
        .add_plugins(walker::plugin)
        .add_systems(Update, catch_fall);
}

pub(crate) fn controls(ui: &mut Ui, world: &mut World) {
    let walker = world.query_filtered::<Entity, With<Walker>>().single(world).ok();
    ui.horizontal(|ui| {
        let is_switched = ui.selectable_label(walker.is_some(), "Walk").clicked();
        let height = &mut world.resource_mut::<Height>().0;
        let speed = 0.01 * *height;
        let has_grown = ui
            .add(DragValue::new(height).range(1e-3..=1e6).speed(speed).prefix("at a height of "))
            .changed();
        if (is_switched || has_grown)
            && walker.is_some_and(|walker| world.despawn(walker)) == has_grown
        {
            let _ = world.run_system_cached(set_down);
        }
    });
    world.resource_mut::<Orbit>().is_paused = walker.is_some();
    ui.label(match walker {
        Some(_) => "WASD walks, and space jumps.\nThe arrow keys or a right-drag look round.",
        None => "Click or drag a shape, and shift-click another.\nRight-drag orbits, middle-drag pans, the wheel zooms.",
    });
}

/// Puts a walker on the floor with room to stand that is nearest to what the camera orbits.
fn set_down(
    spatial: SpatialQuery,
    (orbit, height): (Res<Orbit>, Res<Height>),
    mut lens: Single<&mut Projection, With<Camera3d>>,
    mut commands: Commands,
) {
    let (height, all) = (height.0, &SpatialFilter::default());
    let floor_under = |from: Vec3| {
        let hit = spatial.cast_ray(from, Dir3::NEG_Y, f32::INFINITY, all)?;
        let has_room = spatial
            .overlapping(
                &Collider::capsule(0.2 * height, 0.5 * height),
                hit.point + Vec3::Y * 0.6 * height,
                all,
            )
            .count()
            == 0;
        (hit.normal.y > 0.75 && !hit.is_back_face && has_room).then_some(hit.point)
    };
    // A sunflower's spiral, at the height of the target and then from above.
    let places = (0..2000).map(|turn| {
        let aside = Quat::from_rotation_y(2.4 * turn as f32)
            * Vec3::X
            * orbit.distance
            * (turn as f32 / 8000.0).sqrt();
        orbit.target + aside + Vec3::Y * orbit.distance * (turn % 2) as f32
    });
    let feet = places.into_iter().find_map(floor_under).unwrap_or(orbit.target);
    let yaw = orbit.angles.x;
    commands
        .spawn((
            Name::new("walker"),
            Walker::standing_at(feet, height, u32::MAX),
            ColliderDebug::HIDDEN,
        ))
        .entry::<Walker>()
        .and_modify(move |mut walker| walker.angles.x = yaw);
    **lens = crate::stage::lens(1.1, 0.03 * height, 100.0 * orbit.distance);
}

fn catch_fall(
    walker: Single<(Entity, &Transform), With<Walker>>,
    orbit: Res<Orbit>,
    mut commands: Commands,
) {
    if walker.1.translation.y < orbit.target.y - 2.0 * orbit.distance {
        commands.entity(walker.0).despawn();
        commands.run_system_cached(set_down);
    }
}
