//! The limit on pairs, and what becomes of a step that passes it.
//!
//! The usual search only counts the overlaps of bounds that it sees, and gives up at the limit. How
//! many it sees depends on the broad phase, so it decides nothing: [`Recount`] then counts exactly.
//! If there really are too many, the colliders with the most neighbours are *over the limit*.
//! Two of those do not pair, and every other pair is found as ever.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::proxy::{Pair, Proxies, Slot};
use crate::{
    Vector,
    bvh::{Bvh, STOP, Search},
};

/// A task tells the others of its count in steps of this many.
const SHARED_EVERY: usize = 4096;

/// One task's part in the count of overlaps that all tasks share.
pub(super) struct PairBudget<'a> {
    total: &'a AtomicUsize,
    limit: usize,
    unshared: usize,
    is_spent: bool,
}

impl<'a> PairBudget<'a> {
    pub(super) fn new(total: &'a AtomicUsize, limit: usize) -> Self {
        Self { total, limit, unshared: 0, is_spent: total.load(Relaxed) > limit }
    }

    #[inline]
    pub(super) fn add(&mut self, overlaps: usize) {
        self.unshared += overlaps;
        if self.unshared >= SHARED_EVERY {
            self.share();
        }
    }

    /// Whether the count is known to have passed the limit.
    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        self.is_spent
    }

    #[inline]
    pub(super) fn share(&mut self) {
        let own = std::mem::take(&mut self.unshared);
        self.is_spent = self.total.fetch_add(own, Relaxed) + own > self.limit;
    }
}

/// A search whose work is bounded by the limit.
///
/// Colliders of one owner count as neighbours, or a pile of them would be searched without end.
pub(super) struct Recount<'a, V: Vector> {
    proxies: Proxies<'a, V>,
    active: Vec<Slot>,
    tree: Bvh<V>,
}

impl<'a, V: Vector> Recount<'a, V> {
    pub(super) fn new(proxies: Proxies<'a, V>) -> Self {
        let active: Vec<Slot> = proxies.active().collect();
        let mut tree = Bvh::default();
        tree.build(active.iter().copied(), &|slot| proxies.leaf(slot));
        Self { proxies, active, tree }
    }

    /// Whether more than `room` pairs of neighbours have a side that has changed.
    pub(super) fn exceeds(&self, room: usize) -> bool {
        let mut count = 0;
        self.active.iter().filter(|&&slot| self.proxies.has_changed(slot)).any(|&slot| {
            self.neighbours(slot, |other| {
                count += usize::from(slot < other || !self.proxies.has_changed(other));
                count <= room
            });
            count > room
        })
    }

    /// The colliders, by slot, without which the neighbours of the rest add up to at most `room`.
    ///
    /// Each gets an equal share of the room. What those with few neighbours leave is shared out again.
    pub(super) fn over_limit(&self, mut room: usize) -> Vec<Slot> {
        let mut over_limit = self.active.clone();
        let mut least_share = 0;
        while let Some(share) =
            room.checked_div(over_limit.len()).filter(|&share| share >= least_share)
        {
            over_limit.retain(|&slot| {
                let mut count = 0;
                self.neighbours(slot, |_| {
                    count += 1;
                    count <= share
                });
                room -= if count > share { 0 } else { count };
                count > share
            });
            least_share = share.saturating_mul(2).max(1);
        }
        over_limit
    }

    /// The candidates but for those between two of `over_limit`, all of which are taken to have changed.
    pub(super) fn candidates(&self, over_limit: &[Slot]) -> Vec<Pair> {
        let (proxies, mut pairs) = (self.proxies, Vec::new());
        let is_over = |slot: Slot| over_limit.binary_search(&slot).is_ok();
        // With none over the limit, only the neighbours of what has changed are known to be few.
        let searches = |slot| {
            if over_limit.is_empty() { self.proxies.has_changed(slot) } else { !is_over(slot) }
        };
        for &slot in self.active.iter().filter(|&&slot| searches(slot)) {
            self.neighbours(slot, |other| {
                let is_news = !proxies.is_still(&proxies.pair([slot, other])) || is_over(other);
                let may_meet = proxies.get(slot).may_meet(proxies.get(other));
                if is_news && may_meet && (slot < other || !searches(other)) {
                    pairs.push(proxies.pair([slot, other]));
                }
                true
            });
        }
        pairs
    }

    /// Visits those in the space of `slot` whose bounds and layers meet its own, while `visit` wants more.
    fn neighbours(&self, slot: Slot, mut visit: impl FnMut(Slot) -> bool) {
        let proxy = self.proxies.get(slot);
        let visit = |other, _| {
            let meets = other != slot && proxy.layers.meets(self.proxies.get(other).layers);
            if !meets || visit(other) { 0.0 } else { STOP }
        };
        let layers = Some(proxy.layers.filters);
        let mut search = Search { probe: proxy.bounds, layers, limit: 0.0, visit };
        search.run_in(&self.tree, Some(self.proxies.space(slot)), |_| true);
    }
}
