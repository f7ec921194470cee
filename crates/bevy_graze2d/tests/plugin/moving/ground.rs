//! Slopes, crests and steps.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use super::{Walker, grounds};

/// A box and a capsule, both 8 by 16 and standing at x = 10 on y = 0, on each form of the ground.
fn walkers(options: MoveOptions, points: &[(f32, f32)]) -> impl Iterator<Item = Walker> {
    let bodies = [Collider::rectangle(8.0, 16.0), Collider::capsule(4.0, 8.0)];
    grounds(points).into_iter().flat_map(move |ground| {
        bodies.clone().map(|body| Walker::new(body, vec2(10.0, 8.0), options, ground.clone()))
    })
}

#[test]
fn hills_of_45_degrees_are_walked_at_full_speed_without_leaving_the_floor() {
    let hills = [
        (0.0, 0.0),
        (40.0, 0.0),
        (72.0, 32.0),
        (104.0, 0.0),
        (136.0, 16.0),
        (160.0, 16.0),
        (192.0, -16.0),
        (300.0, -16.0),
    ];
    for speed in [0.5, 2.0, 7.0] {
        for mut walker in walkers(MoveOptions::platformer(), &hills) {
            for _ in 0..(210.0 / speed) as u32 {
                let moved = walker.go(speed, -0.1);
                assert!(
                    moved.floor.is_some() && moved.wall.is_none(),
                    "{speed} {:?} {moved:?}",
                    walker.body
                );
                assert_eq!(moved.clip_velocity(vec2(speed, -0.1)), vec2(speed, 0.0));
            }
            walker.expect(220.0, -8.0);
        }
    }
}

#[test]
fn a_jump_or_no_snap_leaves_the_ground() {
    let crest = [(0.0, 0.0), (10.0, 0.0), (110.0, -50.0)];
    for (options, climb) in
        [(MoveOptions::platformer(), 0.1), (MoveOptions::platformer().with_snap_distance(0.0), 0.0)]
    {
        for mut walker in walkers(options, &crest) {
            assert_eq!(walker.go(8.0, climb).floor, None);
            walker.expect(18.0, 8.0 + climb);
        }
    }
}

#[test]
fn a_steep_slope_cannot_be_walked_up_or_clung_to_unless_it_is_allowed() {
    let cliff = [(0.0, 0.0), (20.0, 0.0), (40.0, 40.0), (200.0, 40.0)];
    for mut walker in walkers(MoveOptions::platformer().with_step_height(3.0), &cliff) {
        let moved = (0..30).map(|_| walker.go(3.0, -0.5)).last().unwrap();
        assert!(moved.floor.is_some() && moved.wall.is_some() && walker.at.y < 8.1, "{moved:?}");
        walker.go(9.0, 20.0);
        assert!((walker.at.y - 28.0).abs() < 0.1);
        assert_eq!((0..60).filter(|_| walker.go(3.0, -0.5).floor.is_none()).count(), 49);
    }
    for mut walker in walkers(MoveOptions::platformer().with_steepest_floor(1.2), &cliff) {
        assert!((0..30).all(|_| walker.go(3.0, -0.5).floor.is_some()));
        walker.expect(100.0, 48.0);
    }
}

#[test]
fn a_body_that_is_held_between_two_steep_slopes_can_jump_out() {
    for mut walker in walkers(MoveOptions::platformer(), &[(0.0, 0.0), (10.0, -30.0), (20.0, 0.0)])
    {
        assert!(walker.go(0.0, -50.0).floor.is_some());
    }
}

#[test]
fn stairs_are_walked_up_and_down_but_a_higher_step_blocks() {
    let stairs = |rise: f32| {
        [
            (0.0, 0.0),
            (20.0, 0.0),
            (20.0, rise),
            (32.0, rise),
            (32.0, 2.0 * rise),
            (44.0, 2.0 * rise),
            (44.0, rise),
            (56.0, rise),
            (56.0, 0.0),
            (99.0, 0.0),
        ]
    };
    let options = MoveOptions::platformer().with_step_height(5.0).with_snap_distance(5.0);
    for (speed, rise) in [(0.25, 5.0), (1.0, 2.0), (1.0, 5.0), (6.0, 5.0)] {
        for mut walker in walkers(options, &stairs(rise)) {
            for _ in 0..(60.0 / speed) as u32 {
                let moved = walker.go(speed, -0.1);
                assert!(moved.floor.is_some(), "{speed} {rise} {:?} {moved:?}", walker.body);
                assert_eq!(
                    moved.clip_velocity(Vec2::X),
                    Vec2::X,
                    "{speed} {rise} {:?} {moved:?}",
                    walker.body
                );
            }
            assert!(walker.at.abs_diff_eq(vec2(70.0, 8.0), 0.2), "{speed} {rise} {}", walker.at);
        }
    }
    for mut walker in
        walkers(options, &stairs(5.2)).chain(walkers(MoveOptions::platformer(), &stairs(5.0)))
    {
        (0..30).for_each(|_| _ = walker.go(1.0, -0.1));
        walker.expect(16.0, 8.0);
    }
}

#[test]
fn up_can_be_any_way() {
    let wall = [super::block(0.0, -50.0, 9.0, 50.0)];
    let mut walker = Walker::new(
        Collider::circle(2.0),
        vec2(-9.0, 0.0),
        MoveOptions::platformer().with_up(Dir2::NEG_X),
        wall,
    );
    let moved = walker.go(20.0, 3.0);
    assert_eq!((moved.floor.unwrap().normal, moved.wall), (Vec2::NEG_X, None));
    walker.expect(-2.0, 3.0);
}
