//! One hit for each pair of owners.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use fastrand::Rng;

use crate::game::{Game, at};

#[derive(Component)]
struct Sword;

#[derive(Component)]
struct Hurtbox;

/// The owners of each start and each end that is unread.
fn read(collisions: Collisions<With<Sword>, With<Hurtbox>>) -> Vec<(u64, bool, [Entity; 2])> {
    let ended =
        collisions.owners_ended().map(|hit| (hit.step, false, [hit.owner, hit.other_owner]));
    let started =
        collisions.owners_started().map(|hit| (hit.step, true, [hit.owner, hit.other_owner]));
    let mut all: Vec<_> = ended.chain(started).collect();
    all.sort();
    all
}

/// The model is the set of owners whose sword touches any hurtbox of the other.
#[test]
fn owners_meet_and_part_once_however_many_of_their_colliders_do() {
    let (mut game, rng) = (Game::new(), &mut Rng::with_seed(2));
    let mut colliders = Vec::new();
    for _ in 0..3 {
        let knight = game.add((CollisionOwner, Hurtbox, Collider::circle(2.0)));
        colliders
            .extend([(); 2].map(|()| game.add((Hurtbox, Collider::circle(2.0), ChildOf(knight)))));
        colliders
            .extend([(); 2].map(|()| game.add((Sword, Collider::circle(2.0), ChildOf(knight)))));
    }
    let (mut last, mut expected, mut count) = (Vec::new(), Vec::new(), 0);
    for step in 1..400 {
        for _ in 0..3 {
            game.set(colliders[rng.usize(..colliders.len())], at(24.0 * rng.f32(), 0.0));
        }
        game.run_schedule(PostUpdate);
        let now = game.run(|hits: Collisions<With<Sword>, With<Hurtbox>>| {
            hits.iter().map(|hit| [hit.owner, hit.other_owner]).collect::<Vec<_>>()
        });
        expected.extend(
            last.iter().filter(|pair| !now.contains(pair)).map(|&pair| (step, false, pair)),
        );
        expected
            .extend(now.iter().filter(|pair| !last.contains(pair)).map(|&pair| (step, true, pair)));
        last = now;
        // The reader is often some steps behind.
        if rng.bool() {
            expected.sort();
            expected.dedup();
            count += expected.len();
            assert_eq!(game.run_system_cached(read).unwrap(), std::mem::take(&mut expected));
        }
    }
    assert!(count > 200, "{count}");
}

#[test]
fn a_swept_sword_that_goes_through_a_head_and_then_a_body_hits_once_and_parts_after_a_despawn() {
    let mut game = Game::new();
    let sword = game.add((Sword, Swept, Collider::circle(1.0), at(0.0, 30.0)));
    let parts = children![
        (Hurtbox, Collider::circle(3.0), at(0.0, 20.0)),
        (Hurtbox, Collider::circle(3.0))
    ];
    let enemy = game.add((CollisionOwner, Transform::IDENTITY, parts));
    for y in [30.0, 10.0, 1.0, 0.0] {
        game.set(sword, at(0.0, y));
        game.run_schedule(PostUpdate);
    }
    game.despawn(enemy);
    game.run_schedule(PostUpdate);
    assert_eq!(game.run(read), [(2, true, [sword, enemy]), (5, false, [sword, enemy])]);
}
