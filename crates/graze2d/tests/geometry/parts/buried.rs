//! Lines within solids, gaps that rounding closes, and the parts that a shape overlaps.

use graze2d::{Collider, Part, Pose, Touching, UVec2, Vec2};

use super::{contacts, grid, points, polygon};
use crate::v;

#[test]
fn a_line_within_a_solid_collides_though_it_ends_at_a_corner_and_one_along_its_surface_does_not() {
    let ell = [(0.0, 0.0), (64.0, 0.0), (64.0, 32.0), (32.0, 32.0), (32.0, 64.0), (0.0, 64.0)];
    for solid in [polygon(&ell), grid(&["##..", "##..", "####", "####"])] {
        for (end, collides) in [
            ((16.0, 40.0), true),
            ((16.0, 32.0), true),
            ((40.0, 8.0), true),
            ((0.0, 0.0), true),
            ((32.0, 50.0), false),
            ((60.0, 32.0), false),
            ((50.0, 50.0), false),
        ] {
            for [a, b] in [[v(32.0, 32.0), end.into()], [end.into(), v(32.0, 32.0)]] {
                let line = Collider::segment(a, b);
                assert_eq!(!contacts(&line, Vec2::ZERO, &solid).is_empty(), collides, "{a} {b}");
                let [line, solid] = [&line, &solid].map(|shape| shape.at(Vec2::ZERO).unwrap());
                assert_eq!(line.overlaps(&solid, Touching::Ignored), collides, "{a} {b}");
            }
        }
    }
}

#[test]
fn a_polyline_that_runs_in_along_a_seam_collides_as_a_segment_does() {
    let halves = [8.0, 24.0].map(|x| (Collider::rectangle(16.0, 16.0), v(x, 8.0)));
    for solid in [Collider::compound(halves).unwrap(), grid(&["##"])] {
        for (far, depth) in [(20.0, 6.0), (500.0, 6.0), (500.0, 0.0)] {
            let line = Collider::polyline(points(&[(16.0, 16.0 - depth), (16.0, far), (far, far)]))
                .unwrap();
            let found = contacts(&line, Vec2::ZERO, &solid);
            assert!(
                found.iter().map(|it| it.push_out()).eq((depth > 0.0).then_some(v(0.0, depth))),
                "{far} {found:?}"
            );
            let [line, solid] = [&line, &solid].map(|shape| shape.at(Vec2::ZERO).unwrap());
            assert_eq!(solid.overlaps(&line, Touching::Ignored), depth > 0.0);
        }
    }
}

#[test]
fn no_normal_comes_from_inside_a_gap_that_rounding_has_closed() {
    // Each has a slot from x = 16 to 32, which is open at y = 64.
    let outline = [
        (0.0, 0.0),
        (48.0, 0.0),
        (48.0, 64.0),
        (32.0, 64.0),
        (32.0, 16.0),
        (16.0, 16.0),
        (16.0, 64.0),
        (0.0, 64.0),
    ];
    let boxes = [(0.0, 16.0, 64.0), (16.0, 32.0, 16.0), (32.0, 48.0, 64.0)];
    let boxes = boxes.map(|(left, right, top)| {
        (Collider::from_corners(v(left, 0.0), v(right, top)), Pose::IDENTITY)
    });
    let slotted = [
        polygon(&outline),
        Collider::compound(boxes).unwrap(),
        grid(&["#.#", "#.#", "#.#", "###"]),
        Collider::closed_polyline(points(&outline)).unwrap(),
    ];
    for solid in slotted.map(|solid| solid.rounded(10.0)) {
        // The two round corners meet at y = 70.
        for y in [72.0, 70.0, 66.0, 60.0, 50.0] {
            for (body, x) in [
                (Collider::circle(3.0), 24.0),
                (Collider::circle(3.0), 25.0),
                (Collider::rectangle(6.0, 6.0), 23.0),
            ] {
                let found = contacts(&body, v(x, y), &solid);
                assert!(
                    !found.is_empty() && found.iter().all(|it| it.normal.y < -0.55),
                    "{solid:?} {x} {y}: {found:?}"
                );
                assert!(found.iter().all(|it| it.other_part().is_some()));
            }
        }
        let [side] = contacts(&Collider::circle(3.0), v(60.0, 30.0), &solid)[..] else {
            panic!("one side")
        };
        assert!(side.push_out().abs_diff_eq(v(1.0, 0.0), 1e-4), "{side:?}");
    }
}

#[test]
fn the_cells_that_a_shape_overlaps_are_those_that_each_would_by_itself() {
    let (level, mut rng) =
        (grid(&["######"; 6]).at(v(-3.0, 5.0)).unwrap(), fastrand::Rng::with_seed(1));
    let shapes = [Collider::circle(20.0), Collider::capsule(2.0, 40.0), grid(&["#.", "##"])];
    for shape in shapes.iter().cycle().take(150) {
        let shape = shape
            .at(Pose::new(v(rng.f32(), rng.f32()) * 110.0 - 7.0, 7.0 * rng.f32(), Vec2::ONE))
            .unwrap();
        let cells = (0..36).map(|index| UVec2::new(index % 6, index / 6)).filter(|cell| {
            let alone =
                Collider::rectangle(16.0, 16.0).at(cell.as_vec2() * 16.0 + v(5.0, 13.0)).unwrap();
            alone.overlaps(&shape, Touching::Ignored)
        });
        assert!(level.parts_overlapping(&shape, Touching::Ignored).eq(cells.map(Part::Cell)));
    }
    let ell = polygon(&[(0.0, 0.0), (9.0, 0.0), (4.0, 4.0), (0.0, 9.0)]).at(Vec2::ZERO).unwrap();
    let blast = Collider::circle(1.0).at(v(4.0, 4.0)).unwrap();
    assert!(ell.parts_overlapping(&blast, Touching::Ignored).eq([1, 2].map(Part::Index)));
}
