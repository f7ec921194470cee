//! Worked examples of sliding, named for what would go wrong.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use super::{Walker, block};

fn tiles(count: u8) -> impl Iterator<Item = Collider> {
    (0..count).map(f32::from).map(|x| block(16.0 * x, -16.0, 16.0 * x + 16.0, 0.0))
}

#[test]
fn separate_tiles_have_no_seam_to_catch_on() {
    for options in [MoveOptions::default(), MoveOptions::platformer()] {
        for body in [Collider::rectangle(8.0, 8.0), Collider::circle(4.0)] {
            let mut walker = Walker::new(body, vec2(8.0, 4.0), options, tiles(10));
            for _ in 0..60 {
                let moved = walker.go(2.0, -1.0);
                assert!(moved.hits().count() > 0);
                let mut all =
                    moved.hits().chain(moved.floor).chain(moved.wall).chain(moved.ceiling);
                assert!(all.all(|hit| hit.normal == Vec2::Y), "{moved:?}");
            }
            walker.expect(128.0, 4.0);
        }
    }
}

#[test]
fn a_wedge_holds_a_body_without_jitter() {
    let walls = [50.0, -50.0].map(|y| Collider::segment(Vec2::ZERO, vec2(100.0, y)));
    let mut walker = Walker::new(Collider::circle(5.0), vec2(30.0, 1.0), default(), walls);
    let places: Vec<Vec2> = (0..30).map(|_| walker.go(-3.0, 0.0).position).collect();
    walker.expect(11.1803, 0.0);
    assert!(places[10..].iter().all(|&place| place == walker.at), "{places:?}");
    assert_eq!(walker.go(-3.0, 0.0).clip_velocity(vec2(-3.0, 0.0)), Vec2::ZERO);
}

#[test]
fn a_slope_is_slid_down_from_above_and_stood_on_from_the_side_at_any_scale() {
    for scale in [1.0, 100.0, 0.01] {
        let slope =
            || [Collider::segment(vec2(-86.603, -50.0) * scale, vec2(86.603, 50.0) * scale)];
        let on = |options| {
            Walker::new(Collider::circle(scale), vec2(0.0, 1.1547 * scale), options, slope())
        };
        for options in [MoveOptions::default(), MoveOptions::platformer().with_creep(true)] {
            let mut slider = on(options);
            slider.go(0.0, -scale);
            slider.expect(-0.433 * scale, 0.9047 * scale);
        }
        let mut stander = on(MoveOptions::platformer());
        assert!((0..100).all(|_| stander.go(0.0, -scale).floor.is_some()));
        assert_eq!(stander.at.x, 0.0);
        stander.expect(0.0, 1.1547 * scale);
    }
}

#[test]
fn no_speed_goes_through_a_thin_wall() {
    for (body, x) in [
        (Collider::circle(1.0), 499.0),
        (Collider::circle(0.0), 500.0),
        (Collider::segment(Vec2::ZERO, Vec2::X), 499.0),
    ] {
        for speed in [1000.0, 1e9, f32::MAX] {
            let wall = [block(500.0, 0.0, 500.1, 9.0), block(500.0, -9.0, 500.1, 0.0)];
            let moved = Walker::new(body.clone(), Vec2::ZERO, default(), wall).go(speed, 0.0);
            assert!(
                moved.position.abs_diff_eq(vec2(x, 0.0), 0.01) && moved.position.x < x,
                "{moved:?}"
            );
            assert!((moved.wall.unwrap().distance - x).abs() < 0.01);
        }
    }
}

#[test]
fn a_corner_is_floor_and_wall_whatever_the_motion() {
    let room = [block(-9.0, -9.0, 9.0, 0.0), block(-9.0, 0.0, 0.0, 9.0)];
    let mut walker =
        Walker::new(Collider::rectangle(2.0, 2.0), Vec2::ONE, MoveOptions::platformer(), room);
    for motion in [0.0, -0.001, -5.0, 0.0] {
        let moved = walker.go(motion, motion);
        walker.expect(1.0, 1.0);
        assert_eq!(
            [moved.floor, moved.wall, moved.ceiling].map(|hit| hit.map(|hit| hit.normal)),
            [Some(Vec2::Y), Some(Vec2::X), None]
        );
        assert_eq!(
            [vec2(-3.0, -4.0), vec2(-3.0, 4.0), vec2(3.0, -4.0)]
                .map(|velocity| moved.clip_velocity(velocity)),
            [Vec2::ZERO, vec2(0.0, 4.0), vec2(3.0, 0.0)]
        );
    }
}

