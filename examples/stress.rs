//! Many colliders, and the three broad phases timed against each other as they run.
//!
//! Run it with `--release` for more than a few thousand.

#[path = "common/race.rs"]
mod race;

use bevy::prelude::*;
use bevy_graze2d::{prelude as plugin, prelude::*};
use fastrand::Rng;
use race::Throng;

/// Units for each step, so that every step does the same work whatever the frame rate.
#[derive(Component)]
struct Velocity(Vec2);

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CollisionPlugin, race::plugin))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
        })
        .add_systems(Update, (populate.run_if(resource_changed::<Throng>), fly))
        .run();
}

impl Throng {
    /// The arena grows with the crowd, so each collider has as many neighbours.
    fn half_size(self) -> Vec2 {
        vec2(16.0, 9.0) * 1.5 * (self.count as f32).sqrt()
    }
}

fn populate(
    throng: Res<Throng>,
    old: Query<Entity, With<Collider>>,
    mut camera: Single<&mut Transform, With<Camera>>,

    mut commands: Commands,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());

    // A large crowd is seen in part, since drawing it would take longer than colliding it.
    camera.scale = Vec2::splat((throng.half_size().y / 345.0).min(2.0)).extend(1.0);

    let shapes = [
        Collider::circle(7.0),
        Collider::rectangle(14.0, 10.0),
        Collider::regular_polygon(8.0, 6),
        Collider::capsule(4.0, 9.0),
    ];
    let mut rng = Rng::with_seed(1);
    let mut within = |reach: Vec2| (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach;
    for index in 0..throng.count {
        let place = Transform::from_translation(within(throng.half_size()).extend(0.0));
        let mut entity = commands.spawn((shapes[index % shapes.len()].clone(), place));
        if index % 100 < throng.percent_moving {
            entity.insert(Velocity(within(Vec2::splat(1.5))));
        }
    }
}

fn fly(throng: Res<Throng>, mut movers: Query<(&mut Transform, &mut Velocity)>) {
    for (mut transform, mut velocity) in &mut movers {
        let position = transform.translation.xy() + velocity.0;
        velocity.0 = Vec2::select(
            position.abs().cmpgt(throng.half_size()),
            velocity.0.copysign(-position),
            velocity.0,
        );
        transform.translation = position.extend(0.0);
        transform.rotate_z(0.02);
    }
}
