//! Fast paths for the convex shapes that games use most. Each gives the answer of the [general test](super::sat).

mod boxes;
mod capsules;
mod small;
#[cfg(test)]
mod tests;

use wide::f32x4;

use super::{
    contact::Contact,
    convex::{Core, Ordered},
    sat::{
        self,
        circles::{self, Circle},
    },
};
use crate::{Touching, shape::Kind};

/// The contact of two convex shapes, from the side that asks.
#[inline]
pub(super) fn contact(pair: Ordered, touching: Touching) -> Option<Contact> {
    let Ordered { a, b, is_swapped } = pair;
    let contact = match (a.kind, b.kind) {
        (Kind::Circle, _) => circles::contact(a.into(), b.into(), touching, 0.0),
        (Kind::AlignedBox, Kind::Circle) => boxes::circle_contact(a.into(), b.into(), touching),
        (Kind::AlignedBox, _) => boxes::contact(a.into(), b.into(), touching),
        (_, Kind::Circle)
            if a.is_sharp_rectangle
                && let Some(found) = boxes::turned_circle_contact(a, b.into(), touching) =>
        {
            found
        }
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
        _ => contact(pair, touching).is_some(),
    }
}

/// The contact of two convex shapes that are not both circles. Those up to `margin` apart have one too.
#[inline]
pub(super) fn polygon_contact(pair: Ordered, touching: Touching, margin: f32) -> Option<Contact> {
    if pair.a.is_capsule() & pair.b.is_capsule() {
        capsules::contact(pair, touching, margin)
    } else {
        by_axes(pair, touching, margin)
    }
}

#[inline]
fn by_axes(
    Ordered { a, b, is_swapped }: Ordered,
    touching: Touching,
    margin: f32,
) -> Option<Contact> {
    let origin = a.map.translation;
    let contact = with_edges(&Core::new(a, origin), &Core::new(b, origin), touching, margin)?;
    Some(contact.flipped_if(is_swapped).translated(origin))
}

/// The contact of two cores in one frame. Those up to `margin` apart have one too, whose depth is negative.
#[inline]
pub(crate) fn between(a: &Core, b: &Core, touching: Touching, margin: f32) -> Option<Contact> {
    let circle = |core: &Core| Circle { center: core.map.translation, radius: core.radius };
    if a.polygon.has_edges() | b.polygon.has_edges() {
        with_edges(a, b, touching, margin)
    } else {
        circles::contact(circle(a), circle(b), touching, margin)
    }
}

/// At least one has edges.
#[inline(always)]
fn with_edges(a: &Core, b: &Core, touching: Touching, margin: f32) -> Option<Contact> {
    let are_small = a.polygon.is_small() & b.polygon.is_small();
    let verdict = are_small.then(|| small::contact(a, b, touching, margin)).flatten();
    verdict.unwrap_or_else(|| sat::contact(a, b, touching, margin))
}

/// Shapes too far apart to subtract give a NaN, which is not within reach either.
#[inline(always)]
fn are_within(separations: f32x4, reach: f32, touching: Touching) -> f32x4 {
    match touching {
        Touching::Counted => separations.simd_le(reach),
        Touching::Ignored => separations.simd_lt(reach),
    }
}
