//! The tests of a [`PlacedCollider`]. Each chooses the algorithm that its shapes need.

use glam::Vec2;

use super::{
    cast::{self, CastHit, Path},
    composite,
    contact::Contact,
    convex::{Core, Ordered},
    distance, fast,
};
use crate::{
    Impact, Part, PlacedCollider, Separation, Touching,
    shape::{Kind, PartId},
};

impl PlacedCollider {
    /// The contact with `other`, whose normal points at `other`, or `None` if they do not collide.
    ///
    /// The depth is right to 1e-5 of the two shapes' size, plus the rounding of their coordinates.
    /// The cost is `O(n log n)` in the number of vertices. If a shape is not convex, only those near
    /// the other count, and this is the deepest of the [`contacts`](Self::contacts). Of two grids that collide in over 256 cells,
    /// only about that many count, where they overlap most.
    #[inline]
    pub fn contact(&self, other: &Self, touching: Touching) -> Option<Contact> {
        let pair = Ordered::new(self, other);
        if pair.b.kind == Kind::Parts {
            composite::deepest(self, other, touching)
        } else {
            fast::contact(pair, touching)
        }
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
            composite::contacts(self, other, touching)
        };
        contacts.into_iter()
    }

    /// Whether [`Self::contact`] would find one. Circles and axis-aligned boxes take no square root.
    #[inline]
    pub fn overlaps(&self, other: &Self, touching: Touching) -> bool {
        let pair = Ordered::new(self, other);
        if pair.b.kind == Kind::Parts {
            composite::overlaps(self, other, touching)
        } else {
            fast::overlaps(pair, touching)
        }
    }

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
        self.part_ids_overlapping(other, touching).into_iter().filter_map(PartId::get)
    }

    pub(crate) fn part_ids_overlapping(&self, other: &Self, touching: Touching) -> Vec<PartId> {
        let mut found = Vec::new();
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
        found
    }

    /// The distance to `other`, with the closest points, whether or not the two collide. An empty grid is
    /// infinitely far from everything.
    ///
    /// ```
    /// # use graze2d::{Collider, Vec2};
    /// let square = Collider::rectangle(2.0, 2.0).at(Vec2::ZERO)?;
    /// let gap = square.separation(&Collider::circle(1.0).at(Vec2::new(4.0, 5.0))?);
    /// assert_eq!(gap.distance, 4.0);
    /// assert!(gap.point.abs_diff_eq(Vec2::ONE, 1e-6));
    /// # Ok::<(), graze2d::ShapeError>(())
    /// ```
    pub fn separation(&self, other: &Self) -> Separation {
        distance::separation(self, other)
    }

    /// Whether `point` is inside the shape or on its surface.
    pub fn contains_point(&self, point: Vec2) -> bool {
        match self.parts() {
            Some(parts) => composite::contains_point(parts, point),
            None => self.is_within(point, 0.0),
        }
    }

    /// Whether `point` is no further than `margin` from a convex shape.
    pub(crate) fn is_within(&self, point: Vec2, margin: f32) -> bool {
        let (point, shape) = (Core::point(Vec2::ZERO), Core::new(self, point));
        fast::between(&shape, &point, Touching::Counted, margin).is_some()
    }

    #[inline]
    pub(crate) fn hit_by_ray(&self, origin: Vec2, path: Path) -> Option<CastHit> {
        let hit = match self.parts() {
            Some(parts) => composite::cast_ray(path, origin, parts)?,
            None => cast::ray(path, origin, self)?,
        };
        Some(CastHit { point: origin + path.direction * hit.distance, ..hit })
    }

    /// It starts `shift` away from where it is placed.
    #[inline]
    pub(crate) fn cast_along(&self, path: Path, shift: Vec2, target: &Self) -> Option<CastHit> {
        if self.is_convex() && target.is_convex() {
            cast::shape(path, (self, shift), target)
        } else {
            composite::cast_shape(path, (self, shift), target)
        }
    }
}

graze::declare_casts! {
    cast_ray {
        /// ```
        /// # use graze2d::{Collider, Vec2};
        /// let ball = Collider::circle(5.0).at(Vec2::new(10.0, 3.0))?;
        /// let hit = ball.cast_ray(Vec2::ZERO, Vec2::X, f32::INFINITY).unwrap();
        /// assert_eq!((hit.distance, hit.normal), (6.0, Vec2::new(-0.8, -0.6)));
        /// # Ok::<(), graze2d::ShapeError>(())
        /// ```
    }
}
