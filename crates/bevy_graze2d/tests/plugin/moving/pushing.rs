//! Walls that move: what they push, what they pass, and what they crush.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use crate::{game::at, play::*};

/// Walls of each kind, whose right side is at x = 0.
fn walls(thickness: f32) -> [Collider; 3] {
    let corners = [
        vec2(-thickness, -40.0),
        vec2(0.0, -40.0),
        vec2(0.0, 3.0),
        vec2(0.0, 40.0),
        vec2(-thickness, 40.0),
    ];
    let mut grid = TileGrid::new(uvec2(1, 16), vec2(thickness.max(0.01), 5.0)).unwrap();
    (0..16).for_each(|y| grid.set(uvec2(0, y), Tile::SOLID).unwrap());
    let grid = Collider::grid(grid).offset(vec2(-thickness.max(0.01), -40.0));
    [block(-thickness, -40.0, 0.0, 40.0), Collider::closed_polyline(corners).unwrap(), grid]
}

#[test]
fn a_wall_of_any_thickness_pushes_a_body_ahead() {
    for (body, half, step) in
        [(square(), 8.0, 20.0), (Collider::circle(4.0), 4.0, 10.0), (square(), 8.0, 0.01)]
    {
        for wall in [0.0, 2.0, 50.0].into_iter().flat_map(walls) {
            let mut play = Play::new();
            let (wall, body) = (
                play.add(wall),
                play.flyer(&body, vec2(half + 2.5 * step + 0.05, 0.0), Vec2::ZERO),
            );
            play.tick();
            play.drive(wall, step, 0.0);
            for _ in 0..40 {
                assert_eq!(play.tick(), []);
            }
            play.is_at(body, 40.0 * step + half, 0.0);
            assert_eq!(
                play.moved(body).wall.map(|hit| (hit.entity, hit.normal)),
                Some((wall, Vec2::X))
            );
        }
    }
}

#[test]
fn a_wall_that_was_already_fast_or_is_swept_pushes_at_any_speed() {
    for step in [80.0, 5000.0] {
        for (wall, is_swept) in
            walls(16.0).into_iter().flat_map(|wall| [(wall.clone(), false), (wall, true)])
        {
            let mut play = Play::new();
            let lead = if is_swept { 0.5 } else { 3.5 };
            let (wall, body) =
                (play.add(wall), play.flyer(&square(), vec2(lead * step, 0.0), Vec2::ZERO));
            is_swept.then(|| play.set(wall, Swept));
            play.tick();
            play.drive(wall, step, 0.0);
            play.ticks(6);
            play.is_at(body, 6.0 * step + 8.0, 0.0);
        }
    }
}

#[test]
fn a_long_frame_is_no_leap() {
    let mut play = Play::new();
    play.add(row(40));
    let (wall, hero) = (play.add(block(-2.0, 0.5, 0.0, 40.0)), play.hero(&square(), 40.0, 8.0));
    play.drive(wall, 5.0, 0.0);
    play.ticks(4);
    play.set_rate(5.0);
    play.tick();
    play.is_at(hero, 88.0, 8.0);
}

#[test]
fn a_wall_that_wraps_across_a_body_pushes_nothing() {
    let mut play = Play::new();
    let (wall, body) = (
        play.add((block(-8.0, -40.0, 8.0, 40.0), at(-780.0, 0.0))),
        play.flyer(&square(), Vec2::ZERO, Vec2::ZERO),
    );
    play.drive(wall, -4.0, 0.0);
    play.ticks(5);
    play.shift(wall, 1600.0, 0.0);
    play.ticks(5);
    play.set(wall, (at(-20.0, 0.0), Teleported));
    play.tick();
    play.set(wall, (at(30.0, 0.0), Teleported));
    play.tick();
    assert_eq!(play.place(body), Vec2::ZERO);
}

