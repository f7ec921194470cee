//! Colliders in different spaces never meet.

use bevy::prelude::*;
use bevy_graze2d::{Reason, explain_pair, prelude::*};
use fastrand::Rng;

use crate::{
    game::{Game, Heard, at},
    play::{ACTORS, Drive, LEVEL, Play, Steer, actor, block, square},
};

const SHOTS: u32 = 0b100;

/// A closed room with a lift, a paddle, heroes, crates, a crowd and balls, all below one entity in `space`.
fn add_match(play: &mut Play, seed: u64, space: u32) -> Vec<Entity> {
    let root = play.add((Transform::default(), CollisionSpace(space)));
    let (mut rng, mut all) = (Rng::with_seed(seed), Vec::new());
    let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
    let walls = [
        (-220.0, -20.0, 220.0, 0.0),
        (-220.0, 200.0, 220.0, 220.0),
        (-220.0, 0.0, -200.0, 200.0),
        (200.0, 0.0, 220.0, 200.0),
    ];
    all.extend(walls.map(|(left, bottom, right, top)| play.add(block(left, bottom, right, top))));
    all.push(play.add((
        Collider::rectangle(60.0, 8.0),
        at(between(-150.0, 150.0), 4.0),
        Drive(vec2(0.0, 20.0), 0.0),
    )));
    all.push(play.add((
        Collider::rectangle(70.0, 4.0),
        Swept,
        at(between(-99.0, 99.0), 120.0),
        Drive(Vec2::ZERO, 5.0),
    )));
    for index in 0..12 {
        let place = at(-180.0 + 30.0 * index as f32, between(30.0, 80.0));
        let steer =
            if index % 3 == 0 { Steer::Run(between(-150.0, 150.0)) } else { Steer::Run(0.0) };
        all.push(play.add((square(), place, actor(MoveOptions::platformer(), steer))));
        if index % 3 == 1 {
            play.set(all[all.len() - 1], Pushable);
        }
        let flight = Projectile::new(vec2(between(-900.0, 900.0), between(-900.0, 900.0)))
            .with_bounce(LEVEL | SHOTS)
            .with_pierce(ACTORS);
        let place = at(between(-180.0, 180.0), between(160.0, 190.0));
        all.push(play.add((Collider::circle(2.0), CollisionLayers::new(SHOTS, 7), place, flight)));
        let place = at(between(-10.0, 10.0), between(90.0, 110.0));
        all.push(play.add((
            Collider::circle(6.0),
            CollisionLayers::new(8, 8),
            Crowd::default(),
            place,
        )));
    }
    for (index, &entity) in (0..).zip(&all) {
        play.set(entity, (ChildOf(root), CollisionKey(1000 * seed + index)));
    }
    all
}

/// Plays for two seconds, and returns all that each match saw, with its entities by their places in it.
fn record(matches: &[(u64, u32)], broad_phase: BroadPhase) -> Vec<Vec<String>> {
    let mut play = Play::new();
    play.resource_mut::<CollisionConfig>().broad_phase = broad_phase;
    let all: Vec<_> =
        matches.iter().map(|&(seed, space)| add_match(&mut play, seed, space)).collect();
    let mut records = vec![Vec::new(); all.len()];
    for _ in 0..120 {
        let heard = play.tick();
        let impacts: Vec<_> = play.resource_mut::<Messages<Impact>>().drain().collect();
        for (own, record) in all.iter().zip(&mut records) {
            let index = |entity| own.iter().position(|&it| it == entity);
            let pair = |a, b| index(a).map(|a| (a, index(b).expect("both are of one match")));
            record.extend(heard.iter().filter_map(|&heard| match heard {
                Heard::Started(a, b) => Some(format!("started {:?}", pair(a, b)?)),
                Heard::Ended(a, b) => Some(format!("ended {:?}", pair(a, b)?)),
            }));
            record.extend(impacts.iter().filter_map(|it| {
                Some(format!("impact {:?} {}", pair(it.entity, it.other)?, it.point))
            }));
            record.push(format!(
                "{:?}",
                Vec::from_iter(own.iter().map(|&entity| play.place(entity)))
            ));
        }
    }
    records
}

#[test]
fn matches_on_the_same_coordinates_play_as_each_does_alone() {
    let matches = [(1, 0), (2, 1), (3, 4096), (4, u32::MAX)];
    let alone = matches.map(|(seed, _)| record(&[(seed, 0)], BroadPhase::Auto).remove(0));
    for word in ["started", "ended", "impact"] {
        assert!(
            alone
                .iter()
                .all(|record| record.iter().filter(|line| line.starts_with(word)).count() > 20),
            "{word}"
        );
    }
    for broad_phase in [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree] {
        for (together, alone) in record(&matches, broad_phase).iter().zip(&alone) {
            assert_eq!(together.iter().zip(alone).find(|(a, b)| a != b), None, "{broad_phase:?}");
            assert_eq!(together.len(), alone.len());
        }
    }
}

#[test]
fn a_change_of_space_ends_and_starts_pairs_unless_both_sides_make_it() {
    let mut game = Game::new();
    let (a, b) = game.add_pair();
    let floor = game.add((Transform::default(), CollisionSpace(2)));
    assert_eq!(game.step(), [Heard::Started(a, b)]);
    game.set(a, ChildOf(floor));
    assert_eq!(game.step(), [Heard::Ended(a, b)]);
    let explanation = explain_pair(&game, a, b);
    assert_eq!(explanation.reason, Reason::DifferentSpaces([2, 0]));
    assert!(explanation.to_string().contains("is in space 2, but"), "{explanation}");

    game.set(b, CollisionSpace(2));
    assert_eq!(game.step(), [Heard::Started(a, b)]);
    game.get_mut::<CollisionSpace>(floor).unwrap().0 = 3;
    game.get_mut::<CollisionSpace>(b).unwrap().0 = 3;
    assert_eq!(game.step(), []);
    game.unset::<CollisionSpace>(floor);
    assert_eq!(game.step(), [Heard::Ended(a, b)]);
}

