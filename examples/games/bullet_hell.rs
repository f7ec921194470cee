//! A bullet hell with 50,000 bullets. Graze them for points, and keep them off your core.
//!
//! It wants `--release`.

mod art;
#[cfg(test)]
#[path = "scripts/bullet_hell.rs"]
mod script;

use std::f32::consts::TAU;

use art::{Paint, Player, Status};
use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_graze2d::prelude::*;

/// Turrets stand in a square of this many to a side, this far apart.
const TURRETS_PER_SIDE: u32 = 5;
const SPACING: f32 = 1400.0;

/// Each keeps this many bullets in the air, in spiral arms.
const BULLETS_PER_TURRET: u32 = 2000;
const ARMS: u32 = 20;

const RANGE: f32 = 1300.0;
const BULLET_SPEED: f32 = 60.0;

collision_layers! {
    enum Layer { Ship, Bullet }
}

/// One that has flown its range starts again from its turret.
#[derive(Component)]
struct Bullet {
    turret: Vec2,
    heading: Vec2,
    head_start: f32,
}

/// The ring around the ship, within which a bullet scores.
#[derive(Component)]
struct Halo;

#[derive(Resource, Default)]
struct Score {
    grazes: u32,
    best: u32,
}

fn main() {
    art::app("graze2d bullet hell", "Arrows fly.  Shift slows.", 1.0).add_plugins(game).run();
}

fn game(app: &mut App) {
    app.insert_resource(LayerNames::of::<Layer>())
        .init_resource::<Score>()
        .add_systems(Startup, (spawn_ship, spawn_bullets))
        .add_systems(Update, (steer, fly, graze, show_score).chain());
}

fn spawn_ship(mut commands: Commands) {
    let layers = CollisionLayers::new(Layer::Ship, Layer::Bullet);
    let halo = (Halo, Collider::circle(22.0), layers, Paint(SKY_400.with_alpha(0.25)));
    let core = (Player, Collider::circle(3.0), layers, Swept, Paint(SLATE_50));
    commands
        .spawn((core, Transform::from_xyz(330.0, -170.0, 1.0), children![halo]))
        .observe(|_: On<CollisionStarted>, mut score: ResMut<Score>| score.grazes = 0);
}

fn spawn_bullets(mut commands: Commands) {
    for index in 0..TURRETS_PER_SIDE * TURRETS_PER_SIDE {
        let place = UVec2::new(index % TURRETS_PER_SIDE, index / TURRETS_PER_SIDE).as_vec2();
        let turret = (place - (TURRETS_PER_SIDE / 2) as f32) * SPACING;
        let (color, twist) =
            [(ROSE_400, 0.9), (VIOLET_400, -1.3), (TEAL_300, 0.5)][index as usize % 3];
        commands.spawn_batch((0..BULLETS_PER_TURRET).map(move |shot| {
            let along = (shot / ARMS * ARMS) as f32 / BULLETS_PER_TURRET as f32;
            let heading =
                Rot2::radians(TAU * ((shot % ARMS) as f32 / ARMS as f32 + twist * along)) * Vec2::X;
            // Bullets accept only the ship, so no two of them are ever compared.
            let layers = CollisionLayers::new(Layer::Bullet, Layer::Ship);
            (
                Bullet { turret, heading, head_start: along * RANGE },
                Collider::circle(3.5),
                layers,
                Paint(color),
            )
        }));
    }
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut ship: Single<&mut Transform, With<Player>>,
) {
    let speed =
        if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) { 70.0 } else { 220.0 };
    ship.translation +=
        (art::steering(&keys).normalize_or_zero() * speed * time.delta_secs()).extend(0.0);
}

fn fly(
    time: Res<Time>,
    mut bullets: Query<(Entity, &Bullet, &mut Transform)>,
    commands: ParallelCommands,
) {
    bullets.par_iter_mut().for_each(|(entity, bullet, mut transform)| {
        let flown = (bullet.head_start + BULLET_SPEED * time.elapsed_secs()) % RANGE;
        let place = (bullet.turret + bullet.heading * flown).extend(0.0);
        // The core is swept, and must not be hit by a bullet on its way back to the turret.
        if place.distance(transform.translation) > RANGE / 2.0 {
            commands.command_scope(|mut commands| _ = commands.entity(entity).insert(Teleported));
        }
        transform.translation = place;
    });
}

fn graze(grazes: Collisions<With<Halo>, With<Bullet>>, mut score: ResMut<Score>) {
    score.grazes += grazes.started().count() as u32;
    score.best = score.best.max(score.grazes);
}

fn show_score(
    score: Res<Score>,
    stats: Res<CollisionStats>,
    mut status: Single<&mut Text2d, With<Status>>,
) {
    status.0 = format!(
        "{} grazes since the last hit.  Best: {}.  {} colliders.",
        score.grazes, score.best, stats.counts.colliders
    );
}
