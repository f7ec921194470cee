//! Bad shapes and poses are refused with their cause, and odd ones give sound answers.

use graze2d::{
    Collider, Pose, ShapeError, Touching, Vec2,
    limits::{MAX_SIZE, MIN_SIZE},
};

use crate::{hull, v};

fn fault(collider: &Collider, pose: impl Into<Pose>) -> ShapeError {
    collider.at(pose).expect_err("it should be refused")
}

fn scaled(x: f32, y: f32) -> Pose {
    Pose::new(Vec2::ZERO, 0.3, v(x, y))
}

#[test]
fn a_bad_size_is_named() {
    for bad in [-1.0, 1e-10, 2e12, f32::INFINITY, f32::NAN] {
        for (collider, name) in [
            (Collider::circle(bad), "radius"),
            (Collider::rectangle(bad, 1.0), "width"),
            (Collider::from_corner_size(Vec2::ZERO, v(1.0, bad)), "height"),
            (Collider::capsule(1.0, bad), "length"),
            (Collider::ellipse(1.0, bad), "half height"),
            (Collider::regular_polygon(bad, 5), "circumradius"),
            (Collider::circle(5.0).rounded(bad), "rounding"),
        ] {
            let message = fault(&collider, Vec2::ZERO).to_string();
            assert!(message.starts_with(&format!("its {name} is {bad:?}")), "{message}");
        }
    }
}

#[test]
fn bad_points_are_refused() {
    let too_few = |found, needed| ShapeError::TooFewVertices { found, needed };
    assert_eq!(Collider::convex_hull([]), Err(too_few(0, 1)));
    assert_eq!(Collider::convex_hull([Vec2::X, Vec2::NAN]), Err(ShapeError::NonFinitePoint));
    assert_eq!(Collider::convex_hull(std::iter::repeat(Vec2::X)), Err(ShapeError::TooManyVertices));
    let too_wide = Collider::convex_hull([Vec2::MIN, Vec2::MAX]);
    assert!(matches!(too_wide, Err(ShapeError::InvalidSize { name: "extent", .. })));

    for (collider, expected) in [
        (Collider::regular_polygon(1.0, 2), too_few(2, 3)),
        (Collider::regular_polygon(1.0, u32::MAX), ShapeError::TooManyVertices),
        (Collider::segment(Vec2::X, Vec2::INFINITY), ShapeError::NonFinitePoint),
        (Collider::circle(1.0).offset(Vec2::NAN), ShapeError::NonFinitePoint),
    ] {
        assert_eq!(fault(&collider, Vec2::ZERO), expected);
    }
}

#[test]
fn a_bad_pose_is_refused_and_leaves_the_collider_where_it_was() {
    let parallel = Pose { x_axis: v(1.0, 2.0), y_axis: v(0.1, 0.2), translation: Vec2::ZERO };
    let mut placed = Collider::circle(1.0).at(v(3.0, 4.0)).unwrap();
    let before = placed.bounds();
    for (pose, expected) in [
        (v(f32::NAN, 0.0).into(), ShapeError::NonFinitePose),
        (v(0.0, f32::NEG_INFINITY).into(), ShapeError::NonFinitePose),
        (scaled(f32::NAN, 1.0), ShapeError::NonFinitePose),
        (scaled(0.0, 1.0), ShapeError::CollapsedPose),
        (scaled(0.0, 0.0), ShapeError::CollapsedPose),
        (parallel, ShapeError::CollapsedPose),
        (scaled(1e-10, 1e-10), ShapeError::ScaleOutOfRange),
        (scaled(1.0, 1e13), ShapeError::ScaleOutOfRange),
        (scaled(1e30, 1e30), ShapeError::ScaleOutOfRange),
    ] {
        assert_eq!(placed.set_pose(pose), Err(expected), "{pose:?}");
        assert_eq!(placed.bounds(), before);
    }
}

#[test]
fn a_hull_is_not_refused_for_being_thin_or_small() {
    let sliver = hull(&[(0.0, 0.0), (1e6, 0.0), (5e5, 1e-30)]);
    let speck = hull(&[(0.0, 0.0), (2e-9, 0.0), (0.0, 2e-9)]);
    for hull in [sliver, speck] {
        assert_eq!(hull.at(Vec2::ZERO).unwrap().vertices().len(), 3);
    }
}

#[test]
fn every_pair_of_extreme_shapes_gives_a_sound_answer() {
    let sizes = [0.0, MIN_SIZE, 1.0, MAX_SIZE];
    let mut colliders = Vec::new();
    for (a, b) in sizes.into_iter().flat_map(|a| sizes.map(|b| (a, b))) {
        let triangle = Collider::convex_hull([Vec2::ZERO, v(a, 0.0), v(0.0, b)]).unwrap();
        colliders.extend([
            Collider::rectangle(a, b),
            Collider::capsule(a, b),
            Collider::ellipse(a, b),
        ]);
        colliders.extend([triangle, Collider::regular_polygon(a, 5).rounded(b)]);
    }
    let far = Vec2::splat(f32::MAX);
    let poses = [
        Pose::IDENTITY,
        scaled(-1.0, 1.0),
        scaled(0.5, 2.0),
        far.into(),
        Pose::new(-far, 1.0, Vec2::ONE),
    ];
    let placed: Vec<_> =
        colliders.iter().flat_map(|c| poses.iter().filter_map(|&pose| c.at(pose).ok())).collect();
    assert!(placed.len() > 4 * colliders.len());

    for (a, b) in placed.iter().flat_map(|a| placed.iter().map(move |b| (a, b))) {
        let Some(contact) = a.contact(b, Touching::Counted) else { continue };
        let is_sound = (contact.normal.length() - 1.0).abs() < 1e-5
            && (0.0..1e14).contains(&contact.depth)
            && contact.points().iter().all(|point| point.is_finite())
            && a.bounds().intersects(&b.bounds());
        assert!(is_sound, "{contact:?}\n{a:?}\n{b:?}");
    }
}
