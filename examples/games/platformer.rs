//! A platformer on a Tiled level: slopes, steps, planks, lifts, crates, a crusher, a wheel, coins, and a sword.

mod art;
#[cfg(test)]
#[path = "scripts/platformer.rs"]
mod script;

use art::{Paint, Player, Status};
use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::prelude::*;

const RUN: f32 = 190.0;
const JUMP: f32 = 470.0;
const GRAVITY: f32 = 1300.0;

collision_layers! {
    enum Layer { Level, Hero, Crate, Coin, Danger, Sword }
}

#[derive(Component)]
struct Coin;

/// Spikes and slimes.
#[derive(Component)]
struct Danger;

/// The way in which it walks.
#[derive(Component)]
struct Slime(f32);

/// The seconds that are left of a swing.
#[derive(Component)]
struct Sword(f32);

/// A lift or a crusher: the two ends of its way, and how quickly it goes to and fro.
#[derive(Component)]
struct Lift([Vec3; 2], f32);

/// Its radians a second.
#[derive(Component)]
struct Wheel(f32);

#[derive(Resource, Default)]
struct Start(Vec3);

fn main() {
    art::app("graze2d platformer", "Arrows run.  Space jumps.  Down drops.  X strikes.", 1.75)
        .add_plugins(game)
        .run();
}

fn game(app: &mut App) {
    app.add_plugins(LevelPlugin)
        .insert_resource(LayerNames::of::<Layer>())
        .init_resource::<Start>()
        .add_systems(Startup, spawn_level)
        .add_systems(
            Update,
            (dress, steer, swing, patrol, fall, lift, turn, collect, strike, hurt).chain(),
        );
}

fn spawn_level(mut commands: Commands, assets: Res<AssetServer>) {
    let rules = LevelRules::new(|item| {
        Some(Collides::new(match item.class() {
            "coin" => CollisionLayers::new(Layer::Coin, Layer::Hero),
            "spikes" | "slime" => CollisionLayers::new(Layer::Danger, [Layer::Hero, Layer::Sword]),
            "crate" => CollisionLayers::new(Layer::Crate, 0),
            _ => CollisionLayers::new(Layer::Level, 0),
        }))
    });
    commands.spawn((LevelRoot(assets.load("levels/hills.tmx")), rules));
}

/// Gives each thing of the level its part in the game.
fn dress(
    things: Query<(Entity, &LevelItem, &Transform), Added<LevelItem>>,
    mut commands: Commands,
) {
    let walker = Mover::new(Layer::Level).with_options(MoveOptions::platformer());
    let load = Mover::new([Layer::Level, Layer::Crate, Layer::Hero])
        .with_options(MoveOptions::platformer());
    for (entity, item, transform) in &things {
        let number = |name| item.property(name).and_then(|text| text.parse().ok()).unwrap_or(0.0);
        let (here, mut thing) = (transform.translation, commands.entity(entity));
        match item.class() {
            "coin" => thing.insert((Coin, Paint(AMBER_300))),
            "spikes" => thing.insert((Danger, Paint(RED_400))),
            "slime" => thing.insert((Danger, Slime(1.0), walker.clone(), Paint(LIME_500))),
            "crate" => thing.insert((Pushable, load.clone(), Paint(ORANGE_400))),
            class @ ("lift" | "crusher") => thing.insert((
                Lift([here, here + vec3(number("right"), number("up"), 0.0)], number("pace")),
                Paint(if class == "lift" { SKY_600 } else { RED_700 }),
            )),
            "wheel" => {
                // Two crossed bars, as children, so that they turn round its hub.
                let bar = |x, y| {
                    (
                        Collider::rectangle(x, y),
                        CollisionLayers::new(Layer::Level, 0),
                        Paint(TEAL_500),
                    )
                };
                let span = number("span");
                thing.insert((
                    Wheel(number("spin")),
                    (Collider::circle(14.0), Paint(TEAL_700)),
                    children![bar(span, 10.0), bar(10.0, span)],
                ))
            }
            "plank" => thing.insert(Paint(AMBER_700)),
            "start" => {
                thing.commands().insert_resource(Start(here));
                thing.insert(hero())
            }
            _ => thing.insert(Paint(SLATE_600)),
        };
    }
}

