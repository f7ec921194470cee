//! What cannot be built is refused with its cause, and what can never panics.

use fastrand::Rng;
use graze2d::{
    Bounds, Collider, Pose, ShapeError, Tile, TileGrid, Touching, UVec2, Vec2,
    limits::{MAX_GRID_SIDE, MAX_NESTING},
};

use super::{grid, points};
use crate::v;

#[test]
fn each_bad_shape_has_its_cause() {
    let (line, ball) = (points(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]), Collider::circle(1.0));
    let new_grid = |size, cell| TileGrid::new(size, cell).map(Collider::grid);
    let mut rng = Rng::with_seed(0);
    let to_and_fro = |index: usize| v(index as f32 * [1.0, -1.0][index % 2], 0.0);
    let comb = |index: usize| v([0.0, 1e6, 1e6, 0.0][index % 4], (index / 2) as f32);
    for (built, cause) in [
        (Collider::polygon(line.clone()), "encloses no area"),
        (Collider::polygon([Vec2::X, Vec2::Y]), "needs at least 3"),
        (Collider::polygon([Vec2::X, Vec2::Y, Vec2::NAN]), "not finite"),
        (Collider::polygon([Vec2::X, Vec2::MAX, Vec2::MIN]), "its extent is inf"),
        (Collider::polygon(std::iter::repeat(Vec2::X)), "more than 1000000 vertices"),
        (Collider::polygon_with_holes(line, std::iter::repeat([])), "more than 1000000 vertices"),
        (Collider::polygon((0..20_000).map(|_| v(rng.f32(), rng.f32()))), "too often"),
        (Collider::polygon((0..5000).map(to_and_fro).chain([Vec2::Y])), "too often"),
        (Collider::polygon((0..40_000).map(comb)), "too often"),
        (Collider::polyline([Vec2::X; 3]), "needs at least 2"),
        (Collider::closed_polyline([]), "needs at least 2"),
        (Collider::compound(Vec::<(Collider, Vec2)>::new()), "no parts"),
        (Collider::compound([(grid(&[".."]), Vec2::ZERO)]), "no parts"),
        (Collider::compound([(Collider::circle(-1.0), Vec2::ZERO)]), "its radius is -1"),
        (Collider::compound([(ball, Vec2::NAN)]), "not finite"),
        (
            Collider::compound(std::iter::repeat((Collider::regular_polygon(1.0, 64), Vec2::ZERO))),
            "more than 1000000 vertices",
        ),
        (new_grid(UVec2::new(0, 4), Vec2::ONE), "0 by 4"),
        (new_grid(UVec2::splat(MAX_GRID_SIDE), Vec2::ONE), "at most 33554432"),
        (new_grid(UVec2::MAX, Vec2::ONE), "from 1 to 32768"),
        (new_grid(UVec2::ONE, v(1.0, -1.0)), "its cell height is -1"),
        (new_grid(UVec2::ONE, Vec2::X), "no area"),
    ] {
        let message = built.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn compounds_nest_up_to_the_limit() {
    let wrap = |inner: Collider, _| Collider::compound([(inner, Vec2::X)]);
    let deepest = (0..MAX_NESTING).try_fold(Collider::circle(1.0), wrap).unwrap();
    assert!(deepest.at(Vec2::ZERO).unwrap().contains_point(v(MAX_NESTING as f32, 0.0)));
    assert_eq!(wrap(deepest, 0), Err(ShapeError::TooDeep));
}

fn rows_of_rows(copies: u8, depth: usize) -> Result<Collider, ShapeError> {
    let row = |(inner, width): (Collider, f32), _| {
        let row = (0..copies).map(|copy| (inner.clone(), Vec2::X * width * f32::from(copy)));
        Ok((Collider::compound(row)?, width * f32::from(copies)))
    };
    (0..depth).try_fold((Collider::circle(1.0), 3.0), row).map(|(rows, _)| rows)
}

#[test]
fn copies_of_copies_are_refused_before_they_are_built() {
    let memory = allocation_counter::measure(|| {
        assert_eq!(rows_of_rows(10, MAX_NESTING), Err(ShapeError::TooManyVertices));
        assert_eq!(rows_of_rows(2, MAX_NESTING + 1), Err(ShapeError::TooDeep));
    });
    assert!(memory.bytes_total < 200_000, "{memory:?}");

    let hit = rows_of_rows(10, 3)
        .unwrap()
        .at(Vec2::ZERO)
        .unwrap()
        .cast_ray(v(2997.0, 5.0), Vec2::NEG_Y, 9.0)
        .unwrap();
    assert_eq!((hit.distance, hit.part), (4.0, Some(graze2d::Part::Index(9))));
}

#[test]
fn no_numbers_make_a_test_panic_or_give_a_nan() {
    let numbers =
        [0.0, -0.0, 1.0, -1.0, 2.0, 1e-9, 1e-30, 3e-45, 1e6, 1e6 + 0.0625, 4e11, -1e30, f32::MAX];
    let mut tested = 0;
    for seed in 0..6000 {
        let mut rng = Rng::with_seed(seed);
        let few: Vec<f32> = (0..4).map(|_| numbers[rng.usize(..numbers.len())]).collect();
        let mut point = || v(few[rng.usize(..4)], few[rng.usize(..4)]);
        let ring: Vec<Vec2> = (0..6).map(|_| point()).collect();
        let hulls = ring.chunks(2).filter_map(|ends| {
            Some((Collider::convex_hull(ends.to_vec()).ok()?.rounded(ends[0].x.abs()), ends[1]))
        });
        let filled = |mut grid: TileGrid| {
            grid.tiles().zip(0..).for_each(|(tile, index)| {
                grid.set(UVec2::new(index % 3, index / 3), tile).unwrap()
            });
            Collider::grid(grid)
        };
        let shapes = [
            Collider::polygon(ring.clone()),
            Collider::polyline(ring.clone()),
            Collider::compound(hulls),
            TileGrid::new(UVec2::new(3, 2), ring[0].abs()).map(filled),
            Ok(Collider::circle(ring[1].x.abs())),
        ];
        let poses = [Pose::IDENTITY, Pose::new(point(), 1.0, point()), point().into()];
        let placed: Vec<_> = shapes
            .iter()
            .flatten()
            .filter_map(|shape| shape.at(poses[seed as usize % 3]).ok())
            .collect();
        for (a, b) in placed.iter().zip(placed.iter().cycle().skip(seed as usize % 2)) {
            let normals =
                a.contacts(b, Touching::Counted).map(|contact| (contact.normal, contact.depth));
            let hits =
                [a.cast(point(), f32::INFINITY, b), a.cast_ray(point(), point(), f32::INFINITY)];
            let gap = a.separation(b);
            for (normal, length) in normals
                .chain(hits.into_iter().flatten().map(|hit| (hit.normal, hit.distance)))
                .chain([(gap.normal, gap.distance.abs())])
            {
                assert!(normal.is_normalized() && length >= 0.0, "{seed}: {normal} {length} {a:?}");
            }
            assert!(
                a.surface(Bounds::EVERYWHERE, 8).as_flattened().iter().all(|point| !point.is_nan())
            );
            tested += 1;
        }
    }
    assert!(tested > 3000);
}

#[test]
fn of_more_pieces_than_are_held_at_once_the_last_counts_as_the_first_does() {
    let full = |columns, rows| {
        let mut grid = TileGrid::new(UVec2::new(columns, rows), Vec2::ONE).unwrap();
        let cells = (0..columns * rows).map(|cell| UVec2::new(cell % columns, cell / columns));
        cells.for_each(|cell| grid.set(cell, Tile::SOLID).unwrap());
        Collider::grid(grid).at(Vec2::ZERO).unwrap()
    };
    // A cage whose roof comes down to `height`, and which is the larger of the two.
    let cage = |height: f32| {
        let corners = [(-9.0, -9.0), (400.0, -9.0), (400.0, 400.0), (100.0, height), (-9.0, 400.0)];
        Collider::closed_polyline(points(&corners)).unwrap().at(Vec2::ZERO).unwrap()
    };
    let block = full(260, 260);
    assert_eq!(block.contact(&cage(259.5), Touching::Ignored).map(|hit| hit.depth), Some(0.5));
    assert!(block.overlaps(&cage(259.5), Touching::Ignored));
    assert_eq!(block.separation(&cage(262.0)).distance, 2.0);
    assert_eq!(block.separation(&cage(299.0)).distance, 9.0);
    for (way, distance) in [(Vec2::Y, 2.0), (Vec2::NEG_Y, 9.0)] {
        assert!((block.cast(way, 99.0, &cage(262.0)).unwrap().distance - distance).abs() < 1e-4);
    }
}

#[test]
fn an_empty_grid_is_infinitely_far_from_everything() {
    let empty = grid(&[".."]).at(Vec2::ZERO).unwrap();
    for other in [&empty, &Collider::circle(1.0).at(v(16.0, 8.0)).unwrap()] {
        let gap = empty.separation(other);
        assert!(gap.distance == f32::INFINITY && gap.normal.is_normalized(), "{gap:?}");
    }
}

#[test]
fn two_points_at_the_origin_do_not_bury_each_other() {
    let dots = [Vec2::ZERO, Vec2::ZERO, v(3.0, 18.0)].map(|at| (Collider::circle(0.0), at));
    let dots = Collider::compound(dots).unwrap().at(Vec2::ZERO).unwrap();
    let ball = Collider::circle(2.0).at(Vec2::X).unwrap();
    assert_eq!(dots.contact(&ball, Touching::Ignored).map(|contact| contact.depth), Some(1.0));
}

#[test]
fn a_line_that_ends_a_rounding_away_has_no_negative_depth() {
    let bend = Collider::polyline([v(0.125, 1.875), Vec2::ZERO, v(7.5, 10.75)]).unwrap();
    let line = Collider::from_corners(Vec2::ZERO, v(0.0, 1.875)).at(Vec2::ZERO).unwrap();
    let contact = line.contact(&bend.at(Vec2::ZERO).unwrap(), Touching::Ignored);
    assert!(contact.is_none_or(|contact| contact.depth == 0.0), "{contact:?}");
}
