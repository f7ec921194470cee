//! Worked cases, each a kind of fault that other libraries have had.

use graze3d::{AxisSource, Bounds, ShapeError};

use super::*;

#[test]
fn crossed_edges_give_their_own_axis() {
    let first = at(cube(), turned(Vec3::ZERO, [0.0, 45.0, 0.0]));
    let [apart, near] = [2.9, 2.8].map(|x| at(cube(), turned(Vec3::X * x, [0.0, 0.0, 45.0])));
    assert!((first.separation(&apart).distance - 0.07157).abs() < 1e-5);
    assert!(!first.overlaps(&apart, Touching::Counted));
    let contact = collides(&first, &near, Vec3::X, 0.02843);
    assert!(contact.points().len() == 1 && contact.points()[0].abs_diff_eq(Vec3::X * 1.4, 1e-5));

    let axes = first.tested_axes(&near);
    assert!(axes[0].is_decisive && matches!(axes[0].source, AxisSource::Edges(_)));
    assert!(axes[1..].iter().all(|axis| !axis.is_decisive && axis.gap() < axes[0].gap()));
    let ball = |place| first.tested_axes(&at(Collider::sphere(1.0), place))[0].source;
    assert_eq!(
        [Vec3::Y * 1.5, vec3(2.0, 1.5, 0.0)].map(ball),
        [AxisSource::Face, AxisSource::ClosestPoints]
    );
}

#[test]
fn parallel_edges_give_the_face_and_four_points() {
    let hull =
        Collider::convex_hull(Bounds { min: Vec3::NEG_ONE, max: Vec3::ONE }.corners()).unwrap();
    for (shape, degrees) in
        [cube(), hull].iter().flat_map(|it| [0.0, 0.001, 30.0].map(|turn| (it, turn)))
    {
        let above = at(shape.clone(), turned(Vec3::Y * 1.9, [0.0, degrees, 0.0]));
        let contact = collides(&at(shape.clone(), Vec3::ZERO), &above, Vec3::Y, 0.1);
        assert!(
            contact.points().len() == 4
                && contact.points().iter().all(|it| (it.y - 0.95).abs() < 1e-6)
        );
    }
}

#[test]
fn shapes_within_shapes_get_the_nearest_way_out() {
    collides(
        &at(Collider::cuboid(20.0, 20.0, 20.0), Vec3::ZERO),
        &at(cube(), vec3(3.0, 1.0, 2.0)),
        Vec3::X,
        8.0,
    );
    let [a, b] = [[0.0, 0.0, 90.0], [90.0, 0.0, 0.0]]
        .map(|it| at(Collider::capsule(0.5, 4.0), turned(Vec3::ZERO, it)));
    let contact = a.contact(&b, Touching::Ignored).unwrap();
    assert!(contact.normal.abs() == Vec3::Y && (contact.depth - 1.0).abs() < 1e-6);
    for (shape, depth) in
        [(cube(), 2.0), (Collider::sphere(1.0), 2.0), (Collider::cylinder(1.0, 2.0), 2.0)]
    {
        let same = at(shape, Vec3::ONE);
        let contact = same.contact(&same, Touching::Ignored).unwrap();
        assert_eq!(
            (contact.normal.abs(), contact.depth),
            (Vec3::Y, depth),
            "the most vertical wins"
        );
    }
}

#[test]
fn coaxial_cylinders_and_a_cone_on_its_base_touch_at_four_points() {
    let lower = at(Collider::cylinder(1.0, 2.0), Vec3::ZERO);
    for upper in [Collider::cylinder(1.0, 2.0), Collider::cone(1.0, 2.0)] {
        let contact = collides(&lower, &at(upper, Vec3::Y * 1.5), Vec3::Y, 0.5);
        let middle = contact.points().iter().sum::<Vec3>() / 4.0;
        assert!(middle.abs_diff_eq(Vec3::Y * 0.75, 0.1), "{contact:?}");
    }
    collides(&lower, &at(Collider::sphere(0.5), Vec3::Z * 1.25), Vec3::Z, 0.25);
}

#[test]
fn mirrored_flat_and_distant_hulls_are_right() {
    let corner = [Vec3::ZERO, Vec3::X * 4.0, Vec3::Y * 2.0, Vec3::Z * 2.0];
    let mirrored = at(Collider::convex_hull(corner).unwrap(), scaled(vec3(-1.0, 1.0, 1.0)));
    collides(&mirrored, &at(Collider::sphere(0.5), vec3(-1.0, -0.25, 0.5)), Vec3::NEG_Y, 0.25);

    let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[x, z]| vec3(x, 0.0, z));
    for flat in [Collider::convex_hull(square).unwrap(), Collider::cuboid(2.0, 0.0, 2.0)] {
        for y in [0.3, -0.3] {
            let ball = at(Collider::sphere(0.5), Vec3::Y * y);
            collides(&at(flat.clone(), Vec3::ZERO), &ball, Vec3::Y * y.signum(), 0.2);
        }
    }

    let far = Collider::convex_hull(
        [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|it| it + Vec3::X * 10.0),
    )
    .unwrap();
    let hit = at(far, Vec3::ZERO).cast_ray(vec3(0.0, 0.25, 0.25), Vec3::X, 99.0).unwrap();
    assert_eq!((hit.distance, hit.normal), (10.0, Vec3::NEG_X));
}

