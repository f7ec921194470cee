//! Circle against circle, by squared distance. Two rounded corners meet in the same way.

use glam::Vec2;

use crate::{Contact, PlacedCollider, Touching};

/// Centres nearer than the root of this are one centre. Below it a squared distance loses bits to
/// underflow, and would not give a normal of unit length.
const CONCENTRIC_SQUARED: f32 = 1e-36;

#[derive(Clone, Copy)]
pub(crate) struct Circle {
    pub(crate) center: Vec2,
    pub(crate) radius: f32,
}

#[inline]
pub(crate) fn overlap(a: Circle, b: Circle, touching: Touching, margin: f32) -> bool {
    let reach = a.radius + b.radius + margin;
    touching.collides(a.center.distance_squared(b.center), reach * reach)
}

/// Circles up to `margin` apart have a contact too, whose depth is negative.
#[inline]
pub(crate) fn contact(a: Circle, b: Circle, touching: Touching, margin: f32) -> Option<Contact> {
    if !overlap(a, b, touching, margin) {
        return None;
    }
    let between = b.center - a.center;
    let squared = between.length_squared();
    let distance = squared.sqrt();
    let normal = if squared > CONCENTRIC_SQUARED { between / distance } else { Vec2::Y };
    let depth = (a.radius + b.radius - distance).max(-margin);
    Some(Contact::new(normal, depth, a.center + normal * (a.radius - 0.5 * depth)))
}

impl From<&PlacedCollider> for Circle {
    #[inline]
    fn from(shape: &PlacedCollider) -> Self {
        Self { center: shape.map.translation, radius: shape.radius }
    }
}
