//! Hulls and compounds in 3D.

use bevy_graze3d::{limits::MAX_VERTICES, prelude::*};
use bevy_math::{UVec3, Vec3};

use crate::{Trial, refused};

pub(crate) const TRIALS: &[Trial] = &[
    ("3D hull of 1,000,000 points on a sphere", 90, || {
        meet(Collider::convex_hull(ball(MAX_VERTICES)))
    }),
    ("3D hull of 1,000,000 points on two circles", 90, || {
        let rim = |point: Vec3| point.with_y(0.0).normalize_or(Vec3::X).with_y(point.y.signum());
        meet(Collider::convex_hull(ball(MAX_VERTICES).map(rim)))
    }),
    ("3D hull of 1,000,000 points in a grid", 30, || {
        meet(Collider::convex_hull(grid(100).map(|it| it / 50.0)))
    }),
    ("3D hull of one point more", 5, || {
        refused(Collider::convex_hull(ball(MAX_VERTICES + 1)), "1000000 vertices")
    }),
    ("3D compound of 125,000 cubes", 60, || {
        meet(Collider::compound(grid(50).map(|at| (Collider::default(), at))))
    }),
    ("3D compound of 125,000 cubes on one spot", 60, || {
        meet(Collider::compound(grid(50).map(|_| (Collider::default(), Vec3::ZERO))))
    }),
];

fn ball(count: usize) -> impl Iterator<Item = Vec3> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count)
        .map(move |_| (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5).normalize_or(Vec3::X))
}

fn grid(side: u32) -> impl Iterator<Item = Vec3> {
    (0..side.pow(3))
        .map(move |it| UVec3::new(it % side, it / side % side, it / side / side).as_vec3())
}

/// Tests the shape against a copy of itself that is a little aside.
fn meet(collider: Result<Collider, ShapeError>) -> String {
    let collider = collider.unwrap();
    let [a, b] = [Vec3::ZERO, Vec3::new(0.5, 0.1, 0.2)].map(|place| collider.at(place).unwrap());
    assert!(a.contact(&b, Touching::Ignored).unwrap().depth > 0.0);
    "it collides with its copy".into()
}
