//! The broad phase: which pairs are worth an exact test.
//!
//! A *candidate* is a pair whose bounds overlap, whose space, layers and owners allow it, and of which at
//! least one side has changed since the last step. Every [`BroadPhase`] finds exactly that set.
//! It sees bounds, layers and ids, never shapes.

mod bin_stats;
mod classes;
mod forest;
mod limit;
mod proxy;
mod resting;
mod sample;
mod strips;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicUsize;

use arrayvec::ArrayVec;
use classes::Classes;
pub(crate) use forest::Forest;
use forest::SEARCHERS;
use limit::{PairBudget, Recount};
pub use proxy::{Pair, Slot};
pub(crate) use proxy::{Proxies, Proxy, flag};
pub(crate) use resting::RestingSet;
use resting::TreeUse;
use sample::Sample;
use strips::Strips;
use sweep::Sweeper;

use crate::{
    Bounds, BroadPhase, StepConfig, Vector,
    threads::{Threads, share, useful_threads},
};

/// Sweeping this many colliders takes about as long as waking a thread.
const OUTSIDE_PER_THREAD: usize = 1500;

/// One search of a tree, in the same measure.
const SEARCH_COST: usize = 5;

/// Work is cut finer than the threads, so that one that starts late still takes its share.
const BATCHES_PER_THREAD: usize = 8;

#[derive(Default)]
pub(crate) struct Broad<V: Vector> {
    pub(crate) resting: RestingSet<V>,
    /// Whether queries have lately been made. They search the trees of what rests, so those are then kept in any case.
    pub(crate) is_queried: bool,
    strips: Strips<V>,
    sweepers: Vec<Sweeper>,
    batches: Vec<Vec<Pair>>,
    /// That of the last step in which anything changed.
    index: Option<DynamicIndex<V>>,
    /// The colliders, by slot, that did not pair with each other because there were too many pairs.
    over_limit: Vec<Slot>,
}

impl<V: Vector> Broad<V> {
    /// Finds the candidates. With those of the `count` pairs of `last` that are kept, they come to at
    /// most the limit.
    pub(crate) fn find_candidates<'a>(
        &mut self,
        config: &StepConfig,
        proxies: Proxies<V>,
        (count, last): (usize, impl Iterator<Item = &'a Pair>),
        threads: &dyn Threads,
    ) {
        let limit = config.max_pairs as usize;
        let seen = self.search(config.broad_phase, proxies, limit, threads);
        self.over_limit.clear();
        if seen + count <= limit {
            return;
        }
        let kept = last.filter(|pair| proxies.is_still(pair)).count();
        if seen + kept > limit {
            self.batches.clear();
            let recount = Recount::new(proxies);
            if limit.checked_sub(kept).is_none_or(|room| recount.exceeds(room)) {
                self.over_limit = recount.over_limit(limit);
            }
            self.batches.push(recount.candidates(&self.over_limit));
        }
    }

    /// Returns how many overlaps of bounds it saw. If that is over `limit`, it may not have finished.
    fn search(
        &mut self,
        kind: BroadPhase,
        proxies: Proxies<V>,
        limit: usize,
        threads: &dyn Threads,
    ) -> usize {
        let tree_use = match kind {
            BroadPhase::Auto => TreeUse::WhenItPays,
            BroadPhase::SweepAndPrune => TreeUse::Never,
            BroadPhase::RTree => TreeUse::Always,
        };
        self.resting.begin(proxies, tree_use, self.is_queried);
        let seen = self.search_changed(kind, proxies, limit, threads);
        self.resting.finish(proxies, tree_use, self.is_queried);
        seen
    }

