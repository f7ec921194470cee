//! Movers on still ground: slopes at any frame rate, one-way tiles, tight gaps, corners and odd bodies.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use super::grounds;
use crate::{
    game::{at, take_warnings},
    play::*,
};

/// Each hero on each form of the ground below `points`, dropped on to it at `x` from `y`.
fn on_ground(
    rate: f32,
    points: &[(f32, f32)],
    x: f32,
    y: f32,
) -> impl Iterator<Item = (Play, Entity)> {
    grounds(points).into_iter().flat_map(move |ground| {
        heroes().map(|shape| {
            let mut play = Play::at_rate(rate);
            ground.iter().for_each(|part| _ = play.add(part.clone()));
            let hero = play.hero(&shape, x, y);
            play.set(hero, Steer::Fly(Vec2::NEG_Y * rate));
            while play.moved(hero).hits().count() == 0 {
                play.tick();
            }
            play.mover(hero).velocity = Vec2::ZERO;
            play.set(hero, Steer::Run(0.0));
            (play, hero)
        })
    })
}

#[test]
fn a_slope_is_slid_down_as_fast_at_any_frame_rate() {
    // A body that slides freely drops half of gravity times the square of the sine in a second.
    for (gradient, creeps, drop) in [(1.191_753_6, false, 264.0), (0.577_350_3, true, 112.5)] {
        for (rate, steer) in
            RATES.into_iter().flat_map(|rate| [(rate, Steer::Run(0.0)), (rate, Steer::Fall)])
        {
            for (mut play, hero) in
                on_ground(rate, &[(-50.0, 50.0 * gradient), (400.0, -400.0 * gradient)], 0.0, 30.0)
            {
                play.mover(hero).options = MoveOptions::platformer().with_creep(creeps);
                play.set(hero, steer);
                let start = play.place(hero);
                play.seconds(1.0);
                let dropped = start.y - play.place(hero).y;
                assert!((drop..1.05 * drop).contains(&dropped), "{gradient} {rate}: {dropped}");
            }
        }
    }
}

#[test]
fn a_jump_along_an_overhang_rises_as_high_at_any_frame_rate() {
    let heights = RATES.map(|rate| {
        let mut play = Play::at_rate(rate);
        play.add(Collider::segment(vec2(28.0, -40.0), vec2(-72.0, 200.0)));
        let hero = play.hero(&square(), -0.1, 0.0);
        play.mover(hero).velocity.y = 450.0;
        play.seconds(0.5);
        play.place(hero).y
    });
    assert!(heights.iter().all(|height| (88.0..97.0).contains(height)), "{heights:?}");
}

#[test]
fn running_down_a_slope_into_a_steep_wall_never_leaves_the_floor() {
    for (rate, speed) in
        RATES.into_iter().flat_map(|rate| [(rate, 600.0), (rate, 150.0), (rate, 2500.0)])
    {
        for (mut play, hero) in
            on_ground(rate, &[(-300.0, 173.2), (0.0, 0.0), (200.0, 238.4)], -250.0, 170.0)
        {
            play.set(hero, Steer::Run(speed));
            for _ in 0..play.steps_in(400.0 / speed) {
                play.tick();
                assert!(play.floor(hero).is_some(), "{rate} {speed} {}", play.place(hero));
            }
            assert!(play.mover(hero).is_on_wall() && play.place(hero).x.abs() < 8.0);
        }
    }
}

#[test]
fn a_body_that_is_wedged_between_a_steep_slope_and_a_wall_can_jump_out() {
    for (mut play, hero) in
        on_ground(60.0, &[(-50.0, 100.0), (0.0, 0.0), (0.0, 100.0), (9.0, 100.0)], -20.0, 90.0)
    {
        play.seconds(1.0);
        assert!(play.mover(hero).is_on_floor() && play.mover(hero).velocity == Vec2::ZERO);
    }
}

/// One-way tiles with their top at y = 0: as one grid, and each by itself.
fn one_way_rows() -> [Vec<(Collider, OneWay)>; 2] {
    let tiles = (0..30)
        .map(|x| (block(16.0 * x as f32, -4.0, 16.0 * x as f32 + 16.0, 0.0), OneWay::default()));
    [vec![(row(30), OneWay::default())], tiles.collect()]
}

