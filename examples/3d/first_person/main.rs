//! A first-person game with no physics engine: a glTF level with stairs, a lift, crates to push, gems to collect and
//! balls that ricochet.

#[cfg(test)]
mod script;
mod view;
#[path = "../walker.rs"]
mod walker;

use bevy::prelude::*;
use bevy_graze3d::prelude::*;
use walker::{USUAL_HEIGHT, Walker};

collision_layers! {
    enum Layer { Level, Player, Crate, Gem, Ball }
}

const START: Vec3 = vec3(0.0, 0.0, 10.0);
const BALL_RADIUS: f32 = 0.08;

/// It goes up from this height, and comes back.
#[derive(Component)]
struct Lift(f32);

#[derive(Component)]
struct Gem;

/// It has so many ricochets left.
#[derive(Component)]
struct Ball(u32);

#[derive(Resource, Default)]
struct Score {
    gems: u32,
    ricochets: u32,
}

fn main() {
    let window = Window { title: "graze3d first person".into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((CollisionPlugin, game, view::plugin))
        .run();
}

fn game(app: &mut App) {
    app.init_resource::<Score>()
        .add_plugins(walker::plugin)
        .add_systems(Startup, load_level)
        .add_systems(Update, (run_lifts, fall, throw, collect, respawn))
        .add_observer(ricochet);
}

fn load_level(assets: Res<AssetServer>, mut commands: Commands) {
    let on = |layer| CollisionLayers::new(layer, [Layer::Player, Layer::Ball]);
    let colliders = MeshColliders::new(MeshRule::triangles().with_layers(on(Layer::Level)))
        .with_rule("Crate*", MeshRule::hull().with_layers(on(Layer::Crate)))
        .with_rule(
            "Gem*",
            MeshRule::hull().with_layers(CollisionLayers::new(Layer::Gem, Layer::Player)),
        );
    commands
        .spawn((WorldAssetRoot(assets.load("levels/courtyard.gltf#Scene0")), colliders))
        .observe(bring_to_life);
    // An unseen roof keeps the balls in.
    commands.spawn((
        Collider::cuboid(26.0, 1.0, 26.0),
        on(Layer::Level),
        Transform::from_xyz(0.0, 7.5, 0.0),
    ));
}

/// The player comes only now, or would fall through a floor that is still loading.
fn bring_to_life(
    _: On<MeshCollidersBuilt>,
    nodes: Query<(Entity, &Name, &Transform), With<Collider>>,
    players: Query<(), With<Walker>>,
    mut commands: Commands,
) {
    let solid = [Layer::Level, Layer::Crate, Layer::Player];
    for (node, name, transform) in &nodes {
        let mut node = commands.entity(node);
        match name.split('.').next() {
            Some("Lift") => node.insert_if_new(Lift(transform.translation.y)),
            Some("Gem") => node.insert_if_new(Gem),
            Some("Crate") => node.insert_if_new((
                Pushable,
                Mover::new(solid).with_options(MoveOptions::platformer()),
            )),
            _ => continue,
        };
    }
    if players.is_empty() {
        commands.spawn((
            Walker::standing_at(START, USUAL_HEIGHT, solid),
            CollisionLayers::on(Layer::Player),
        ));
    }
}

fn run_lifts(mut lifts: Query<(&Lift, &mut Transform)>, time: Res<Time>) {
    for (Lift(bottom), mut transform) in &mut lifts {
        // It rests at each end.
        transform.translation.y =
            bottom + 3.85 * (0.5 - 0.7 * ops::cos(0.6 * time.elapsed_secs())).clamp(0.0, 1.0);
    }
}

fn fall(
    mut crates: Query<&mut Mover, With<Pushable>>,
    mut balls: Query<&mut Projectile>,
    time: Res<Time>,
) {
    crates.iter_mut().for_each(|mut it| it.velocity.y -= 20.0 * time.delta_secs());
    balls.iter_mut().for_each(|mut it| it.velocity.y -= 6.0 * time.delta_secs());
}

fn throw(
    player: Single<(Entity, &Walker, &Transform)>,
    (keys, buttons): (Res<ButtonInput<KeyCode>>, Res<ButtonInput<MouseButton>>),
    mut commands: Commands,
) {
    let (player, walker, body) = *player;
    if keys.just_pressed(KeyCode::KeyF) || buttons.just_pressed(MouseButton::Left) {
        let (eye, solid) = (walker.eye(body), [Layer::Level, Layer::Crate]);
        commands.spawn((
            Ball(8),
            Collider::sphere(BALL_RADIUS),
            CollisionLayers::new(Layer::Ball, solid),
            Projectile::new(eye.forward() * 25.0)
                .with_bounce(solid)
                .with_restitution(0.8)
                .with_shooter(player),
            eye,
        ));
    }
}

fn ricochet(
    hit: On<Impact>,
    mut balls: Query<&mut Ball>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) -> Result {
    let left = &mut balls.get_mut(hit.entity)?.0;
    (*left, score.ricochets) = (*left - 1, score.ricochets + 1);
    if *left == 0 {
        commands.entity(hit.entity).despawn();
    }
    Ok(())
}

fn collect(
    collisions: Collisions<With<Walker>, With<Gem>>,
    mut score: ResMut<Score>,
    mut commands: Commands,
) {
    for hit in collisions.started() {
        score.gems += 1;
        commands.entity(hit.other).despawn();
    }
}

/// The lift crushes whoever stands under it.
fn respawn(player: Single<(&Mover, &mut Transform), With<Walker>>) {
    let (mover, mut transform) = player.into_inner();
    if mover.moved().is_crushed {
        transform.translation = START + Vec3::Y * USUAL_HEIGHT;
    }
}
