//! Rays, shape casts and points, against the oracle and worked examples.

use fastrand::Rng;
use glam::DVec2;
use graze2d::{Collider, Impact, PlacedCollider, Pose, Vec2};

use crate::{
    hull,
    oracle::{self, Body},
    random::{Sample, on_circle, pairs, tolerance},
    v,
};

/// The greatest depth that `mover` reaches within `length`. Depth is concave along a line.
pub(crate) fn deepest(mover: &Body, direction: DVec2, length: f64, target: &Body) -> f64 {
    let depth = |distance: f64| oracle::depth(&mover.moved(direction * distance), target);
    let (mut low, mut high) = (0.0, length);
    for _ in 0..32 {
        let middle = 0.5 * (low + high);
        let is_deepening = depth(middle + (high - low) * 1e-3) > depth(middle);
        *(if is_deepening { &mut low } else { &mut high }) = middle;
    }
    depth(low).max(depth(high))
}

/// Checks one cast against the oracle, and returns whether it hit from outside.
fn check(
    found: Option<Impact>,
    mover: &Body,
    direction: Vec2,
    length: f32,
    target: &Body,
    case: &dyn Fn() -> String,
) -> bool {
    let (direction, tolerance) = (direction.as_dvec2().normalize(), 3.0 * tolerance(mover, target));
    let case = || format!("{found:?} along {direction} for {length}\n{}", case());
    let travelled = found.map_or(length, |impact| impact.distance);
    if found.is_some_and(|impact| impact.started_inside) {
        assert!(travelled == 0.0 && oracle::depth(mover, target) > -tolerance, "{}", case());
        return false;
    }
    let passed = deepest(mover, direction, f64::from(travelled), target);
    assert!(passed <= tolerance, "it went {passed} into the target: {}", case());
    let Some(impact) = found else { return false };

    let (there, normal) =
        (mover.moved(direction * f64::from(impact.distance)), impact.normal.as_dvec2());
    assert!(
        (0.0..=length).contains(&impact.distance) && (normal.length() - 1.0).abs() < 1e-5,
        "{}",
        case()
    );
    let depth = oracle::depth(&there, target);
    assert!(depth.abs() <= tolerance, "it stopped at a depth of {depth}: {}", case());
    let gap = -there.reach(-normal) - target.reach(normal);
    assert!(gap.abs() <= 10.0 * tolerance, "the normal leaves a gap of {gap}: {}", case());
    for body in [&there, target] {
        let off = oracle::depth(body, &Body::point(impact.point.as_dvec2()));
        assert!(off.abs() <= 2.0 * tolerance, "the point is {off} off: {}", case());
    }
    true
}

fn placed(sample: &Sample) -> PlacedCollider {
    sample.collider.at(sample.pose).unwrap()
}

/// Directions that are random, along an axis, and aimed so as to graze.
fn direction(rng: &mut Rng, mover: &Body, target: &Body) -> Vec2 {
    let [from, to] = [mover, target].map(|body| body.points[rng.usize(..body.points.len())]);
    let aside = (to - from).normalize_or(DVec2::X).perp() * (mover.radius + target.radius);
    match rng.u8(..6) {
        0 => [Vec2::X, Vec2::NEG_Y][rng.usize(..2)],
        1 => on_circle(rng.f64() * 7.0).as_vec2(),
        2 => (to - from + aside).normalize_or(DVec2::X).as_vec2(),
        _ => (to - from).normalize_or(DVec2::X).as_vec2(),
    }
}

fn check_many(seed: u64, count: usize, size: f32, center: Vec2) {
    let mut rng = Rng::with_seed(seed);
    let (mut ray_hits, mut shape_hits) = (0, 0);
    let small = pairs(seed, size, center)
        .filter(|(a, b)| a.local.points.len() * b.local.points.len() < 150);
    for (a, mut b) in small.take(count) {
        if rng.bool() {
            b.pose.translation += on_circle(rng.f64() * 7.0).as_vec2() * size * 5.0;
        }
        let (mover, target, length) = (a.body(), b.body(), size * [3.0, 20.0][rng.usize(..2)]);
        let case = || format!("{a:?}\n{b:?}");
        let along = direction(&mut rng, &mover, &target);
        shape_hits += usize::from(check(
            placed(&a).cast(along, length, &placed(&b)),
            &mover,
            along,
            length,
            &target,
            &case,
        ));

        let origin = mover.points[0].as_vec2();
        let dot = Body::point(origin.as_dvec2());
        let along = direction(&mut rng, &dot, &target);
        ray_hits += usize::from(check(
            placed(&b).cast_ray(origin, along, length),
            &dot,
            along,
            length,
            &target,
            &case,
        ));

        let depth = oracle::depth(&dot, &target);
        assert!(
            depth.abs() <= tolerance(&dot, &target)
                || placed(&b).contains_point(origin) == (depth > 0.0),
            "{}",
            case()
        );
    }
    assert!(
        ray_hits.min(shape_hits) > count / 10,
        "{ray_hits} and {shape_hits} of {count} is no fair test"
    );
}

