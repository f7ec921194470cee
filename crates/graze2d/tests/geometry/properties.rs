//! What holds for every pair of shapes.

use fastrand::Rng;
use glam::DVec2;
use graze2d::{Collider, Pose, Vec2};

use crate::{
    contact,
    oracle::{self, Body},
    random::{self, Sample, between, on_circle, pairs, tolerance},
    v,
};

/// Checks one pair against the oracle, and returns whether it collides.
fn check_against_oracle(a: &Sample, b: &Sample) -> bool {
    let (body_a, body_b) = (a.body(), b.body());
    let (depth, tolerance) = (oracle::depth(&body_a, &body_b), tolerance(&body_a, &body_b));
    let Some(contact) = a.contact(b) else {
        assert!(depth <= tolerance, "missed a depth of {depth}\n{a:?}\n{b:?}");
        return false;
    };
    let case = || format!("{contact:?}, true depth {depth}\n{a:?}\n{b:?}");
    assert!(contact.depth >= 0.0 && (contact.normal.length() - 1.0).abs() < 1e-6, "{}", case());
    assert!((f64::from(contact.depth) - depth).abs() <= tolerance, "depth: {}", case());

    let pushed = oracle::depth(&body_a.moved(contact.push_out().as_dvec2()), &body_b);
    assert!(pushed.abs() <= tolerance, "the push-out leaves {pushed}: {}", case());

    // Half the depth from the first point, each way, is on a surface.
    let (point, half) = (contact.points()[0].as_dvec2(), contact.push_out().as_dvec2() / 2.0);
    for (body, surface) in [(&body_a, point - half), (&body_b, point + half)] {
        let off = oracle::depth(body, &Body::point(surface));
        assert!(off.abs() <= 2.0 * tolerance, "a point is {off} off: {}", case());
    }
    for point in &contact.points()[1..] {
        for body in [&body_a, &body_b] {
            let outside = -oracle::depth(body, &Body::point(point.as_dvec2()));
            assert!(outside <= depth / 2.0 + 2.0 * tolerance, "second point: {}", case());
        }
    }
    true
}

fn check_many(seed: u64, count: usize, size: f32, center: Vec2) {
    let pairs = pairs(seed, size, center).take(count);
    let hits = pairs.filter(|(a, b)| check_against_oracle(a, b)).count();
    assert!(hits > count / 4 && hits < count * 9 / 10, "{hits} of {count} is no fair test");
}

#[test]
fn contacts_match_the_minkowski_difference() {
    check_many(1, 20_000, 10.0, Vec2::ZERO);
}

#[test]
fn slivers_and_shapes_almost_in_line_match_it_too() {
    let pairs = random::pairs_of(random::sliver, 16, 10.0, Vec2::ZERO).take(15_000);
    let hits = pairs.filter(|(a, b)| check_against_oracle(a, b)).count();
    assert!(hits > 4_000, "{hits} hits is no fair test");
}

#[test]
fn capsules_that_lie_side_by_side_and_just_touch_have_no_negative_depth() {
    let (mut rng, mut hits) = (Rng::with_seed(17), 0);
    for _ in 0..5_000 {
        let pose = Pose::new(Vec2::ZERO, 7.0 * rng.f32(), Vec2::ONE);
        let beside =
            Pose { translation: pose.transform_point(v(3.0, between(&mut rng, 2.0, 6.0))), ..pose };
        let (a, b) =
            (Collider::capsule(1.0, 9.0), Collider::capsule(2.0, between(&mut rng, 2.0, 8.0)));
        if let Some(contact) = contact((&a, pose), (&b, beside)) {
            assert!(contact.depth > 0.0 && contact.depth < 1e-5, "{contact:?}");
            hits += 1;
        }
    }
    assert!(hits > 500, "{hits} hits is no fair test");
}

#[test]
fn contacts_are_right_at_any_scale() {
    for (seed, size) in (2..).zip([1e-5, 0.001, 1e6, 1e11]) {
        check_many(seed, 3_000, size, Vec2::ZERO);
    }
}

#[test]
fn a_pair_far_away_loses_only_the_rounding_of_its_coordinates() {
    check_many(6, 3_000, 10.0, v(1e5, -3e4));
}

