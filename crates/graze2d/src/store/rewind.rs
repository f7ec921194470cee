//! What a step remembers of each collider, to be saved and put back.

use glam::Vec2;

use super::Store;
use crate::{
    Collider,
    broad::{Slot, flag},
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

    /// Takes it that the last step left these `centers`, and that no other collider took part in it.
    pub(crate) fn set_last_centers(&mut self, centers: impl IntoIterator<Item = (Slot, Vec2)>) {
        self.starts.fill(Vec2::NAN);
        for slot in 0..self.flags.len() {
            self.flags[slot] |= flag::HAS_START * u8::from(self.is_taken(slot as Slot));
        }
        for (slot, center) in centers {
            self.starts[slot as usize] = center;
            if self.shape(slot).is_some_and(|shape| shape.map.translation != center) {
                self.mark_changed(slot);
            }
        }
    }
}
