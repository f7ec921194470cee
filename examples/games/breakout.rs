//! Breakout. The balls are `Projectile`s, so they ricochet truly at any speed, and bricks that join are one wall.

mod art;
#[cfg(test)]
#[path = "scripts/breakout.rs"]
mod script;

use art::{Paint, Status};
use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_graze2d::prelude::*;
use fastrand::Rng;

/// Half the size of the court.
const COURT: Vec2 = vec2(420.0, 300.0);
const BRICK: Vec2 = vec2(60.0, 22.0);
const BAT: f32 = 120.0;

collision_layers! {
    enum Layer { Wall, Brick, Bat, Gutter, Ball }
}

#[derive(Component)]
struct Brick;

#[derive(Component)]
struct Bat;

#[derive(Component)]
struct Gutter;

#[derive(Resource, Default)]
struct Score {
    broken: u32,
    lost: u32,
}

#[derive(Resource)]
struct Random(Rng);

fn main() {
    art::app("graze2d breakout", "Arrows move.  Space serves.  Hold Shift for a smash.", 1.0)
        .add_plugins(game)
        .run();
}

fn game(app: &mut App) {
    app.insert_resource(LayerNames::of::<Layer>())
        .insert_resource(Random(Rng::with_seed(1)))
        .init_resource::<Score>()
        .add_systems(Startup, spawn_court)
        .add_systems(Update, (lay_bricks, steer, serve).chain())
        .add_systems(PostUpdate, show_score.after(CollisionSystems))
        .add_observer(ricochet);
}

fn spawn_court(mut commands: Commands) -> Result {
    let on = |layer| CollisionLayers::new(layer, Layer::Ball);
    let corners = [-COURT, vec2(-COURT.x, COURT.y), COURT, vec2(COURT.x, -COURT.y)];
    commands.spawn((Collider::polyline(corners)?.rounded(4.0), on(Layer::Wall), Paint(SLATE_600)));
    commands.spawn((Gutter, Collider::segment(corners[0], corners[3]), on(Layer::Gutter)));
    let bat = Collider::from(Ellipse::new(0.5 * BAT, 12.0));
    commands.spawn((
        Bat,
        bat,
        on(Layer::Bat),
        Paint(SLATE_50),
        Transform::from_xyz(0.0, -260.0, 0.0),
    ));
    Ok(())
}

fn lay_bricks(bricks: Query<(), With<Brick>>, mut commands: Commands) {
    if !bricks.is_empty() {
        return;
    }
    let rows =
        [[SKY_400, SKY_500], [TEAL_400, TEAL_500], [AMBER_300, AMBER_400], [ROSE_400, ROSE_500]];
    for (row, column) in (0..8).flat_map(|row| (0..12).map(move |column| (row, column))) {
        let place = vec2(column as f32 - 5.5, row as f32 + 3.0) * BRICK;
        commands.spawn((
            Brick,
            Collider::rectangle(BRICK.x, BRICK.y),
            CollisionLayers::new(Layer::Brick, Layer::Ball),
            Paint(rows[row / 2][(row + column) % 2]),
            Transform::from_translation(place.extend(0.0)),
        ));
    }
}

/// The bat is moved by hand. A ball meets it where it is at that instant, and takes its speed.
fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut bat: Single<&mut Transform, With<Bat>>,
) {
    let x = bat.translation.x + 600.0 * art::steering(&keys).x * time.delta_secs();
    let reach = COURT.x - 0.5 * BAT - 20.0;
    bat.translation.x = x.clamp(-reach, reach);
}

fn serve(
    keys: Res<ButtonInput<KeyCode>>,
    bat: Single<&Transform, With<Bat>>,
    mut rng: ResMut<Random>,
    mut commands: Commands,
) {
    if keys.just_pressed(KeyCode::Space) {
        let speed = if keys.any_pressed([KeyCode::ShiftLeft, KeyCode::ShiftRight]) {
            6000.0
        } else {
            450.0
        };
        let velocity = Rot2::radians(rng.0.f32() - 0.5) * Vec2::Y * speed;
        commands.spawn((
            Projectile::new(velocity).with_bounce([Layer::Wall, Layer::Brick, Layer::Bat]),
            Collider::circle(7.0),
            CollisionLayers::on(Layer::Ball).ignoring(Layer::Ball),
            Paint(SLATE_50),
            Transform::from_translation(bat.translation + 22.0 * Vec3::Y),
        ));
    }
}

/// A ball may have many impacts in one frame, and each is told.
fn ricochet(
    hit: On<Impact>,
    bricks: Query<(), With<Brick>>,
    gutters: Query<(), With<Gutter>>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) {
    if bricks.contains(hit.other) {
        score.broken += 1;
        commands.entity(hit.other).despawn();
    } else if gutters.contains(hit.other) {
        score.lost += 1;
        commands.entity(hit.entity).despawn();
    }
}

fn show_score(score: Res<Score>, mut status: Single<&mut Text2d, With<Status>>) {
    status.0 = format!("Bricks broken: {}   Balls lost: {}", score.broken, score.lost);
}
