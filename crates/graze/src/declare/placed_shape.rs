//! The part of `PlacedShape` that only passes calls on.

/// Implements the methods of `PlacedShape` for which `PlacedCollider` has one of its own.
#[macro_export]
macro_rules! forward_placed_shape {
    () => {
        fn unplaced(collider: &Collider) -> Self {
            Self::unplaced(collider).unwrap_or_else(|fault| Self::placeholder(Some(fault)))
        }

        fn vacant() -> Self {
            Self::placeholder(None)
        }

        #[inline(always)]
        fn move_to(&mut self, pose: &Pose) -> Result<bool, ShapeError> {
            self.move_to(pose)
        }

        #[inline]
        fn bounds(&self) -> Bounds {
            self.bounds()
        }

        #[inline]
        fn center(&self) -> Vector {
            self.map.translation
        }

        #[inline]
        fn local_center(&self) -> Vector {
            self.local_center()
        }

        #[inline]
        fn is_convex(&self) -> bool {
            self.is_convex()
        }

        #[inline(always)]
        fn contact(&self, other: &Self, touching: graze::Touching) -> Option<Contact> {
            self.contact(other, touching)
        }

        fn contacts(&self, other: &Self, touching: graze::Touching) -> Vec<Contact> {
            self.contacts(other, touching).collect()
        }

        #[inline]
        fn overlaps(&self, other: &Self, touching: graze::Touching) -> bool {
            self.overlaps(other, touching)
        }

        fn parts_overlapping(&self, other: &Self, touching: graze::Touching) -> Vec<PartId> {
            self.part_ids_overlapping(other, touching)
        }

        #[inline]
        fn gap(&self, other: &Self) -> graze::Gap<Dim> {
            let crate::Separation { distance, normal, point, part, .. } = self.separation(other);
            graze::Gap { distance, normal, point, part: part.into() }
        }

        #[inline]
        fn contains_point(&self, point: Vector) -> bool {
            self.contains_point(point)
        }

        #[inline]
        fn hit_by_ray(&self, origin: Vector, path: Path) -> Option<CastHit> {
            self.hit_by_ray(origin, path)
        }

        #[inline]
        fn cast_along(&self, path: Path, shift: Vector, target: &Self) -> Option<CastHit> {
            self.cast_along(path, shift, target)
        }
    };
}
