//! Random convex pairs, against three independent answers.

use fastrand::Rng;
use parry3d::{math::Vector, query, shape::SharedShape};

use super::{
    oracle::{self, Cloud},
    random::{self, Sample},
    *,
};

/// `PAIRS=1000000` makes it a long search.
fn pairs(count: u64) -> impl Iterator<Item = (u64, [Sample; 2])> {
    let count = std::env::var("PAIRS").map_or(count, |count| count.parse().unwrap());
    // The last have hulls that are flat or straight but for rounding.
    (0..count)
        .chain([131_884, 259_795, 373_816, 549_654])
        .map(|seed| (seed, random::pair(&mut Rng::with_seed(seed))))
}

#[test]
fn depths_distances_normals_and_points_are_those_of_brute_force() {
    let mut overlapping = 0;
    for (seed, samples) in pairs(4100) {
        let ([a, b], [own, other]) =
            (samples.each_ref().map(Sample::placed), samples.each_ref().map(Sample::cloud));
        let (depth, tolerance, gap) =
            (oracle::depth(&own, &other), random::tolerance(&samples), a.separation(&b));
        let is_near = |value: f64, truth: f64| (value - truth).abs() <= tolerance;
        assert!(is_near(-f64::from(gap.distance), depth), "seed {seed}: {gap:?}, not {depth}");
        assert!(
            is_near(oracle::overlap(&own, &other, gap.normal.as_dvec3()), depth),
            "seed {seed}: {gap:?}"
        );
        let outside =
            |cloud: &Cloud, point: Vec3| -oracle::depth(cloud, &Cloud::of_point(point.as_dvec3()));
        let misses = [outside(&own, gap.point), outside(&other, gap.other_point)];
        assert!(
            misses.iter().all(|miss| miss.abs() <= 10.0 * tolerance),
            "seed {seed}: {gap:?} by {misses:?}"
        );

        let Some(contact) = a.contact(&b, Touching::Ignored) else {
            assert!(depth <= tolerance, "seed {seed}: missed at {depth}");
            continue;
        };
        overlapping += 1;
        assert!(
            a.bounds().intersects(&b.bounds()) && contact.normal.is_normalized(),
            "seed {seed}"
        );
        assert_eq!((contact.normal, contact.depth), (gap.normal, -gap.distance), "seed {seed}");
        for (&point, cloud) in
            contact.points().iter().flat_map(|point| [(point, &own), (point, &other)])
        {
            assert!(
                outside(cloud, point) <= 0.5 * depth + 10.0 * tolerance,
                "seed {seed}: {contact:?}"
            );
        }
    }
    assert!(overlapping > 1500, "{overlapping}");
}

#[test]
fn depths_are_those_of_the_minkowski_difference() {
    let small = pairs(3000).filter(|(_, [a, b])| a.points.len() * b.points.len() <= 24);
    for (seed, samples) in small {
        let depth = oracle::minkowski_depth(&samples[0].cloud(), &samples[1].cloud());
        let distance = samples[0].placed().separation(&samples[1].placed()).distance;
        assert!((f64::from(distance) + depth).abs() <= random::tolerance(&samples), "seed {seed}");
    }
}

