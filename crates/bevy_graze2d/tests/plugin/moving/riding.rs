//! What carries a rider, and what does not.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use crate::{game::at, play::*};

/// Each hero, at rest at x = 40 on a platform whose top is at y = 0. The second of each is blocked by
/// movers, and has another for company, so that it is moved in a group.
fn riders(platform: &Collider) -> impl Iterator<Item = (Play, Entity, Entity)> {
    heroes().into_iter().flat_map(|shape| [(shape.clone(), false), (shape, true)]).map(
        |(shape, has_company)| {
            let mut play = Play::new();
            let (platform, hero) = (play.add(platform.clone()), play.hero(&shape, 40.0, 16.0));
            has_company.then(|| play.flyer(&square(), vec2(0.0, -9000.0), Vec2::ZERO));
            play.ticks(3);
            (play, platform, hero)
        },
    )
}

fn deck() -> Collider {
    block(-200.0, -8.0, 200.0, 0.0)
}

#[test]
fn a_rider_that_the_game_moves_with_its_floor_is_not_carried_again() {
    for (is_teleported, shift) in [(false, 1000.0), (true, 1000.0), (false, 3.0)] {
        for (mut play, floor, hero) in riders(&deck()) {
            for entity in [floor, hero] {
                play.shift(entity, shift, 0.0);
                is_teleported.then(|| play.set(entity, Teleported));
            }
            play.ticks(3);
            play.is_at(hero, 40.0 + shift, 16.0);
        }
    }
}

#[test]
fn a_rider_on_a_ship_keeps_its_place_however_that_sails() {
    for (velocity, spin) in
        [(vec2(60.0, 0.0), 0.0), (vec2(-900.0, 6000.0), 0.0), (vec2(30.0, -400.0), 0.5)]
    {
        for (mut play, deck, hero) in riders(&deck()) {
            let ship = play.add(Transform::IDENTITY);
            [deck, hero].into_iter().for_each(|part| play.set(part, ChildOf(ship)));
            play.tick();
            play.set(ship, Drive(velocity, spin));
            for _ in 0..60 {
                assert_eq!(play.tick(), []);
                assert_eq!(play.floor(hero), Some(deck));
            }
            let local = play.get::<Transform>(hero).unwrap().translation.xy();
            assert!(local.abs_diff_eq(vec2(40.0, 16.0), 0.1), "{velocity} {spin}: {local}");
        }
    }
}

#[test]
fn a_ship_that_is_a_mover_takes_its_crew_along_once() {
    for (mut play, deck, hero) in riders(&deck()) {
        let ship = play.add((Mover::new(LEVEL), Steer::Fly(vec2(120.0, 60.0))));
        [deck, hero].into_iter().for_each(|part| play.set(part, ChildOf(ship)));
        play.ticks(60);
        play.is_at(hero, 160.0, 76.0);
        assert_eq!(play.moved(hero).position.round(), vec2(160.0, 76.0));
    }
}

#[test]
fn a_lift_within_a_ship_adds_its_own_motion() {
    for (mut play, lift, hero) in riders(&deck()) {
        let ship = play.add(Transform::IDENTITY);
        [lift, hero].into_iter().for_each(|part| play.set(part, ChildOf(ship)));
        play.tick();
        play.drive(ship, 3.0, 0.0);
        play.drive(lift, 1.0, -2.0);
        play.ticks(30);
        play.is_at(hero, 160.0, -44.0);
    }
}

#[test]
fn a_ship_takes_its_crew_through_no_wall() {
    for speed in [1.0, 25.0] {
        for (mut play, deck, hero) in riders(&block(-900.0, -8.0, 200.0, 0.0)) {
            let ship = play.add(Transform::IDENTITY);
            [deck, hero].into_iter().for_each(|part| play.set(part, ChildOf(ship)));
            play.add(Collider::segment(vec2(70.0, 4.0), vec2(70.0, 60.0)));
            play.tick();
            play.drive(ship, speed, 0.0);
            play.ticks(30);
            play.is_at(hero, 62.0, 16.0);
        }
    }
}

