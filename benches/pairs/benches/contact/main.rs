//! Times the contact of two placed shapes in graze2d, parry and Box2D, on the same pairs.
//!
//! The pairs are those that a broad phase hands over: their bounds overlap, and most of them collide.

mod box2d;
mod parry;
mod samples;

use std::hint::black_box;

use criterion::{BenchmarkGroup, Criterion, Throughput, measurement::WallTime};
use graze2d::{Touching, Vec2};
use samples::{KINDS, Sample};

/// The most by which a peer's hits and summed depths may differ from graze2d's. Where two capsules
/// cross, the peers' manifolds give a little less than the depth.
const TOLERANCES: [f32; 2] = [0.005, 0.03];

/// A normal in world space, and a depth.
type Found = Option<(Vec2, f32)>;

criterion::criterion_group!(benches, contacts);
criterion::criterion_main!(benches);

fn contacts(criterion: &mut Criterion) {
    for (name, shapes, turns) in KINDS {
        let pairs = samples::pairs(shapes, turns);
        let group = &mut criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(pairs.len() as u64));

        let ours = time(group, "graze2d", &pairs, Sample::placed, |a, b| {
            black_box(a.contact(b, Touching::Ignored)).map(|found| (found.normal, found.depth))
        });
        let mut manifold = parry::Manifold::default();
        let mut theirs = vec![
            time(group, "parry contact", &pairs, parry::Body::new, parry::contact),
            time(group, "parry manifold", &pairs, parry::Body::new, |a, b| manifold.of(a, b)),
        ];
        if shapes.iter().all(|&shape| box2d::has(shape)) {
            theirs.push(time(group, "Box2D", &pairs, box2d::Body::new, box2d::contact));
        }
        for theirs in theirs {
            let agrees = |it: usize| (ours[it] - theirs[it]).abs() <= TOLERANCES[it] * ours[it];
            assert!(agrees(0) && agrees(1), "{name}: {theirs:?}, and not {ours:?}");
        }
    }
}

/// Times `contact` over all pairs, and returns how many collide and the sum of their depths.
fn time<Body>(
    group: &mut BenchmarkGroup<WallTime>,
    engine: &str,
    pairs: &[[Sample; 2]],
    prepare: impl Fn(&Sample) -> Body,
    mut contact: impl FnMut(&Body, &Body) -> Found,
) -> [f32; 2] {
    let bodies: Vec<[Body; 2]> = pairs.iter().map(|pair| pair.each_ref().map(&prepare)).collect();
    group.bench_function(engine, |bencher| {
        bencher.iter(|| {
            for [a, b] in black_box(&bodies) {
                black_box(contact(a, b));
            }
        });
    });
    let depths = bodies.iter().filter_map(|[a, b]| contact(a, b)).map(|(_, depth)| depth);
    depths.filter(|&depth| depth > 0.0).fold([0.0; 2], |[n, sum], depth| [n + 1.0, sum + depth])
}