#[test]
fn a_jump_that_only_just_reaches_one_way_tiles_catches_on_no_seam() {
    for (tiles, short) in one_way_rows()
        .into_iter()
        .flat_map(|tiles| (0..24).map(move |short| (tiles.clone(), short)))
    {
        let mut play = Play::new();
        play.spawn_batch(tiles);
        // It would rise by 47.5.
        let (start, short) = (40.0 + 1.3 * short as f32, 0.25 * short as f32 - 0.9);
        let hero = play.hero(&heroes()[1], start, 16.0 - 47.5 - short);
        play.set(hero, Steer::Fall);
        play.mover(hero).velocity = vec2(150.0, 300.0);
        for _ in 0..40 {
            play.tick();
            assert!(
                !play.mover(hero).is_on_wall() && play.mover(hero).velocity.x == 150.0,
                "{short}"
            );
        }
        assert!((play.place(hero).x - start - 100.0).abs() < 0.01);
        assert_eq!(play.mover(hero).is_on_floor(), short < 0.12, "{short}");
    }
}

#[test]
fn a_hero_that_starts_just_within_a_one_way_platform_stands_on_it() {
    for (tiles, shape) in
        one_way_rows().into_iter().flat_map(|tiles| heroes().map(|shape| (tiles.clone(), shape)))
    {
        for (sunk, stands) in [(0.0, true), (0.05, true), (0.5, true), (3.0, false)] {
            let mut play = Play::new();
            play.spawn_batch(tiles.clone());
            let hero = play.hero(&shape, 48.0, 16.0 - sunk);
            play.ticks(20);
            assert_eq!(play.place(hero).y > 16.0, stands, "{sunk}");
            play.mover(hero).drop_through();
            play.ticks(20);
            assert!(play.place(hero).y < 0.0);
        }
    }
}

#[test]
fn a_round_body_fits_a_gap_of_exactly_its_size() {
    for shape in
        [Collider::circle(12.0), Collider::rectangle(24.0, 24.0), Collider::capsule(4.0, 16.0)]
    {
        for (speed, height) in [(20.0, 24.0), (150.0, 24.0), (2000.0, 24.0), (150.0, 23.8)] {
            let mut play = Play::new();
            play.add(row(30));
            play.add(row(5).offset(vec2(64.0, 16.0 + height)));
            let hero = play.hero(&shape, 20.0, 12.0);
            play.set(hero, Steer::Run(speed));
            play.seconds(200.0 / speed);
            assert_eq!(
                (play.place(hero).x - 220.0).abs() < 0.5,
                height == 24.0,
                "{shape:?} {speed} {}",
                play.place(hero)
            );
        }
    }
}

#[test]
fn the_floor_is_the_cell_under_the_middle() {
    for (x, cell) in [(70.0, 4), (63.0, 3), (65.0, 4), (-3.0, 0)] {
        let mut play = Play::new();
        play.add(row(10));
        let hero = play.hero(&Collider::rectangle(14.0, 32.0), x, 16.0);
        play.ticks(2);
        let floor = play.moved(hero).floor.unwrap();
        assert_eq!(floor.part, Some(Part::Cell(uvec2(cell, 0))));
        assert!(floor.point.abs_diff_eq(vec2(x.max(0.0), 0.0), 1e-3), "{floor:?}");
    }
}

#[test]
fn an_infinite_snap_or_step_is_no_limit() {
    for (mut play, hero) in on_ground(
        60.0,
        &[(0.0, 0.0), (50.0, 0.0), (50.0, -20.0), (120.0, -20.0), (120.0, 80.0), (300.0, 80.0)],
        20.0,
        17.0,
    ) {
        play.mover(hero).options = MoveOptions::platformer()
            .with_snap_distance(f32::INFINITY)
            .with_step_height(f32::INFINITY);
        play.set(hero, Steer::Run(120.0));
        assert!((0..90).all(|_| play.tick().is_empty() && play.floor(hero).is_some()));
        assert!((play.place(hero).y - 96.0).abs() < 0.1);
    }
    for (mut play, hero) in
        on_ground(60.0, &[(0.0, 0.0), (50.0, 0.0), (50.0, -20.0), (300.0, -20.0)], 20.0, 17.0)
    {
        play.mover(hero).options = MoveOptions::platformer().with_snap_distance(f32::INFINITY);
        play.set(hero, Steer::Run(120.0));
        assert!((0..60).all(|_| play.tick().is_empty() && play.floor(hero).is_some()));
    }
}

