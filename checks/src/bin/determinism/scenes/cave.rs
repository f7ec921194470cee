//! Walkers, lifts, bullets and balls in a level that comes from a Tiled map and a scene file.

use std::ops::Range;

use bevy_ecs::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::{Level, LevelRules};
use bevy_math::{UVec2, Vec2};
use bevy_transform::components::Transform;

use crate::{
    digest::Digest,
    stage::{Dice, Stage, at, turn, zigzag},
};

const MIDDLE: Vec2 = Vec2::new(480.0, -190.0);

/// Enough to be moved by several threads.
const WALKERS: Range<u64> = 100..170;
const LIFTS: Range<u64> = 200..204;
const BULLETS: Range<u64> = 300..320;

const BALLS: Range<u64> = 400..412;

const LEVEL: u32 = 1;

#[derive(Component)]
struct Bullet(Vec2);

fn somewhere(dice: &mut Dice) -> Vec2 {
    MIDDLE + dice.within(1.0) * Vec2::new(400.0, 70.0)
}

fn load(stage: &mut Stage) {
    let level = Level::load_with("cave.tmx", |_| Ok(include_bytes!("../fixtures/cave.tmx").into()));
    let mut roots = vec![level.unwrap().spawn(&mut stage.world, &LevelRules::default())];
    let props = CollisionScene::from_text(include_str!("../fixtures/props.collision.ron"));
    roots.extend(props.unwrap().spawn(&mut stage.world));
    let mut next_key = 0;
    roots.into_iter().for_each(|root| stage.adopt(root, &mut next_key));
}

fn walker(entity: &mut EntityWorldMut, dice: &mut Dice) {
    let shapes =
        [Collider::capsule(5.0, 8.0), Collider::rectangle(10.0, 16.0), Collider::circle(7.0)];
    let options = MoveOptions::platformer()
        .with_steepest_floor(dice.between(0.6, 1.0))
        .with_step_height(dice.below(3) as f32 * 4.0);
    entity.insert((
        shapes[dice.below(3) as usize].clone(),
        at(somewhere(dice)),
        CollisionLayers::new(0b10, u32::MAX),
        Mover::new(LEVEL).with_options(options),
    ));
    // One in four is blocked by the others too, and half of those are crates.
    if dice.below(4) == 0 {
        let options = options.with_corner_nudge(2.0).with_floor_velocity_kept(true);
        entity.insert((
            CollisionLayers::new(0b1010, u32::MAX),
            Mover::new(LEVEL | 0b1000).with_options(options),
        ));
        (dice.below(2) == 0).then(|| entity.insert(Pushable));
    }
}

pub(super) fn cave(stage: &mut Stage, step: u32) {
    if step == 0 {
        stage.world.resource_mut::<Digest>().area = (MIDDLE, 180.0);
        load(stage);
        stage.spawn(WALKERS, walker);
        stage.spawn(LIFTS, |entity, _| _ = entity.insert(Collider::rectangle(70.0, 8.0)));
        stage.world.entity_mut(stage.entity(LIFTS.start)).insert(OneWay::default());
    }
    let fired = BULLETS.start + u64::from(step) % (BULLETS.end - BULLETS.start);
    stage.spawn([fired], |entity, _| {
        let dice = &mut Dice(step.into());
        let layers = CollisionLayers::new(0b100, 0b011);
        entity.insert((Collider::circle(1.5), at(somewhere(dice)), layers, Swept));
        entity.insert(Bullet(dice.direction() * 45.0));
    });
    if step.is_multiple_of(100) {
        stage.spawn(BALLS, |entity, dice| {
            dice.0 ^= u64::from(step) << 16;
            let flight = Projectile::new(dice.direction() * 700.0)
                .with_bounce(LEVEL | 0b1_0000)
                .with_pierce(0b10);
            let layers = CollisionLayers::new(0b1_0000, 0b1_0011);
            entity.insert((
                Collider::circle(2.0),
                at(somewhere(dice)),
                layers,
                flight.with_restitution(0.9),
            ));
        });
    }
    for key in LIFTS {
        let (dice, swing) = (&mut Dice(key), zigzag(step as f32 / 60.0));
        let lift = at(somewhere(dice) + dice.direction() * (70.0 * swing));
        let tilt = turn((key % 2) as f32 * 0.1 * swing);
        stage.world.entity_mut(stage.entity(key)).insert(lift.with_rotation(tilt));
    }

    let world = &mut stage.world;
    for (mut transform, bullet) in world.query::<(&mut Transform, &Bullet)>().iter_mut(world) {
        transform.translation += bullet.0.extend(0.0);
    }
    for (key, mut mover) in world.query::<(&CollisionKey, &mut Mover)>().iter_mut(world) {
        mover.velocity.x = Dice(key.0 << 16 | u64::from(step / 90)).between(-150.0, 150.0);
        mover.velocity.y -= 15.0;
        match Dice(key.0 << 16 | u64::from(step)).below(60) {
            0 if mover.is_on_floor() => mover.velocity.y = 420.0,
            1 => mover.drop_through(),
            _ => {}
        }
    }
    if step % 50 == 49 {
        let mut colliders = world.query::<&mut Collider>();
        let grids = colliders.iter_mut(world).filter(|collider| collider.as_grid().is_some());
        for mut collider in grids {
            let cell = UVec2::new(3 + step / 50, 1 + step / 50 % 2);
            collider.as_grid_mut().unwrap().set(cell, Tile::EMPTY).unwrap();
        }
    }
}