#[test]
fn a_new_shape_a_new_parent_a_flip_or_a_teleport_carries_nothing() {
    let line =
        |length: f32| Collider::polyline([Vec2::ZERO, vec2(90.0, 0.0), vec2(length, 0.0)]).unwrap();
    let long = block(-900.0, -8.0, 900.0, 0.0);
    type Edit = Box<dyn Fn(&mut Play, Entity)>;
    let edits: [(Collider, Edit); 9] = [
        (row(20), Box::new(|play, floor| play.set(floor, row(40)))),
        (line(400.0), Box::new(move |play, floor| play.set(floor, line(800.0)))),
        (deck(), Box::new(|play, floor| play.set(floor, deck().offset(vec2(5.0, 0.0))))),
        (long.clone(), Box::new(|play, floor| play.set(floor, (at(-500.0, 0.0), Teleported)))),
        (
            long.clone(),
            Box::new(|play, floor| play.set(floor, Transform::from_scale(vec3(-1.0, 1.0, 1.0)))),
        ),
        (
            long.clone(),
            Box::new(|play, floor| {
                play.set(floor, Transform::from_rotation(Quat::from_xyzw(0.0, 1.0, 0.0, 0.0)))
            }),
        ),
        (
            long.clone(),
            Box::new(|play, floor| {
                let parent = play.add(at(9.0, 0.0));
                play.set(floor, ChildOf(parent));
            }),
        ),
        (
            long.clone(),
            Box::new(|play, floor| {
                let (parent, other) = (play.add(at(0.0, 0.0)), play.add(at(9.0, 0.0)));
                play.set(floor, ChildOf(parent));
                play.tick();
                play.set(parent, ChildOf(other));
            }),
        ),
        (
            long,
            Box::new(|play, floor| {
                let parent = play.add(at(0.0, 0.0));
                play.set(floor, ChildOf(parent));
                play.tick();
                play.set(parent, (at(9.0, 0.0), Teleported));
            }),
        ),
    ];
    for (platform, edit) in edits {
        for (mut play, floor, hero) in riders(&platform) {
            edit(&mut play, floor);
            play.tick();
            play.is_at(hero, 40.0, 16.0);
            assert_eq!(
                (play.floor(hero), play.moved(hero).floor_velocity),
                (Some(floor), Vec2::ZERO)
            );
        }
    }
}

#[test]
fn a_platform_that_changes_shape_as_it_moves_still_carries() {
    for (mut play, floor, hero) in riders(&row(20)) {
        play.drive(floor, 2.0, 1.0);
        for cells in 21..41 {
            play.set(floor, row(cells));
            play.tick();
        }
        play.is_at(hero, 80.0, 36.0);
    }
}

#[test]
fn a_rider_that_is_put_elsewhere_is_where_it_was_put() {
    for to in [vec2(-100.0, 16.05), vec2(3000.0, 500.0), vec2(56.0, 16.05)] {
        for (mut play, floor, hero) in riders(&deck()) {
            play.drive(floor, 5.0, 0.0);
            play.ticks(3);
            play.set(hero, at(to.x, to.y));
            play.tick();
            assert!(
                play.place(hero).abs_diff_eq(to, 0.3) && play.place(hero).x == to.x,
                "{}",
                play.place(hero)
            );
        }
    }
}

#[test]
fn a_wheel_carries_by_the_point_underfoot_at_any_frame_rate() {
    for (rate, shape) in RATES.into_iter().flat_map(|rate| heroes().map(|shape| (rate, shape))) {
        let mut play = Play::at_rate(rate);
        let (wheel, hero) =
            (play.add((Collider::circle(200.0), at(0.0, -200.0))), play.hero(&shape, 0.0, 16.0));
        play.ticks(3);
        play.set(wheel, Drive(Vec2::ZERO, -0.3));
        for _ in 0..play.steps_in(1.0) {
            assert_eq!((play.tick(), play.floor(hero)), (vec![], Some(wheel)));
        }
        let (place, velocity) = (play.place(hero), play.moved(hero).floor_velocity);
        assert!(
            (58.0..61.0).contains(&place.x) && (velocity.length() - 60.0).abs() < 0.1,
            "{place} {velocity}"
        );
    }
}

