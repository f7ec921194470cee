//! Line of sight with rays, a clear way with a shape cast, and crates that can be dragged.

use std::f32::consts::TAU;

use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_graze2d::prelude::*;

const RANGE: f32 = 900.0;

#[derive(Component)]
struct Guard;

#[derive(Component)]
struct Thief;

fn main() {
    App::new()
        .add_plugins((
            DefaultPlugins,
            CollisionPlugin,
            CollisionDebugPlugin,
            CollisionPickingPlugin,
        ))
        .add_systems(Startup, spawn)
        .add_systems(Update, (sneak, light, watch))
        .add_observer(drag)
        .run();
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((
        Text2d::default(),
        Transform::from_xyz(0.0, -325.0, 0.0),
        TextLayout::justify(Justify::Center),
    ));
    commands.spawn((Guard, Collider::circle(26.0), Transform::from_xyz(-330.0, 20.0, 0.0)));
    commands.spawn((Thief, Collider::circle(18.0)));
    for (collider, x, y, angle) in [
        (Collider::rectangle(90.0, 90.0), -40.0, 90.0, 0.3),
        (Collider::rectangle(90.0, 90.0), -10.0, -70.0, -0.2),
        (Collider::regular_polygon(60.0, 6), -260.0, 220.0, 0.0),
        (Collider::capsule(22.0, 120.0), -300.0, -170.0, 1.2),
        (Collider::circle(45.0), 150.0, 250.0, 0.0),
    ] {
        commands.spawn((
            collider,
            Transform::from_xyz(x, y, 0.0).with_rotation(Quat::from_rotation_z(angle)),
        ));
    }
}

/// With the picking backend, pointer observers work on colliders.
fn drag(drag: On<Pointer<Drag>>, mut colliders: Query<&mut Transform, With<Collider>>) {
    if let Ok(mut transform) = colliders.get_mut(drag.entity) {
        transform.translation += vec3(drag.delta.x, -drag.delta.y, 0.0);
    }
}

fn sneak(time: Res<Time>, mut thief: Single<&mut Transform, With<Thief>>) {
    thief.translation = vec3(420.0, 250.0 * ops::sin(0.35 * time.elapsed_secs()), 0.0);
}

/// A fan of rays shows all that the guard can see.
fn light(
    spatial: SpatialQuery,
    guard: Single<(Entity, &Transform), With<Guard>>,
    mut gizmos: Gizmos,
) {
    let (eye, filter) = (guard.1.translation.xy(), SpatialFilter::for_entity(guard.0));
    for ray in 0..240 {
        let direction = Rot2::radians(TAU * ray as f32 / 240.0) * Dir2::X;
        let length =
            spatial.cast_ray(eye, direction, RANGE, &filter).map_or(RANGE, |hit| hit.distance);
        gizmos.line_gradient_2d(
            eye + direction * 30.0,
            eye + direction * length,
            AMBER_200.with_alpha(0.02),
            AMBER_200.with_alpha(0.05),
        );
    }
}

/// A ray says whether the guard sees the thief. A cast of his own shape says whether he fits through.
fn watch(
    spatial: SpatialQuery,
    guard: Single<(Entity, &Collider, &Transform), With<Guard>>,
    thief: Single<(Entity, &Transform), With<Thief>>,
    mut caption: Single<&mut Text2d>,
    mut gizmos: Gizmos,
) {
    let (guard, body, place) = *guard;
    let (eye, filter) = (place.translation.xy(), SpatialFilter::for_entity(guard));
    let Ok(direction) = Dir2::new(thief.1.translation.xy() - eye) else { return };
    let seen = spatial.cast_ray(eye, direction, f32::INFINITY, &filter);
    let reached = spatial.cast_shape(body, place, direction, f32::INFINITY, &filter);
    let (Some(seen), Some(reached)) = (seen, reached) else { return };

    let color = |hit: Hit| if hit.entity == thief.0 { GREEN_400 } else { RED_400 };
    gizmos.line_2d(eye, seen.point, color(seen));
    gizmos.circle_2d(eye + direction * reached.distance, 26.0, color(reached));
    gizmos.arrow_2d(reached.point, reached.point + reached.normal * 40.0, YELLOW_300);
    let verdict = match (seen.entity == thief.0, reached.entity == thief.0) {
        (true, true) => "The guard sees the thief, and has a clear run.",
        (true, false) => "The guard sees the thief, but does not fit through.",
        (false, _) => "The thief is hidden.",
    };
    caption.0 = format!("{verdict}\nDrag anything to move it.");
}