#[test]
fn a_head_bump_hits_every_block_above() {
    let mut walker = Walker::new(
        Collider::rectangle(8.0, 8.0),
        vec2(17.0, -30.0),
        MoveOptions::platformer(),
        tiles(3),
    );
    let moved = walker.go(0.0, 20.0);
    walker.expect(17.0, -20.0);
    assert_eq!(
        (moved.hits().count(), moved.floor, moved.ceiling.unwrap().normal),
        (2, None, Vec2::NEG_Y)
    );
    assert_eq!(moved.clip_velocity(vec2(1.0, 20.0)), Vec2::X);
}

#[test]
fn a_body_fits_a_tunnel_of_exactly_its_size() {
    let walls = tiles(10).chain([block(48.0, 16.0, 64.0, 32.0), block(64.0, 16.0, 96.0, 32.0)]);
    let mut walker = Walker::new(
        Collider::rectangle(16.0, 16.0),
        vec2(8.0, 12.0),
        MoveOptions::platformer(),
        walls,
    );
    for _ in 0..40 {
        assert!(!walker.go(3.0, -4.0).is_crushed);
    }
    walker.expect(128.0, 8.0);
}

#[test]
fn a_body_that_starts_inside_is_freed_by_the_shortest_way() {
    let square = Collider::rectangle(8.0, 8.0);
    let mut grid = TileGrid::new(UVec2::splat(40), Vec2::splat(16.0)).unwrap();
    (0..1600).for_each(|index| grid.set(UVec2::new(index % 40, index / 40), Tile::SOLID).unwrap());
    let pile = (0..3)
        .flat_map(|row| tiles(10).map(move |tile| tile.offset(vec2(0.0, -16.0 * row as f32))));
    for (body, walls, start, end) in [
        (square.clone(), vec![block(0.0, 0.0, 100.0, 100.0)], vec2(80.0, 50.0), vec2(104.0, 50.0)),
        (square.clone(), vec![Collider::grid(grid)], vec2(300.0, 200.0), vec2(300.0, -4.0)),
        (Collider::rectangle(4.0, 16.0), tiles(10).collect(), vec2(32.0, 1.0), vec2(32.0, 8.0)),
        (square.clone(), pile.collect(), vec2(72.0, -20.0), vec2(72.0, 4.0)),
        (
            square,
            tiles(10).chain([block(40.0, 0.0, 60.0, 50.0)]).collect(),
            vec2(37.0, 2.0),
            vec2(36.0, 4.0),
        ),
    ] {
        let mut walker = Walker::new(body, start, default(), walls);
        let moved = walker.go(0.0, 0.0);
        assert!(!moved.is_crushed && moved.hits().count() > 0);
        walker.expect(end.x, end.y);
    }
}

#[test]
fn a_body_of_several_parts_slides_as_one() {
    let table =
        Collider::compound([-6.0, 6.0].map(|x| (Collider::rectangle(4.0, 12.0), vec2(x, 0.0))))
            .unwrap();
    let mut walker = Walker::new(
        table,
        vec2(20.0, 30.0),
        default(),
        tiles(5).chain([block(19.0, 0.0, 21.0, 9.0)]),
    );
    walker.go(0.0, -50.0);
    walker.go(9.0, -1.0);
    walker.expect(23.0, 6.0);
}

#[test]
fn bad_numbers_move_nothing_astray() {
    let odd = [f32::NAN, f32::INFINITY, -1.0, 0.0];
    for number in odd {
        let options = MoveOptions::platformer()
            .with_snap_distance(number)
            .with_step_height(number)
            .with_steepest_floor(number);
        for options in [options, options.with_up(Vec2::splat(number))] {
            let mut walker =
                Walker::new(Collider::rectangle(8.0, 8.0), vec2(8.0, 4.0), options, tiles(2));
            assert!(odd.iter().all(|&x| walker.go(x, -1.0).position.is_finite()));
            assert!(walker.go(40.0, -1.0).position.is_finite());
        }
    }
    assert_eq!(
        Walker::new(Collider::circle(-1.0), Vec2::ONE, default(), tiles(1)).go(0.0, -9.0).position,
        vec2(1.0, -8.0)
    );
}