#[test]
fn a_cabin_on_a_big_wheel_carries_along_the_arc() {
    for (mut play, cabin, hero) in riders(&block(20.0, -8.0, 60.0, 0.0)) {
        let wheel = play.add(at(-100.0, 0.0));
        play.set(cabin, (ChildOf(wheel), at(100.0, 0.0)));
        play.tick();
        play.set(wheel, Drive(Vec2::ZERO, 4.0));
        play.set(cabin, Drive(Vec2::ZERO, -4.0));
        for _ in 0..120 {
            assert_eq!((play.tick(), play.floor(hero)), (vec![], Some(cabin)));
            let place = play.place(cabin);
            play.is_at(hero, place.x + 40.0, place.y + 16.0);
        }
    }
}

#[test]
fn a_closed_cabin_of_any_speed_neither_crushes_nor_loses_its_rider() {
    let walls =
        [block(20.0, 0.0, 31.9, 33.0), block(48.1, 0.0, 60.0, 33.0), block(20.0, 32.2, 60.0, 33.0)];
    for step in [vec2(3.0, 2.0), vec2(-70.0, 0.0), vec2(10.0, -300.0), vec2(0.0, 300.0)] {
        for (mut play, floor, hero) in riders(&deck()) {
            let parts = walls.clone().map(|wall| play.add(wall));
            play.tick();
            parts.into_iter().chain([floor]).for_each(|part| play.drive(part, step.x, step.y));
            for _ in 0..10 {
                play.tick();
                assert!(!play.moved(hero).is_crushed && play.floor(hero) == Some(floor), "{step}");
            }
            play.is_at(hero, 40.0 + 10.0 * step.x, 16.0 + 10.0 * step.y);
        }
    }
}

#[test]
fn a_jump_keeps_the_floors_velocity_if_asked_to() {
    for (rate, keeps) in RATES.into_iter().flat_map(|rate| [(rate, false), (rate, true)]) {
        let mut play = Play::at_rate(rate);
        let (lift, hero) =
            (play.add(block(-400.0, -8.0, 400.0, 0.0)), play.hero(&square(), 0.0, 8.0));
        play.mover(hero).options = MoveOptions::platformer().with_floor_velocity_kept(keeps);
        play.ticks(2);
        play.set(lift, Drive(vec2(100.0, 60.0), 0.0));
        play.ticks(3);
        assert!(play.moved(hero).floor_velocity.abs_diff_eq(vec2(100.0, 60.0), 0.01));
        let mut highest = 0.0_f32;
        for _ in 0..2 {
            play.mover(hero).velocity.y = 300.0;
            for _ in 0..play.steps_in(1.0) {
                play.tick();
                highest = highest.max(play.gap(hero, lift));
            }
        }
        // Each flight takes twice the speed over gravity, and rises by its square over twice gravity.
        let (behind, expected) = (
            play.place(lift).x - play.place(hero).x,
            if keeps { (0.0, 50.0) } else { (106.7, 32.0) },
        );
        assert!(
            (behind - expected.0).abs() < if keeps { 0.01 } else { 14.0 },
            "{rate} {keeps} {behind}"
        );
        assert!((highest - expected.1).abs() < 5.5, "{rate} {keeps} {highest}");
    }
}

#[test]
fn a_move_by_hand_rides_by_the_same_rules() {
    let mut play = Play::new();
    let floor = play.add(row(20));
    let mut last = Moved::new(vec2(40.0, 8.0));
    let mut go = |play: &mut Play, shift: f32| {
        play.step();
        let from = last.clone();
        last = play.run(move |spatial: SpatialQuery| {
            let (options, start) = (MoveOptions::platformer(), from.position + Vec2::X * shift);
            spatial.ride_and_slide(
                &from,
                &square(),
                start,
                Vec2::NEG_Y,
                &options,
                &SpatialFilter::default(),
            )
        });
        (last.position.x, last.floor_velocity.x.round())
    };
    assert_eq!(go(&mut play, 0.0), (40.0, 0.0));
    play.set(floor, row(40));
    assert_eq!(go(&mut play, 0.0), (40.0, 0.0));
    for _ in 0..3 {
        play.step();
        play.shift(floor, 2.0, 0.0);
    }
    assert_eq!(go(&mut play, 0.0), (46.0, 120.0));
    play.shift(floor, 7.0, 0.0);
    assert_eq!(go(&mut play, 7.0).0, 53.0);
    play.set(floor, (at(-200.0, 0.0), Teleported));
    assert_eq!(go(&mut play, 0.0), (53.0, 0.0));
}
