//! Movers that block, carry and push each other.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use crate::{game::at, play::*};

/// Spawns `count` things, from the first or from the last, and lists them from the first.
fn spawn(count: usize, is_reversed: bool, mut one: impl FnMut(f32) -> Entity) -> Vec<Entity> {
    let order = |index: usize| if is_reversed { count - 1 - index } else { index };
    let spawned: Vec<Entity> = (0..count).map(|index| one(order(index) as f32)).collect();
    (0..count).map(|index| spawned[order(index)]).collect()
}

fn with_orders<T: Clone>(cases: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, bool)> {
    cases.into_iter().flat_map(|case| [(case.clone(), false), (case, true)])
}

fn a_crate(play: &mut Play, x: f32, y: f32) -> Entity {
    play.add((square(), at(x, y), Pushable, actor(MoveOptions::platformer(), Steer::Fall)))
}

#[test]
fn two_that_meet_head_on_stop_just_apart_in_the_middle() {
    for ((speed, rate), is_reversed) in
        with_orders([(300.0, 60.0), (3000.0, 60.0), (3000.0, 144.0), (1e5, 30.0)])
    {
        for shape in [square(), Collider::circle(8.0)] {
            let mut play = Play::at_rate(rate);
            let pair = spawn(2, is_reversed, |side| {
                let way = Vec2::X * (1.0 - 2.0 * side);
                play.flyer(&shape, way * -91.0, way * speed)
            });
            for _ in 0..play.steps_in(0.5) {
                assert_eq!(play.tick(), []);
            }
            play.is_at(pair[0], -8.0, 0.0);
            play.is_at(pair[1], 8.0, 0.0);
        }
    }
}

#[test]
fn movers_that_are_spawned_into_each_other_come_apart_and_stay_in_their_room() {
    let mut play = Play::new();
    let room = [vec2(-50.0, -50.0), vec2(50.0, -50.0), vec2(50.0, 50.0), vec2(-50.0, 50.0)];
    play.add(Collider::closed_polyline(room).unwrap());
    let place = |index: f32| (vec2(index % 5.0, (index / 5.0).floor()) - 2.0) * 13.0;
    let all =
        spawn(25, false, |index| play.flyer(&Collider::circle(8.0), place(index), Vec2::ZERO));
    play.ticks(10);
    assert_eq!(play.collisions(), []);
    assert!(all.iter().all(|&one| play.place(one).abs().max_element() < 42.0));
}

#[test]
fn a_queue_goes_at_full_speed_with_the_velocity_that_it_was_given() {
    for (speed, is_reversed) in with_orders([60.0, 3000.0]) {
        let mut play = Play::new();
        let mover = (Mover::new(LEVEL).with_velocity(Vec2::X * speed), square());
        let queue =
            spawn(30, is_reversed, |index| play.add((mover.clone(), at(16.04 * index, 0.0))));
        play.ticks(60);
        (0..)
            .zip(queue)
            .for_each(|(index, one)| play.is_at(one, speed + 16.04 * index as f32, 0.0));
    }
}

#[test]
fn a_stack_rides_a_lift_any_way_that_it_goes() {
    let steps = [
        vec2(0.0, 1.0 / 3.0),
        vec2(0.0, 20.0),
        vec2(3.0, 2.0),
        vec2(-5.0, -9.0),
        vec2(7.0, 0.0),
        vec2(0.0, 0.01),
    ];
    for ((step, kind), is_reversed) in
        with_orders(steps.into_iter().flat_map(|step| (0..4).map(move |kind| (step, kind))))
    {
        let mut play = Play::new();
        let lift = play.add(block(-40.0, -4.0, 40.0, 0.0));
        let stack = spawn(4, is_reversed, |index| play.hero(&square(), 0.0, 8.1 + 16.1 * index));
        play.ticks(8);
        let starts: Vec<Vec2> = stack.iter().map(|&one| play.place(one)).collect();
        match kind {
            0 => play.drive(lift, step.x, step.y),
            1 => play.set(lift, (OneWay::default(), Drive(step * 60.0, 0.0))),
            2 => play.set(lift, Mover::default().with_velocity(step * 60.0)),
            _ => play.set(lift, Mover::new(ACTORS).with_velocity(step * 60.0)),
        }
        for count in 1..=40 {
            assert_eq!(play.tick(), [], "{step} {kind} {count}");
            for (index, (&one, start)) in stack.iter().zip(&starts).enumerate() {
                let lag = start + step * count as f32 - play.place(one);
                assert!(
                    lag.length() < 0.15 && !play.moved(one).is_crushed,
                    "{step} {kind} {count} {index}: {lag}"
                );
                assert_eq!(
                    play.floor(one),
                    Some(index.checked_sub(1).map_or(lift, |below| stack[below]))
                );
            }
        }
    }
}

