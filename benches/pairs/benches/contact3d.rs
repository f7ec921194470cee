//! Times the contact of two placed shapes in graze3d and parry, on the same pairs, whose bounds overlap.

use std::hint::black_box;

use criterion::{BenchmarkGroup, Criterion, Throughput, measurement::WallTime};
use fastrand::Rng;
use graze3d::{Collider, PlacedCollider, Pose, Quat, Touching, Vec3};
use parry3d::{
    math::{self, Vector},
    query::{self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher},
    shape::SharedShape,
};

/// Few enough to stay in the cache.
const PAIRS: usize = 1024;

/// The most by which parry's hits and summed depths may differ from graze3d's.
const TOLERANCES: [f32; 2] = [0.015, 0.1];

const SHAPES: [&str; 4] = ["sphere", "capsule", "cuboid", "hull"];

/// One shape at one pose, for each engine.
struct Sample {
    ours: PlacedCollider,
    shape: SharedShape,
    pose: math::Pose,
}

criterion::criterion_group!(benches, contacts);
criterion::criterion_main!(benches);

fn contacts(criterion: &mut Criterion) {
    let kinds =
        (0..SHAPES.len()).flat_map(|a| (a..SHAPES.len()).map(move |b| [SHAPES[a], SHAPES[b]]));
    for shapes in kinds {
        let mut rng = Rng::with_seed(7);
        let pairs = std::iter::repeat_with(|| shapes.map(|shape| sample(shape, &mut rng)));
        let pairs = Vec::from_iter(
            pairs.filter(|[a, b]| a.ours.bounds().intersects(&b.ours.bounds())).take(PAIRS),
        );
        let group = &mut criterion.benchmark_group(shapes.join(" and "));
        group.throughput(Throughput::Elements(PAIRS as u64));

        let ours = time(group, "graze3d", &pairs, |a, b| {
            Some(black_box(a.ours.contact(&b.ours, Touching::Ignored))?.depth)
        });
        let by_contact = time(group, "parry contact", &pairs, |a, b| {
            Some(
                -black_box(query::contact(&a.pose, &*a.shape, &b.pose, &*b.shape, 0.0).ok()??).dist,
            )
        });
        let mut manifold = ContactManifold::<(), ()>::default();
        let by_manifold = time(group, "parry manifold", &pairs, |a, b| {
            manifold.clear();
            manifold.local_n1 = Vector::ZERO;
            let (relative, first, second) = (a.pose.inv_mul(&b.pose), &*a.shape, &*b.shape);
            DefaultQueryDispatcher
                .contact_manifold_convex_convex(
                    &relative,
                    first,
                    second,
                    None,
                    None,
                    0.0,
                    &mut manifold,
                )
                .ok()?;
            Some(-manifold.find_deepest_contact()?.dist)
        });
        for theirs in [by_contact, by_manifold] {
            let agrees = |it: usize| (ours[it] - theirs[it]).abs() <= TOLERANCES[it] * ours[it];
            assert!(agrees(0) && agrees(1), "{shapes:?}: {theirs:?}, and not {ours:?}");
        }
    }
}

/// The sizes are those of the 3D swarm.
fn sample(shape: &str, rng: &mut Rng) -> Sample {
    let mut vector = || Vec3::new(rng.f32(), rng.f32(), rng.f32());
    let (size, place, turn) = (vector(), 4.0 * vector(), 7.0 * (vector() - 0.5));
    let theirs = |vector: Vec3| Vector::from_array(vector.to_array());
    let half = 0.4 + 0.4 * size;
    let (collider, shape) = match shape {
        "sphere" => (Collider::sphere(half.x), SharedShape::ball(half.x)),
        "capsule" => {
            let (radius, length) = (0.3 + 0.1 * size.x, 0.6 + 0.4 * size.y);
            (Collider::capsule(radius, length), SharedShape::capsule_y(0.5 * length, radius))
        }
        "cuboid" => {
            (Collider::from_corners(-half, half), SharedShape::cuboid(half.x, half.y, half.z))
        }
        _ => {
            let points = [(); 12].map(|()| (vector() - 0.5).normalize() * (0.6 + 0.4 * size.x));
            Collider::convex_hull(points)
                .ok()
                .zip(SharedShape::convex_hull(&points.map(theirs)))
                .expect("the hull has a volume")
        }
    };
    let ours = collider.at(Pose::new(place, Quat::from_scaled_axis(turn), Vec3::ONE));
    Sample {
        ours: ours.expect("the sample is valid"),
        shape,
        pose: math::Pose::new(theirs(place), theirs(turn)),
    }
}

/// Times `depth` over all pairs, and returns how many collide and the sum of their depths.
fn time(
    group: &mut BenchmarkGroup<WallTime>,
    engine: &str,
    pairs: &[[Sample; 2]],
    mut depth: impl FnMut(&Sample, &Sample) -> Option<f32>,
) -> [f32; 2] {
    group.bench_function(engine, |bencher| {
        bencher.iter(|| black_box(pairs).iter().for_each(|[a, b]| _ = black_box(depth(a, b))));
    });
    let depths = pairs.iter().filter_map(|[a, b]| depth(a, b)).filter(|&depth| depth > 0.0);
    depths.fold([0.0; 2], |[count, sum], depth| [count + 1.0, sum + depth])
}
