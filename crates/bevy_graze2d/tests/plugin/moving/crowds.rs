//! Crowds.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use fastrand::Rng;

use super::{block, position, timed_game};
use crate::game::{Game, at};

fn deepest(game: &mut Game) -> f32 {
    game.collisions().iter().map(|hit| hit.contact.depth).fold(0.0, f32::max)
}

#[test]
fn two_give_way_by_their_weights_and_to_nothing_else() {
    for (weights, ends) in [
        ([1.0, 1.0], [-2.0, 6.0]),
        ([3.0, 1.0], [-1.0, 7.0]),
        ([f32::INFINITY, 1.0], [0.0, 8.0]),
        ([0.0, f32::NAN], [-4.0, 4.0]),
    ] {
        let mut game = timed_game();
        let pair = [0, 1].map(|side| {
            game.add((Collider::circle(4.0), Crowd::new(weights[side]), at(4.0 * side as f32, 0.0)))
        });
        game.add((Collider::circle(20.0), at(0.0, 3.0)));
        (0..3).for_each(|_| _ = game.step());
        for (entity, end) in pair.into_iter().zip(ends) {
            assert!(position(&game, entity).abs_diff_eq(vec2(end, 0.0), 1e-6), "{weights:?}");
        }
    }
}

#[test]
fn the_order_of_spawning_changes_nothing() {
    let mut rng = Rng::with_seed(3);
    let places: Vec<Vec2> = (0..200).map(|_| vec2(rng.f32(), rng.f32()) * 80.0).collect();
    let [forwards, shuffled] = [false, true].map(|is_shuffled| {
        let (mut game, mut order) = (timed_game(), (0..places.len()).collect::<Vec<_>>());
        is_shuffled.then(|| rng.shuffle(&mut order));
        let spawn = |&index: &usize| {
            (
                index,
                game.add((
                    Collider::circle(4.0),
                    Crowd::new(1.0 + (index % 3) as f32),
                    at(places[index].x, places[index].y),
                )),
            )
        };
        let mut members: Vec<(usize, Entity)> = order.iter().map(spawn).collect();
        members.sort();
        (0..30).for_each(|_| _ = game.step());
        members.iter().map(|&(_, entity)| position(&game, entity)).collect::<Vec<_>>()
    });
    assert_ne!(forwards, places);
    assert_eq!(forwards, shuffled);
}

#[test]
fn bodies_on_one_point_spread_out_in_every_direction_and_come_to_rest() {
    for body in [Collider::circle(4.0), Collider::rectangle(8.0, 8.0)] {
        let mut game = timed_game();
        let members: Vec<Entity> =
            (0..60).map(|_| game.add((body.clone(), Crowd::default(), at(100.0, 50.0)))).collect();
        (0..350).for_each(|_| _ = game.step());
        assert!(deepest(&mut game) < 0.1, "{}", deepest(&mut game));
        let area = members
            .iter()
            .fold(Rect::EMPTY, |area, &entity| area.union_point(position(&game, entity)));
        assert!(area.size().min_element() > 40.0 && area.size().max_element() < 120.0, "{area:?}");
    }
}

#[test]
fn walls_win_however_many_push() {
    let mut game = timed_game();
    let walls = [
        block(-21.0, -21.0, 21.0, -20.0),
        block(-21.0, 20.0, 21.0, 21.0),
        block(-21.0, -21.0, -20.0, 21.0),
        block(20.0, -21.0, 21.0, 21.0),
    ];
    walls.into_iter().for_each(|wall| _ = game.add(wall));
    let member = || {
        (
            Collider::circle(4.0),
            CollisionLayers::new(0b10, u32::MAX),
            Crowd::default(),
            Mover::new(1),
        )
    };
    let members: Vec<Entity> = (0..150).map(|_| game.add(member())).collect();
    for _ in 0..60 {
        game.step();
        let furthest = members.iter().map(|&entity| position(&game, entity).abs().max_element());
        assert!(furthest.fold(0.0, f32::max) <= 16.0);
    }
    assert!(
        members
            .iter()
            .filter(|&&entity| position(&game, entity).abs().max_element() > 15.9)
            .count()
            > 20
    );
}

#[test]
fn a_crowd_that_walks_to_one_point_is_not_squeezed_flat() {
    let mut game = timed_game();
    let member = |index: u16| {
        (
            Collider::circle(4.0),
            Crowd::default(),
            Mover::default(),
            at(f32::from(index % 30) * 9.1 - 130.0, f32::from(index / 30) * 8.9 - 130.0),
        )
    };
    (0..900).for_each(|index| _ = game.add(member(index)));
    for _ in 0..150 {
        game.run(|mut all: Query<(&mut Mover, &Transform)>| {
            all.iter_mut().for_each(|(mut mover, transform)| {
                mover.velocity = transform.translation.xy().normalize_or_zero() * -8.0
            });
        });
        game.step();
    }
    assert!((0.5..4.0).contains(&deepest(&mut game)), "{}", deepest(&mut game));
}