fn hero() -> impl Bundle {
    let sword = (
        Sword(0.0),
        Collider::segment(vec2(8.0, 0.0), vec2(38.0, 0.0)).rounded(2.0),
        CollisionLayers::new(Layer::Sword, Layer::Danger),
        ColliderDisabled,
        Paint(SLATE_200),
    );
    let options = MoveOptions::platformer()
        .with_step_height(16.0)
        .with_snap_distance(18.0)
        .with_corner_nudge(5.0)
        .with_floor_velocity_kept(true);
    (
        Player,
        Collider::capsule(9.0, 14.0),
        CollisionLayers::new(Layer::Hero, [Layer::Coin, Layer::Danger]),
        Mover::new([Layer::Level, Layer::Crate]).with_options(options),
        Paint(VIOLET_400),
        children![sword],
    )
}

fn steer(
    keys: Res<ButtonInput<KeyCode>>,
    hero: Single<(&mut Mover, &mut Transform), With<Player>>,
) {
    let ((mut mover, mut transform), way) = (hero.into_inner(), art::steering(&keys));
    mover.velocity.x = way.x * RUN;
    if way.x != 0.0 {
        // The sword is a child, so its hitbox is mirrored too.
        transform.scale.x = way.x;
    }
    if keys.just_pressed(KeyCode::Space) && mover.is_on_floor() {
        mover.velocity.y = JUMP;
    } else if way.y < 0.0 {
        mover.drop_through();
    }
}

fn swing(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    sword: Single<(Entity, &mut Sword, &mut Transform)>,
    mut commands: Commands,
) {
    let (entity, mut sword, mut transform) = sword.into_inner();
    if keys.just_pressed(KeyCode::KeyX) {
        sword.0 = 0.25;
        commands.entity(entity).remove::<ColliderDisabled>();
    } else if sword.0 <= 0.0 {
        commands.entity(entity).insert(ColliderDisabled);
    }
    transform.rotation =
        Quat::from_rotation_z(if sword.0 > 0.0 { 4.0 * sword.0 - 0.5 } else { 1.2 });
    sword.0 -= time.delta_secs();
}

/// A slime turns at a wall, and where it sees no ground ahead.
fn patrol(spatial: SpatialQuery, mut slimes: Query<(&mut Slime, &mut Mover)>) {
    let level = SpatialFilter::default().with_layers(Layer::Level);
    for (mut slime, mut mover) in &mut slimes {
        let Moved { floor, wall, .. } = *mover.moved();
        let ahead = floor.map(|floor| floor.point + vec2(24.0 * slime.0, 8.0));
        let is_at_edge =
            ahead.is_some_and(|ahead| spatial.cast_ray(ahead, Dir2::NEG_Y, 16.0, &level).is_none());
        if is_at_edge || wall.is_some_and(|wall| wall.normal.x * slime.0 < 0.0) {
            slime.0 = -slime.0;
        }
        mover.velocity.x = 30.0 * slime.0;
    }
}

fn fall(time: Res<Time>, mut movers: Query<&mut Mover>) {
    movers.iter_mut().for_each(|mut mover| mover.velocity.y -= GRAVITY * time.delta_secs());
}

/// A platform only has to move. It carries what stands on it, and pushes what is in its way.
fn lift(time: Res<Time>, mut lifts: Query<(&Lift, &mut Transform)>) {
    for (&Lift([from, to], pace), mut transform) in &mut lifts {
        transform.translation = from.lerp(to, 0.5 - 0.5 * ops::cos(pace * time.elapsed_secs()));
    }
}

fn turn(time: Res<Time>, mut wheels: Query<(&Wheel, &mut Transform)>) {
    for (&Wheel(spin), mut transform) in &mut wheels {
        transform.rotation = Quat::from_rotation_z(spin * time.elapsed_secs());
    }
}

fn collect(
    touches: Collisions<With<Player>, With<Coin>>,
    coins: Query<(), With<Coin>>,
    mut status: Single<&mut Text2d, With<Status>>,
    mut commands: Commands,
) {
    touches.started().for_each(|touch| commands.entity(touch.other).try_despawn());
    status.0 = format!("{} coins to go", coins.count());
}

fn strike(blows: Collisions<With<Sword>, With<Slime>>, mut commands: Commands) {
    blows.started().for_each(|blow| commands.entity(blow.other).try_despawn());
}

fn hurt(
    harms: Collisions<With<Player>, With<Danger>>,
    start: Res<Start>,
    hero: Single<(&mut Mover, &mut Transform), With<Player>>,
) {
    let (mut mover, mut transform) = hero.into_inner();
    if harms.started().count() > 0 || mover.moved().is_crushed {
        (transform.translation, mover.velocity) = (start.0, Vec2::ZERO);
    }
}
