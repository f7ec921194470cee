//! Making a pipeline remember another step than its last.
//!
//! A step's results depend on the colliders, on the last step's pairs, and on where each collider was
//! in that step. All else is a cache, which stays: only what it has wrong is tested again.

use glam::Vec2;

use super::{Pipeline, Store};
use crate::{
    Collider,
    broad::{Slot, flag},
    pairs::{Overlap, Record, Tracker},
};

impl Store {
    /// Where the centre of each collider that took part in the last step then was.
    pub fn last_centers(&self) -> impl Iterator<Item = (Slot, Vec2)> {
        (0..).zip(&self.flags).filter_map(|(slot, flags)| {
            let center = match flags & flag::HAS_START {
                0 => self.shape(slot)?.map.translation,
                _ => self.starts[slot as usize],
            };
            (!center.is_nan()).then_some((slot, center))
        })
    }

    /// Adds a collider that has left since the last step, so that its pairs can end in the next.
    pub fn insert_leaving(&mut self, index: u32) -> Slot {
        let slot = self.insert(index, &Collider::default());
        self.remove(slot);
        slot
    }
}

impl Pipeline {
    /// Takes it that the last step was number `step`, and that it found `pairs` and these `centers`.
    /// It comes right after [`Self::reorder`]. The pairs need no ids, and may be in any order.
    pub fn rewind<R: Record>(
        &mut self,
        tracker: &mut Tracker<R>,
        step: u64,
        centers: impl IntoIterator<Item = (Slot, Vec2)>,
        pairs: impl IntoIterator<Item = (Overlap, Option<R>)>,
    ) {
        let store = &mut self.store;
        store.starts.fill(Vec2::NAN);
        for slot in 0..store.flags.len() {
            store.flags[slot] |= flag::HAS_START * u8::from(store.is_taken(slot as Slot));
        }
        for (slot, center) in centers {
            store.starts[slot as usize] = center;
            if store.shape(slot).is_some_and(|shape| shape.map.translation != center) {
                store.mark_changed(slot);
            }
        }

        // A pair of which neither side has changed is not tested, so it must be as the cache has it.
        let cached = tracker.replace(step, pairs, store.proxies());
        for (list, other) in [(&cached, tracker.overlaps()), (tracker.overlaps(), &cached)] {
            for overlap in list.iter() {
                let is_alike = |twin: &Overlap| {
                    (twin.contact, twin.has_crossed) == (overlap.contact, overlap.has_crossed)
                };
                if store.proxies().is_still(&overlap.pair)
                    && !other.get(&overlap.pair).is_some_and(is_alike)
                {
                    store.mark_changed(overlap.pair.slots[0]);
                }
            }
        }
    }
}
