//! Which normal, which part and which order, where several are as good.

use graze2d::{Collider, Impact, Part, PlacedCollider, Pose, Touching, UVec2, Vec2};

use super::{grid, points, polygon, pushes};
use crate::v;

fn placed(collider: &Collider, pose: impl Into<Pose>) -> PlacedCollider {
    collider.at(pose).unwrap()
}

#[test]
fn equally_deep_contacts_come_up_down_right_and_left() {
    let cell = grid(&["###", "#.#", "###"]);
    let all = pushes(&Collider::rectangle(18.0, 18.0), v(24.0, 24.0), &cell);
    assert_eq!(all, [Vec2::Y, Vec2::NEG_Y, Vec2::X, Vec2::NEG_X]);
    let diamond =
        Collider::closed_polyline(points(&[(5.0, 0.0), (0.0, 5.0), (-5.0, 0.0), (0.0, -5.0)]));
    let signs: Vec<Vec2> = pushes(&Collider::circle(4.0), Vec2::ZERO, &diamond.unwrap())
        .into_iter()
        .map(Vec2::signum)
        .collect();
    assert_eq!(signs, points(&[(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]));
}

#[test]
fn a_box_equally_deep_in_both_sides_of_a_corner_is_pushed_vertically() {
    let block = grid(&["##", "##"]);
    for corner in points(&[(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)]) {
        let all = pushes(&Collider::rectangle(8.0, 8.0), 16.0 + corner * 18.0, &block);
        assert_eq!(all, [v(0.0, 2.0 * corner.y)]);
    }
}

#[test]
fn a_shape_that_lands_on_several_tiles_hits_the_one_under_its_centre() {
    let floor = placed(&grid(&["#####"]), Vec2::ZERO);
    for (x, column) in [(17.0, 1), (31.0, 1), (33.0, 2), (47.0, 2), (55.0, 3)] {
        let plank = placed(&Collider::rectangle(30.0, 2.0), v(x, 30.0));
        let hit = plank.cast(Vec2::NEG_Y, 99.0, &floor).unwrap();
        assert_eq!(hit.part, Some(Part::Cell(UVec2::new(column, 0))));
        let sunk = placed(&Collider::rectangle(30.0, 2.0), v(x, 16.5));
        assert_eq!(sunk.contact(&floor, Touching::Ignored).unwrap().other_part(), hit.part);
    }
}

#[test]
fn a_cast_that_starts_with_only_its_edge_inside_says_so() {
    let floor = placed(&grid(&["###"]), Vec2::ZERO);
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_Y] {
        let hit = placed(&Collider::circle(4.0), v(20.0, 19.0)).cast(way, 9.0, &floor).unwrap();
        assert_eq!((hit.started_inside, hit.distance, hit.normal), (true, 0.0, Vec2::Y));
        // Of the two edges that it overlaps, only the top is a way out.
        let wide = placed(&Collider::rectangle(60.0, 40.0), v(24.0, 32.0));
        assert_eq!(wide.cast(way, 9.0, &floor).unwrap().normal, Vec2::Y);
    }
}

#[test]
fn a_point_passes_the_corners_that_it_grazes_and_hits_the_tips_that_it_meets() {
    let arrow = polygon(&[(0.0, 0.0), (8.0, -4.0), (6.0, 0.0), (8.0, 4.0)]);
    for mirror in [1.0, -1.0] {
        let arrow = placed(&arrow, Pose::new(Vec2::ZERO, 0.0, v(1.0, mirror)));
        let cast = |shape: Collider, from, way| {
            placed(&shape, from).cast(way, 99.0, &arrow).map(|hit: Impact| hit.distance.round())
        };
        let dot = || Collider::circle(0.0);
        assert_eq!(cast(dot(), v(-5.0, 0.0), Vec2::X), Some(5.0));
        assert_eq!(cast(dot(), v(16.0, 0.0), Vec2::NEG_X), Some(10.0));
        for side in [1.0, -1.0] {
            assert_eq!(cast(dot(), v(-5.0, 4.0 * side), Vec2::X), None);
            assert_eq!(cast(dot(), v(20.0, 4.0 * side), Vec2::NEG_X), None);
            assert_eq!(cast(dot(), v(0.0, 9.0 * side), v(0.0, -side)), None);
            assert_eq!(cast(Collider::rectangle(2.0, 2.0), v(-5.0, 5.0 * side), Vec2::X), None);
        }
    }
}