#[test]
fn parry_agrees_on_ordinary_pairs() {
    let mut rng = Rng::with_seed(2);
    let (mut compared, mut differing) = (0, 0);
    for _ in 0..3000 {
        let [(a, their_a), (b, their_b)] = [(); 2].map(|()| {
            let (half, place) = (random::vector(&mut rng).abs() + 0.3, random::vector(&mut rng));
            let points = Vec::from_iter((0..30).map(|_| random::direction(&mut rng) * half));
            let theirs =
                Vec::from_iter(points.iter().map(|point| Vector::from_array(point.to_array())));
            let (ours, theirs) = match rng.u8(..6) {
                0 => (Collider::sphere(half.x), SharedShape::ball(half.x)),
                1 => (
                    Collider::capsule(half.x, 2.0 * half.y),
                    SharedShape::capsule_y(half.y, half.x),
                ),
                2 => (
                    Collider::from_corners(-half, half),
                    SharedShape::cuboid(half.x, half.y, half.z),
                ),
                3 => (
                    Collider::cylinder(half.x, 2.0 * half.y),
                    SharedShape::cylinder(half.y, half.x),
                ),
                4 => (Collider::cone(half.x, 2.0 * half.y), SharedShape::cone(half.y, half.x)),
                _ => (
                    Collider::convex_hull(points).unwrap(),
                    SharedShape::convex_hull(&theirs).unwrap(),
                ),
            };
            let rotation = rotation_of([(); 3].map(|()| 360.0 * rng.f64()));
            let pose = parry3d::math::Pose::from_parts(
                Vector::from_array(place.to_array()),
                parry3d::math::Rotation::from_array(rotation.to_array()),
            );
            (at(ours, Pose::new(place, rotation, Vec3::ONE)), (pose, theirs))
        });
        if let Ok(Some(theirs)) =
            query::contact(&their_a.0, &*their_a.1, &their_b.0, &*their_b.1, 9.0)
        {
            compared += 1;
            differing += usize::from((theirs.dist - a.separation(&b).distance).abs() > 0.007);
        }
    }
    // Its expanding polytope sometimes stops early.
    assert!(compared > 2900 && differing < 30, "{differing} of {compared}");
}

#[test]
fn swapping_flips_a_contact_and_a_power_of_two_scales_it_exactly() {
    for (seed, samples) in pairs(4100) {
        let [a, b] = samples.each_ref().map(Sample::placed);
        let (contact, swapped) =
            (a.contact(&b, Touching::Ignored), b.contact(&a, Touching::Ignored));
        let is_same = a.vertices().eq(b.vertices()) && a.radius() == b.radius();
        assert!(is_same || contact == swapped.map(Contact::flipped), "seed {seed}");

        let [a, b] = samples.map(|Sample { collider, pose, .. }| {
            at(collider, graze::Affine::compose(&scaled(Vec3::splat(64.0)), &pose))
        });
        let grown = |it: Contact, by: f32| {
            (it.normal, it.depth * by, Vec::from_iter(it.points().iter().map(|it| it * by)))
        };
        let larger = a.contact(&b, Touching::Ignored);
        assert_eq!(
            contact.map(|it| grown(it, 64.0)),
            larger.map(|it| grown(it, 1.0)),
            "seed {seed}"
        );
    }
}

#[test]
fn fast_paths_give_what_the_general_test_does() {
    let (mut rng, mut unlike) = (Rng::with_seed(3), 0);
    for seed in 0..6000 {
        let shapes = [(); 2].map(|()| {
            let (half, angles) = (random::vector(&mut rng).abs() + 0.1, random::degrees(&mut rng));
            let all = [
                Collider::sphere(half.x),
                Collider::capsule(half.x, half.y),
                Collider::from_corners(-half, half),
            ];
            (
                all[rng.usize(..3)].clone().rounded(0.2 * f32::from(rng.bool())),
                turned(random::vector(&mut rng), angles),
            )
        });
        let [a, b] = shapes.clone().map(|(collider, pose)| at(collider, pose));
        // The parts of a compound take no fast path.
        let [c, d] = shapes.map(|part| at(Collider::compound([part]).unwrap(), Vec3::ZERO));
        let (fast, general) = (a.separation(&b), c.separation(&d));
        assert!((fast.distance - general.distance).abs() < 1e-5, "{seed}: {fast:?} {general:?}");
        assert!(fast.normal.abs_diff_eq(general.normal, 1e-3), "{seed}: {fast:?} {general:?}");
        let points = |a: &PlacedCollider, b| {
            a.contact(b, Touching::Ignored).map_or(0, |it| it.points().len())
        };
        let (fast, general) = (points(&a, &b), points(&c, &d));
        assert_eq!(fast.min(2), general.min(2), "{seed}");
        unlike += usize::from(fast != general);
    }
    // At 45°, two sides of a cuboid face the other equally well, and either may give the shallower points.
    assert!(unlike < 10, "{unlike}");
}