#[test]
fn swapping_the_shapes_flips_the_normal_and_changes_nothing_else() {
    for (index, (a, mut b)) in pairs(7, 10.0, Vec2::ZERO).take(6_000).enumerate() {
        if index % 3 == 0 {
            b.pose.translation = a.pose.translation;
        }
        assert_eq!(a.contact(&b), b.contact(&a).map(|c| c.flipped()), "{a:?}\n{b:?}");
    }
}

#[test]
fn scaling_by_a_power_of_two_scales_the_answer_exactly() {
    for scale in [1.0 / 4096.0, 65536.0] {
        let built_larger = pairs(8, 10.0 * scale, Vec2::ZERO);
        for ((a, b), (large_a, large_b)) in pairs(8, 10.0, Vec2::ZERO).zip(built_larger).take(1_500)
        {
            let [posed_a, posed_b] = [&a, &b].map(|sample| {
                let Pose { x_axis, y_axis, translation } = sample.pose;
                let [x_axis, y_axis, translation] =
                    [x_axis, y_axis, translation].map(|v| v * scale);
                Sample { pose: Pose { x_axis, y_axis, translation }, ..sample.clone() }
            });
            let numbers = |a: &Sample, b: &Sample, scale: f32| {
                let contact = a.contact(b)?;
                let points: Vec<Vec2> = contact.points().iter().map(|&p| p * scale).collect();
                Some((contact.normal, contact.depth * scale, points))
            };
            let expected = numbers(&a, &b, scale);
            assert_eq!(numbers(&large_a, &large_b, 1.0), expected, "{a:?}\n{b:?}");
            assert_eq!(numbers(&posed_a, &posed_b, 1.0), expected, "{a:?}\n{b:?}");
        }
    }
}

#[test]
fn bounds_hold_the_shape() {
    let mut rng = Rng::with_seed(9);
    for _ in 0..5_000 {
        let sample = random::sample(&mut rng, 10.0, 1.0);
        let (body, bounds) = (sample.body(), sample.collider.at(sample.pose).unwrap().bounds());
        let (min, max) = (bounds.min.as_dvec2(), bounds.max.as_dvec2());
        for (axis, edge) in [(DVec2::X, max), (DVec2::Y, max), (-DVec2::X, min), (-DVec2::Y, min)] {
            let margin = edge.dot(axis) - body.reach(axis);
            assert!(margin > -1e-6 * body.magnitude(), "{margin} {sample:?}");
        }
    }
}

#[test]
fn a_distorted_round_shape_is_within_half_a_percent_of_its_longer_radius() {
    let mut rng = Rng::with_seed(10);
    for round in 0..600 {
        let (x, y) = (between(&mut rng, 1.0, 10.0), between(&mut rng, 1.0, 10.0));
        // Each is a core swept by an ellipse.
        let (collider, core, radii) = match round % 4 {
            0 => (Collider::circle(x), vec![Vec2::ZERO], v(x, x)),
            1 => (Collider::ellipse(x, y), vec![Vec2::ZERO], v(x, y)),
            2 => (Collider::capsule(x, 2.0 * y), vec![v(0.0, y), v(0.0, -y)], v(x, x)),
            _ => {
                let core = vec![v(0.0, 0.0), v(y, 1.0), v(-2.0, 30.0)];
                (Collider::convex_hull(core.clone()).unwrap().rounded(x), core, v(x, x))
            }
        };
        let scale = v(between(&mut rng, 0.2, 3.0), between(&mut rng, -3.0, -0.2));
        let mut pose = Pose::new(v(3.0, 4.0), rng.f32() * 7.0, scale);
        pose.y_axis += pose.x_axis * rng.f32();
        let offset = v(1.0, -2.0);
        let placed = collider.offset(offset).at(pose).unwrap();

        let world = |point: Vec2| pose.transform_point(point + offset).as_dvec2();
        let core = Body { points: core.into_iter().map(world).collect(), radius: 0.0 };
        let points = placed.vertices().map(|vertex| vertex.as_dvec2()).collect();
        let tested = Body { points, radius: f64::from(placed.radius()) };
        let (x_axis, y_axis) = (pose.x_axis * radii.x, pose.y_axis * radii.y);
        let radius = |axis| DVec2::new(x_axis.as_dvec2().dot(axis), y_axis.as_dvec2().dot(axis));
        let axes = || (0..200).map(|step| on_circle(f64::from(step) * 0.0315));
        let longer_radius = axes().map(|axis| radius(axis).length()).fold(0.0, f64::max);
        for axis in axes() {
            let error = core.reach(axis) + radius(axis).length() - tested.reach(axis);
            assert!(error.abs() < 0.0025 * longer_radius, "{error} of {longer_radius} in {round}");
        }
    }
}

