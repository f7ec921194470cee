//! A radix sort of pairs of ids that keeps its memory from step to step.

/// Below this many, comparing is quicker than clearing and summing the counts.
const MIN_RADIX_SORTED: usize = 256;

const MAX_DIGIT_BITS: u32 = 11;

/// Sorts values by two ids.
#[derive(Debug, Default)]
pub(crate) struct IdSorter<T> {
    items: Vec<(u64, T)>,
    spare: Vec<(u64, T)>,
}

impl<T: Copy + Default> IdSorter<T> {
    /// Replaces the contents with `items`, whose pairs of ids differ, and sorts them.
    pub(crate) fn sort(&mut self, items: impl Iterator<Item = ([u32; 2], T)>) {
        self.items.clear();
        let mut used = 0;
        items.for_each(|([high, low], value)| {
            used |= high | low;
            self.items.push((u64::from(high) << 32 | u64::from(low), value));
        });
        if self.items.len() < MIN_RADIX_SORTED {
            self.items.sort_unstable_by_key(|&(key, _)| key);
            return;
        }

        // Ids are small, so the two are read side by side, without the zeros above each.
        let id_bits = u32::BITS - used.leading_zeros();
        let passes = (2 * id_bits).div_ceil(MAX_DIGIT_BITS);
        let digit_bits = (2 * id_bits).div_ceil(passes.max(1));
        self.spare.resize(self.items.len(), Default::default());
        for pass in 0..passes {
            let digit = |key: u64| {
                let packed = (key >> 32) << id_bits | u64::from(key as u32);
                (packed >> (pass * digit_bits)) as usize & ((1 << digit_bits) - 1) & DIGIT_MASK
            };
            let mut places = [0_u32; DIGIT_MASK + 1];
            for &(key, _) in &self.items {
                places[digit(key)] += 1;
            }
            let mut start = 0;
            for place in &mut places[..1 << digit_bits] {
                start += std::mem::replace(place, start);
            }
            for &item in &self.items {
                let place = &mut places[digit(item.0)];
                self.spare[*place as usize] = item;
                *place += 1;
            }
            std::mem::swap(&mut self.items, &mut self.spare);
        }
    }

    /// Each value in order, after its two ids as the high and low half of one number.
    pub(crate) fn sorted(&self) -> &[(u64, T)] {
        &self.items
    }
}

const DIGIT_MASK: usize = (1 << MAX_DIGIT_BITS) - 1;
