//! The distance between two shapes, and their closest points.

use glam::DVec2;

use super::{
    composite,
    contact::Contact,
    convex::Ordered,
    fast,
    sat::{FAR, circles},
};
use crate::{
    PlacedCollider, Separation, Touching,
    shape::{Kind, PlacedParts},
};

/// How far apart `shape` and `other` are.
pub(super) fn separation(shape: &PlacedCollider, other: &PlacedCollider) -> Separation {
    let pair @ Ordered { a, b, is_swapped } = Ordered::new(shape, other);
    let turned = |contact: Contact| contact.flipped_if(is_swapped);
    let contact = match (a.kind, b.kind) {
        (_, Kind::Parts) => composite::closest(shape, other),
        (Kind::Circle, _) => {
            circles::contact(a.into(), b.into(), Touching::Counted, FAR).map(turned)
        }
        _ => fast::polygon_contact(pair, Touching::Counted, FAR),
    };
    let Some(contact) = contact else {
        let (point, other_point) = (shape.map.translation, other.map.translation);
        let between = other_point.as_dvec2() - point.as_dvec2();
        let is_empty = |shape: &PlacedCollider| shape.parts().is_some_and(PlacedParts::is_empty);
        let distance = if is_empty(shape) || is_empty(other) {
            f32::INFINITY
        } else {
            between.length() as f32
        };
        let normal = between.normalize_or(DVec2::Y).as_vec2();
        return Separation { distance, normal, point, other_point, part: None, other_part: None };
    };
    Separation::of(contact)
}
