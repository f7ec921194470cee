//! Fast paths for the convex shapes that games use most. Each gives the answer of the [general test](super::sat).

mod boxes;
mod capsules;
mod symmetric;
#[cfg(test)]
mod tests;

use super::{
    contact::Contact,
    convex::Ordered,
    sat::{self, circles},
};
use crate::{
    Touching,
    shape::{Kind, Symmetric},
};

/// The contact of two convex shapes, from the side that asks.
#[inline]
pub(super) fn contact(pair: Ordered, touching: Touching) -> Option<Contact> {
    let Ordered { a, b, is_swapped } = pair;
    let contact = match (a.kind, b.kind) {
        (Kind::Circle, _) => circles::contact(a.into(), b.into(), touching, 0.0),
        (Kind::AlignedBox, Kind::Circle) => boxes::circle_contact(a.into(), b.into(), touching),
        (Kind::AlignedBox, _) => boxes::contact(a.into(), b.into(), touching),
        _ => return polygon_contact(pair, touching, 0.0),
    };
    Some(contact?.flipped_if(is_swapped))
}

/// Whether they have one. Circles and axis-aligned boxes take no square root.
#[inline]
pub(super) fn overlaps(pair: Ordered, touching: Touching) -> bool {
    let Ordered { a, b, .. } = pair;
    match (a.kind, b.kind) {
        (Kind::Circle, _) => circles::overlap(a.into(), b.into(), touching, 0.0),
        (Kind::AlignedBox, Kind::Circle) => boxes::circle_overlap(a.into(), b.into(), touching),
        (Kind::AlignedBox, _) => boxes::overlap(a.into(), b.into(), touching),
        _ => polygon_contact(pair, touching, 0.0).is_some(),
    }
}

/// The contact of two convex shapes that are not both circles. Those up to `margin` apart have one too.
#[inline]
pub(super) fn polygon_contact(pair: Ordered, touching: Touching, margin: f32) -> Option<Contact> {
    match (pair.a.symmetric, pair.b.symmetric) {
        (Some(Symmetric::Segment), Some(Symmetric::Segment)) => {
            capsules::contact(pair, touching, margin)
        }
        (Some(a), Some(b)) => symmetric::contact(pair, [a, b], touching, margin),
        (Some(a), None) if pair.b.kind == Kind::Circle => {
            symmetric::circle_contact(pair, a, touching, margin)
        }
        _ => sat::ordered_contact(pair, touching, margin),
    }
}