#[test]
fn a_shape_is_round_again_once_its_distortion_is_gone() {
    let capsule = Collider::capsule(1.0, 2.0);
    let mut placed = capsule.at(Pose::new(Vec2::ZERO, 0.0, v(2.0, 1.0))).unwrap();
    assert_eq!(placed.radius(), 0.0);
    placed.set_pose(Pose::new(Vec2::ZERO, 0.0, v(-3.0, 3.0))).unwrap();
    assert_eq!(placed.radius(), 3.0);
    assert!(placed.vertices().eq([v(0.0, -3.0), v(0.0, 3.0)]));
}

#[test]
fn polygons_of_very_many_sides_meet_as_circles_do() {
    let (disc, rounded) = (Collider::regular_polygon(5.0, 100_000), 1.0);
    let at = v(6.6, 8.8);
    let contact =
        contact((&disc.clone().rounded(rounded), Vec2::ZERO), (&disc.rounded(rounded), at));
    let contact = contact.unwrap();
    assert!((contact.depth - 1.0).abs() < 1e-4, "{contact:?}");
    assert!(contact.normal.abs_diff_eq(v(0.6, 0.8), 2e-3), "{contact:?}");
}

#[test]
fn separations_match_the_minkowski_difference_at_any_distance() {
    for (index, (a, mut b)) in pairs(13, 10.0, Vec2::ZERO).take(8_000).enumerate() {
        b.pose.translation *= [1.0, 1.0, 4.0, 1e4][index % 4];
        let (body_a, body_b) = (a.body(), b.body());
        let found = a.collider.at(a.pose).unwrap().separation(&b.collider.at(b.pose).unwrap());
        let (distance, normal) = (f64::from(found.distance), found.normal.as_dvec2());
        let tolerance = 4.0 * tolerance(&body_a, &body_b);
        let case = || format!("{found:?}\n{a:?}\n{b:?}");
        assert!((distance + oracle::depth(&body_a, &body_b)).abs() <= tolerance, "{}", case());
        let gap = -body_b.reach(-normal) - body_a.reach(normal);
        assert!((gap - distance).abs() <= tolerance, "{}", case());
        for (body, point) in [(&body_a, found.point), (&body_b, found.other_point)] {
            let off = oracle::depth(body, &Body::point(point.as_dvec2()));
            assert!(off.abs() <= 2.0 * tolerance, "a point is {off} off: {}", case());
        }
    }
}

#[test]
fn shapes_too_far_apart_to_square_still_have_a_separation() {
    for collider in [Collider::circle(1.0), Collider::rectangle(1.0, 2.0)] {
        let [a, b] = [0.0, 1e30].map(|scale| collider.at(v(3.0, 4.0) * scale).unwrap());
        let found = a.separation(&b);
        assert!(found.normal.abs_diff_eq(v(0.6, 0.8), 1e-6), "{found:?}");
        assert!((found.distance / 5e30 - 1.0).abs() < 1e-6, "{found:?}");
    }
}

