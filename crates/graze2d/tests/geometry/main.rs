//! Contacts between two shapes, against references that share no code with the library.

mod bad_input;
mod cases;
mod casts;
mod oracle;
mod parry;
mod parts;
mod properties;
mod random;
#[cfg(feature = "serde")]
mod serialization;
mod touching;

use graze2d::{Collider, Contact, Pose, Touching, Vec2};

const fn v(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

fn hull(points: &[(f32, f32)]) -> Collider {
    Collider::convex_hull(points.iter().map(|&(x, y)| v(x, y))).unwrap()
}

/// The contact of two colliders, after checking that the yes/no test agrees.
#[track_caller]
fn contact_with(
    touching: Touching,
    (a, pose_a): (&Collider, impl Into<Pose>),
    (b, pose_b): (&Collider, impl Into<Pose>),
) -> Option<Contact> {
    let (a, b) = (a.at(pose_a).unwrap(), b.at(pose_b).unwrap());
    let contact = a.contact(&b, touching);
    assert_eq!(a.overlaps(&b, touching), contact.is_some(), "{a:?} {b:?}");
    assert!(contact.is_none() || a.bounds().intersects(&b.bounds()), "{a:?} {b:?}");
    contact
}

#[track_caller]
fn contact(a: (&Collider, impl Into<Pose>), b: (&Collider, impl Into<Pose>)) -> Option<Contact> {
    contact_with(Touching::Ignored, a, b)
}