#[test]
fn a_jump_is_nudged_past_the_corner_of_a_ceiling() {
    for (shape, ceiling) in heroes()
        .into_iter()
        .flat_map(|shape| [row(4), block(0.0, -16.0, 64.0, 0.0)].map(|it| (shape.clone(), it)))
    {
        for (x, nudge, end) in [
            (-5.0, 4.0, Some(-8.0)),
            (66.5, 6.0, Some(72.0)),
            (-2.0, 4.0, None),
            (-2.0, 0.0, None),
            (17.0, 12.0, None),
        ] {
            let mut play = Play::new();
            play.add((ceiling.clone(), at(0.0, 56.0)));
            let hero = play.hero(&shape, x, 16.0);
            play.mover(hero).options = MoveOptions::platformer().with_corner_nudge(nudge);
            play.mover(hero).velocity.y = 300.0;
            play.ticks(20);
            match end {
                Some(end) => play.is_at(hero, end, 63.5),
                None => assert!(play.place(hero).y < 30.0, "{x} {nudge} {}", play.place(hero)),
            }
        }
    }
}

#[test]
fn a_walk_is_nudged_into_a_doorway_but_not_up_a_step_or_off_a_ledge() {
    for (width, y, passes) in [
        (24.0, 7.0, true),
        (24.0, -6.0, true),
        (16.0, 3.0, true),
        (24.0, 9.0, false),
        (15.0, 1.0, false),
    ] {
        let mut play = Play::new();
        [1.0, -1.0]
            .into_iter()
            .for_each(|side| _ = play.add(block(30.0, 0.5 * width * side, 40.0, 99.0 * side)));
        let body = play.flyer(&square(), vec2(0.0, y), vec2(120.0, 0.0));
        play.mover(body).options = MoveOptions::default().with_corner_nudge(4.0);
        play.seconds(1.0);
        if passes {
            play.is_at(body, 120.0, (0.5 * width - 8.0).copysign(y))
        } else {
            play.is_at(body, 22.0, y)
        }
    }
    let mut play = Play::new();
    play.spawn_batch([block(0.0, -9.0, 99.0, 0.0), block(50.0, 0.0, 99.0, 2.0)]);
    let hero = play.hero(&square(), -6.0, 30.0);
    play.mover(hero).options = MoveOptions::platformer().with_corner_nudge(4.0);
    play.seconds(0.5);
    play.is_at(hero, -6.0, 8.0);
    play.set(hero, Steer::Run(120.0));
    play.seconds(1.0);
    play.is_at(hero, 42.0, 8.0);
}

#[test]
fn a_mover_with_no_collider_has_the_shape_of_its_descendants() {
    let mut play = Play::new();
    play.add(block(48.0, -99.0, 49.0, 99.0));
    let lift = play.add(block(-99.0, -9.0, 99.0, 0.0));
    let legs = (square(), at(0.0, 8.0));
    let head = (at(0.0, 20.0), children![(Collider::circle(4.0), at(10.0, 0.0))]);
    let hero =
        play.add((actor(MoveOptions::platformer(), Steer::Run(120.0)), children![legs, head]));
    play.seconds(1.0);
    play.is_at(hero, 34.0, 0.0);

    play.set(hero, Steer::Run(0.0));
    play.drive(lift, -1.0, -2.0);
    play.ticks(10);
    play.is_at(hero, 24.0, -20.0);
}

#[test]
fn a_mover_whose_collider_is_disabled_moves_in_the_units_of_the_world() {
    let mut play = Play::new();
    play.add(block(20.0, -99.0, 30.0, 99.0));
    let (parent, ghost) = (
        play.add(Transform::from_scale(Vec3::splat(2.0))),
        play.flyer(&square(), Vec2::ZERO, Vec2::X * 60.0),
    );
    play.set(ghost, (ColliderDisabled, ChildOf(parent), children![Collider::circle(1.0)]));
    play.seconds(0.5);
    play.entity_mut(ghost).despawn_children();
    play.seconds(0.5);
    play.is_at(ghost, 60.0, 0.0);
}

#[test]
fn a_velocity_that_is_not_finite_gets_one_warning_and_does_not_stick() {
    let mut play = Play::new();
    play.add(row(10));
    let hero = play.hero(&square(), 20.0, 60.0);
    play.set(hero, (Name::new("hero"), Steer::Fly(vec2(f32::INFINITY, f32::NAN))));
    take_warnings();
    play.ticks(3);
    play.set(hero, Steer::Run(60.0));
    play.seconds(1.0);
    play.is_at(hero, 80.0, 8.0);
    let warnings = take_warnings();
    assert!(
        warnings.len() == 1 && warnings[0].contains("(hero) has the velocity [inf, NaN]"),
        "{warnings:?}"
    );
}
