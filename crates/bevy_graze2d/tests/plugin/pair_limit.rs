//! The limit on pairs.

use std::collections::BTreeSet;

use bevy::prelude::*;
use bevy_graze2d::{Reason, explain_pair, prelude::*};

use crate::game::{
    Game,
    Heard::{Ended, Started},
    at, take_warnings,
};

const BROAD_PHASES: [BroadPhase; 3] =
    [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree];

fn game_with(broad_phase: BroadPhase, max_pairs: u32) -> Game {
    let mut game = Game::new();
    let config = CollisionConfig::default().with_broad_phase(broad_phase);
    game.insert_resource(config.with_max_pairs(max_pairs));
    game
}

fn pile(game: &mut Game, count: usize) -> Vec<Entity> {
    game.spawn_batch((0..count).map(|_| (Collider::circle(1.0), at(100.0, 0.0)))).collect()
}

fn counts(game: &Game) -> (usize, usize) {
    let counts = game.resource::<CollisionStats>().counts;
    (counts.contacts, counts.piled)
}

#[test]
fn fifty_thousand_on_one_point_give_one_error_and_spoil_no_other_pair() {
    for broad_phase in BROAD_PHASES {
        let mut game = game_with(broad_phase, CollisionConfig::default().max_pairs);
        let (a, b) = game.add_pair();
        let pile = pile(&mut game, 50_000);
        assert_eq!(game.step(), [Started(a, b)]);
        game.set(b, at(1.5, 0.0));
        assert_eq!(game.step(), []);
        game.expect(a, b, 0.5, Vec2::X);
        assert_eq!(counts(&game), (1, 50_000));
        assert!(matches!(explain_pair(&game, pile[0], pile[9]).reason, Reason::Piled(_)));
        let errors = take_warnings();
        assert_eq!(errors.len(), 1);
        assert!(errors[0].contains("The 50000") && errors[0].contains("(100, 0)"), "{errors:?}");

        pile[2..].iter().for_each(|&entity| _ = game.despawn(entity));
        assert_eq!(game.step(), [Started(pile[0], pile[1])]);
        assert_eq!(counts(&game), (2, 0));
    }
}

#[test]
fn the_limit_is_exact_for_a_pile_that_grows_at_rest() {
    for broad_phase in BROAD_PHASES {
        let (mut game, mut open) = (game_with(broad_phase, 40 * 39 / 2), BTreeSet::new());
        let mut step = |game: &mut Game| {
            for event in game.step() {
                assert!(match event {
                    Started(a, b) => open.insert((a, b)),
                    Ended(a, b) => open.remove(&(a, b)),
                });
            }
            assert_eq!(open.len(), counts(game).0);
            counts(game)
        };
        for count in 1..=40 {
            pile(&mut game, 1);
            assert_eq!(step(&mut game), (count * (count - 1) / 2, 0));
        }
        let straw = pile(&mut game, 1)[0];
        (0..10).for_each(|_| assert_eq!(step(&mut game), (0, 41)));
        game.despawn(straw);
        assert_eq!(step(&mut game), (780, 0));

        game.resource_mut::<CollisionConfig>().max_pairs = 0;
        assert_eq!(step(&mut game), (0, 40));
        game.resource_mut::<CollisionConfig>().max_pairs = u32::MAX;
        assert_eq!(step(&mut game), (780, 0));
        assert_eq!(take_warnings().len(), 2);
    }
}

#[test]
fn a_floor_under_a_pile_still_meets_all_else() {
    let mut game = game_with(BroadPhase::Auto, 1000);
    let floor = game.add(Collider::rectangle(1e4, 2.0));
    pile(&mut game, 100);
    let spread = |y: f32| (0..300).map(move |x| (Collider::circle(1.0), at(-3.0 * x as f32, y)));
    let walkers: Vec<Entity> = game.spawn_batch(spread(1.0)).collect();
    game.spawn_batch((10..20).flat_map(|row| spread(3.0 * row as f32)));
    assert!(game.step().into_iter().eq(walkers.iter().map(|&walker| Started(floor, walker))));
}

#[test]
fn a_pile_that_ignores_itself_is_no_pile() {
    for broad_phase in BROAD_PHASES {
        let mut game = game_with(broad_phase, 100);
        for (index, entity) in pile(&mut game, 60).into_iter().enumerate() {
            game.set(entity, CollisionLayers::new(2 << (index % 9), 1));
        }
        game.add((Collider::circle(1.0), at(101.0, 0.0)));
        game.step();
        assert_eq!(counts(&game), (60, 0));
    }
}