#[test]
fn a_hero_does_not_lag_behind_a_platform_that_is_a_mover() {
    for ((blocked_by, shape), is_reversed) in
        with_orders([0, LEVEL, ACTORS].into_iter().flat_map(|by| heroes().map(|shape| (by, shape))))
    {
        let mut play = Play::new();
        let pair = spawn(2, is_reversed, |index| match index {
            0.0 => play.add((block(-40.0, -4.0, 40.0, 0.0), Mover::new(blocked_by))),
            _ => play.hero(&shape, 0.0, 40.0),
        });
        play.mover(pair[0]).velocity.y = 30.0;
        play.seconds(0.5);
        play.mover(pair[0]).velocity.x = 120.0;
        for count in 1..=30 {
            play.tick();
            play.is_at(pair[1], 2.0 * count as f32, 31.0 + 0.5 * count as f32);
            assert!(play.moved(pair[1]).floor_velocity.abs_diff_eq(vec2(120.0, 30.0), 0.5));
        }
    }
}

#[test]
fn a_wall_pushes_a_row_of_movers_and_crushes_them_one_by_one_with_none_in_another() {
    for ((step, is_mover), is_reversed) in
        with_orders([(1.0, false), (25.0, false), (1.0, true), (25.0, true)])
    {
        let mut play = Play::new();
        let (wall, end) =
            (play.add(block(-2.0, -40.0, 0.0, 40.0)), play.add(block(200.0, -40.0, 201.0, 40.0)));
        let row = spawn(5, is_reversed, |index| {
            play.flyer(&square(), vec2(20.0 + 19.0 * index, 0.0), Vec2::ZERO)
        });
        play.tick();
        if is_mover {
            play.set(wall, Mover::default().with_velocity(Vec2::X * 60.0 * step));
        } else {
            play.drive(wall, step, 0.0);
        }
        for _ in 0..(150.0 / step) as usize {
            play.tick();
            let front = play.place(wall).x;
            assert!(
                row.windows(2).all(|pair| play.gap(pair[0], pair[1]) >= 0.0)
                    && play.gap(row[4], end) >= 0.0
            );
            let is_crushed = row.iter().any(|&one| play.moved(one).is_crushed);
            assert!(
                front > 119.0 || (!is_crushed && play.place(row[0]).x > front + 7.9),
                "{step} {is_mover} {front}"
            );
            assert!(front < 121.0 || is_crushed, "{step} {is_mover} {front}");
        }
        (0..).zip(row).for_each(|(index, one)| play.is_at(one, 127.9 + 16.02 * index as f32, 0.0));
    }
}

#[test]
fn a_hero_pushes_a_row_of_crates_at_full_speed_until_the_last_meets_a_wall() {
    let cases =
        RATES.into_iter().flat_map(|rate| [(rate, 120.0, 3), (rate, 1500.0, 3), (rate, 120.0, 40)]);
    for (((rate, speed, count), shape), is_reversed) in
        with_orders(cases.zip(heroes().into_iter().cycle()))
    {
        let (mut play, end) = (Play::at_rate(rate), 160.0 + 16.0 * count as f32);
        play.add(row(100));
        play.add(block(end, 0.0, end + 1.0, 50.0));
        let row = spawn(count + 1, is_reversed, |index| match index {
            0.0 => play.hero(&shape, 20.0, 16.0),
            _ => a_crate(&mut play, 25.0 + 17.0 * index, 8.0),
        });
        play.tick();
        // Its velocity is set only once.
        play.set(row[0], Steer::Fall);
        play.mover(row[0]).velocity.x = speed;
        let last = 152.0 - (count + 1) as f32 / 32.0;
        for step in 1..=play.steps_in(180.0 / speed) {
            assert!(
                play.tick()
                    .iter()
                    .all(|heard| !format!("{heard:?}").contains(&format!("{:?}", row[1])))
            );
            let (x, expected) =
                (play.place(row[0]).x, (20.0 + speed * step as f32 / rate).min(last));
            assert!(
                (x - expected).abs() < 0.1 + 0.01 * count as f32,
                "{rate} {speed} {count}: {x} at step {step}"
            );
            assert!(row.windows(2).all(|pair| play.gap(pair[0], pair[1]) > 0.0));
        }
        assert_eq!(play.mover(row[0]).velocity, Vec2::ZERO);
    }
}

#[test]
fn crates_fall_stack_and_are_pushed_with_what_is_on_them() {
    for (shape, is_reversed) in with_orders([square(), heroes()[0].clone()]) {
        let mut play = Play::new();
        play.add(row(40));
        let stack = spawn(3, is_reversed, |index| a_crate(&mut play, 60.0, 30.0 + 17.0 * index));
        let hero = play.hero(&shape, 20.0, 17.0);
        play.seconds(1.0);
        play.set(hero, Steer::Run(120.0));
        for _ in 0..60 {
            assert_eq!(play.tick(), []);
        }
        assert!((play.place(hero).x - 140.0).abs() < 0.1);
        (0..).zip(stack).for_each(|(index, one)| play.is_at(one, 156.0, 8.0 + 16.0 * index as f32));
    }
}

