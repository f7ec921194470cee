//! What is known of two shapes that collide.

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::Vec3;
use graze::PartId;

/// How two shapes overlap, seen from the first. Everything is in world space.
///
/// Where several ways out are equally short, a face's normal is taken before an axis between two edges, and the most
/// vertical before others. Swapping the two shapes flips the normal, unless they are the same shape in the same place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, PartialEq),
    type_path = "graze3d"
)]
pub struct Contact {
    /// The direction from the first shape to the second, of unit length.
    pub normal: Vec3,
    /// How far the shapes overlap along the normal. It is never negative.
    pub depth: f32,
    /// The first again in each place that is left over.
    points: [Vec3; 4],
    parts: [PartId; 2],
}

impl Contact {
    /// A contact at one point.
    #[inline]
    pub fn new(normal: Vec3, depth: f32, point: Vec3) -> Self {
        // Adding zero turns -0 into 0, whose sign would depend on the path taken.
        Self {
            normal: normal + Vec3::ZERO,
            depth: depth + 0.0,
            points: [point; 4],
            parts: [PartId::NONE; 2],
        }
    }

    /// Adds a point, unless it has that one, or four.
    ///
    /// ```
    /// # use graze3d::{Contact, Vec3};
    /// let contact = Contact::new(Vec3::Y, 1.0, Vec3::ZERO).with_point(Vec3::X).with_point(Vec3::X);
    /// assert_eq!(contact.points(), [Vec3::ZERO, Vec3::X]);
    /// ```
    #[inline]
    #[must_use]
    pub fn with_point(mut self, point: Vec3) -> Self {
        let count = self.points().len();
        if count < self.points.len() && !self.points.contains(&point) {
            self.points[count] = point;
        }
        self
    }

    /// A contact of convex shapes, flipped if `flip` is set, without a branch.
    #[inline(always)]
    pub(crate) fn flipped_if(self, flip: bool) -> Self {
        let sign = f32::from_bits(1.0_f32.to_bits() | u32::from(flip) << 31);
        Self { normal: self.normal * sign + Vec3::ZERO, ..self }
    }

    /// One to four points that span the patch which touches, midway between the two surfaces. The first is the
    /// deepest.
    #[inline]
    pub fn points(&self) -> &[Vec3] {
        let others = self.points[1..].iter().filter(|&&point| point != self.points[0]).count();
        &self.points[..=others]
    }
}

graze::declare_contact_methods!();
