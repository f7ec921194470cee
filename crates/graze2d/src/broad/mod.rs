//! The broad phase: which pairs are worth an exact test.
//!
//! A *candidate* is a pair whose bounds overlap, whose layers and owners allow it, and of which at
//! least one side has changed since the last step. Every [`BroadPhase`] finds exactly that set.
//! It sees bounds, layers and ids, never shapes.

mod census;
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
use forest::{Forest, SEARCHERS};
use glam::Vec2;
use limit::{Meter, Recount};
pub use proxy::{Pair, Slot};
pub(crate) use proxy::{Proxies, Proxy, flag};
use resting::{Filing, Resting};
use sample::Sample;
use strips::Strips;
use sweep::Sweeper;

use crate::{
    Bounds, BroadPhase, CollisionConfig,
    threads::{Threads, share, useful_threads},
};

/// Sweeping this many colliders takes about as long as waking a thread.
const LOOSE_PER_THREAD: usize = 1500;

/// One search of a tree, in the same measure.
const SEARCH_COST: usize = 5;

/// Work is cut finer than the threads, so that one that starts late still takes its share.
const BATCHES_PER_THREAD: usize = 8;

#[derive(Default)]
pub(crate) struct Broad {
    resting: Resting,
    strips: Strips,
    sweepers: Vec<Sweeper>,
    batches: Vec<Vec<Pair>>,
    /// That of the last step in which anything changed.
    index: Option<LooseIndex>,
    /// The colliders, by slot, that did not pair with each other because there were too many pairs.
    piled: Vec<Slot>,
}

impl Broad {
    /// Finds the candidates. With those of the `count` pairs of `last` that are kept, they come to at
    /// most the limit.
    pub(crate) fn find_candidates<'a>(
        &mut self,
        config: &CollisionConfig,
        proxies: Proxies,
        (count, last): (usize, impl Iterator<Item = &'a Pair>),
        threads: &dyn Threads,
    ) {
        let limit = config.max_pairs as usize;
        let seen = self.search(config.broad_phase, proxies, limit, threads);
        self.piled.clear();
        if seen + count <= limit {
            return;
        }
        let kept = last.filter(|pair| proxies.is_still(pair)).count();
        if seen + kept > limit {
            self.batches.clear();
            let recount = Recount::new(proxies);
            if limit.checked_sub(kept).is_none_or(|room| recount.exceeds(room)) {
                self.piled = recount.piled(limit);
            }
            self.batches.push(recount.candidates(&self.piled));
        }
    }

    /// Returns how many overlaps of bounds it saw. If that is over `limit`, it may not have finished.
    fn search(
        &mut self,
        kind: BroadPhase,
        proxies: Proxies,
        limit: usize,
        threads: &dyn Threads,
    ) -> usize {
        let filing = match kind {
            BroadPhase::Auto => Filing::WhenItPays,
            BroadPhase::SweepAndPrune => Filing::Never,
            BroadPhase::RTree => Filing::Always,
        };
        self.resting.update(proxies, filing);
        self.batches.iter_mut().for_each(Vec::clear);
        let Self { resting, strips, sweepers, batches, index, .. } = self;
        if resting.changed == 0 {
            return 0;
        }

        let loose = resting.loose.as_slice();
        let index = &*index.insert(if kind == BroadPhase::RTree {
            LooseIndex::Trees(Box::new(Forest::load(loose, proxies, drop)))
        } else {
            let sample = Sample::new(loose, proxies);
            strips.fill(loose, proxies, &sample, threads);
            LooseIndex::Strips(Classes::plan(&sample))
        });

        let searches = kind == BroadPhase::RTree || resting.filed() > 0;
        let cost = loose.len() + usize::from(searches) * resting.changed * SEARCH_COST;
        let workers = useful_threads(threads, cost, LOOSE_PER_THREAD);
        let shares = if workers > 1 { workers * BATCHES_PER_THREAD } else { 1 };
        sweepers.resize_with(workers.max(sweepers.len()), Sweeper::default);
        batches.resize_with(shares.max(batches.len()), Vec::new);
        let seen = AtomicUsize::new(0);
        let tasks = batches[..shares].iter_mut().enumerate();
        share(threads, sweepers[..workers].iter_mut(), tasks, |sweeper, (part, batch)| {
            // Neighbouring batches share a cache line, so the list is filled where it has its own.
            let mut pairs = std::mem::take(batch);
            let mut meter = Meter::new(&seen, limit);
            if let LooseIndex::Strips(classes) = index {
                for bin in strips.share_of_bins(part, shares) {
                    sweeper.sweep(bin, strips, classes, proxies, &mut meter, &mut pairs);
                }
            }
            if searches {
                let slots = loose.chunks(loose.len().div_ceil(shares)).nth(part).unwrap_or(&[]);
                let mut changed =
                    slots.iter().copied().filter(|&slot| proxies.has_changed(slot)).peekable();
                while changed.peek().is_some() && !meter.is_spent() {
                    let searchers: ArrayVec<Slot, SEARCHERS> =
                        changed.by_ref().take(SEARCHERS).collect();
                    search_trees(&searchers, resting, index, proxies, &mut meter, &mut pairs);
                }
            }
            meter.share();
            *batch = pairs;
        });
        seen.into_inner()
    }

