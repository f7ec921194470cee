//! Scenes full of ties: equal shapes, on one point, among flush tiles.

use bevy_graze2d::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use crate::{
    digest::Digest,
    stage::{Dice, Stage, at, zigzag},
};

const WALLS: u32 = 0b10;

/// Packs that are spawned on one point chase a target through enough tiles to rest in a tree.
pub(super) fn crowd(stage: &mut Stage, step: u32) {
    if step == 0 {
        stage.world.resource_mut::<Digest>().area = (Vec2::ZERO, 150.0);
        let is_wall = |&cell: &u64| Dice(cell / 3).below(4) == 0;
        stage.spawn((0..3600).filter(is_wall), |entity, dice| {
            let cell = Vec2::new((dice.0 % 60) as f32, (dice.0 / 60) as f32) - 30.0;
            let layers = CollisionLayers::new(WALLS, !WALLS);
            entity.insert((Collider::rectangle(16.0, 16.0), at(cell * 16.0), layers));
        });
    }
    if step.is_multiple_of(100) {
        let first = u64::MAX - 100 + u64::from(step / 100 % 3) * 30;
        let home = Dice(step.into()).within(120.0).round();
        stage.spawn(first..first + 30, |entity, dice| {
            entity.insert((
                Collider::circle(4.0),
                at(home),
                Crowd::new(1.0 + dice.below(2) as f32),
            ));
            if dice.below(6) > 0 {
                entity.insert(Mover::new(WALLS));
            }
        });
    }
    let target = Vec2::new(zigzag(step as f32 / 110.0), zigzag(step as f32 / 70.0)) * 120.0;
    let world = &mut stage.world;
    for (transform, mut mover) in world.query::<(&Transform, &mut Mover)>().iter_mut(world) {
        mover.velocity = (target - transform.translation.truncate()).normalize_or_zero() * 70.0;
    }
}

/// Piles grow, rest and go, under a limit that they pass about half of the time.
pub(super) fn piles(stage: &mut Stage, step: u32) {
    if step == 0 {
        stage.world.resource_mut::<Digest>().area = (Vec2::ZERO, 40.0);
        stage.world.resource_mut::<CollisionConfig>().max_pairs = 1200;
    }
    let mut dice = Dice(step.into());
    let place = dice.within(50.0).round();
    stage.spawn([dice.below(60)], |entity, _| {
        entity.insert((Collider::rectangle(10.0, 10.0), at(place)));
    });
    match u64::from(step % 200) {
        layer @ ..90 => stage.spawn([100 + layer], |entity, dice| {
            entity
                .insert((Collider::circle(6.0), at(Vec2::X * 20.0 * dice.below(5).min(1) as f32)));
        }),
        170 => stage.despawn(100..190),
        _ => {}
    }
}
