//! Walkers on traced ground that is blown away around them.

use bevy_graze2d::prelude::*;
use bevy_math::{UVec2, Vec2};

use crate::{
    digest::Digest,
    stage::{Dice, Stage, at, zigzag},
};

const GROUND: u64 = 0;

pub(super) fn craters(stage: &mut Stage, step: u32) {
    if step == 0 {
        stage.world.resource_mut::<Digest>().area = (Vec2::ZERO, 150.0);
        let is_solid = |pixel: UVec2| pixel.y as f32 > 60.0 + 25.0 * zigzag(pixel.x as f32 / 70.0);
        let ground = Collider::from_mask(UVec2::new(600, 400), is_solid, 1.0).unwrap();
        stage.spawn([GROUND], |entity, _| _ = entity.insert(ground.clone()));
        stage.spawn(1..9, |entity, dice| {
            let mover = Mover::new(1).with_options(MoveOptions::platformer());
            let place = at(Vec2::new(dice.between(-250.0, 250.0), 190.0));
            entity.insert((Collider::capsule(4.0, 6.0), CollisionLayers::on(0b10), mover, place));
        });
    }
    let (entity, world) = (stage.entity(GROUND), &mut stage.world);
    if step.is_multiple_of(4) {
        let (dice, mut ground) =
            (&mut Dice(step.into()), world.get_mut::<Collider>(entity).unwrap());
        let cutter =
            Collider::rectangle(dice.below(2) as f32 * 20.0, 3.0).rounded(dice.between(5.0, 15.0));
        let pose = Pose::new(
            dice.within(1.0) * Vec2::new(300.0, 170.0),
            dice.between(0.0, 3.0),
            Vec2::ONE,
        );
        *ground = ground.subtract(&cutter, pose).unwrap().unwrap();
    }
    for (key, mut mover) in world.query::<(&CollisionKey, &mut Mover)>().iter_mut(world) {
        mover.velocity.x = Dice(key.0 << 16 | u64::from(step / 40)).between(-50.0, 50.0);
        mover.velocity.y -= 15.0;
    }
}
