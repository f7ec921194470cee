//! Rays and shape casts, against each triangle by itself.

use super::{super::random::*, *};

#[test]
fn no_ray_leaves_a_closed_mesh_by_a_seam() {
    let rng = &mut Rng::with_seed(1);
    for case in 0..60 {
        // Its sides are cut up differently, so they meet in T-junctions that rounding opens.
        let side = |side: usize| {
            let all = cube_sides(rng.u32(1..6));
            all.chunks(all.len() / 6).nth(side).unwrap().to_vec()
        };
        let sides = Vec::from_iter((0..6).flat_map(side));
        let size = [0.002, 1.0, 1e6][case % 3];
        let pose = Pose::new(vector(rng) * size, rotation_of(degrees(rng)), Vec3::splat(size));
        let triangles = baked(&sides, pose);
        let room = at(mesh_of(&triangles), Vec3::ZERO);
        for &[a, b, _] in &triangles {
            for target in [a, a.lerp(b, rng.f32())] {
                let from = pose.transform_point(vector(rng) * 0.9);
                let hit = room.cast_ray(from, target - from, f32::INFINITY).expect("it is closed");
                assert!(hit.point.distance(target) < 1e-4 * size && hit.is_back_face, "{hit:?}");
            }
        }
    }
}

#[test]
fn a_cast_ends_at_the_first_triangle() {
    let (rng, triangles, mut hits) = (&mut Rng::with_seed(2), hills(8), 0);
    for case in 0..1000 {
        let pose = Pose::new(
            vector(rng),
            rotation_of(degrees(rng)),
            vector(rng).signum() * (vector(rng) * 0.5 + 1.0),
        );
        let (ground, angles) = (at(mesh_of(&triangles), pose), degrees(rng));
        let (mut sample, from) = (shape(rng, 0.5, angles), vector(rng) * 8.0);
        sample.pose.translation += from;
        let (body, way, length) = (sample.placed(), vector(rng) * 3.0 - from, 20.0 * rng.f32());
        let cast = |target: &PlacedCollider| match case % 4 {
            0 => target.cast_ray(from, way, length),
            _ => body.cast(way, length, target),
        };
        let each = baked(&triangles, pose)
            .into_iter()
            .map(|[a, b, c]| cast(&at(Collider::triangle(a, b, c), Vec3::ZERO)));
        let each: Vec<f32> = each.map(|hit| hit.map_or(f32::MAX, |hit| hit.distance)).collect();
        let first = each.iter().copied().fold(f32::MAX, f32::min);
        let Some(hit) = cast(&ground) else {
            assert_eq!(first, f32::MAX, "{case}");
            continue;
        };
        let Some(Part::Index(index)) = hit.part else { panic!("{hit:?}") };
        let is_first =
            |distance: f32| (distance - first).abs() * hit.normal.dot(way.normalize()).abs() < 1e-4;
        assert!(
            is_first(hit.distance) && is_first(each[index as usize]),
            "{case}: {first} {hit:?}"
        );
        assert!(
            hit.started_inside
                || at(Collider::sphere(0.0), hit.point).separation(&ground).distance < 1e-3,
            "{case}"
        );
        hits += 1;
    }
    assert!(hits > 400, "{hits}");
}

#[test]
fn a_shape_slides_over_the_seams_of_a_floor_that_it_rests_on() {
    let (rng, floor) = (&mut Rng::with_seed(3), at(mesh_of(&floor(10)), Vec3::ZERO));
    let shapes = [
        Collider::sphere(1.0),
        cube(),
        Collider::capsule(0.5, 1.0),
        Collider::cylinder(0.7, 2.0),
        mesh_of(&cube_sides(2)),
    ];
    for shape in shapes.iter().cycle().take(100) {
        let (place, way) = (vector(rng).with_y(1.0), direction(rng).with_y(0.0));
        let body = at(shape.clone(), place);
        assert_eq!([way, Vec3::Y].map(|way| body.cast(way, 3.0, &floor)), [None; 2], "{shape:?}");
        for (height, way) in [(0.0, Vec3::NEG_Y), (0.5, way - Vec3::Y)] {
            let hit = at(shape.clone(), place + Vec3::Y * height).cast(way, 3.0, &floor).unwrap();
            let is_right = hit.normal.abs_diff_eq(Vec3::Y, 1e-5)
                && (hit.distance - height * way.length()).abs() < 1e-5;
            assert!(is_right && !hit.started_inside, "{shape:?}: {hit:?}");
        }
    }
}