#[test]
fn casts_match_the_oracle() {
    check_many(1, 4_000, 10.0, Vec2::ZERO);
}

#[test]
fn casts_are_right_at_any_scale_and_far_from_the_origin() {
    for (seed, size) in (2..).zip([1e-4, 1e5, 1e10]) {
        check_many(seed, 1_000, size, Vec2::ZERO);
    }
    check_many(5, 1_000, 10.0, v(-2e4, 1e5));
}

#[test]
fn a_ray_aimed_at_a_corner_never_slips_past_it() {
    for (a, b) in pairs(6, 10.0, Vec2::ZERO).take(5_000) {
        let (origin, target) = (a.pose.translation * 7.0, placed(&b));
        for corner in target.vertices().take(4).filter(|&corner| corner != origin) {
            let hit = target.cast_ray(origin, corner - origin, f32::INFINITY);
            assert!(hit.is_some(), "{origin} {corner} {b:?}");
        }
    }
}

#[test]
fn a_shape_that_a_cast_has_stopped_can_slide_and_leave_but_not_go_on() {
    let mut rng = Rng::with_seed(7);
    let mut stopped = 0;
    for center in [Vec2::ZERO, v(3e3, -1e3)] {
        for (mut a, b) in pairs(7, 10.0, center).take(5_000) {
            a.pose.translation += v(40.0, 15.0);
            let along =
                (b.pose.translation - a.pose.translation + v(rng.f32(), rng.f32())).normalize();
            let Some(hit) = placed(&a).cast(along, 200.0, &placed(&b)) else { continue };
            a.pose.translation += along * hit.distance;
            if hit.started_inside
                || hit.normal.dot(along) > -0.1
                || a.body().size().min(b.body().size()) < 4.0
            {
                continue;
            }
            stopped += 1;
            let again = |direction: Vec2| placed(&a).cast(direction, 1.0, &placed(&b));
            let case = || format!("{hit:?}\n{a:?}\n{b:?}");
            assert_eq!(again(hit.normal), None, "{}", case());
            assert_eq!(again(hit.normal.perp() + hit.normal * 0.01), None, "{}", case());
            assert!(
                again(along).is_some_and(|hit| hit.distance < 0.01 && !hit.started_inside),
                "{}",
                case()
            );
        }
    }
    assert!(stopped > 2_000, "{stopped}");
}

fn ray(collider: &Collider, origin: Vec2, direction: Vec2) -> Option<Impact> {
    collider.at(Vec2::ZERO).unwrap().cast_ray(origin, direction, f32::INFINITY)
}

#[test]
fn a_ray_from_inside_says_so_whatever_the_shape() {
    let square = hull(&[(-5.0, -5.0), (5.0, -5.0), (5.0, 5.0), (-5.0, 5.0)]);
    for collider in [Collider::circle(5.0), Collider::rectangle(10.0, 10.0), square] {
        for direction in [Vec2::X, Vec2::NEG_X, Vec2::Y] {
            let hit = ray(&collider, Vec2::X, direction).unwrap();
            assert_eq!(
                (hit.distance, hit.started_inside, hit.point, hit.normal),
                (0.0, true, Vec2::X, Vec2::X)
            );
        }
    }
}

#[test]
fn a_ray_parallel_to_a_segment_hits_only_its_end() {
    let segment = Collider::segment(v(1.0, 2.0), v(1.0, -2.0));
    assert_eq!(ray(&segment, Vec2::ZERO, Vec2::NEG_Y), None);
    assert_eq!(ray(&segment, v(1.0, 5.0), Vec2::Y), None);
    let hit = ray(&segment, v(1.0, 5.0), Vec2::NEG_Y).unwrap();
    assert_eq!((hit.distance, hit.normal), (3.0, Vec2::Y));
}

