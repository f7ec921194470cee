//! Each fast path gives the answer of the general test.

use fastrand::Rng;
use glam::Vec2;

use crate::narrow::{
    Contact,
    convex::{Core, Ordered},
    sat,
};
use crate::{Collider, PlacedCollider, Pose, Touching, shape::Kind};

/// Whole numbers make exact ties and touches common, and fractions make rounding matter.
fn number(rng: &mut Rng, is_whole: bool) -> f32 {
    if is_whole { f32::from(rng.u8(1..6)) } else { 0.5 + 5.0 * rng.f32() }
}

fn placed(rng: &mut Rng, kind: Kind, is_whole: bool) -> PlacedCollider {
    let [width, height, x, y] = [(); 4].map(|()| number(rng, is_whole));
    let collider = match kind {
        Kind::Circle => Collider::circle(width / 2.0),
        _ => Collider::rectangle(width, height),
    };
    let mirror = Vec2::new(if rng.bool() { 1.0 } else { -1.0 }, 1.0);
    let placed = collider.at(Pose::new(Vec2::new(x, y), 0.0, mirror)).unwrap();
    assert_eq!(placed.kind, kind);
    placed
}

fn general(
    a: &PlacedCollider,
    b: &PlacedCollider,
    touching: Touching,
    margin: f32,
) -> Option<Contact> {
    let origin = a.map.translation;
    Some(
        sat::contact(&Core::new(a, origin), &Core::new(b, origin), touching, margin)?
            .translated(origin),
    )
}

fn check(first: Kind, second: Kind) {
    let mut rng = Rng::with_seed(1);
    let mut hits = 0;
    for round in 0..20_000 {
        let touching = if round % 4 < 2 { Touching::Ignored } else { Touching::Counted };
        let [a, b] = [first, second].map(|kind| placed(&mut rng, kind, round % 2 == 0));
        let Ordered { a, b, .. } = Ordered::new(&a, &b);
        let mut general_a = a.clone();
        if first == Kind::Circle {
            // The general test needs an edge, and that of a segment this short changes nothing.
            let dot = Collider::segment(Vec2::new(-1e-9, 0.0), Vec2::new(1e-9, 0.0));
            general_a = dot.rounded(a.radius).at(a.map.translation).unwrap();
        }
        let (fast, general) = (a.contact(b, touching), general(&general_a, b, touching, 0.0));
        let case = || format!("{fast:?} {general:?}\n{a:?}\n{b:?}");
        assert_eq!(fast.is_some(), general.is_some(), "{}", case());
        assert_eq!(a.overlaps(b, touching), general.is_some(), "{}", case());
        let (Some(fast), Some(general)) = (fast, general) else { continue };

        hits += 1;
        let mut points = fast.points().iter().zip(general.points());
        assert!(fast.normal.abs_diff_eq(general.normal, 1e-4), "{}", case());
        assert!((fast.depth - general.depth).abs() < 1e-5, "{}", case());
        assert_eq!(fast.points().len(), general.points().len(), "{}", case());
        assert!(points.all(|(p, &q)| p.abs_diff_eq(q, 1e-5)), "{}", case());
    }
    assert!((5_000..19_000).contains(&hits), "{hits} hits is no fair test");
}

#[test]
fn two_circles_equal_the_general_test() {
    check(Kind::Circle, Kind::Circle);
}

#[test]
fn a_box_and_a_circle_equal_the_general_test() {
    check(Kind::AlignedBox, Kind::Circle);
}

#[test]
fn two_boxes_equal_the_general_test() {
    check(Kind::AlignedBox, Kind::AlignedBox);
}