#[test]
fn a_small_depth_on_a_large_floor_is_found_and_a_capsule_lies_on_two_points() {
    let floor = at(Collider::cuboid(200.0, 2.0, 200.0), Vec3::ZERO);
    let standing =
        collides(&floor, &at(Collider::capsule(0.5, 1.0), vec3(37.0, 1.99, -61.0)), Vec3::Y, 0.01);
    assert_eq!(standing.points().len(), 1);

    let lying =
        at(Collider::segment(vec3(-1.0, 0.4, 0.0), vec3(1.0, 0.4, 0.0)).rounded(0.5), Vec3::ZERO);
    let triangle =
        Collider::triangle(vec3(-5.0, 0.0, -5.0), vec3(5.0, 0.0, -5.0), vec3(0.0, 0.0, 5.0));
    let contact = collides(&at(triangle, Vec3::ZERO), &lying, Vec3::Y, 0.1);
    assert!(
        contact.points().len() == 2
            && contact.points()[0].abs_diff_eq(vec3(-1.0, -0.05, 0.0), 1e-6)
    );

    let [a, b] =
        [Vec3::ZERO, vec3(0.75, 1.0, 0.0)].map(|place| at(Collider::capsule(0.5, 2.0), place));
    assert_eq!(
        collides(&a, &b, Vec3::X, 0.25).points(),
        [vec3(0.375, 0.0, 0.0), vec3(0.375, 1.0, 0.0)]
    );
}

#[test]
fn exact_touches_are_decided_exactly_in_every_form() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut touches = 0;
    for _ in 0..20_000 {
        let unit = [0.125, 1.0, 64.0][rng.usize(..3)];
        let mut shape = || {
            let center = [(); 3].map(|()| rng.i64(500..506));
            let half = [(); 3].map(|()| rng.i64(1..3));
            let vector = |it: [i64; 3]| Vec3::from_array(it.map(|it| it as f32)) * unit;
            let corners = Bounds { min: -vector(half), max: vector(half) };
            let (collider, half, radius) = match rng.u8(..4) {
                0 => (Collider::sphere(half[0] as f32 * unit), [0; 3], half[0]),
                1 => (Collider::capsule(unit, 2.0 * vector(half).y), [0, half[1], 0], 1),
                2 => (Collider::from_corners(corners.min, corners.max), half, 0),
                _ => (Collider::convex_hull(corners.corners()).unwrap(), half, 0),
            };
            (at(collider, vector(center)), center, half, radius)
        };
        let (a, b) = (shape(), shape());
        let gaps = [0, 1, 2].map(|axis| (a.1[axis] - b.1[axis]).abs() - a.2[axis] - b.2[axis]);
        let (squared, reach): (i64, _) =
            (gaps.iter().map(|gap| gap.max(&0).pow(2)).sum(), (a.3 + b.3).pow(2));
        let overlaps = squared < reach || gaps.iter().all(|&gap| gap < 0);
        let verdicts =
            [Touching::Ignored, Touching::Counted].map(|touching| a.0.overlaps(&b.0, touching));
        assert_eq!(verdicts, [overlaps, squared <= reach], "{a:?} {b:?}");
        touches += usize::from(verdicts[0] != verdicts[1]);
    }
    assert!(touches > 2000);
}

#[test]
fn bad_shapes_and_poses_name_their_cause() {
    let fault = |collider: Collider, pose: Pose| collider.at(pose).unwrap_err();
    let sizes = [-1.0, f32::NAN, f32::INFINITY, 1e13, 1e-12];
    for size in sizes {
        let bad = [
            Collider::sphere(size),
            Collider::cuboid(1.0, 1.0, size),
            Collider::capsule(1.0, size),
            Collider::cylinder(size, 1.0),
            Collider::cone(1.0, size),
            cube().rounded(size),
        ];
        assert!(
            bad.into_iter()
                .all(|it| matches!(fault(it, Pose::IDENTITY), ShapeError::InvalidSize { .. }))
        );
    }
    assert_eq!(fault(cube().offset(Vec3::NAN), Pose::IDENTITY), ShapeError::NonFinitePoint);
    assert_eq!(
        fault(Collider::triangle(Vec3::X, Vec3::Y, Vec3::INFINITY), Pose::IDENTITY),
        ShapeError::NonFinitePoint
    );
    assert_eq!(fault(cube(), Vec3::NAN.into()), ShapeError::NonFinitePose);
    assert_eq!(fault(cube(), scaled(vec3(1.0, 0.0, 1.0))), ShapeError::CollapsedPose);
    assert_eq!(
        fault(cube(), Pose { z_axis: vec3(1.0, 1.0, 0.0), ..Pose::IDENTITY }),
        ShapeError::CollapsedPose
    );
    assert_eq!(fault(cube(), scaled(Vec3::splat(1e13))), ShapeError::ScaleOutOfRange);
    assert_eq!(Collider::convex_hull([]).unwrap_err(), ShapeError::NoPoints);
    assert_eq!(
        Collider::convex_hull(std::iter::repeat(Vec3::X)).unwrap_err(),
        ShapeError::TooManyVertices
    );
    assert_eq!(
        Collider::compound(Vec::<(Collider, Vec3)>::new()).unwrap_err(),
        ShapeError::NoParts
    );
    let nested = (0..17).try_fold(cube(), |inner, _| Collider::compound([(inner, Vec3::X)]));
    assert_eq!(nested.unwrap_err(), ShapeError::TooDeep);
}
