//! Rays and shape casts, against distances along their paths.

use fastrand::Rng;

use super::{oracle::depth, random::Sample, *};

#[test]
fn a_cast_stops_where_the_shapes_first_touch() {
    let mut hits = 0;
    for seed in 0..700 {
        let mut rng = Rng::with_seed(seed);
        let mut samples = random::pair(&mut rng);
        let (size, way) = (samples[0].cloud().size() as f32, random::direction(&mut rng));
        samples[0].pose.translation -= way * 2.0 * size;
        let ([body, target], [moving, still]) =
            (samples.each_ref().map(Sample::placed), samples.each_ref().map(Sample::cloud));
        let (hit, tolerance) =
            (body.cast(way, 4.0 * size, &target), 10.0 * random::tolerance(&samples));
        let depth_at = |distance: f32| depth(&moving.moved((way * distance).as_dvec3()), &still);
        if hit.is_some_and(|hit| hit.started_inside) {
            assert!(depth_at(0.0) > -tolerance, "seed {seed}");
            continue;
        }
        let free = hit.map_or(4.0 * size, |hit| hit.distance);
        assert!(
            (0..=6).all(|step| depth_at(free * step as f32 / 6.0) <= tolerance),
            "seed {seed}: {hit:?}"
        );
        if let Some(hit) = hit {
            let gap = oracle::overlap(
                &moving.moved((way * free).as_dvec3()),
                &still,
                -hit.normal.as_dvec3(),
            );
            assert!(
                depth_at(free).abs() <= tolerance && gap.abs() <= tolerance,
                "seed {seed}: {hit:?}"
            );
            hits += 1;
        }
    }
    assert!(hits > 250, "{hits}");
}

#[test]
fn a_ray_hits_what_it_grazes_and_a_shape_slides_past() {
    let block = at(cube(), Vec3::ZERO);
    assert_eq!(
        block.cast_ray(vec3(-5.0, 1.0, 0.0), Vec3::X, 9.0).map(|hit| hit.distance),
        Some(4.0)
    );
    assert!(
        (block.cast_ray(Vec3::splat(3.0), Vec3::NEG_ONE, 9.0).unwrap().distance - 3.4641).abs()
            < 1e-4
    );
    assert!(block.cast_ray(Vec3::ZERO, Vec3::X, 9.0).unwrap().started_inside);
    assert_eq!(block.cast_ray(vec3(-5.0, 0.0, 0.0), Vec3::X, 3.9), None);
    let hit = at(Collider::sphere(5.0), vec3(10.0, 3.0, 0.0))
        .cast_ray(Vec3::ZERO, Vec3::X, f32::INFINITY)
        .unwrap();
    assert_eq!((hit.distance, hit.normal), (6.0, vec3(-0.8, -0.6, 0.0)));

    for shape in [cube(), Collider::sphere(1.0), Collider::cylinder(1.0, 2.0)] {
        let [beside, on_top] = [-5.0, 0.0].map(|x| at(shape.clone(), vec3(x, 2.0, 0.0)));
        assert_eq!(
            [beside.cast(Vec3::X, 99.0, &block), on_top.cast(Vec3::Y, 9.0, &block)],
            [None; 2]
        );
        assert_eq!(
            on_top.cast(Vec3::NEG_Y, 9.0, &block).map(|hit| (hit.distance, hit.normal)),
            Some((0.0, Vec3::Y))
        );
    }
    let (dot, sheet) =
        (at(Collider::sphere(0.0), Vec3::Y), at(Collider::cuboid(2.0, 0.0, 2.0), Vec3::ZERO));
    assert_eq!(dot.cast(Vec3::NEG_Y, 9.0, &sheet).map(|hit| hit.distance), Some(1.0));
}

#[test]
fn no_ray_passes_through_a_slanted_triangle() {
    let mut rng = Rng::with_seed(8);
    for _ in 0..3000 {
        let [a, b, c] = [(); 3].map(|()| random::vector(&mut rng) * 4.0);
        let (aim, way) = (0.2 * a + 0.3 * b + 0.5 * c, random::direction(&mut rng));
        let across = (b - a).cross(c - a).dot(way);
        let hit = at(Collider::triangle(a, b, c), Vec3::ZERO).cast_ray(aim - 5.0 * way, way, 9.0);
        assert!(
            across.abs() < 0.5 || hit.is_some_and(|hit| (hit.distance - 5.0).abs() < 1e-3),
            "{a} {b} {c} {way}"
        );
    }
}
