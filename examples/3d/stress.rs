//! Many 3D colliders, and the three broad phases timed against each other as they run.
//!
//! Run it with `--release` for more than a few thousand.

#[path = "../common/race.rs"]
mod race;
#[expect(dead_code, reason = "the colliders are drawn only as lines")]
mod stage;

use bevy::prelude::*;
use bevy_graze3d::{prelude as plugin, prelude::*};
use fastrand::Rng;
use race::Throng;

/// Units for each step, so that every step does the same work whatever the frame rate.
#[derive(Component)]
struct Velocity(Vec3);

fn main() {
    stage::app("graze3d stress", Vec3::ZERO, 45.0, default())
        .add_plugins(race::plugin)
        .add_systems(Update, (populate.run_if(resource_changed::<Throng>), fly))
        .run();
}

/// The arena grows with the count, so each collider has as many neighbours.
fn half_size(throng: Throng) -> Vec3 {
    vec3(2.0, 0.6, 2.0) * ops::cbrt(throng.count as f32)
}

fn populate(
    throng: Res<Throng>,
    old: Query<Entity, With<Collider>>,
    mut commands: Commands,
) -> Result {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut rng = Rng::with_seed(1);
    let mut within = |reach: Vec3| (vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0) * reach;
    let rock = Collider::convex_hull((0..12).map(|_| within(Vec3::ONE).normalize() * 0.8))?;
    let shapes = [
        Collider::sphere(0.6),
        Collider::cuboid(1.2, 0.8, 1.0),
        Collider::capsule(0.35, 0.8),
        rock,
    ];
    for index in 0..throng.count {
        let turn = Quat::from_scaled_axis(within(Vec3::splat(3.0)));
        let pose = Transform::from_translation(within(half_size(*throng))).with_rotation(turn);
        let mut entity = commands.spawn((shapes[index % shapes.len()].clone(), pose));
        if index % 100 < throng.percent_moving {
            entity.insert(Velocity(within(Vec3::splat(0.1))));
        }
    }
    Ok(())
}

fn fly(throng: Res<Throng>, mut movers: Query<(&mut Transform, &mut Velocity)>) {
    for (mut transform, mut velocity) in &mut movers {
        transform.translation += velocity.0;
        let is_out = transform.translation.abs().cmpgt(half_size(*throng));
        velocity.0 = Vec3::select(is_out, velocity.0.copysign(-transform.translation), velocity.0);
        transform.rotation = (Quat::from_rotation_y(0.02) * transform.rotation).normalize();
    }
}