    /// The candidates, in batches of neighbours.
    pub(crate) fn candidates(&self) -> &[Vec<Pair>] {
        &self.batches
    }

    /// The colliders, by slot, that did not pair with each other because there were too many pairs.
    pub(crate) fn piled(&self) -> &[Slot] {
        &self.piled
    }

    /// Whether the collider in `slot` has been still for long enough to count as resting.
    pub(crate) fn is_resting(&self, slot: Slot) -> bool {
        self.resting.is_settled(slot)
    }

    /// From one edge between strips to the next, if the last index of what moves was a sweep.
    pub(crate) fn strip_spacing(&self) -> Option<Vec2> {
        matches!(self.index, Some(LooseIndex::Strips(_))).then(|| self.strips.ruler.spacing())
    }

    /// As [`Forest::visit_branches`], for what rests and for what moves.
    pub(crate) fn visit_branches(
        &self,
        view: &Bounds,
        layers: u32,
        visit: &mut dyn FnMut(Bounds, usize),
    ) {
        self.resting.forest.visit_branches(view, layers, visit);
        if let Some(LooseIndex::Trees(forest)) = self.index.as_ref().filter(|_| self.changed() > 0)
        {
            forest.visit_branches(view, layers, visit);
        }
    }

    /// How many colliders have changed in this step.
    pub(crate) fn changed(&self) -> usize {
        self.resting.changed
    }

    /// How many colliders are in the trees of what rests.
    pub(crate) fn filed(&self) -> usize {
        self.resting.filed()
    }

    /// How many colliders take part.
    pub(crate) fn active(&self) -> usize {
        self.resting.filed() + self.resting.loose.len()
    }

    /// How many leaves this step put into those trees or took out.
    pub(crate) fn tree_edits(&self) -> usize {
        self.resting.edits
    }
}

/// How the loose colliders find each other in one step.
enum LooseIndex {
    Strips(Classes),
    Trees(Box<Forest>),
}

/// Appends the pairs of `searchers`, which have changed, with colliders that are in a tree.
fn search_trees(
    searchers: &[Slot],
    resting: &Resting,
    index: &LooseIndex,
    proxies: Proxies,
    meter: &mut Meter,
    pairs: &mut Vec<Pair>,
) {
    let mut offer = |slot: Slot, other_slot: Slot| {
        meter.add(1);
        let (proxy, other) = (proxies.get(slot), proxies.get(other_slot));
        if proxy.may_meet(other) & proxy.bounds.intersects(&other.bounds) & !meter.is_spent() {
            pairs.push(Pair::new((slot, proxy), (other_slot, other)));
        }
    };
    resting.search(searchers, proxies, &mut offer);
    if let LooseIndex::Trees(forest) = index {
        // Two that have both changed find each other, and the lower slot takes the pair.
        forest.search(searchers, proxies, |slot, other| {
            if slot < other || !proxies.has_changed(other) {
                offer(slot, other);
            }
        });
    }
}
