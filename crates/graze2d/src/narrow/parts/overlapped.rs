//! Every part that another shape overlaps, buried ones too.

use glam::Vec2;

use crate::{Part, PlacedCollider, Touching, shape::PartId};

impl PlacedCollider {
    /// The parts or cells of this shape that collide with `other`, in order: cells by row, from the lower left.
    ///
    /// Unlike [`contacts`](Self::contacts), it also has those that are buried among others, so it serves for
    /// digging and for blasts. The parts of a polygon are its edges. A convex shape has none.
    ///
    /// ```
    /// # use graze2d::{Collider, Part, Touching, Vec2};
    /// let beads = Collider::compound([0.0, 2.0, 4.0].map(|x| (Collider::circle(1.0), Vec2::X * x)))?;
    /// let (beads, blast) = (beads.at(Vec2::ZERO)?, Collider::circle(1.5).at(Vec2::X * 4.0)?);
    /// assert!(beads.parts_overlapping(&blast, Touching::Ignored).eq([1, 2].map(Part::Index)));
    /// # Ok::<(), graze2d::ShapeError>(())
    /// ```
    pub fn parts_overlapping(
        &self,
        other: &Self,
        touching: Touching,
    ) -> impl Iterator<Item = Part> + use<> {
        let mut found = Vec::<PartId>::new();
        if let Some(parts) = self.parts() {
            parts.visit_parts(Vec2::ZERO, other.bounds(), |piece, part| {
                // A line that runs along a seam is within the pieces on both sides.
                let is_thin =
                    || other.is_convex() && other.radius == 0.0 && other.vertices().len() < 3;
                let grazes = || {
                    is_thin()
                        && piece.overlaps(other, Touching::Counted)
                        && self.overlaps(other, touching)
                };
                found.extend((piece.overlaps(other, touching) || grazes()).then_some(part));
            });
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().filter_map(PartId::get)
    }
}
