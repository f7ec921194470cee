//! Hulls, compounds, meshes and heightfields in 3D.

use bevy_graze3d::{
    limits::{MAX_TRIANGLES, MAX_VERTICES},
    prelude::*,
};
use bevy_math::{UVec2, UVec3, Vec2, Vec3, ops};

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
    ("mesh of 10,000,000 triangles", 90, || meet(hills(2236, 0.0))),
    ("mesh of one triangle more", 5, || {
        refused(
            Collider::triangle_mesh(
                Vec3::AXES,
                std::iter::from_fn(|| Some([0, 1, 2])).take(MAX_TRIANGLES + 1),
            ),
            "10000000 triangles",
        )
    }),
    ("mesh of 1,000,000 triangles on one spot", 30, || {
        let corners = [
            Vec3::new(-3.0, -1.0, 0.0),
            Vec3::new(3.0, 1.0, -3.0),
            Vec3::new(3.0, 0.0, 3.0),
            Vec3::Y * 2.0,
        ];
        meet(Collider::triangle_mesh(
            corners,
            (0..1_000_000).map(|it| [0, 1, 2].map(|corner| (it + corner) % 4)),
        ))
    }),
    ("two meshes of 1,000,000 that do not meet", 30, || {
        let [a, b] = [0.0, 1.5].map(|lift| hills(708, lift).unwrap().at(Vec3::ZERO).unwrap());
        assert!(a.contact(&b, Touching::Ignored).is_none());
        "no contact".into()
    }),
    ("heightfield of 67,108,864 cells", 90, || meet(field(8192))),
    ("heightfield of one row more", 5, || refused(field(8193), "in all")),
];

fn height(place: Vec2) -> f32 {
    2.0 * ops::sin(0.2 * place.x) * ops::cos(0.2 * place.y)
}

fn field(side: u32) -> Result<Collider, ShapeError> {
    Heightfield::new(UVec2::splat(side), Vec2::ONE, |corner| height(corner.as_vec2()))
        .map(Collider::heightfield)
}

fn hills(side: u32, lift: f32) -> Result<Collider, ShapeError> {
    let places =
        (0..(side + 1).pow(2)).map(|it| UVec2::new(it % (side + 1), it / (side + 1)).as_vec2());
    let firsts = (0..side * side).map(|cell| cell + cell / side);
    let halves = |first| {
        [[first, first + side + 1, first + 1], [first + side + 2, first + 1, first + side + 1]]
    };
    Collider::triangle_mesh(
        places.map(|it| Vec3::new(it.x, height(it) + lift, it.y)),
        firsts.flat_map(halves),
    )
}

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
