//! The narrow phase: whether two shapes collide, and how.
//!
//! [`sat`] answers for any two. [`circles`], [`boxes`], [`capsules`] and [`symmetric`] give the same answers
//! sooner for the shapes that games use most. All are for convex shapes, and [`parts`] builds on them
//! for others.

mod axes;
mod boxes;
mod capsules;
mod cast;
mod circles;
mod clip;
mod contact;
mod convex;
mod core;
mod corner;
mod outline;
mod parts;
mod polygon_circle;
mod sat;
mod separation;
mod symmetric;
#[cfg(test)]
mod tests;
mod turning;

use std::{cmp::Ordering, hint::select_unpredictable};

pub(crate) use self::core::Core;
pub use axes::TestedAxis;
use boxes::UprightBox;
pub use cast::Impact;
pub(crate) use cast::{Grazing, Path};
use circles::Circle;
pub use contact::Contact;
pub(crate) use convex::Convex;
pub use separation::Separation;
pub(crate) use turning::{Touch, Turning};

use crate::{
    PlacedCollider, Touching,
    shape::{Kind, Symmetric},
};

impl PlacedCollider {
    /// The contact with `other`, whose normal points at `other`, or `None` if they do not collide.
    ///
    /// The depth is right to 1e-5 of the two shapes' size, plus the rounding of their coordinates.
    /// The cost is `O(n log n)` in the number of vertices. If a shape is not convex, only those near
    /// the other count, and this is the deepest of the [`contacts`](Self::contacts).
    #[inline]
    pub fn contact(&self, other: &Self, touching: Touching) -> Option<Contact> {
        let pair @ Ordered { a, b, is_swapped } = Ordered::new(self, other);
        let contact = match (a.kind, b.kind) {
            (_, Kind::Parts) => return parts::deepest(self, other, touching),
            (Kind::Circle, _) => circles::contact(a.into(), b.into(), touching, 0.0),
            (Kind::UprightBox, Kind::Circle) => boxes::circle_contact(a.into(), b.into(), touching),
            (Kind::UprightBox, _) => boxes::contact(a.into(), b.into(), touching),
            _ => return pair.polygon_contact(touching, 0.0),
        };
        Some(contact?.flipped_if(is_swapped))
    }

    /// One contact for each exposed surface at which the two collide, deepest first.
    ///
    /// Two convex shapes have at most one. Edges and tiles that lie in one line are one surface, and
    /// one that a shallower contact's push would free too is left out. A shape that is wholly inside
    /// another has a contact with the nearest exposed edge. Of more than 65,536 surfaces or pieces that
    /// collide, only that many are looked at.
    pub fn contacts(
        &self,
        other: &Self,
        touching: Touching,
    ) -> impl Iterator<Item = Contact> + use<> {
        let contacts = if self.is_convex() && other.is_convex() {
            self.contact(other, touching).into_iter().collect()
        } else {
            parts::contacts(self, other, touching)
        };
        contacts.into_iter()
    }

    /// Whether [`Self::contact`] would find one. Circles and upright boxes take no square root.
    #[inline]
    pub fn overlaps(&self, other: &Self, touching: Touching) -> bool {
        let pair @ Ordered { a, b, .. } = Ordered::new(self, other);
        match (a.kind, b.kind) {
            (_, Kind::Parts) => parts::overlaps(self, other, touching),
            (Kind::Circle, _) => circles::overlap(a.into(), b.into(), touching, 0.0),
            (Kind::UprightBox, Kind::Circle) => boxes::circle_overlap(a.into(), b.into(), touching),
            (Kind::UprightBox, _) => boxes::overlap(a.into(), b.into(), touching),
            _ => pair.polygon_contact(touching, 0.0).is_some(),
        }
    }
}

/// Two shapes, ordered by kind and then by their geometry alone.
///
/// A pair is thus computed one way, whichever side asks: rounding and ties cannot tell them apart.
#[derive(Clone, Copy)]
struct Ordered<'a> {
    a: &'a PlacedCollider,
    b: &'a PlacedCollider,
    /// Whether it is `b` that asks.
    is_swapped: bool,
}

impl<'a> Ordered<'a> {
    #[inline]
    fn new(a: &'a PlacedCollider, b: &'a PlacedCollider) -> Self {
        let (a_x, b_x) = (a.map.translation.x, b.map.translation.x);
        let is_same_kind = a.kind == b.kind;
        let mut swap = (a.kind > b.kind) | (is_same_kind & (a_x > b_x));
        if is_same_kind & (a_x == b_x) {
            swap = numbers_of(a).partial_cmp(numbers_of(b)) == Some(Ordering::Greater);
        }
        Self {
            a: select_unpredictable(swap, b, a),
            b: select_unpredictable(swap, a, b),
            is_swapped: swap,
        }
    }

    /// The contact of two convex shapes that are not both circles, from the side that asks.
    #[inline]
    fn polygon_contact(self, touching: Touching, margin: f32) -> Option<Contact> {
        match (self.a.symmetric, self.b.symmetric) {
            (Some(Symmetric::Segment), Some(Symmetric::Segment)) => {
                capsules::contact(self, touching, margin)
            }
            (Some(a), Some(b)) => symmetric::contact(self, [a, b], touching, margin),
            (Some(a), None) if self.b.kind == Kind::Circle => {
                symmetric::circle_contact(self, a, touching, margin)
            }
            _ => self.general_contact(touching, margin),
        }
    }

    /// The same with no fast path.
    #[inline(never)]
    fn general_contact(self, touching: Touching, margin: f32) -> Option<Contact> {
        Some(sat::contact(self.a, self.b, touching, margin)?.flipped_if(self.is_swapped))
    }
}

/// Every number that tells two shapes at one X apart.
fn numbers_of(shape: &PlacedCollider) -> impl Iterator<Item = f32> {
    let vectors = [shape.map.x_axis, shape.map.y_axis].into_iter();
    let vectors = vectors.chain(shape.polygon().vertices.iter().copied());
    [shape.map.translation.y, shape.radius].into_iter().chain(vectors.flat_map(<[f32; 2]>::from))
}

impl From<&PlacedCollider> for Circle {
    #[inline]
    fn from(shape: &PlacedCollider) -> Self {
        Self { center: shape.map.translation, radius: shape.radius }
    }
}

impl From<&PlacedCollider> for UprightBox {
    #[inline]
    fn from(shape: &PlacedCollider) -> Self {
        let half_size = (shape.map.x_axis + shape.map.y_axis).abs();
        Self { center: shape.map.translation, half_size }
    }
}
