//! Stable keys. The model tests and the recorded hashes try them at random too.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use crate::game::{
    Game,
    Heard::{Ended, Started},
    take_warnings,
};

#[test]
fn the_lower_key_comes_first_and_any_key_before_none() {
    let mut game = Game::new();
    let plain = game.add(Collider::circle(1.0));
    let high = game.add((Collider::circle(1.0), CollisionKey(u64::MAX)));
    let low = game.add((Collider::circle(1.0), CollisionKey(7)));
    assert_eq!(game.step(), [Started(low, high), Started(low, plain), Started(high, plain)]);
    let found = game.run(|spatial: SpatialQuery| {
        let all = SpatialFilter::default();
        let first = spatial.cast_ray(Vec2::NEG_X * 5.0, Dir2::X, 9.0, &all).map(|hit| hit.entity);
        (first, spatial.at_point(Vec2::ZERO, &all).collect::<Vec<_>>())
    });
    assert_eq!(found, (Some(low), vec![low, high, plain]));

    game.despawn(low);
    assert_eq!(game.step(), [Ended(low, high), Ended(low, plain)]);
}

#[test]
fn a_new_key_turns_a_pair_round_and_is_no_event() {
    let mut game = Game::new();
    let (a, b) = game.add_pair();
    game.step();
    game.set(b, CollisionKey(1));
    refresh_spatial_query(&mut game);
    game.expect(a, b, 1.0, Vec2::X);
    assert_eq!(game.step(), []);
    assert_eq!(
        (game.collisions()[0].entity, game.collisions()[0].contact.normal),
        (b, Vec2::NEG_X)
    );

    game.set(a, CollisionKey(2));
    game.step();
    game.get_mut::<CollisionKey>(a).unwrap().0 = 0;
    assert_eq!(game.step(), []);
    assert_eq!(game.collisions()[0].entity, a);
    game.unset::<CollisionKey>(a);
    game.unset::<Collider>(b);
    assert_eq!(game.step(), [Ended(b, a)]);
}

#[test]
fn two_with_one_key_still_collide_and_are_warned_of_once() {
    let mut game = Game::new();
    let a = game.add((Collider::circle(1.0), CollisionKey(3), Name::new("twin")));
    let b = game.add((Collider::circle(1.0), CollisionKey(3)));
    assert_eq!(game.step(), [Started(a, b)]);
    game.add((Collider::circle(1.0), CollisionKey(4)));
    game.step();
    let warnings = take_warnings();
    assert_eq!(warnings.len(), 1);
    assert!(warnings[0].contains(&format!("{a} (twin) and {b} both have CollisionKey(3)")));
}

#[test]
fn a_key_can_pass_to_a_successor_within_one_step() {
    let mut game = Game::new();
    let wall = game.add((Collider::circle(1.0), CollisionKey(1)));
    let old = game.add((Collider::circle(1.0), CollisionKey(0)));
    game.step();
    game.despawn(old);
    let new = game.add((Collider::circle(1.0), CollisionKey(0)));
    assert_eq!(game.step(), [Ended(old, wall), Started(new, wall)]);
    assert_eq!(take_warnings(), [""; 0]);
}