#[test]
fn two_shapes_alike_in_size_and_place_meet_one_way_whichever_asks() {
    let shapes = [
        grid(&["#.", ".#"]),
        grid(&["#.", "##"]),
        grid(&[".#", "##"]),
        grid(&["J#", "#."]),
        grid(&["##", "L."]),
        grid(&["##", "##"]),
    ]
    .map(|shape| placed(&shape, Vec2::ZERO));
    for (index, a) in shapes.iter().enumerate() {
        for b in &shapes[..index] {
            let turned: Vec<_> = b.contacts(a, Touching::Ignored).map(|it| it.flipped()).collect();
            assert!(!turned.is_empty(), "shape {index}");
            assert_eq!(Vec::from_iter(a.contacts(b, Touching::Ignored)), turned);
        }
    }
}

#[test]
fn both_of_two_polygons_name_the_edge_at_which_they_are_nearest() {
    let small = polygon(&[(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (2.0, 1.0), (0.0, 4.0)]);
    let tips = [(-40.0, 2.0), (-3.0, 2.0), (-30.0, 30.0), (34.0, 30.0), (9.0, 2.0), (44.0, 2.0)];
    let large = polygon(&[&tips[..], &[(44.0, 40.0), (-40.0, 40.0)]].concat());
    let large = placed(&large, Vec2::ZERO);
    for (x, way, edge, distance) in [(0.0, Vec2::NEG_X, 4, 3.0), (3.0, Vec2::X, 1, 2.0)] {
        let small = placed(&small, v(x, 0.0));
        let gap = small.separation(&large);
        assert_eq!((gap.part, gap.normal, gap.distance), (Some(Part::Index(edge)), way, distance));
        let hit = large.cast(-way, 9.0, &small).unwrap();
        assert_eq!(hit.part, gap.part);
        assert!(hit.point.abs_diff_eq(gap.point, 1e-4) && hit.normal.abs_diff_eq(way, 1e-4));
    }
}

#[test]
fn from_within_a_rounded_shape_the_way_out_past_an_inner_corner_has_the_rounding_too() {
    let bend = [(0.0, 0.0), (40.0, 0.0), (40.0, 20.0), (20.0, 20.0), (20.0, 40.0), (0.0, 40.0)];
    for rounding in [0.0, 2.0] {
        let all = pushes(&Collider::circle(1.0), v(17.0, 16.0), &polygon(&bend).rounded(rounding));
        assert!(all[0].abs_diff_eq(v(0.6, 0.8) * (6.0 + rounding), 1e-4), "{all:?}");
    }
}

#[test]
fn no_normal_has_a_negative_zero() {
    let is_plain =
        |normal: Vec2| normal.to_array().map(f32::to_bits).iter().all(|&it| it != 1 << 31);
    let shapes = [
        Collider::circle(9.0),
        Collider::rectangle(18.0, 18.0).rounded(1.0),
        grid(&["#"]).offset(v(-8.0, -8.0)),
    ];
    for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        for (way, scale) in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .into_iter()
            .flat_map(|way| [(way, 1.0), (way, -1.0)])
        {
            let b = placed(b, Pose::new(Vec2::ZERO, 0.0, Vec2::splat(scale)));
            let contact = placed(a, way * -15.0).contact(&b, Touching::Ignored).unwrap();
            let hit = placed(a, way * -30.0).cast(way, 99.0, &b).unwrap();
            let ray = b.cast_ray(way * -30.0, way, 99.0).unwrap();
            assert!(
                [contact.normal, hit.normal, ray.normal].into_iter().all(is_plain),
                "{a:?} {b:?}"
            );
        }
    }
}