#[test]
fn a_crate_is_pushed_over_hills_and_off_a_ledge_but_not_by_what_stands_on_it() {
    for shape in heroes() {
        let mut play = Play::new();
        let hills = [
            (0.0, 0.0),
            (80.0, 0.0),
            (140.0, 30.0),
            (200.0, 0.0),
            (260.0, 0.0),
            (260.0, -40.0),
            (400.0, -40.0),
        ];
        play.add(Collider::polyline(hills.map(Vec2::from)).unwrap());
        let (load, hero) = (a_crate(&mut play, 40.0, 8.0), play.hero(&shape, 40.0, 32.1));
        play.ticks(3);
        play.set(hero, Steer::Run(-60.0));
        play.ticks(20);
        play.set(hero, Steer::Run(0.0));
        play.ticks(30);
        play.is_at(load, 40.0, 8.0);
        play.set(hero, Steer::Run(120.0));
        for step in 1..=110 {
            assert_eq!(play.tick(), []);
            assert!(
                (play.place(hero).x - 20.0 - 2.0 * step as f32).abs() < 0.5,
                "{step} {}",
                play.place(hero)
            );
            assert!(play.floor(hero).is_some() && play.floor(load).is_some(), "{step}");
        }
        play.ticks(8);
        play.set(hero, Steer::Run(0.0));
        play.ticks(40);
        play.is_at(load, 272.0, -32.0);
    }
}

#[test]
fn from_above_a_crate_goes_straight_away_and_two_that_push_alike_stand_still() {
    let mut play = Play::new();
    let load = play.flyer(&square(), vec2(16.04, 0.0), Vec2::ZERO);
    let hero = play.flyer(&square(), Vec2::ZERO, vec2(120.0, 10.0));
    [load, hero].into_iter().for_each(|one| play.set(one, Pushable));
    play.seconds(1.0);
    play.is_at(hero, 120.0, 10.0);
    play.is_at(load, 136.0, 0.0);
    play.set(hero, Steer::Fly(vec2(120.0, 0.0)));
    for (speed, x) in [(-120.0, 120.0), (-180.0, 60.0), (-60.0, 120.0)] {
        play.set(load, Steer::Fly(vec2(speed, 0.0)));
        play.seconds(1.0);
        play.is_at(hero, x, 10.0);
    }
}

#[test]
fn a_crate_that_heroes_do_not_block_is_pushed_too() {
    let mut play = Play::new();
    play.add(row(40));
    let (load, hero) = (a_crate(&mut play, 40.0, 8.0), play.hero(&heroes()[1], 20.0, 16.0));
    play.mover(load).blocked_by = LEVEL;
    play.set(hero, (CollisionLayers::new(0b100, u32::MAX), Steer::Run(120.0)));
    for _ in 0..60 {
        assert_eq!(play.tick(), []);
    }
    play.is_at(hero, 140.0, 16.0);
    play.is_at(load, 156.0, 8.0);
}

#[test]
fn a_game_decides_what_blocks_pushes_and_carries_a_mover() {
    #[derive(Component, PartialEq)]
    struct Team(u8);

    fn own_team(mut filter: MoverFilter, teams: Query<&Team>) {
        filter.retain(|pair| !teams.get_many([pair.entity, pair.other]).is_ok_and(|[a, b]| a == b));
    }

    let mut play = Play::new();
    play.app.add_systems(PostUpdate, own_team.in_set(MoverFilterSystems));
    let gates = [(0, 100.0), (1, 2000.0)]
        .map(|(team, x)| play.add((block(x, -99.0, x + 1.0, 99.0), Team(team))));
    let runners = [0, 1].map(|team| {
        let runner = play.flyer(&square(), vec2(0.0, 40.0 * f32::from(team)), Vec2::X * 30_000.0);
        play.set(runner, Team(team));
        runner
    });
    play.ticks(6);
    play.is_at(runners[0], 1992.0, 0.0);
    play.is_at(runners[1], 92.0, 40.0);

    runners.into_iter().for_each(|runner| play.set(runner, Steer::Fly(Vec2::ZERO)));
    play.set(runners[1], Team(0));
    play.drive(gates[0], -4.0, 0.0);
    play.ticks(10);
    play.is_at(runners[1], 92.0, 40.0);

    play.run(own_team);
    assert!(crate::game::take_warnings().concat().contains("MoverFilterSystems"));
}
