//! What is known of two shapes that collide.

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::Vec2;

use crate::shape::PartId;

/// How two shapes overlap, seen from the first. Everything is in world space.
///
/// Where several ways out are equally short, the most vertical one is taken. Swapping the two
/// shapes flips the normal, unless they are the same shape in the same place.
///
/// ```
/// # use graze2d::{Collider, Touching, Vec2};
/// let floor = Collider::rectangle(100.0, 10.0).at(Vec2::ZERO)?;
/// let block = Collider::rectangle(4.0, 4.0).at(Vec2::new(0.0, 6.0))?;
///
/// let contact = block.contact(&floor, Touching::Ignored).unwrap();
/// assert_eq!((contact.normal, contact.depth), (Vec2::NEG_Y, 1.0));
/// assert_eq!(contact.points(), [Vec2::new(-2.0, 4.5), Vec2::new(2.0, 4.5)]);
/// assert_eq!(contact.push_out(), Vec2::Y);
/// # Ok::<(), graze2d::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, PartialEq),
    type_path = "graze2d"
)]
pub struct Contact {
    /// The direction from the first shape to the second, of unit length.
    pub normal: Vec2,
    /// How far the shapes overlap along the normal. It is never negative.
    pub depth: f32,
    /// The same point twice, where there is only one.
    points: [Vec2; 2],
    parts: [PartId; 2],
}

impl Contact {
    /// A contact at one point.
    #[inline]
    pub fn new(normal: Vec2, depth: f32, point: Vec2) -> Self {
        // Adding zero turns -0 into 0, whose sign would depend on the path taken.
        Self {
            normal: normal + Vec2::ZERO,
            depth: depth + 0.0,
            points: [point; 2],
            parts: [PartId::NONE; 2],
        }
    }

    /// Adds the second point of a contact between two edges.
    #[inline]
    #[must_use]
    pub fn with_second_point(mut self, point: Vec2) -> Self {
        self.points[1] = point;
        self
    }

    /// One or two points, midway between the two surfaces. The first is the deeper, or
    /// else the one further left, or else the lower.
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.points[..if self.points[0] == self.points[1] { 1 } else { 2 }]
    }

    /// A contact of convex shapes, flipped if `flip` is set, without a branch.
    #[inline]
    pub(crate) fn flipped_if(mut self, flip: bool) -> Self {
        let sign = f32::from_bits(1.0_f32.to_bits() | u32::from(flip) << 31);
        self.normal = self.normal * sign + Vec2::ZERO;
        self
    }

    /// The contact with its points moved by `offset`.
    #[inline]
    pub(crate) fn translated(mut self, offset: Vec2) -> Self {
        self.points = self.points.map(|point| point + offset);
        self
    }
}

graze::declare_contact_methods! {
    with_parts {
        /// ```
        /// # use graze2d::{Contact, Part, Vec2};
        /// let contact = Contact::new(Vec2::X, 1.0, Vec2::ZERO).with_parts(None, Some(Part::Index(2)));
        /// assert_eq!(contact.flipped().part(), Some(Part::Index(2)));
        /// ```
    }
}
