//! The distance between two shapes, and their closest points.

use glam::{DVec2, Vec2};

use super::{
    composite,
    contact::Contact,
    convex::Ordered,
    fast,
    sat::{FAR, circles},
};
use crate::{
    Part, PlacedCollider, Touching,
    shape::{Kind, PlacedParts},
};

/// How far apart two shapes are, seen from the first. Everything is in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// The distance between the two surfaces. Where the shapes overlap, it is minus the depth.
    pub distance: f32,
    /// The direction from the first shape to the second, of unit length.
    pub normal: Vec2,
    /// The closest, or deepest, point on the first shape's surface.
    pub point: Vec2,
    /// The same on the second's.
    pub other_point: Vec2,
    /// The first shape's part or cell there, unless that shape is convex.
    pub part: Option<Part>,
    /// The same of the second.
    pub other_part: Option<Part>,
}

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
    let (midway, half) = (contact.points()[0], contact.normal * (0.5 * contact.depth));
    Separation {
        distance: 0.0 - contact.depth,
        normal: contact.normal,
        point: midway + half,
        other_point: midway - half,
        part: contact.part(),
        other_part: contact.other_part(),
    }
}