#[test]
fn a_bar_that_turns_pushes_a_body_ahead_at_any_frame_rate() {
    for (rate, spin) in RATES.into_iter().flat_map(|rate| [(rate, 5.0), (rate, -0.8), (rate, 14.0)])
    {
        for (bar, body) in [
            (Collider::rectangle(400.0, 8.0), Collider::circle(8.0)),
            (Collider::rectangle(400.0, 0.0), square()),
        ] {
            let mut play = Play::at_rate(rate);
            let start = Rot2::radians(1.2_f32.copysign(spin)) * vec2(150.0, 0.0);
            let (bar, body) = (play.add(bar), play.flyer(&body, start, Vec2::ZERO));
            play.tick();
            play.set(bar, Drive(Vec2::ZERO, spin));
            for _ in 0..play.steps_in(2.2 / spin.abs()) {
                assert_eq!(play.tick(), []);
                let local = play.get::<Transform>(bar).unwrap().rotation.inverse()
                    * play.place(body).extend(0.0);
                assert!(local.y * spin > 0.0, "{rate} {spin}: {local}");
            }
            let radius = play.place(body).length();
            assert!(
                play.gap(bar, body) < 0.2 && (135.0..165.0).contains(&radius),
                "{rate} {spin}: {radius}"
            );
        }
    }
}

#[test]
fn a_round_pusher_rolls_a_body_aside_by_as_much_at_any_speed() {
    for step in [1.0, 15.0, 30.0] {
        let mut play = Play::new();
        let (ball, body) = (
            play.add((Collider::circle(12.0), at(-60.0, 0.0))),
            play.flyer(&Collider::circle(8.0), vec2(0.0, 10.0), Vec2::ZERO),
        );
        play.tick();
        play.drive(ball, step, 0.0);
        play.ticks((240.0 / step) as usize);
        assert!((play.place(body).y - 20.0).abs() < 1.0, "{step}: {}", play.place(body));
    }
}

#[test]
fn a_body_that_runs_from_a_wall_is_not_sped_up_by_it() {
    for (own, expected) in [(60.0, 300.0), (420.0, 420.0)] {
        let mut play = Play::new();
        let (wall, body) = (
            play.add(block(-9.0, -40.0, -8.05, 40.0)),
            play.flyer(&square(), Vec2::ZERO, Vec2::ZERO),
        );
        play.tick();
        play.drive(wall, 5.0, 0.0);
        play.set(body, Steer::Fly(Vec2::X * own));
        play.ticks(60);
        play.is_at(body, expected, 0.0);
    }
}

fn floors() -> [Vec<Collider>; 3] {
    let line = Collider::polyline([vec2(-200.0, 0.0), vec2(3.0, 0.0), vec2(200.0, 0.0)]).unwrap();
    let tiles = (-12..12).map(|x| block(16.0 * x as f32, -16.0, 16.0 * x as f32 + 16.0, 0.0));
    [vec![line], vec![row(24).offset(vec2(-192.0, 0.0))], tiles.collect()]
}

#[test]
fn a_crusher_crushes_a_hero_where_it_stands_and_lets_it_go() {
    let parts = [(square(), vec2(0.0, -8.0)), (Collider::circle(8.0), vec2(0.0, 8.0))];
    let shapes = heroes().into_iter().chain([Collider::compound(parts).unwrap()]);
    let crushers = [
        block(-32.0, 0.0, 32.0, 64.0),
        block(-32.0, 0.0, 32.0, 1.0),
        row(4).offset(vec2(-32.0, 16.0)),
    ];
    for (shape, floor) in shapes.flat_map(|shape| floors().map(|floor| (shape.clone(), floor))) {
        for (index, (step, x)) in
            [(1.0, 0.0), (4.0, 22.0), (16.0, -20.0), (2.0, 9.0), (8.0, 0.0), (16.0, 3.0)]
                .into_iter()
                .enumerate()
        {
            let mut play = Play::new();
            floor.iter().for_each(|part| _ = play.add(part.clone()));
            let (crusher, hero) = (
                play.add((crushers[index % 3].clone(), at(0.0, 49.0))),
                play.hero(&shape, x, 16.0),
            );
            play.tick();
            for (way, count) in [(-step, 48.0 / step), (0.0, 5.0), (step, 48.0 / step)] {
                play.drive(crusher, 0.0, way);
                for _ in 0..count as usize {
                    play.tick();
                    play.is_at(hero, x, 16.0);
                    let moved = play.moved(hero);
                    assert_eq!(
                        moved.is_crushed,
                        play.place(crusher).y < 32.0,
                        "{index} {} {moved:?}",
                        play.place(crusher)
                    );
                    assert_eq!(
                        moved.is_crushed,
                        moved.hits().any(|hit| hit.entity == crusher && hit.started_inside)
                    );
                }
            }
        }
    }
}

