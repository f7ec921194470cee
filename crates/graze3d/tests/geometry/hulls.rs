//! The hull builder.

use fastrand::Rng;
use graze3d::{Bounds, ConvexHull};

use super::*;

/// Points that are flat, thin, repeated, on a lattice, tiny, huge or far from their origin.
fn cloud(rng: &mut Rng) -> Vec<Vec3> {
    let thinness =
        Vec3::from_array([(); 3].map(|()| [1.0, 1.0, 1.0, 1e-3, 1e-7, 0.0][rng.usize(..6)]));
    let size = [1e-20, 1e-4, 1.0, 1e9, 1e30][rng.usize(..5)];
    let away = random::vector(rng) * [0.0, 1e4][rng.usize(..2)];
    let (pose, kind) =
        (turned(away, if rng.bool() { [0.0; 3] } else { random::degrees(rng) }), rng.u8(..3));
    let count = rng.usize(1..300);
    let mut point = || match kind {
        0 => random::vector(rng),
        1 => random::direction(rng),
        _ => (random::vector(rng) * 2.0).round(),
    };
    (0..count).map(|_| pose.transform_point(point() * thinness) * size).collect()
}

#[test]
fn a_hull_reaches_as_far_as_its_points_and_is_its_own_hull() {
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let mut points = cloud(&mut rng);
        let hull = ConvexHull::new(points.clone()).unwrap();
        let size = f64::from(Bounds::of_points(points.clone()).half_size().max_element());
        for _ in 0..40 {
            let (way, origin) = (random::direction(&mut rng).as_dvec3(), points[0].as_dvec3());
            let reach = |points: &[Vec3]| {
                points.iter().map(|it| (it.as_dvec3() - origin).dot(way)).fold(f64::MIN, f64::max)
            };
            assert!(reach(&points) - reach(hull.vertices()) <= 3e-7 * size, "seed {seed}");
        }
        assert_eq!(ConvexHull::new(hull.vertices().to_vec()).unwrap(), hull, "seed {seed}");
        rng.shuffle(&mut points);
        assert_eq!(ConvexHull::new(points).unwrap(), hull, "seed {seed}");
    }
}

#[test]
fn a_plane_far_away_is_as_far_from_a_large_hull_as_its_nearest_point_is() {
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let points = cloud(&mut rng);
        let size = Bounds::of_points(points.clone()).half_size().max_element();
        let Some(shape) = Collider::convex_hull(points.clone())
            .unwrap()
            .at(Vec3::ZERO)
            .ok()
            .filter(|_| size > 1e-6)
        else {
            continue;
        };
        for depth in [-0.5, 0.01] {
            let pose = turned(points[0], random::degrees(&mut rng));
            let lowest =
                points.iter().map(|it| (it - points[0]).dot(pose.y_axis)).fold(0.0, f32::min);
            let floor = Collider::cuboid(40.0 * size, 20.0 * size, 40.0 * size)
                .offset(Vec3::Y * (lowest + (depth - 10.0) * size));
            let distance = shape.separation(&at(floor, pose)).distance;
            assert!(
                (distance / size + depth).abs() < 1e-4 + 4e-7 * points[0].length() / size,
                "seed {seed}: {distance}"
            );
        }
    }
}

#[test]
fn points_in_a_plane_a_line_or_a_box_leave_only_corners() {
    let grid = |side: u32, layers: u32| {
        (0..side * side * layers).map(move |it| {
            glam::UVec3::new(it % side, it / side / side, it / side % side).as_vec3()
        })
    };
    assert_eq!(ConvexHull::new(grid(200, 1)).unwrap().vertices().len(), 4);
    assert_eq!(ConvexHull::new(grid(20, 20)).unwrap().vertices().len(), 8);
    assert_eq!(ConvexHull::new(grid(1, 50)).unwrap().vertices(), [Vec3::ZERO, Vec3::Y * 49.0]);
    assert_eq!(ConvexHull::new([Vec3::ONE; 9]).unwrap().vertices(), [Vec3::ONE]);
}

#[test]
fn a_cube_whose_points_are_turned_and_rounded_still_has_whole_faces() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let pose = turned(random::vector(&mut rng) * 30.0, random::degrees(&mut rng));
        let points = (0..27).map(|it| {
            pose.transform_point(glam::IVec3::new(it % 3, it / 3 % 3, it / 9).as_vec3() - 1.0)
        });
        let hull = at(Collider::convex_hull(points).unwrap(), Vec3::ZERO);
        let floor = Collider::cuboid(9.0, 2.0, 9.0).offset(Vec3::Y * 1.9);
        let contact = collides(&hull, &at(floor, pose), pose.y_axis, 0.1);
        let is_corner = |&point: &Vec3| {
            pose.inverse_transform_point(point).abs().abs_diff_eq(vec3(1.0, 0.95, 1.0), 1e-3)
        };
        assert!(
            contact.points().len() == 4 && contact.points().iter().all(is_corner),
            "{contact:?}"
        );
    }
}

#[test]
fn two_hulls_of_20_000_vertices_are_nearly_balls() {
    let mut rng = Rng::with_seed(5);
    let ball = Collider::convex_hull((0..20_000).map(|_| random::direction(&mut rng))).unwrap();
    for offset in [vec3(0.3, 0.4, 0.0), vec3(0.0, 1.2, 0.9), vec3(2.0, 2.0, 1.0)] {
        let gap = at(ball.clone(), Vec3::ZERO)
            .separation(&at(ball.clone(), turned(offset, [10.0, 20.0, 30.0])));
        assert!((gap.distance - (offset.length() - 2.0)).abs() < 0.005, "{gap:?}");
    }
}
