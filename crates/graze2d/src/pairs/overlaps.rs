//! The pairs whose shapes overlap in one step.

use super::sort::IdSorter;
use crate::{
    Contact,
    broad::{Pair, Proxies},
    threads::{Threads, share, useful_threads},
};

/// Testing this many candidates takes about as long as waking a thread.
const CANDIDATES_PER_THREAD: usize = 1000;

/// Two colliders that overlap.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    /// The two colliders.
    pub pair: Pair,
    /// Their contact, seen from the first.
    pub contact: Contact,
    /// Whether they met only on the way, and are apart again. The contact is then that at impact.
    pub has_crossed: bool,
    /// Whether a filter has refused the pair in this step.
    pub is_refused: bool,
}

impl Overlap {
    /// Where `pair` is in a list that is in order. A collider that has left may share another's id.
    #[inline]
    pub(crate) fn place_of(pair: &Pair, list: &[Self]) -> Option<usize> {
        let first = list.partition_point(|overlap| overlap.pair.key() < pair.key());
        let mut alike = list[first..].iter().take_while(|overlap| overlap.pair.ids == pair.ids);
        Some(first + alike.position(|overlap| overlap.pair == *pair)?)
    }
}

/// Makes a step's list of overlaps from its candidates and the last step's list.
#[derive(Default)]
pub(crate) struct OverlapFinder {
    /// The candidates that overlap, batch by batch.
    found: Vec<Vec<Overlap>>,
    /// The batch and place of each.
    order: IdSorter<[u32; 2]>,
}

impl OverlapFinder {
    pub(crate) fn test(
        &mut self,
        candidates: &[Vec<Pair>],
        threads: &dyn Threads,
        overlap_of: impl Fn(&Pair) -> Option<Overlap> + Sync,
    ) {
        self.found.resize_with(candidates.len(), Vec::new);
        let count = candidates.iter().map(Vec::len).sum();
        let workers = 0..useful_threads(threads, count, CANDIDATES_PER_THREAD);
        share(threads, workers, candidates.iter().zip(&mut self.found), |_, (pairs, batch)| {
            // Neighbouring batches share a cache line, so the list is filled where it has its own.
            let mut found = std::mem::take(batch);
            found.clear();
            found.extend(pairs.iter().filter_map(&overlap_of));
            *batch = found;
        });
    }

    /// Lists, in the order of their ids, what was found and those of `last` that did not change.
    pub(crate) fn merge(&mut self, last: &[Overlap], proxies: Proxies, merged: &mut Vec<Overlap>) {
        self.order.sort((0..).zip(&self.found).flat_map(|(batch, found)| {
            (0..).zip(found).map(move |(place, overlap)| (overlap.pair.ids, [batch, place]))
        }));
        let mut kept = last
            .iter()
            .filter(|overlap| !overlap.has_crossed)
            .filter(|overlap| proxies.is_still(&overlap.pair))
            .map(|&overlap| Overlap { is_refused: false, ..overlap })
            .peekable();
        merged.clear();
        for &(key, [batch, place]) in self.order.sorted() {
            while let Some(overlap) = kept.next_if(|overlap| overlap.pair.key() < key) {
                merged.push(overlap);
            }
            merged.push(self.found[batch as usize][place as usize]);
        }
        merged.extend(kept);
    }
}
