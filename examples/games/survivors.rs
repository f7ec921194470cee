//! A survivors-like: 10,000 enemies crowd towards you around pillars, and your aura wears them down.
//!
//! It wants `--release`.

mod art;
#[cfg(test)]
#[path = "scripts/survivors.rs"]
mod script;

use std::f32::consts::TAU;

use art::{Paint, Player, Status};
use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_graze2d::prelude::*;
use fastrand::Rng;

const ENEMIES: usize = 10_000;

/// The half side of the fenced field.
const FIELD: f32 = 2400.0;

collision_layers! {
    enum Layer { Wall, Hero, Aura, Enemy }
}

#[derive(Component)]
struct Enemy {
    speed: f32,
    /// The seconds for which it can bear the aura.
    stamina: f32,
}

#[derive(Component)]
struct Aura;

#[derive(Resource, Default)]
struct Tally {
    slain: u32,
    wounds: u32,
}

#[derive(Resource)]
struct Random(Rng);

fn main() {
    art::app("graze2d survivors", "Arrows run.", 0.8).add_plugins(game).run();
}

fn game(app: &mut App) {
    app.insert_resource(LayerNames::of::<Layer>())
        .insert_resource(Random(Rng::with_seed(1)))
        .init_resource::<Tally>()
        .add_systems(Startup, (spawn_field, spawn_hero))
        .add_systems(Update, (steer, chase, burn, reinforce, wound).chain());
}

fn spawn_field(mut commands: Commands) -> Result {
    // Walls only block movers, and need no events.
    let wall = || (CollisionLayers::new(Layer::Wall, 0), Paint(SLATE_600));
    let corners =
        [vec2(-FIELD, -FIELD), vec2(FIELD, -FIELD), vec2(FIELD, FIELD), vec2(-FIELD, FIELD)];
    commands.spawn((Collider::closed_polyline(corners)?.rounded(12.0), wall()));
    for index in 0..144 {
        let place = (vec2((index % 12) as f32, (index / 12) as f32) - 5.5) * 380.0;
        let pillar =
            [Collider::circle(50.0), Collider::rectangle(170.0, 36.0)][index / 7 % 2].clone();
        let pose = Transform::from_translation(place.extend(0.0))
            .with_rotation(Quat::from_rotation_z(index as f32));
        commands.spawn((pillar, pose, wall()));
    }
    Ok(())
}

fn spawn_hero(mut commands: Commands) {
    let aura = (
        Aura,
        Collider::circle(110.0),
        CollisionLayers::new(Layer::Aura, Layer::Enemy),
        Paint(AMBER_300.with_alpha(0.15)),
    );
    commands.spawn((
        Player,
        Collider::circle(14.0),
        CollisionLayers::new(Layer::Hero, Layer::Enemy),
        Mover::new(Layer::Wall),
        Crowd::new(50.0),
        Paint(SLATE_50),
        Transform::from_xyz(0.0, 0.0, 1.0),
        children![aura],
    ));
}

/// Keeps the enemies at their number, on a ring around the hero. One that lands in a pillar steps out.
fn reinforce(
    enemies: Query<(), With<Enemy>>,
    hero: Single<&Transform, With<Player>>,
    mut random: ResMut<Random>,
    mut commands: Commands,
) {
    let rng = &mut random.0;
    for _ in enemies.count()..ENEMIES {
        let away = Rot2::radians(TAU * rng.f32()) * vec2(500.0 + 1500.0 * rng.f32(), 0.0);
        let place = (hero.translation.xy() + away)
            .clamp(Vec2::splat(40.0 - FIELD), Vec2::splat(FIELD - 40.0));
        let teal = [TEAL_400, TEAL_500, TEAL_600, TEAL_700][rng.usize(..4)];
        let (radius, speed, color) =
            if rng.u8(..40) == 0 { (15.0, 45.0, ROSE_500) } else { (7.0, 60.0, teal) };
        commands.spawn((
            Enemy { speed, stamina: radius / 10.0 },
            Collider::circle(radius),
            CollisionLayers::new(Layer::Enemy, [Layer::Hero, Layer::Aura, Layer::Enemy]),
            Mover::new(Layer::Wall),
            Crowd::new(radius * radius / 50.0),
            Paint(color),
            Transform::from_translation(place.extend(0.0)),
        ));
    }
}

fn steer(keys: Res<ButtonInput<KeyCode>>, mut hero: Single<&mut Mover, With<Player>>) {
    hero.velocity = art::steering(&keys).normalize_or_zero() * 170.0;
}

fn chase(
    hero: Single<&Transform, With<Player>>,
    mut enemies: Query<(&Enemy, &Transform, &mut Mover)>,
) {
    for (enemy, transform, mut mover) in &mut enemies {
        mover.velocity =
            (hero.translation - transform.translation).xy().normalize_or_zero() * enemy.speed;
    }
}

fn burn(
    within: Collisions<With<Aura>, With<Enemy>>,
    time: Res<Time>,
    mut enemies: Query<&mut Enemy>,
    mut tally: ResMut<Tally>,
    mut commands: Commands,
) -> Result {
    for Collision { other, .. } in within.iter() {
        let mut enemy = enemies.get_mut(other)?;
        enemy.stamina -= time.delta_secs();
        if enemy.stamina <= 0.0 {
            commands.entity(other).despawn();
            tally.slain += 1;
        }
    }
    Ok(())
}

fn wound(
    bites: Collisions<With<Player>, With<Enemy>>,
    mut tally: ResMut<Tally>,
    mut status: Single<&mut Text2d, With<Status>>,
) {
    tally.wounds += bites.started().count() as u32;
    status.0 = format!("{} slain.  {} wounds.", tally.slain, tally.wounds);
}