    fn search_changed(
        &mut self,
        kind: BroadPhase,
        proxies: Proxies<V>,
        limit: usize,
        threads: &dyn Threads,
    ) -> usize {
        self.batches.iter_mut().for_each(Vec::clear);
        let Self { resting, strips, sweepers, batches, index, .. } = self;
        if resting.changed == 0 {
            return 0;
        }

        let outside = resting.outside.as_slice();
        let index = &*index.insert(if kind == BroadPhase::RTree {
            DynamicIndex::Trees(Box::new(Forest::load(outside, proxies)))
        } else {
            let sample = Sample::new(outside, proxies);
            strips.fill(outside, proxies, &sample, threads);
            DynamicIndex::Strips(Classes::plan(&sample))
        });

        let searches = kind == BroadPhase::RTree || resting.in_tree() > 0;
        let cost = outside.len() + usize::from(searches) * resting.changed * SEARCH_COST;
        let workers = useful_threads(threads, cost, OUTSIDE_PER_THREAD);
        let shares = if workers > 1 { workers * BATCHES_PER_THREAD } else { 1 };
        sweepers.resize_with(workers.max(sweepers.len()), Sweeper::default);
        batches.resize_with(shares.max(batches.len()), Vec::new);
        let seen = AtomicUsize::new(0);
        let tasks = batches[..shares].iter_mut().enumerate();
        share(threads, sweepers[..workers].iter_mut(), tasks, |sweeper, (part, batch)| {
            // Neighbouring batches share a cache line, so the list is filled where it has its own.
            let mut pairs = std::mem::take(batch);
            let mut budget = PairBudget::new(&seen, limit);
            if let DynamicIndex::Strips(classes) = index {
                for bin in strips.share_of_bins(part, shares) {
                    sweeper.sweep(bin, strips, classes, proxies, &mut budget, &mut pairs);
                }
            }
            if searches {
                let slots = outside.chunks(outside.len().div_ceil(shares)).nth(part).unwrap_or(&[]);
                let mut changed =
                    slots.iter().copied().filter(|&slot| proxies.has_changed(slot)).peekable();
                while changed.peek().is_some() && !budget.is_spent() {
                    let searchers: ArrayVec<Slot, SEARCHERS> =
                        changed.by_ref().take(SEARCHERS).collect();
                    search_trees(&searchers, resting, index, proxies, &mut budget, &mut pairs);
                }
            }
            budget.share();
            *batch = pairs;
        });
        seen.into_inner()
    }

    /// The candidates, in batches of neighbours.
    pub(crate) fn candidates(&self) -> &[Vec<Pair>] {
        &self.batches
    }

    /// The colliders, by slot, that did not pair with each other because there were too many pairs.
    pub(crate) fn over_limit(&self) -> &[Slot] {
        &self.over_limit
    }

    /// Whether the collider in `slot` has been still for long enough to count as resting.
    pub(crate) fn is_resting(&self, slot: Slot) -> bool {
        self.resting.is_resting(slot)
    }

    /// From one edge between strips to the next, if sweep-and-prune was last used for what moves.
    pub(crate) fn strip_spacing(&self) -> Option<V> {
        matches!(self.index, Some(DynamicIndex::Strips(_))).then(|| self.strips.layout.spacing())
    }

    /// As [`Forest::visit_branches`], for what rests and for what moves.
    pub(crate) fn visit_branches(
        &self,
        view: &Bounds<V>,
        chosen: (u32, Option<u32>),
        visit: &mut dyn FnMut(Bounds<V>, usize),
    ) {
        if self.in_tree() > 0 {
            self.resting.forest.visit_branches(view, chosen, visit);
        }
        if let Some(DynamicIndex::Trees(forest)) =
            self.index.as_ref().filter(|_| self.changed() > 0)
        {
            forest.visit_branches(view, chosen, visit);
        }
    }

    /// How many colliders have changed in this step.
    pub(crate) fn changed(&self) -> usize {
        self.resting.changed
    }

    /// How many colliders are in the trees of what rests.
    pub(crate) fn in_tree(&self) -> usize {
        self.resting.in_tree()
    }

    /// How many colliders take part.
    pub(crate) fn active(&self) -> usize {
        self.resting.active
    }

    /// How many leaves this step put into those trees or took out.
    pub(crate) fn tree_edits(&self) -> usize {
        self.resting.edits
    }
}

/// How the colliders outside the trees find each other in one step.
enum DynamicIndex<V: Vector> {
    Strips(Classes),
    Trees(Box<Forest<V>>),
}

/// Appends the pairs of `searchers`, which have changed, with colliders that are in a tree.
fn search_trees<V: Vector>(
    searchers: &[Slot],
    resting: &RestingSet<V>,
    index: &DynamicIndex<V>,
    proxies: Proxies<V>,
    budget: &mut PairBudget,
    pairs: &mut Vec<Pair>,
) {
    let mut offer = |slot: Slot, other_slot: Slot| {
        budget.add(1);
        let (proxy, other) = (proxies.get(slot), proxies.get(other_slot));
        if proxy.may_meet(other) & !budget.is_spent() {
            pairs.push(Pair::new((slot, proxy), (other_slot, other)));
        }
    };
    if resting.in_tree() > 0 {
        resting.forest.search(searchers, proxies, &mut offer);
    }
    if let DynamicIndex::Trees(forest) = index {
        // Two that have both changed find each other, and the lower slot takes the pair.
        forest.search(searchers, proxies, |slot, other| {
            if slot < other || !proxies.has_changed(other) {
                offer(slot, other);
            }
        });
    }
}