#[test]
fn a_ray_hits_the_end_that_it_grazes() {
    let segment = Collider::segment(v(0.5, 0.0), v(0.5, 0.5));
    assert_eq!(ray(&segment, v(0.0, 0.5), Vec2::ONE), None);
    assert!((ray(&segment, Vec2::ZERO, Vec2::ONE).unwrap().distance - 0.5_f32.sqrt()).abs() < 1e-6);
    let along_the_top = ray(&Collider::rectangle(2.0, 2.0), v(-4.0, 1.0), Vec2::X).unwrap();
    assert_eq!((along_the_top.distance, along_the_top.normal), (3.0, Vec2::NEG_X));
    assert_eq!(
        ray(&Collider::circle(1.0), v(-4.0, 1.0), Vec2::X).map(|hit| hit.distance.round()),
        Some(4.0)
    );
}

#[test]
fn a_segment_of_no_length_is_not_hit_from_everywhere() {
    assert_eq!(ray(&Collider::segment(v(10.0, 10.0), v(10.0, 10.0)), Vec2::ZERO, Vec2::X), None);
}

#[test]
fn a_box_on_a_floor_slides_and_lifts_but_does_not_sink() {
    let floors = [
        Collider::from_corners(v(-9.0, -3.0), v(9.0, 0.0)),
        Collider::segment(v(-1e6, 0.0), v(1e6, 0.0)),
    ];
    for (floor, angle) in floors.iter().flat_map(|floor| [(floor, 0.0), (floor, 0.7)]) {
        let turn = Pose::new(Vec2::ZERO, angle, Vec2::ONE);
        let floor = floor.at(turn).unwrap();
        for body in [Collider::rectangle(2.0, 2.0), Collider::circle(1.0)] {
            let body = body.offset(Vec2::Y).at(turn).unwrap();
            let cast = |direction| body.cast(turn.transform_vector(direction), 100.0, &floor);
            assert_eq!([cast(Vec2::X), cast(Vec2::NEG_X), cast(Vec2::Y)], [None; 3]);
            let hit = cast(Vec2::NEG_Y).unwrap();
            assert!(
                hit.distance < 1e-6
                    && !hit.started_inside
                    && hit.normal.abs_diff_eq(turn.y_axis, 1e-6),
                "{hit:?}"
            );
        }
    }
}

#[test]
fn a_point_does_not_pass_through_a_wall_of_no_thickness() {
    let wall = Collider::segment(v(5.0, -1.0), v(5.0, 1.0)).at(Vec2::ZERO).unwrap();
    let hit = Collider::circle(0.0).at(Vec2::ZERO).unwrap().cast(Vec2::X, 9.0, &wall).unwrap();
    assert_eq!((hit.distance, hit.point, hit.normal), (5.0, v(5.0, 0.0), Vec2::NEG_X));
}

#[test]
fn odd_arguments_have_their_stated_results() {
    let ball = Collider::circle(1.0).at(v(3.0, 0.0)).unwrap();
    let distance = |origin, direction, length| {
        ball.cast_ray(origin, direction, length).map(|hit| hit.distance)
    };
    assert_eq!(distance(Vec2::ZERO, v(1e-30, 0.0), 2.0), Some(2.0));
    assert_eq!(distance(v(2.0, 0.0), Vec2::X, 0.0), Some(0.0));
    for (origin, direction, length) in [
        (Vec2::ZERO, Vec2::X, 0.0),
        (v(3.0, 0.0), Vec2::X, -1.0),
        (v(3.0, 0.0), Vec2::X, f32::NAN),
        (v(3.0, 0.0), Vec2::ZERO, 9.0),
        (v(3.0, 0.0), Vec2::INFINITY, 9.0),
        (v(f32::NAN, 0.0), Vec2::X, 9.0),
        (v(f32::NEG_INFINITY, 0.0), Vec2::X, f32::INFINITY),
    ] {
        assert_eq!(distance(origin, direction, length), None, "{origin} {direction} {length}");
    }
    assert!(ball.contains_point(v(4.0, 0.0)) && !ball.contains_point(Vec2::NAN));
}
