//! Bullets that jump over a thin wall between two steps. Those with `Swept` still hit it.

use bevy::{prelude::*, time::common_conditions::on_timer};
use bevy_graze2d::prelude::*;

/// A slow timestep, so that each jump can be seen.
const STEPS_PER_SECOND: f64 = 8.0;

#[derive(Component)]
struct Bullet {
    per_step: Vec2,
}

#[derive(Component)]
struct Wall {
    title: &'static str,
    is_swept: bool,
    hits: u32,
}

fn main() {
    let fire = fire.run_if(on_timer(std::time::Duration::from_millis(250)));
    App::new()
        .add_plugins((
            DefaultPlugins,
            CollisionPlugin::in_schedule(FixedPostUpdate),
            CollisionDebugPlugin,
        ))
        .insert_resource(Time::<Fixed>::from_hz(STEPS_PER_SECOND))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, (stop, fly, fire).chain())
        .run();
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    for (title, is_swept, y) in [("Plain", false, 170.0), ("Swept", true, -150.0)] {
        commands.spawn((
            Wall { title, is_swept, hits: 0 },
            Collider::rectangle(4.0, 220.0),
            Transform::from_xyz(200.0, y, 0.0),
            (Text2d::new(format!("{title}: no hits")), bevy::sprite::Anchor(vec2(0.0, 5.7))),
        ));
    }
}

fn fire(walls: Query<(&Wall, &Transform)>, mut shots: Local<u32>, mut commands: Commands) {
    *shots += 1;
    let per_step = vec2(131.0 + (*shots * 17 % 60) as f32, (*shots * 7 % 31) as f32 - 15.0);
    for (wall, transform) in &walls {
        let muzzle = Transform::from_xyz(-580.0, transform.translation.y, 0.0);
        // Bullets ignore each other.
        let bullet =
            (Bullet { per_step }, Collider::circle(7.0), CollisionLayers::new(2, 1), muzzle);
        commands.spawn(bullet).insert_if(SweptFrom(muzzle.translation.xy()), || wall.is_swept);
    }
}

fn fly(mut bullets: Query<(Entity, &Bullet, &mut Transform)>, mut commands: Commands) {
    for (entity, bullet, mut transform) in &mut bullets {
        transform.translation += bullet.per_step.extend(0.0);
        if transform.translation.x > 700.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn stop(
    hits: Collisions<With<Bullet>, With<Wall>>,
    mut walls: Query<(&mut Wall, &mut Text2d)>,
    mut commands: Commands,
) -> Result {
    for hit in hits.started() {
        commands.entity(hit.entity).try_despawn();
        let (mut wall, mut label) = walls.get_mut(hit.other)?;
        wall.hits += 1;
        label.0 = format!(
            "{}: {} hits, the last {:.0}% into its step",
            wall.title,
            wall.hits,
            100.0 * hit.fraction
        );
    }
    Ok(())
}
