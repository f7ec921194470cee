//! Circle against circle, by squared distance. Two rounded corners meet in the same way.

use glam::Vec2;

use super::Contact;
use crate::Touching;

/// Centres nearer than the root of this are one centre. Below it a squared distance loses bits to
/// underflow, and would not give a normal of unit length.
const CONCENTRIC_SQUARED: f32 = 1e-36;

#[derive(Clone, Copy)]
pub(super) struct Circle {
    pub(super) center: Vec2,
    pub(super) radius: f32,
}

#[inline]
pub(super) fn overlap(a: Circle, b: Circle, touching: Touching) -> bool {
    let reach = a.radius + b.radius;
    touching.collides(a.center.distance_squared(b.center), reach * reach)
}

#[inline]
pub(super) fn contact(a: Circle, b: Circle, touching: Touching) -> Option<Contact> {
    if !overlap(a, b, touching) {
        return None;
    }
    let between = b.center - a.center;
    let squared = between.length_squared();
    let distance = squared.sqrt();
    let normal = if squared > CONCENTRIC_SQUARED { between / distance } else { Vec2::Y };
    let depth = (a.radius + b.radius - distance).max(0.0);
    Some(Contact::new(normal, depth, a.center + normal * (a.radius - 0.5 * depth)))
}