#[test]
fn a_hero_that_goes_upstairs_leaves_its_lift_and_its_walls_behind() {
    let mut play = Play::new();
    let lift = play.add((block(-50.0, -10.0, 50.0, 0.0), Drive(vec2(60.0, 0.0), 0.0)));
    play.add((block(20.0, 0.0, 30.0, 90.0), CollisionSpace(7)));
    let upstairs = play.add((block(-500.0, -10.0, 500.0, 0.0), CollisionSpace(1)));
    let hero = play.hero(&square(), 0.0, 8.1);
    play.seconds(1.0);
    assert_eq!(play.floor(hero), Some(lift));
    let x = play.place(hero).x;
    assert!(x > 55.0, "the wall of another space has stopped it at {x}");

    play.set(hero, CollisionSpace(1));
    play.seconds(1.0);
    play.is_at(hero, x, 8.0);
    assert_eq!(play.floor(hero), Some(upstairs));
}

#[test]
fn a_move_by_hand_does_not_ride_a_floor_of_another_space() {
    let mut play = Play::new();
    play.add((block(-50.0, -10.0, 50.0, 0.0), Drive(vec2(60.0, 0.0), 0.0)));
    let mut moved = Moved::new(vec2(0.0, 8.0));
    let travels = [0, 0, 0, 1].map(|space| {
        play.tick();
        let (last, filter) = (moved.clone(), SpatialFilter::default().with_space(space));
        let x = last.position.x;
        moved = play.run(move |spatial: SpatialQuery| {
            spatial.ride_and_slide(
                &last,
                &square(),
                last.position,
                Vec2::NEG_Y,
                &MoveOptions::platformer(),
                &filter,
            )
        });
        (moved.position.x - x).round()
    });
    assert_eq!(travels[2..], [1.0, 0.0]);
}

#[test]
fn a_crowd_stops_pushing_one_that_has_left() {
    let mut game = Game::new();
    let [a, b] =
        [0.0, 1.0].map(|x| game.add((Collider::circle(8.0), Crowd::default(), at(x, 0.0))));
    game.step();
    game.set(b, CollisionSpace(1));
    game.step();
    assert_eq!([a, b].map(|it| game.get::<Transform>(it).unwrap().translation.x), [0.0, 1.0]);
}

#[test]
fn a_part_of_a_mover_that_is_in_another_space_blocks_there() {
    let mut play = Play::new();
    let carrier = play.flyer(&square(), vec2(0.0, 100.0), vec2(-10.0, 0.0));
    play.add((square(), at(0.0, -100.0), CollisionSpace(1), ChildOf(carrier)));
    let [here, there] = [(); 2].map(|()| play.flyer(&square(), vec2(-50.0, 0.0), vec2(100.0, 0.0)));
    play.set(there, CollisionSpace(1));
    play.seconds(1.0);
    play.is_at(here, 50.0, 0.0);
    play.is_at(there, -26.0, 0.0);
}

#[test]
fn a_filter_for_an_entity_follows_it_to_its_new_space_at_once() {
    let mut game = Game::new();
    let walls = [0, 5].map(|space| game.add((Collider::circle(9.0), CollisionSpace(space))));
    let ship = game.add(Transform::default());
    let eye = game.add((Transform::default(), ChildOf(ship)));
    game.step();
    let seen = |game: &mut Game, filter: SpatialFilter| {
        game.run(move |spatial: SpatialQuery| Vec::from_iter(spatial.at_point(Vec2::ZERO, &filter)))
    };
    assert_eq!(seen(&mut game, SpatialFilter::for_entity(eye)), [walls[0]]);
    game.set(ship, CollisionSpace(5));
    assert_eq!(seen(&mut game, SpatialFilter::for_entity(eye)), [walls[1]]);
    assert_eq!(seen(&mut game, SpatialFilter::for_entity(eye).with_space(0)), [walls[0]]);
    assert_eq!(seen(&mut game, SpatialFilter::default().with_space(CollisionSpace(5))), [walls[1]]);
    assert_eq!(seen(&mut game, SpatialFilter::default().with_all_spaces()), walls);
}

#[test]
fn colliders_of_other_spaces_do_not_count_towards_the_limit_on_pairs() {
    let mut game = Game::new();
    game.resource_mut::<CollisionConfig>().max_pairs = 1000;
    (0..2000).for_each(|index| _ = game.add((Collider::circle(1.0), CollisionSpace(index / 2))));
    game.step();
    let counts = game.resource::<CollisionStats>().counts;
    assert_eq!((counts.contacts, counts.piled), (1000, 0));
}

#[cfg(feature = "scene")]
#[test]
fn a_scene_file_holds_spaces() {
    let text = "(version: 1, entities: [
        (space: 2, children: [(shape: Circle(radius: 1)), (shape: Circle(radius: 1), space: 0)]),
        (shape: Circle(radius: 1), space: 2),
    ])";
    let mut game = Game::new();
    let top = CollisionScene::from_text(text).unwrap().spawn(&mut game);
    let first = game.get::<Children>(top[0]).unwrap()[0];
    assert_eq!(game.step(), [Heard::Started(first, top[1])]);

    let saved = CollisionScene::capture(&game).unwrap().to_text().unwrap();
    assert_eq!(
        [saved.matches("space: 2").count(), saved.matches("space: 0").count()],
        [2, 1],
        "{saved}"
    );
}