#[test]
fn a_polygon_and_a_circle_equal_the_general_test() {
    let mut rng = Rng::with_seed(2);
    let mut hits = 0;
    for round in 0..20_000 {
        let [a, b, x, y] = [(); 4].map(|()| number(&mut rng, round % 2 == 0));
        let shapes = [
            Collider::capsule(a / 4.0, b),
            Collider::regular_polygon(a, 5),
            Collider::rectangle(a, b).rounded(0.5),
            Collider::rectangle(a, b),
            Collider::rectangle(b, a),
        ];
        let pose =
            Pose::new(Vec2::new(x, y), rng.f32() * 7.0, Vec2::new([1.0, -1.0][round % 2], 1.0));
        let shear = if round % 5 == 4 { 0.001 * x } else { 0.0 };
        let pose = Pose { y_axis: pose.y_axis + pose.x_axis * shear, ..pose };
        let (polygon, circle) =
            (shapes[round % 5].at(pose).unwrap(), placed(&mut rng, Kind::Circle, false));

        let general =
            general(&circle, &polygon, Touching::Ignored, 0.0).map(|contact| contact.flipped());
        let fast = polygon.contact(&circle, Touching::Ignored);
        assert_eq!(fast.is_some(), general.is_some());
        if let Some((fast, general)) = fast.zip(general) {
            hits += 1;
            let is_same = fast.normal.abs_diff_eq(general.normal, 1e-3)
                && (fast.depth - general.depth).abs() < 1e-5
                && fast.points()[0].abs_diff_eq(general.points()[0], 1e-3);
            assert!(is_same, "{fast:?} {general:?}\n{polygon:?}\n{circle:?}");
        }
    }
    assert!(hits > 5_000, "{hits} hits is no fair test");
}

#[test]
fn small_shapes_equal_the_general_test() {
    let (mut rng, mut hits, mut unlike) = (Rng::with_seed(3), 0, 0);
    for round in 0..40_000 {
        let is_whole = round % 2 == 0;
        let mut shape = |kinds| {
            let [a, b, x, y] = [(); 4].map(|()| number(&mut rng, is_whole));
            let collider = match rng.u32(..kinds) {
                0 => Collider::capsule(a / 4.0, b),
                1 => Collider::rectangle(a, b).rounded(0.5 * f32::from(rng.u8(..2))),
                2 | 3 => Collider::regular_polygon(a / 2.0, rng.u32(3..9)),
                4 => {
                    let points = [(); 9]
                        .map(|()| Vec2::from([(); 2].map(|()| number(&mut rng, is_whole) - 3.0)));
                    Collider::convex_hull(points).unwrap().rounded(0.5 * f32::from(rng.u8(..2)))
                }
                _ => Collider::circle(a / 2.0),
            };
            let angle = if is_whole { 0.0 } else { 7.0 * rng.f32() };
            let scale = Vec2::new([1.0, -1.0, 1.0, 1.5][rng.usize(..4)], 1.0);
            collider.at(Pose::new(Vec2::new(x, y), angle, scale)).unwrap()
        };
        let (a, b) = (shape(5), shape(6));
        let (pair, margin) = (Ordered::new(&a, &b), [0.0, 0.0, 9.0][round % 3]);
        let fast = super::polygon_contact(pair, Touching::Counted, margin);
        let general = general(pair.a, pair.b, Touching::Counted, margin)
            .map(|it| it.flipped_if(pair.is_swapped));
        let case = || format!("{fast:?} {general:?}\n{a:?}\n{b:?}");
        let depths = [fast, general].map(|found| found.map_or(0.0, |contact| contact.depth));
        assert!((depths[0] - depths[1]).abs() < 1e-5, "{}", case());
        let Some((fast, general)) = fast.zip(general) else { continue };

        hits += 1;
        let is_near = |(a, b): (&Vec2, &Vec2)| a.abs_diff_eq(*b, 1e-3);
        let has_normal = is_near((&fast.normal, &general.normal));
        if !is_whole {
            let mut points = fast.points().iter().zip(general.points());
            let has_points = fast.points().len() == general.points().len() && points.all(is_near);
            unlike += usize::from(!(has_normal && has_points));
        } else if [fast, general].iter().all(|it| it.normal.abs().min_element() == 0.0) {
            assert!(has_normal, "an exact tie went another way: {}", case());
        }
    }
    // At random angles, two axes are seldom within rounding of a tie.
    assert!(hits > 20_000 && unlike < 5, "{hits} hits, of which {unlike} are unlike");
}
