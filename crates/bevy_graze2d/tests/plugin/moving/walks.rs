//! Random walks through random clutter, checked with the plain tests of two shapes.

use bevy::prelude::*;
use bevy_graze2d::{PlacedCollider, prelude::*};
use fastrand::Rng;

use super::Walker;

/// The half side of the room, in sizes of the body.
const ROOM: f32 = 8.0;

pub(super) fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    (vec2(rng.f32(), rng.f32()) * 2.0 - 1.0) * reach
}

pub(super) fn clutter(rng: &mut Rng) -> Collider {
    let (a, b) = (0.2 + 1.5 * rng.f32(), 0.2 + 1.5 * rng.f32());
    match rng.u8(..8) {
        0 => Collider::circle(a),
        1 | 2 => Collider::rectangle(2.0 * a, b),
        3 => Collider::segment(point(rng, 3.0), point(rng, 3.0)),
        4 => Collider::capsule(a / 3.0, b),
        5 => Collider::polyline((0..5).map(|_| point(rng, 2.5))).unwrap(),
        6 => Collider::polygon((0..6).map(|_| point(rng, 2.5))).unwrap(),
        _ => {
            let mut grid = TileGrid::new(UVec2::splat(3), Vec2::splat(a)).unwrap();
            for index in 0..9 {
                grid.set(
                    UVec2::new(index % 3, index / 3),
                    grid.tiles().nth(rng.usize(..6)).unwrap(),
                )
                .unwrap();
            }
            Collider::grid(grid)
        }
    }
}

/// Walks a body of about `size` around a closed room at `center`. Returns how many moves were blocked.
fn walk(seed: u64, size: f32, center: Vec2) -> usize {
    let mut rng = Rng::with_seed(seed);
    let place = |at: Vec2, angle: f32| {
        Transform::from_translation((center + at * size).extend(0.0))
            .with_rotation(Quat::from_rotation_z(angle))
            .with_scale(Vec3::splat(size))
    };
    let corners = [vec2(-ROOM, -ROOM), vec2(ROOM, -ROOM), vec2(ROOM, ROOM), vec2(-ROOM, ROOM)];
    let mut walls = vec![(Collider::closed_polyline(corners).unwrap(), place(Vec2::ZERO, 0.0))];
    walls.extend((0..14).map(|_| {
        (clutter(&mut rng), place(point(&mut rng, ROOM), [0.0, 7.0 * rng.f32()][rng.usize(..2)]))
    }));
    let solids: Vec<PlacedCollider> =
        walls.iter().map(|(collider, transform)| collider.at(*transform).unwrap()).collect();

    let bodies = [
        Collider::circle(0.5 * size),
        Collider::rectangle(size, 0.7 * size),
        Collider::capsule(0.3 * size, 0.6 * size),
        Collider::regular_polygon(0.6 * size, 5),
    ];
    let body = bodies[rng.usize(..4)].clone();
    let steps =
        MoveOptions::platformer().with_step_height(0.3 * size).with_snap_distance(0.3 * size);
    let (kind, options) =
        [(0, MoveOptions::default()), (1, MoveOptions::platformer()), (2, steps)][rng.usize(..3)];
    let gap_at = |at: Vec2| {
        solids
            .iter()
            .map(|solid| body.at(at).unwrap().separation(solid).distance)
            .fold(f32::MAX, f32::min)
    };
    let start = std::iter::repeat_with(|| center + point(&mut rng, ROOM * size))
        .find(|&at| gap_at(at) > 0.0)
        .unwrap();

    let (mut walker, mut blocked, mut motion) =
        (Walker::new(body.clone(), start, options, walls), 0, Vec2::ZERO);
    for step in 0..250 {
        if step % 10 == 0 {
            let speed = size * [0.02, 0.15, 0.15, 30.0][rng.usize(..4)];
            motion = point(&mut rng, speed) - Vec2::Y * 0.05 * size;
        }
        let (before, moved) = (walker.at, walker.go(motion.x, motion.y));
        let case = || format!("seed {seed}, step {step}, from {before} by {motion}: {moved:?}");
        assert!(
            gap_at(walker.at) >= 0.0 && !moved.is_crushed,
            "inside by {}: {}",
            gap_at(walker.at),
            case()
        );
        assert!(
            (walker.at - center).abs().max_element() < ROOM * size,
            "out of the room: {}",
            case()
        );

        // A short move leaves its centre no way round anything.
        let way = walker.at - before;
        let is_through =
            |solid: &PlacedCollider| solid.cast_ray(before, way, way.length()).is_some();
        assert!(
            motion.length() > 0.3 * size || !solids.iter().any(is_through),
            "through a wall: {}",
            case()
        );

        // Where a slightly larger body has a clear way, this one must take it.
        let larger = body.clone().rounded(0.01 * size).at(before).unwrap();
        let is_open =
            solids.iter().all(|solid| larger.cast(motion, motion.length(), solid).is_none());
        if is_open {
            assert!(way.abs_diff_eq(motion, 0.02 * size), "stuck in the open: {}", case());
        }
        assert!(kind > 0 || way.length() <= motion.length() + 0.02 * size, "thrown: {}", case());
        blocked += usize::from(moved.hits().count() > 0);
    }
    blocked
}

#[test]
fn a_walk_is_never_inside_a_wall_through_one_or_stuck_in_the_open() {
    let worlds = [
        (16.0, Vec2::ZERO),
        (1.0, Vec2::ZERO),
        (0.002, Vec2::ZERO),
        (3e5, Vec2::ZERO),
        (16.0, vec2(5e4, -2e4)),
    ];
    let walks = (0..100).zip(worlds.into_iter().cycle());
    let blocked: usize = walks.map(|(seed, (size, center))| walk(seed, size, center)).sum();
    assert!(blocked > 8000, "{blocked}");
}
