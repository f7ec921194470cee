//! What a search of an area has found, in the order of the ids.

use crate::{Contact, PlacedCollider, Touching, broad::Slot, store::Store};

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
pub struct Overlapping<'a> {
    pub(super) store: &'a Store,
    pub(super) touching: Touching,
    /// An invalid shape overlaps nothing.
    pub(super) shape: Option<PlacedCollider>,
    pub(super) near: Near,
}

impl Iterator for Overlapping<'_> {
    type Item = (Slot, Contact);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let shape = self.shape.as_ref()?;
        self.near
            .find_map(|slot| Some((slot, shape.contact(self.store.placed(slot), self.touching)?)))
    }
}
