//! Tests in which a shape has several parts.
//!
//! One side is the *solid*, and is known by its exposed surfaces. The other is one convex *body*, or
//! if it has parts too, a body for each of its pieces. The smaller of two such shapes gives the bodies.
//!
//! 1. [`touch`] finds each surface that a body overlaps, and the shortest way off it that the
//!    surface admits. A body that overlaps none and is inside takes the [`nearest`].
//! 2. [`select`] drops what a shallower contact already frees, and joins what lies in one line.

mod cast;
mod crossings;
mod grids;
mod nearest;
pub(crate) mod pieces;
mod select;
mod solid;
mod touch;

use std::cmp::Ordering;

use glam::Vec2;
use smallvec::SmallVec;

use solid::Solid;

use super::{
    contact::Contact,
    convex::{Core, numbers_of},
};
use crate::{
    Bounds, PlacedCollider, Touching,
    shape::{PartId, PlacedParts},
};
pub(super) use cast::{cast_ray, cast_shape};

pub(super) type Contacts = SmallVec<[Contact; 4]>;

/// A convex shape that is tested against a solid.
struct Body<'a> {
    core: Core<'a>,
    bounds: Bounds,
    part: PartId,
}

impl<'a> Body<'a> {
    fn all(pieces: &'a [(PlacedCollider, PartId)]) -> Vec<Self> {
        let body = |(piece, part): &'a (PlacedCollider, PartId)| Self {
            core: Core::new(piece, Vec2::ZERO),
            bounds: piece.bounds(),
            part: *part,
        };
        pieces.iter().map(body).collect()
    }

    /// Whether it is a point or a line.
    #[inline]
    fn is_thin(&self) -> bool {
        self.core.polygon.len() < 3 && self.core.radius == 0.0
    }

    #[inline]
    fn is_line(&self) -> bool {
        self.is_thin() && self.core.polygon.has_edges()
    }

    fn point() -> Self {
        Self {
            core: Core::point(Vec2::ZERO),
            bounds: Bounds::of_point(Vec2::ZERO),
            part: PartId::NONE,
        }
    }
}

/// The two sides of a test, in a frame whose origin is the centre of the bodies.
struct Meeting<'a> {
    bodies: &'a [Body<'a>],
    /// The shape that the bodies are pieces of, if they are.
    whole: Option<Solid<'a>>,
    solid: Solid<'a>,
}

impl Meeting<'_> {
    /// Gives `is_done` the `solid` and the bodies of `shape` that reach into `area` of the world, after
    /// which `shape` is moved by `shift`. Very many bodies come in batches, until it is done.
    #[inline]
    fn of(
        (shape, shift): (&PlacedCollider, Vec2),
        solid: &PlacedCollider,
        area: impl FnOnce() -> Bounds,
        mut is_done: impl FnMut(&Meeting) -> bool,
    ) {
        let origin = shape.map.translation;
        let in_frame =
            |bounds: Bounds| Bounds { min: bounds.min - origin, max: bounds.max - origin };
        let Some(parts) = solid.parts() else { return };
        let solid = Solid { parts, origin: origin + shift };
        let Some(parts) = shape.parts() else {
            let (core, bounds) = (Core::new(shape, origin), in_frame(shape.bounds()));
            let bodies = &[Body { core, bounds, part: PartId::NONE }];
            is_done(&Meeting { bodies, whole: None, solid });
            return;
        };
        parts.visit_batches(origin, in_frame(area()), |pieces| {
            is_done(&Meeting {
                bodies: &Body::all(pieces),
                whole: Some(Solid { parts, origin }),
                solid,
            })
        });
    }

    /// The contacts, deepest first, as seen from the bodies and in the frame.
    #[inline]
    fn contacts(&self, touching: Touching) -> Contacts {
        let mut touches = self.touches(touching);
        if touches.is_empty() {
            return Contacts::new();
        }
        // A line that lies on one surface and reaches into the next only touches each of them.
        if touching == Touching::Counted && self.bodies.iter().any(Body::is_line) {
            let reaching_in = self.touches(Touching::Ignored);
            if !reaching_in.is_empty() {
                touches = reaching_in;
            }
        }
        self.select(&mut touches)
    }

    fn overlaps(&self, touching: Touching) -> bool {
        self.bodies.iter().enumerate().any(|(index, body)| {
            let mut is_touched = false;
            self.visit_overlaps(body, touching, |_, _, _| {
                is_touched = true;
                false
            });
            is_touched || (self.is_inside(body) && !self.way_out_of_solid(index).is_empty())
        })
    }

    #[inline]
    fn is_inside(&self, body: &Body) -> bool {
        self.solid.parts.encloses(self.solid.origin, body.core.inner_point())
    }
}

