//! A level that is spawned ahead of a runner, and despawned behind.

use std::{collections::VecDeque, time::Duration};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_graze2d::prelude::*;

use crate::game::{Game, Heard, at};

/// A chunk has 40 columns of 30 tiles, which is enough to go into the tree at once.
const CHUNK: f32 = 40.0 * 16.0;

fn spawn_chunk(game: &mut Game, number: u8) -> Entity {
    let chunk = game.add(at(f32::from(number) * CHUNK, 0.0));
    let corners = [vec2(0.0, 0.0), vec2(16.0, 0.0), vec2(16.0, -16.0), vec2(0.0, -16.0)];
    for (x, y) in (0..40_u8).flat_map(|x| (0..30_u8).map(move |y| (f32::from(x), f32::from(y)))) {
        let tile = Collider::convex_hull(corners).unwrap();
        game.add((tile, CollisionLayers::new(1, 2), at(16.0 * x, -16.0 * y), ChildOf(chunk)));
    }
    game.add((
        Collider::regular_polygon(6.0, 5),
        CollisionLayers::new(4, 2),
        at(300.0, 20.0),
        ChildOf(chunk),
    ));
    chunk
}

#[test]
fn a_runner_keeps_its_pace_takes_each_coin_and_sees_only_what_is_there() {
    for broad_phase in [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree] {
        let mut game = Game::new();
        game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 64));
        game.insert_resource(CollisionConfig::default().with_broad_phase(broad_phase));
        game.app.add_systems(Update, |mut mover: Single<&mut Mover>| {
            mover.velocity = vec2(640.0, -100.0)
        });
        let mover = Mover::new(1).with_options(MoveOptions::platformer());
        let runner = game.add((
            Collider::rectangle(12.0, 24.0),
            CollisionLayers::new(2, 5),
            mover,
            at(20.0, 12.5),
        ));
        let mut chunks =
            VecDeque::from([0, 1].map(|number| (number, spawn_chunk(&mut game, number))));
        game.step();

        let mut coins = 0;
        for frame in 1..=400 {
            coins += game.step().iter().filter(|heard| matches!(heard, Heard::Started(..))).count();
            let place = game.get::<Transform>(runner).unwrap().translation.xy();
            assert!(
                place.abs_diff_eq(vec2(20.0 + 10.0 * frame as f32, 12.0), 0.51),
                "{frame}: {place}"
            );

            let (first, last) = (chunks[0].0, chunks[chunks.len() - 1].0);
            let is_ground = |spatial: &SpatialQuery, x: f32| {
                spatial
                    .cast_ray(
                        vec2(x, 50.0),
                        Dir2::NEG_Y,
                        60.0,
                        &SpatialFilter::default().with_layers(1),
                    )
                    .is_some()
            };
            let [from, to] = [first, last + 1].map(|number| f32::from(number) * CHUNK);
            let seen = game.run(move |spatial: SpatialQuery| {
                [from - 1.0, from + 1.0, to - 1.0, to + 1.0].map(|x| is_ground(&spatial, x))
            });
            assert_eq!(seen, [false, true, true, false], "{frame}");
            if place.x > from + CHUNK + 50.0 {
                game.despawn(chunks.pop_front().unwrap().1);
                chunks.push_back((last + 1, spawn_chunk(&mut game, last + 1)));
            }
        }
        assert_eq!(coins, 6, "{broad_phase:?}");
    }
}
