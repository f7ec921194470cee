//! parry, by both of its ways: a single contact, and the manifold that Rapier and Avian use.

use std::hint::black_box;

use graze2d::Vec2;
use parry2d::{
    math::{Pose, Vector},
    query::{self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher},
    shape::SharedShape,
};

use crate::{
    Found,
    samples::{Sample, Shape},
};

pub struct Body {
    shape: SharedShape,
    pose: Pose,
}

impl Body {
    pub fn new(sample: &Sample) -> Self {
        let vector = |point: Vec2| Vector::new(point.x, point.y);
        let shape = match sample.shape {
            Shape::Circle => SharedShape::ball(sample.size.x),
            Shape::Box => SharedShape::cuboid(sample.size.x, sample.size.y),
            Shape::Capsule => SharedShape::capsule_y(sample.size.y, sample.size.x),
            Shape::Regular(_) | Shape::Hull(_) => {
                SharedShape::convex_polyline(sample.corners().into_iter().map(vector).collect())
                    .expect("the polygon is convex")
            }
        };
        Self { shape, pose: Pose::new(vector(sample.position), sample.angle) }
    }
}

pub fn contact(a: &Body, b: &Body) -> Found {
    let found = black_box(query::contact(&a.pose, &*a.shape, &b.pose, &*b.shape, 0.0).ok()??);
    Some((Vec2::new(found.normal1.x, found.normal1.y), -found.dist))
}

/// One manifold for all pairs, so that none allocates. Each pair is new to it, whereas the engines keep
/// a pair's manifold from step to step.
#[derive(Default)]
pub struct Manifold(ContactManifold<(), ()>);

impl Manifold {
    pub fn of(&mut self, a: &Body, b: &Body) -> Found {
        let (manifold, relative) = (&mut self.0, a.pose.inv_mul(&b.pose));
        manifold.clear();
        manifold.local_n1 = Vector::ZERO;
        let (first, second) = (&*a.shape, &*b.shape);
        DefaultQueryDispatcher
            .contact_manifold_convex_convex(&relative, first, second, None, None, 0.0, manifold)
            .ok()?;
        let (depth, normal) =
            (-manifold.find_deepest_contact()?.dist, a.pose.rotation * manifold.local_n1);
        Some((Vec2::new(normal.x, normal.y), depth))
    }
}