#[test]
fn the_decisive_axis_has_the_widest_gap_and_each_projection_is_right() {
    for (a, b) in pairs(14, 10.0, Vec2::ZERO).take(2_000) {
        let (body_a, body_b) = (a.body(), b.body());
        let tolerance = 2.0 * tolerance(&body_a, &body_b);
        let axes = a.collider.at(a.pose).unwrap().tested_axes(&b.collider.at(b.pose).unwrap());
        let distance = -oracle::depth(&body_a, &body_b);
        assert_eq!(axes.iter().filter(|axis| axis.is_decisive).count(), 1);
        let slopes = axes.iter().map(|axis| axis.direction.y / axis.direction.x);
        assert!(slopes.filter(|slope| slope.abs() < 1e4).is_sorted());
        for axis in axes {
            let other_way = f64::from(axis.projection[0] - axis.other_projection[1]);
            assert!(f64::from(axis.gap()) >= other_way - tolerance);
            let (direction, gap) = (axis.direction.as_dvec2(), f64::from(axis.gap()));
            assert!(
                gap <= distance + tolerance && (!axis.is_decisive || gap >= distance - tolerance)
            );
            for (body, [low, high]) in
                [(&body_a, axis.projection), (&body_b, axis.other_projection)]
            {
                assert!((f64::from(high) - body.reach(direction)).abs() <= tolerance);
                assert!((f64::from(low) + body.reach(-direction)).abs() <= tolerance);
            }
        }
    }
    let aligned = Collider::rectangle(2.0, 1.0).at(Vec2::ZERO).unwrap();
    assert_eq!(aligned.tested_axes(&aligned).len(), 2, "parallel edges are one axis");
    let line =
        Collider::polyline([Vec2::ZERO, Vec2::X, Vec2::ONE]).unwrap().at(Vec2::ZERO).unwrap();
    assert_eq!([aligned.tested_axes(&line), line.tested_axes(&aligned)], [[], []]);
}

#[test]
fn an_outline_lies_on_the_surface_and_goes_all_the_way_round() {
    let mut rng = Rng::with_seed(15);
    for _ in 0..500 {
        let sample = random::sample(&mut rng, 10.0, 1.0);
        let (body, placed) = (sample.body(), sample.collider.at(sample.pose).unwrap());
        let points: Vec<DVec2> = placed.outline(32).map(|point| point.as_dvec2()).collect();
        for &point in &points {
            assert!(oracle::depth(&body, &Body::point(point)).abs() < 1e-3, "{sample:?}");
        }
        assert!(points.len() <= 33 + 2 * placed.vertices().len());
        assert!(body.radius == 0.0 || points.first() != points.last());
        let drawn = Body { points, radius: 0.0 };
        for axis in (0..20).map(|step| on_circle(f64::from(step))) {
            assert!(
                body.reach(axis) - drawn.reach(axis) < 1e-3 + 0.005 * body.radius,
                "{sample:?}"
            );
        }
    }
}

#[test]
fn of_two_slanted_ways_out_that_tie_the_right_one_is_taken() {
    let diamond = Collider::regular_polygon(2.0, 4);
    let found = contact((&diamond, Vec2::ZERO), (&diamond, v(0.0, 3.0))).unwrap();
    assert!(found.normal.abs_diff_eq(Vec2::ONE.normalize(), 1e-6), "{found:?}");
}

#[test]
fn a_segment_that_passes_the_very_end_of_a_capsules_core_is_pushed_clear() {
    let sample =
        |collider: Collider, ends: [Vec2; 2], radius, [x_axis, y_axis, translation]: [Vec2; 3]| {
            let local =
                Body { points: ends.map(|end| end.as_dvec2()).to_vec(), radius: f64::from(radius) };
            Sample {
                collider: collider.rounded(radius),
                pose: Pose { x_axis, y_axis, translation },
                local,
            }
        };
    let (ends, offset) =
        ([v(-6.5354757, 1.9198046), v(1.4707937, -2.5257015)], v(-3.7397814, 3.0982962));
    let line = Collider::segment(ends[0], ends[1]).offset(offset);
    let pose = [v(-0.5330848, -0.8460618), v(-0.4990742, -0.8674911), v(4.57687, 4.865736)];
    let line = sample(line, ends.map(|end| end + offset), 0.0, pose);
    let pose = [v(-0.84607047, 0.53307104), v(-0.53307104, -0.84607047), v(10.502468, 13.892067)];
    let ends = [v(0.0, 0.5), v(0.0, -0.5)].map(|end| end * 11.077045);
    assert!(check_against_oracle(
        &line,
        &sample(Collider::capsule(0.0, 11.077045), ends, 8.927857, pose)
    ));
}