/// Orders two shapes, of which one or both have parts, as the bodies and the solid. Tells whether
/// that swapped them.
#[inline]
fn in_order<'a>(
    a: &'a PlacedCollider,
    b: &'a PlacedCollider,
) -> (&'a PlacedCollider, &'a PlacedCollider, bool) {
    let swap = match (a.parts(), b.parts()) {
        (Some(of_a), Some(of_b)) => {
            let numbers = |shape: &'a PlacedCollider| {
                let size = shape.bounds().half_size().element_sum();
                [size, shape.map.translation.x].into_iter().chain(numbers_of(shape))
            };
            let corners = |shape: &PlacedCollider, parts: &PlacedParts| {
                let mut first = Vec::<Vec<f32>>::new();
                parts.visit_batches(shape.map.translation, Bounds::EVERYWHERE, |pieces| {
                    first.extend(pieces.iter().map(|(piece, _)| {
                        numbers_of(piece).chain([piece.map.translation.x]).collect()
                    }));
                    true
                });
                first
            };
            match numbers(a).partial_cmp(numbers(b)) {
                Some(order) if order.is_ne() => order.is_gt(),
                _ if of_a.piece_count() != of_b.piece_count() => {
                    of_a.piece_count() > of_b.piece_count()
                }
                _ => (of_a.as_sharp_grid().zip(of_b.as_sharp_grid()))
                    .and_then(|(a, b)| a.order_of_cells(b))
                    .map_or_else(|| corners(a, of_a) > corners(b, of_b), Ordering::is_gt),
            }
        }
        (of_a, _) => of_a.is_some(),
    };
    if swap { (b, a, true) } else { (a, b, false) }
}

fn seen_from_first(contact: Contact, bodies: &PlacedCollider, is_swapped: bool) -> Contact {
    let contact = contact.translated(bodies.map.translation);
    if is_swapped { contact.flipped() } else { contact }
}

/// One contact for each surface at which the two collide, deepest first.
pub(super) fn contacts(a: &PlacedCollider, b: &PlacedCollider, touching: Touching) -> Contacts {
    contacts_of(in_order(a, b), touching)
}

#[inline(never)]
fn contacts_of(
    (shape, solid, is_swapped): (&PlacedCollider, &PlacedCollider, bool),
    touching: Touching,
) -> Contacts {
    let contacts = contacts_in_order(shape, solid, is_swapped, touching);
    let is_hidden =
        contacts.iter().all(|contact| contact.depth == 0.0) && may_run_along_seam(shape, solid);
    let reaching_in =
        is_hidden.then(|| contacts_in_order(solid, shape, !is_swapped, Touching::Ignored));
    reaching_in.filter(|contacts| !contacts.is_empty()).unwrap_or(contacts)
}

/// Whether `solid` has lines that touch the pieces of `shape`. One that goes in between two pieces only
/// touches each, so it must be tested as a body.
#[inline]
fn may_run_along_seam(shape: &PlacedCollider, solid: &PlacedCollider) -> bool {
    !shape.is_convex()
        && solid.parts().is_some_and(PlacedParts::may_have_lines)
        && overlaps_in_order(shape, solid, Touching::Counted)
}

#[inline]
fn contacts_in_order(
    shape: &PlacedCollider,
    solid: &PlacedCollider,
    is_swapped: bool,
    touching: Touching,
) -> Contacts {
    let mut contacts = Contacts::new();
    let test = |meeting: &Meeting| {
        contacts = meeting.contacts(touching);
        !contacts.is_empty()
    };
    Meeting::of((shape, Vec2::ZERO), solid, || solid.bounds(), test);
    contacts.iter_mut().for_each(|contact| *contact = seen_from_first(*contact, shape, is_swapped));
    contacts
}

#[inline(never)]
pub(super) fn deepest(
    a: &PlacedCollider,
    b: &PlacedCollider,
    touching: Touching,
) -> Option<Contact> {
    let sides = in_order(a, b);
    grids::deepest(sides, touching).unwrap_or_else(|| contacts_of(sides, touching).first().copied())
}

#[inline(never)]
pub(super) fn overlaps(a: &PlacedCollider, b: &PlacedCollider, touching: Touching) -> bool {
    let (shape, solid, _) = in_order(a, b);
    overlaps_in_order(shape, solid, touching)
        || (may_run_along_seam(shape, solid) && overlaps_in_order(solid, shape, touching))
}

fn overlaps_in_order(shape: &PlacedCollider, solid: &PlacedCollider, touching: Touching) -> bool {
    let mut overlaps = false;
    let test = |meeting: &Meeting| {
        overlaps = meeting.overlaps(touching);
        overlaps
    };
    Meeting::of((shape, Vec2::ZERO), solid, || solid.bounds(), test);
    overlaps
}

/// The deepest contact or, of shapes that are apart, one of negative depth at their closest points.
pub(super) fn closest(a: &PlacedCollider, b: &PlacedCollider) -> Option<Contact> {
    deepest(a, b, Touching::Counted).or_else(|| {
        let (shape, solid, is_swapped) = in_order(a, b);
        let mut least = None::<Contact>;
        let test = |meeting: &Meeting| {
            let reach = least.map_or(f32::INFINITY, |gap| -gap.depth);
            least = meeting.gap(reach).or(least);
            false
        };
        Meeting::of((shape, Vec2::ZERO), solid, || Bounds::EVERYWHERE, test);
        Some(seen_from_first(least?, shape, is_swapped))
    })
}

pub(super) fn contains_point(parts: &PlacedParts, point: Vec2) -> bool {
    let meeting =
        Meeting { bodies: &[Body::point()], whole: None, solid: Solid { parts, origin: point } };
    point.is_finite() && meeting.overlaps(Touching::Counted)
}
