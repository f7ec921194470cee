//! The pairs whose shapes overlap in one step.

use std::ops::Range;

use crate::{Flip, broad::Pair};

/// Two colliders that overlap.
#[derive(Clone, Copy, Debug)]
pub struct Overlap<C: Flip> {
    /// The two colliders.
    pub pair: Pair,
    /// Their contact, seen from the first.
    pub contact: C,
    /// Whether they met only on the way, and are apart again. The contact is then that at impact.
    pub has_crossed: bool,
    /// Whether a filter has refused the pair in this step.
    pub is_refused: bool,
}

/// A page, and an index in it.
pub(super) type Place = [usize; 2];

/// Overlaps in the order of their ids, on pages that different threads write.
///
/// Where a page ends changes from step to step, and changes no result.
pub struct OverlapList<C: Flip> {
    pub(super) pages: Vec<Vec<Overlap<C>>>,
    /// The least key that each page but the first may hold.
    pub(super) breaks: Vec<u64>,
}

impl<C: Flip> Default for OverlapList<C> {
    fn default() -> Self {
        Self { pages: Vec::new(), breaks: Vec::new() }
    }
}

impl<C: Flip> OverlapList<C> {
    /// The overlaps in order.
    pub fn iter(&self) -> impl Iterator<Item = &Overlap<C>> {
        self.pages.iter().flatten()
    }

    /// How many overlaps there are.
    pub fn count(&self) -> usize {
        self.pages.iter().map(Vec::len).sum()
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Overlap<C>> {
        self.pages.iter_mut().flatten()
    }

    #[inline]
    pub(crate) fn get(&self, pair: &Pair) -> Option<&Overlap<C>> {
        self.place_of(pair).map(|[page, index]| &self.pages[page][index])
    }

    /// A collider that has left may share another's id, so the slots tell.
    #[inline]
    pub(super) fn place_of(&self, pair: &Pair) -> Option<Place> {
        let page = page_of(pair.key(), &self.breaks);
        let list = self.pages.get(page)?;
        let first = list.partition_point(|overlap| overlap.pair.key() < pair.key());
        let mut alike = list[first..].iter().take_while(|overlap| overlap.pair.ids == pair.ids);
        Some([page, first + alike.position(|overlap| overlap.pair == *pair)?])
    }

    /// Each page that may hold some of `keys`, with the indices at which it does.
    pub(super) fn within(&self, keys: Range<u64>) -> impl Iterator<Item = (usize, Range<usize>)> {
        let [first, last] = [keys.start, keys.end].map(|key| page_of(key, &self.breaks));
        self.pages.iter().enumerate().take(last + 1).skip(first).map(move |(page, list)| {
            let index = |key| list.partition_point(|overlap| overlap.pair.key() < key);
            (page, index(keys.start)..index(keys.end))
        })
    }

    /// Moves the breaks to where the pages now begin. The overlaps must be in order.
    pub(super) fn fix_breaks(&mut self) {
        let mut next = u64::MAX;
        for (key, page) in self.breaks.iter_mut().rev().zip(self.pages.iter().rev()) {
            next = page.first().map_or(next, |overlap| overlap.pair.key());
            *key = next;
        }
    }
}

#[inline]
pub(super) fn page_of(key: u64, breaks: &[u64]) -> usize {
    breaks.partition_point(|&least| least <= key)
}

/// The keys that `page` may hold. No pair has the greatest of all, since its two ids differ.
pub(super) fn keys_of(page: usize, breaks: &[u64]) -> Range<u64> {
    let start = page.checked_sub(1).map_or(0, |before| breaks[before]);
    start..breaks.get(page).copied().unwrap_or(u64::MAX)
}
