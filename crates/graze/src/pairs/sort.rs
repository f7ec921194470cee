//! A sort by pairs of ids that keeps its memory from step to step.
//!
//! One pass of a counting sort, into about as many cells as there are items, leaves little for an
//! insertion sort to do. Where the ids crowd into a few cells, a comparison sort does it all.

use crate::sort::CountingSort;

/// Inserting is quick while an item shares its cell with no more than this many on average.
const MAX_CROWDING: u64 = 12;

/// Two ids, as the high and low half of one number, and what goes with them.
type Item = (u64, [u32; 2]);

#[derive(Debug, Default)]
pub(crate) struct IdSorter {
    items: Vec<Item>,
    sorted: Vec<Item>,
    sorter: CountingSort,
}

impl IdSorter {
    /// Replaces the contents with `items`, whose pairs of ids differ, and sorts them.
    pub(crate) fn sort(&mut self, items: impl Iterator<Item = Item>) {
        let Self { items: unsorted, sorted, sorter } = self;
        unsorted.clear();
        let (mut least, mut greatest, mut used) = (u64::MAX, 0, 0);
        items.for_each(|item| {
            (least, greatest, used) = (least.min(item.0), greatest.max(item.0), used | item.0);
            unsorted.push(item);
        });

        // Ids are small, so the two are read side by side, without the zeros above the second.
        let low_bits = u32::BITS - (used as u32).leading_zeros();
        let packed = |key: u64| ((key >> 32) << low_bits) + u64::from(key as u32);
        let (least, cell_bits) = (packed(least), (2 * unsorted.len() + 2).ilog2());
        let span = packed(greatest).saturating_sub(least);
        let shift = (u64::BITS - span.leading_zeros()).saturating_sub(cell_bits);
        let cell = |item: &Item| ((packed(item.0) - least) >> shift) as u32;
        if !sorter.sort((unsorted, sorted), ((span >> shift) as usize + 1, cell), MAX_CROWDING) {
            return sorted.sort_unstable_by_key(|item| item.0);
        }
        let sorted = sorted.as_mut_slice();
        for mut place in 1..sorted.len() {
            while place > 0 && sorted[place].0 < sorted[place - 1].0 {
                sorted.swap(place, place - 1);
                place -= 1;
            }
        }
    }

    #[inline]
    pub(crate) fn sorted(&self) -> &[Item] {
        &self.sorted
    }
}
