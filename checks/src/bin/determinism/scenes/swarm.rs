//! Every convex shape, under every kind of pose, coming and going.

use bevy_ecs::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_math::{Vec2, Vec3};
use bevy_transform::components::Transform;

use crate::{
    digest::Digest,
    stage::{Dice, Stage, at, turn, zigzag},
};

const REGULARS: u64 = 400;

/// For a few steps there are enough to keep eight threads busy in each phase.
const WAVE: std::ops::Range<u64> = 10_000..36_000;

const PARENTS: std::ops::Range<u64> = 1000..1008;

#[derive(Component)]
struct Flight {
    home: Vec2,
    pace: Vec2,
    spin: f32,
}

fn shape(dice: &mut Dice) -> Collider {
    let (x, y) = (dice.between(3.0, 9.0), dice.between(3.0, 9.0));
    let shape = match dice.below(8) {
        0 | 1 => Collider::circle(x),
        2 => Collider::rectangle(2.0 * x.round(), 2.0 * y.round()),
        3 => Collider::capsule(x / 2.0, y),
        4 => Collider::regular_polygon(x, 3 + dice.below(30) as u32),
        5 => Collider::ellipse(x, y),
        6 => Collider::segment(dice.within(9.0), dice.within(9.0)),
        _ => Collider::convex_hull((0..7).map(|_| dice.within(9.0))).unwrap(),
    };
    shape.rounded(if dice.below(4) == 0 { 1.5 } else { 0.0 })
}

fn flier(entity: &mut EntityWorldMut, dice: &mut Dice, reach: f32) {
    let scale = [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0), Vec3::new(1.5, 0.7, 1.0)];
    let scale = scale[dice.below(8).saturating_sub(5) as usize];
    let home = dice.within(reach).round();
    let layers = CollisionLayers::new(1 << dice.below(2), 1 + dice.below(3) as u32);
    entity.insert((shape(dice), at(home).with_scale(scale), layers));
    // A quarter rest, and a third of the others do not turn.
    if dice.below(4) > 0 {
        let spin = dice.between(-0.01, 0.01) * dice.below(3).min(1) as f32;
        entity.insert(Flight { home, pace: dice.within(0.05), spin });
    }
}

pub(super) fn swarm(stage: &mut Stage, step: u32) {
    let mut dice = Dice(step.into());
    match step {
        0 => {
            stage.world.resource_mut::<Digest>().area = (Vec2::ZERO, 200.0);
            stage.spawn(0..REGULARS, |entity, dice| flier(entity, dice, 180.0));
            stage.spawn(PARENTS, |entity, dice| flier(entity.insert(CollisionOwner), dice, 150.0));
            for key in PARENTS {
                let parent = ChildOf(stage.entity(key));
                stage.spawn((0..5).map(|child| key << 32 | child), |entity, dice| {
                    flier(entity.insert(parent.clone()), dice, 30.0);
                });
            }
        }
        400 => stage.spawn(WAVE, |entity, dice| flier(entity, dice, 1100.0)),
        412 => stage.despawn(WAVE),
        700 => stage.world.resource_mut::<CollisionConfig>().touching = Touching::Counted,
        _ => stage.spawn([dice.below(REGULARS)], |entity, dice| {
            flier(entity, &mut Dice(dice.0 + (u64::from(step) << 32)), 180.0);
        }),
    }

    let entity = stage.entity(dice.below(REGULARS));
    let mut entity = stage.world.entity_mut(entity);
    match dice.below(4) {
        0 => entity.insert(ColliderDisabled),
        1 => entity.insert(Swept),
        _ => entity.remove::<ColliderDisabled>(),
    };

    let mut fliers = stage.world.query::<(&mut Transform, &Flight)>();
    for (mut transform, flight) in fliers.iter_mut(&mut stage.world) {
        let position = flight.home + (flight.pace * step as f32).map(zigzag) * 40.0;
        transform.translation = position.extend(0.0);
        transform.rotation = turn(2.0 * zigzag(1.0 + flight.spin * step as f32));
    }
}
