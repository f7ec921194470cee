//! Shapes and their tests, against worked cases, brute force in `f64`, and parry.

mod cases;
mod casts;
mod compounds;
mod hulls;
mod oracle;
mod pairs;
mod random;
mod round;
mod surfaces;

use graze3d::{Collider, Contact, PlacedCollider, Pose, Quat, Touching, Vec3, angles::rotation_of};

fn vec3(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

/// A cube of side 2.
fn cube() -> Collider {
    Collider::cuboid(2.0, 2.0, 2.0)
}

fn turned(place: Vec3, degrees: [f64; 3]) -> Pose {
    Pose::new(place, rotation_of(degrees), Vec3::ONE)
}

fn scaled(scale: Vec3) -> Pose {
    Pose::new(Vec3::ZERO, Quat::IDENTITY, scale)
}

fn at(collider: Collider, pose: impl Into<Pose>) -> PlacedCollider {
    collider.at(pose).unwrap()
}

#[track_caller]
fn collides(a: &PlacedCollider, b: &PlacedCollider, normal: Vec3, depth: f32) -> Contact {
    let contact = a.contact(b, Touching::Ignored).expect("they collide");
    assert!(
        contact.normal.abs_diff_eq(normal, 1e-4) && (contact.depth - depth).abs() < 2e-5,
        "{contact:?}"
    );
    contact
}
