//! Colliders from Bevy's primitives.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3, Vec2, Vec3};
use graze::bevy_shapes::{
    Capsule2d, Capsule3d, Circle, Cone, ConicalFrustum, Cuboid, Cylinder, Ellipse, Extrusion,
    Plane3d, Polyline3d, Rectangle, RegularPolygon, Rhombus, Segment3d, Sphere, Tetrahedron, Torus,
    Triangle2d, Triangle3d,
};

use crate::{
    Collider, Pose, ShapeError,
    shape::{check_size, ring},
};

macro_rules! from_primitives {
    ($(|$name:ident: $primitive:ty| $collider:expr;)*) => {$(
        impl From<$primitive> for Collider {
            fn from($name: $primitive) -> Self {
                $collider
            }
        }
    )*};
}

from_primitives! {
    |it: Sphere| Self::sphere(it.radius);
    |it: Cuboid| Self::cuboid(it.size().x, it.size().y, it.size().z);
    |it: Capsule3d| Self::capsule(it.radius, 2.0 * it.half_length);
    |it: Cylinder| Self::cylinder(it.radius, 2.0 * it.half_height);
    |it: Cone| Self::cone(it.radius, it.height);
    |it: Segment3d| Self::segment(it.vertices[0], it.vertices[1]);
    |it: Triangle3d| Self::triangle(it.vertices[0], it.vertices[1], it.vertices[2]);
    |it: Tetrahedron| hull([], it.vertices);
    |it: ConicalFrustum| frustum(it);
    |it: Plane3d| plane(it);
    |it: Extrusion<Rectangle>| Self::cuboid(it.base_shape.size().x, it.base_shape.size().y, 2.0 * it.half_depth);
    |it: Extrusion<Circle>| prism([it.base_shape.radius], oval(Vec2::splat(it.base_shape.radius)), it.half_depth);
    |it: Extrusion<Ellipse>| prism(it.base_shape.half_size.to_array(), oval(it.base_shape.half_size), it.half_depth);
    |it: Extrusion<Triangle2d>| prism([], it.base_shape.vertices, it.half_depth);
    |it: Extrusion<Rhombus>| {
        let half = it.base_shape.half_diagonals;
        prism(half.to_array(), [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| way * half), it.half_depth)
    };
    |it: Extrusion<Capsule2d>| {
        let Capsule2d { radius, half_length } = it.base_shape;
        let outline = oval(Vec2::splat(radius)).map(|point| point + Vec2::Y * half_length.copysign(point.y));
        prism([radius, half_length], outline, it.half_depth)
    };
    |it: Extrusion<RegularPolygon>| {
        let (radius, sides) = (it.base_shape.circumradius(), it.base_shape.sides);
        let corner = |index| libm::sincos(TAU * f64::from(index) / f64::from(sides));
        let outline = (0..sides).map(corner).map(|(sin, cos)| Vec2::new(-sin as f32, cos as f32) * radius);
        prism([radius], outline, it.half_depth)
    };
}

impl TryFrom<Torus> for Collider {
    type Error = ShapeError;

    /// A compound of 48 capsules, which lie within 0.22% of the major radius.
    fn try_from(torus: Torus) -> Result<Self, ShapeError> {
        let radius = check_size("radius", torus.major_radius)?;
        let circle = oval(Vec2::splat(radius)).map(|point| Vec3::new(point.x, 0.0, point.y));
        let corners: Vec<Vec3> = circle.clone().chain(circle.take(1)).collect();
        chain(&corners, check_size("radius", torus.minor_radius)?)
    }
}

impl TryFrom<Polyline3d> for Collider {
    type Error = ShapeError;

    /// A compound of segments.
    fn try_from(line: Polyline3d) -> Result<Self, ShapeError> {
        chain(&line.vertices, 0.0)
    }
}

fn chain(points: &[Vec3], radius: f32) -> Result<Collider, ShapeError> {
    Collider::compound(
        points
            .windows(2)
            .map(|ends| (Collider::segment(ends[0], ends[1]).rounded(radius), Pose::IDENTITY)),
    )
}

fn oval(half: Vec2) -> impl Iterator<Item = Vec2> + Clone {
    ring().map(move |corner| corner.as_vec2() * half)
}

/// The hull of `points`. With a bad one, or a bad one of `sizes`, it is a collider that says so when it is placed.
fn hull(sizes: impl IntoIterator<Item = f32>, points: impl IntoIterator<Item = Vec3>) -> Collider {
    match sizes.into_iter().find(|&size| check_size("size", size).is_err()) {
        Some(size) => Collider::sphere(size),
        None => Collider::convex_hull(points)
            .unwrap_or_else(|_| Collider::segment(Vec3::NAN, Vec3::NAN)),
    }
}

fn prism<const N: usize>(
    sizes: [f32; N],
    outline: impl IntoIterator<Item = Vec2>,
    half_depth: f32,
) -> Collider {
    let points =
        outline.into_iter().flat_map(|point| [-half_depth, half_depth].map(|z| point.extend(z)));
    hull(sizes.into_iter().chain([half_depth]), points)
}

fn frustum(ConicalFrustum { radius_top, radius_bottom, height }: ConicalFrustum) -> Collider {
    let rim =
        |radius, y| oval(Vec2::splat(radius)).map(move |point| Vec3::new(point.x, y, point.y));
    let points = rim(radius_top, 0.5 * height).chain(rim(radius_bottom, -0.5 * height));
    hull([radius_top, radius_bottom, height], points)
}

/// It is turned as Bevy turns its mesh: from Y to its normal by the shorter arc.
fn plane(Plane3d { normal, half_size }: Plane3d) -> Collider {
    let normal = normal.as_dvec3();
    let halfway = DQuat::from_vec4(DVec3::Y.cross(normal).extend(1.0 + normal.y));
    let turn =
        if halfway.w > 1e-7 { halfway.normalize() } else { DQuat::from_xyzw(0.0, 0.0, 1.0, 0.0) };
    let corners = graze::Bounds { min: -half_size, max: half_size }.corners();
    hull(
        half_size.to_array(),
        corners.map(|it| (turn * Vec3::new(it.x, 0.0, it.y).as_dvec3()).as_vec3()),
    )
}
