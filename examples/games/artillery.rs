//! Ground traced from a PNG, shells that blow craters in it, and a gunner who walks in them.

mod art;
#[cfg(test)]
#[path = "scripts/artillery.rs"]
mod script;

use art::{Paint, Player, Status};
use bevy::{color::palettes::tailwind::*, prelude::*};
use bevy_graze2d::{Shape, prelude::*};

const WALK: f32 = 110.0;
const JUMP: f32 = 300.0;
const SHELL: f32 = 430.0;
const GRAVITY: f32 = 620.0;
const BLAST: f32 = 36.0;
const START: Vec3 = vec3(-420.0, 120.0, 1.0);

collision_layers! {
    enum Layer { Ground, Gunner, Shell }
}

#[derive(Component)]
struct Ground;

/// Its angle above the horizon.
#[derive(Component)]
struct Barrel(f32);

fn main() {
    art::app(
        "graze2d artillery",
        "Left and right walk.  Up and down aim.  Space fires.  Z jumps.",
        1.25,
    )
    .add_plugins(game)
    .run();
}

fn game(app: &mut App) {
    app.insert_resource(LayerNames::of::<Layer>())
        .add_systems(Startup, spawn_ground)
        .add_systems(Update, (begin, walk, aim, fall, tell).chain());
}

fn spawn_ground(mut commands: Commands, assets: Res<AssetServer>) {
    let sprite = Sprite::from_image(assets.load("images/island.png"));
    commands.spawn((Ground, sprite, SpriteCollider::outline(), CollisionLayers::on(Layer::Ground)));
}

/// Once the ground has been traced, the game takes its collider over.
fn begin(ground: Single<Entity, (With<SpriteCollider>, With<Collider>)>, mut commands: Commands) {
    commands.entity(*ground).remove::<SpriteCollider>();
    let options = MoveOptions::platformer()
        .with_steepest_floor(65_f32.to_radians())
        .with_step_height(6.0)
        .with_snap_distance(6.0);
    let barrel = Collider::segment(Vec2::ZERO, vec2(18.0, 0.0)).rounded(2.5);
    commands.spawn((
        Player,
        Collider::capsule(8.0, 8.0),
        CollisionLayers::new(Layer::Gunner, 0),
        Mover::new(Layer::Ground).with_options(options),
        Transform::from_translation(START),
        Paint(VIOLET_400),
        children![(Barrel(0.6), barrel, ColliderDisabled, Paint(SLATE_200))],
    ));
}

fn walk(keys: Res<ButtonInput<KeyCode>>, gunner: Single<(&mut Mover, &mut Transform)>) {
    let ((mut mover, mut transform), way) = (gunner.into_inner(), art::steering(&keys).x);
    mover.velocity.x = way * WALK;
    if way != 0.0 {
        transform.scale.x = way;
    }
    if keys.just_pressed(KeyCode::KeyZ) && mover.is_on_floor() {
        mover.velocity.y = JUMP;
    }
    if transform.translation.y < -600.0 {
        (transform.translation, mover.velocity) = (START, Vec2::ZERO);
    }
}

fn aim(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    gunner: Single<&Transform, With<Player>>,
    barrel: Single<(&mut Barrel, &mut Transform), Without<Player>>,
    mut commands: Commands,
) {
    let (mut barrel, mut transform) = barrel.into_inner();
    barrel.0 = (barrel.0 + 1.5 * art::steering(&keys).y * time.delta_secs()).clamp(-1.57, 1.57);
    transform.rotation = Quat::from_rotation_z(barrel.0);
    if keys.just_pressed(KeyCode::Space) {
        let way = Rot2::radians(barrel.0) * Vec2::X * gunner.scale.xy();
        let shell = (
            Projectile::new(SHELL * way),
            Collider::circle(4.0),
            CollisionLayers::new(Layer::Shell, Layer::Ground),
            Transform::from_translation(gunner.translation),
            Paint(AMBER_300),
        );
        commands.spawn(shell).observe(explode);
    }
}

fn fall(
    time: Res<Time>,
    mut movers: Query<&mut Mover>,
    mut shells: Query<(Entity, &mut Projectile, &Transform)>,
    mut commands: Commands,
) {
    let gain = GRAVITY * time.delta_secs();
    movers.iter_mut().for_each(|mut mover| mover.velocity.y -= gain);
    for (entity, mut shell, transform) in &mut shells {
        shell.velocity.y -= gain;
        if transform.translation.y < -600.0 {
            commands.entity(entity).despawn();
        }
    }
}

/// Cuts the same disc out of the collider and out of the picture.
fn explode(
    impact: On<Impact>,
    ground: Single<(Entity, &mut Collider, &Sprite, &Transform), With<Ground>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) -> Result {
    commands.entity(impact.entity).despawn();
    let (entity, mut collider, sprite, transform) = ground.into_inner();
    let center = Pose::from(transform).inverse_transform_point(impact.point);
    match collider.subtract(&Collider::circle(BLAST), center)? {
        Some(left) => *collider = left,
        None => commands.entity(entity).despawn(),
    }

    let mut image = images.get_mut(&sprite.image).ok_or("the ground has no image")?;
    let center = center * vec2(1.0, -1.0) + image.size_f32() / 2.0;
    let [min, max] = [-BLAST, BLAST + 1.0].map(|it| (center + it).as_uvec2().min(image.size()));
    for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
        if center.distance(uvec2(x, y).as_vec2() + 0.5) < BLAST {
            image.set_color_at(x, y, Color::NONE)?;
        }
    }
    Ok(())
}

fn tell(
    ground: Single<&Collider, (With<Ground>, Changed<Collider>)>,
    mut status: Single<&mut Text2d, With<Status>>,
) {
    if let Shape::MultiPolygon(polygon) = &ground.shape {
        let vertices: usize = polygon.rings().iter().map(Vec::len).sum();
        status.0 = format!("{} outlines, {vertices} vertices", polygon.rings().len());
    }
}