#[test]
fn a_crushed_hero_can_walk_out() {
    for (shape, crusher) in
        heroes().into_iter().zip([block(-32.0, 0.0, 32.0, 64.0), row(4).offset(vec2(-32.0, 16.0))])
    {
        let mut play = Play::new();
        play.add(block(-200.0, -1.0, 200.0, 0.0));
        let (crusher, hero) = (play.add((crusher, at(0.0, 40.0))), play.hero(&shape, 0.0, 16.0));
        play.tick();
        play.shift(crusher, 0.0, -30.0);
        play.ticks(2);
        assert!(play.moved(hero).is_crushed);
        play.set(hero, Steer::Run(60.0));
        play.ticks(60);
        assert!(
            !play.moved(hero).is_crushed
                && play.place(hero).x >= 60.0
                && play.floor(hero).is_some(),
            "{:?}",
            play.moved(hero)
        );
    }
}

#[test]
fn a_lift_crushes_its_rider_against_a_ceiling_unless_it_is_one_way() {
    for (step, is_one_way) in [(1.0, false), (20.0, false), (1.0, true), (20.0, true)] {
        let mut play = Play::new();
        play.add(Collider::segment(vec2(-99.0, 50.0), vec2(99.0, 50.0)));
        let (lift, hero) =
            (play.add(block(-40.0, -30.0, 40.0, 0.0)), play.hero(&heroes()[1], 0.0, 16.0));
        is_one_way.then(|| play.set(lift, OneWay::default()));
        play.ticks(2);
        play.drive(lift, 0.0, step);
        for _ in 0..(40.0 / step) as usize {
            play.tick();
            assert!(play.place(hero).y <= 34.0 && play.place(hero).x == 0.0);
        }
        assert_eq!(play.moved(hero).is_crushed, !is_one_way);
    }
}

#[test]
fn a_wedge_squeezes_a_hero_out_along_the_floor() {
    let mut play = Play::new();
    play.add(block(-200.0, -1.0, 200.0, 0.0));
    let wedge = Collider::convex_hull([Vec2::ZERO, vec2(100.0, 100.0), vec2(0.0, 100.0)]).unwrap();
    let (wedge, hero) = (play.add((wedge, at(0.0, 40.0))), play.hero(&square(), 10.0, 8.0));
    play.tick();
    play.drive(wedge, 0.0, -10.0);
    for _ in 0..8 {
        play.tick();
        assert!(play.gap(hero, wedge) > 0.0);
    }
    play.is_at(hero, 64.0, 8.0);
}

#[test]
fn what_appears_over_a_mover_never_puts_it_through_a_wall() {
    for floor in floors() {
        for (door, is_free) in
            [(block(-99.0, 0.0, 99.0, 200.0), true), (block(-120.0, 0.0, 120.0, 300.0), false)]
        {
            let mut play = Play::new();
            floor.iter().for_each(|part| _ = play.add(part.clone()));
            play.add(
                Collider::polyline([
                    vec2(-120.0, 0.0),
                    vec2(-120.0, 300.0),
                    vec2(120.0, 300.0),
                    vec2(120.0, 0.0),
                ])
                .unwrap(),
            );
            let hero = play.hero(&heroes()[0], 5.0, 16.0);
            play.ticks(2);
            play.add(door);
            play.ticks(3);
            play.is_at(hero, if is_free { 107.0 } else { 5.0 }, 16.0);
            assert_eq!(play.moved(hero).is_crushed, !is_free);
        }
    }
}
