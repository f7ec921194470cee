//! Contacts against those of parry, which finds them by GJK and EPA.

use fastrand::Rng;
use graze2d::Vec2;
use parry2d::{
    math::{Pose, Vector},
    query,
    shape::SharedShape,
};

use crate::{
    oracle::{self, Body},
    random::sample,
};

/// The body as parry has it, unless it is one of the slivers that parry is not made for.
fn shape_of(body: &Body) -> Option<SharedShape> {
    let points: Vec<Vector> =
        body.points.iter().map(|point| Vector::new(point.x as f32, point.y as f32)).collect();
    let radius = body.radius as f32;
    match points[..] {
        [a] if radius > 0.0 => Some(SharedShape::capsule(a, a, radius)),
        [a, b] if radius > 0.0 => Some(SharedShape::capsule(a, b, radius)),
        [_, _, _, ..] if points.len() <= 8 => {
            let shape = SharedShape::round_convex_hull(&points, radius)?;
            let core_area = SharedShape::convex_hull(&points)?.mass_properties(1.0).mass();
            (core_area > 1.0).then_some(shape)
        }
        _ => None,
    }
}

#[test]
fn contacts_match_parry() {
    let (mut compared, mut agreed) = (0, 0);
    let mut rng = Rng::with_seed(11);
    for _ in 0..8_000 {
        let [a, b] = [(); 2].map(|()| sample(&mut rng, 10.0, 1.0));
        let (body_a, body_b) = (a.body(), b.body());
        let (Some(shape_a), Some(shape_b)) = (shape_of(&body_a), shape_of(&body_b)) else {
            continue;
        };
        let theirs = query::contact(&Pose::IDENTITY, &*shape_a, &Pose::IDENTITY, &*shape_b, 0.0);
        let (ours, theirs) = (a.contact(&b), theirs.unwrap());
        let depths = (ours.map_or(0.0, |c| c.depth), theirs.map_or(0.0, |c| -c.dist));
        // EPA stops early on round shapes, and now and then far too early. The oracle then decides.
        let is_same_depth = (depths.0 - depths.1).abs() < 0.02;
        if !is_same_depth {
            let truth = oracle::depth(&body_a, &body_b).max(0.0) as f32;
            assert!((depths.0 - truth).abs() < 1e-3, "{ours:?} {theirs:?}\n{a:?}\n{b:?}");
        }
        if let (Some(ours), Some(theirs)) = (ours, theirs) {
            let normal = Vec2::new(theirs.normal1.x, theirs.normal1.y);
            compared += 1;
            agreed += usize::from(is_same_depth && ours.normal.dot(normal) > 0.999);
        }
    }
    assert!(compared > 1_000 && agreed * 100 > compared * 98, "{agreed} of {compared} agree");
}
