//! The separating axis test in 3D. Two boxes tumble, and the inspector shows each axis and the one that decides.
//!
//! That is the normal of a face, or else is at right angles to two edges, which are then lit. Pause to drag a box.

mod stage;

use bevy::prelude::*;
use bevy_graze3d::prelude::*;
use bevy_graze3d_inspector::{CollisionInspector, CollisionInspectorPlugin};

/// Radians a second about each axis.
#[derive(Component)]
struct Tumble(Vec3);

fn main() {
    stage::app("graze3d: the separating axis test", vec3(2.4, 0.0, -0.4), 8.0, default())
        .add_plugins((CollisionInspectorPlugin, stage::solids))
        .add_systems(Startup, spawn)
        .add_systems(Update, tumble)
        .run();
}

fn spawn(mut commands: Commands, mut inspector: ResMut<CollisionInspector>) {
    let boxes = [
        ("left", 0.0, Vec3::Y, vec3(0.0, 0.11, 0.04)),
        ("right", 2.6, Vec3::Z, vec3(0.07, 0.0, -0.13)),
    ];
    [inspector.selected, inspector.compared] = boxes.map(|(name, x, axis, tumble)| {
        let pose =
            Transform::from_xyz(x, 0.0, 0.0).with_rotation(Quat::from_axis_angle(axis, 0.785));
        Some(
            commands
                .spawn((Name::new(name), Collider::cuboid(2.0, 2.0, 2.0), pose, Tumble(tumble)))
                .id(),
        )
    });
}

fn tumble(time: Res<Time>, mut boxes: Query<(&Tumble, &mut Transform)>) {
    for (tumble, mut transform) in &mut boxes {
        transform.rotation =
            (Quat::from_scaled_axis(tumble.0 * time.delta_secs()) * transform.rotation).normalize();
    }
}
