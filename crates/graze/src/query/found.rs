//! What a search of an area has found, in the order of the ids.

use crate::{Dimension, PlacedShape, Touching, broad::Slot, store::Store};

/// Slots, each below its collider's id in one number. A few take no allocation.
pub(crate) struct Near(pub(super) smallvec::IntoIter<[u64; 10]>);

impl Iterator for Near {
    type Item = Slot;

    #[inline]
    fn next(&mut self) -> Option<Slot> {
        self.0.next().map(|entry| entry as Slot)
    }
}

/// The colliders that collide with a shape. Each contact is computed when it is asked for.
pub struct Overlapping<'a, D: Dimension> {
    pub(super) store: &'a Store<D>,
    pub(super) touching: Touching,
    /// An invalid shape overlaps nothing.
    pub(super) shape: Option<D::Shape>,
    pub(super) near: Near,
}

impl<D: Dimension> Iterator for Overlapping<'_, D> {
    type Item = (Slot, D::Contact);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let shape = self.shape.as_ref()?;
        self.near
            .find_map(|slot| Some((slot, shape.contact(self.store.placed(slot), self.touching)?)))
    }
}
