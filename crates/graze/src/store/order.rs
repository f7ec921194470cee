//! The id of each collider, which decides the order of all results.
//!
//! Colliders with a key come first, by key, and the rest follow by their index. An id is a rank in
//! that order, so that pairs stay cheap to sort however large the keys are.

use super::Store;
use crate::{
    Dimension,
    broad::{Slot, flag},
};

#[derive(Default)]
pub(super) struct Order {
    /// By slot: what the caller calls it.
    pub(super) indices: Vec<u32>,
    /// By slot, as far as the last that has had a key.
    keys: Vec<Option<u64>>,
    /// The key, index and slot of each collider with a key, and perhaps of some that had one.
    ranks: Vec<(u64, u32, Slot)>,
    /// The id of index 0. The ids below it are for keys, and it grows seldom.
    first_id: u32,
    is_stale: bool,
}

impl Order {
    /// Takes in a collider with no key, and returns its id.
    #[inline]
    pub(super) fn admit(&mut self, slot: Slot, index: u32) -> u32 {
        self.indices.resize(self.indices.len().max(slot as usize + 1), 0);
        self.indices[slot as usize] = index;
        self.first_id.wrapping_add(index)
    }

    #[inline]
    pub(super) fn release(&mut self, slot: Slot) {
        self.keys.get_mut(slot as usize).map(Option::take);
    }
}

impl<D: Dimension> Store<D> {
    /// The key of a collider.
    #[inline]
    pub fn key(&self, slot: Slot) -> Option<u64> {
        *self.order.keys.get(slot as usize)?
    }

    /// Sets a collider's key, which takes effect in the next step.
    #[inline]
    pub fn set_key(&mut self, slot: Slot, key: Option<u64>) {
        if self.key(slot) == key {
            return;
        }
        let (order, index) = (&mut self.order, slot as usize);
        order.keys.resize(order.keys.len().max(index + 1), None);
        order.keys[index] = key;
        order.ranks.extend(key.map(|key| (key, order.indices[index], slot)));
        order.is_stale = true;
        self.proxies[index].id = order.first_id.wrapping_add(order.indices[index]);
        // A tie between two equal shapes goes by which is first.
        self.flags[index] |= flag::CHANGED;
    }

    /// A number that tells a collider from the others, and depends on none of them.
    pub(crate) fn seed(&self, slot: Slot) -> u64 {
        self.key(slot).unwrap_or(u64::from(self.order.indices[slot as usize]))
    }

    /// Two colliders that have one key, if any do.
    pub fn key_clash(&self) -> Option<[Slot; 2]> {
        let staying = || self.order.ranks.iter().filter(|&&(.., slot)| !self.is_leaving(slot));
        staying().zip(staying().skip(1)).find(|(a, b)| a.0 == b.0).map(|(a, b)| [a.2, b.2])
    }

    /// Gives out the ids anew if a key has changed, and returns whether one had.
    pub(crate) fn renumber(&mut self) -> bool {
        let Order { indices, keys, ranks, first_id, is_stale } = &mut self.order;
        if !std::mem::take(is_stale) {
            return false;
        }
        ranks.retain(|&(key, index, slot)| {
            (keys[slot as usize], indices[slot as usize]) == (Some(key), index)
        });
        // This sort is quick on a list that is in order but for its end.
        ranks.sort();
        ranks.dedup();
        if ranks.len() > *first_id as usize {
            *first_id = ranks.len().next_power_of_two() as u32;
            for (proxy, &index) in self.proxies.iter_mut().zip(&*indices) {
                proxy.id = first_id.wrapping_add(index);
            }
        }
        for (rank, &(.., slot)) in (0..).zip(&*ranks) {
            self.proxies[slot as usize].id = rank;
        }
        true
    }
}
