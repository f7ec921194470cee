//! The four phases of a step.

use super::CollisionCounts;
use crate::{
    CollisionConfig, Contact, Pose, Touching,
    broad::{Broad, Pair, Slot},
    pairs::{Overlap, OverlapFinder, OverlapList, Record, Tester, Tracker},
    query::{Index, Query},
    store::Store,
    threads::Threads,
};

/// The last phase that has run.
#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    Update,
    Broad,
    Narrow,
    #[default]
    Report,
}

/// A world's colliders, and all that passes from one phase to the next.
///
/// A phase does nothing unless the one before it has just run, and changes are remembered until a
/// step is complete. An engine may therefore skip any phase without corrupting the next step.
#[derive(Default)]
pub struct Pipeline {
    /// The colliders. Edit them only before [`Self::place`].
    pub store: Store,
    pub(super) config: CollisionConfig,
    pub(super) broad: Broad,
    index: Index,
    finder: OverlapFinder,
    overlaps: OverlapList,
    phase: Phase,
}

impl Pipeline {
    /// Places the colliders that have moved, so that queries see them. It comes before each step,
    /// and may come more often, but not while [`Self::is_stepping`].
    pub fn place(
        &mut self,
        config: &CollisionConfig,
        threads: &dyn Threads,
        pose_of: impl Fn(Slot) -> Pose + Sync,
    ) {
        if config.touching != self.config.touching {
            self.store.mark_all_changed();
        }
        self.config.clone_from(config);
        self.store.place(threads, pose_of);
        if let Some(slots) =
            self.index.outdate(self.store.proxies(), |slot| self.broad.is_resting(slot))
        {
            self.store.mark_indexed(&slots);
        }
    }

    /// Has new keys take effect, and returns whether there were any. It comes after [`Self::place`].
    pub fn reorder<R: Record>(&mut self, tracker: &mut Tracker<R>) -> bool {
        let has_new_keys = self.store.renumber();
        if has_new_keys {
            tracker.renumber(self.store.proxies());
        }
        has_new_keys
    }

    /// Starts a step, right after [`Self::place`]. `ancestors` is as for [`Store::trace`].
    pub fn begin(&mut self, ancestors: impl Fn(Slot, &mut Vec<[Pose; 2]>)) {
        self.store.trace_swept(ancestors);
        self.phase = Phase::Update;
    }

    /// Whether a step has begun and not ended.
    pub fn is_stepping(&self) -> bool {
        self.phase != Phase::Report
    }

    /// A query of the colliders as last placed: those on one of `layers`, if given, that `admits`.
    pub fn query<F>(&self, layers: Option<u32>, admits: F) -> Query<'_, F> {
        Query {
            store: &self.store,
            index: &self.index,
            touching: self.config.touching,
            layers,
            admits,
        }
    }

    /// The broad phase.
    pub fn find_candidates<R: Record>(&mut self, tracker: &Tracker<R>, threads: &dyn Threads) {
        if self.advance(Phase::Update, Phase::Broad) {
            let last = tracker.overlaps();
            let last = (last.count(), last.iter().map(|overlap| &overlap.pair));
            self.broad.find_candidates(&self.config, self.store.proxies(), last, threads);
            self.unsettle_piled();
        }
    }

    /// The candidates that the broad phase found, in no particular order.
    pub fn candidates(&self) -> impl Iterator<Item = &Pair> {
        let batches = if self.phase == Phase::Update { &[] } else { self.broad.candidates() };
        batches.iter().flatten()
    }

    /// The narrow phase. Pairs of which neither side has changed keep their contact from `tracker`.
    pub fn find_overlaps<R: Record>(&mut self, tracker: &Tracker<R>, threads: &dyn Threads) {
        if self.advance(Phase::Broad, Phase::Narrow) {
            let (store, touching, last) = (&self.store, self.config.touching, tracker.overlaps());
            let kept = (
                Some(last).filter(|_| self.broad.changed() < self.broad.active()),
                store.proxies(),
            );
            let shapes = Shapes { store, touching, last };
            self.finder.find(self.broad.candidates(), kept, &shapes, threads, &mut self.overlaps);
        }
    }

    /// This step's overlaps, to be filtered. `None` except between the narrow phase and the report.
    pub fn overlaps(&self) -> Option<&OverlapList> {
        (self.phase == Phase::Narrow).then_some(&self.overlaps)
    }

    /// The contact that one of those overlaps would start with: that at impact, if it was swept.
    pub fn first_contact<R: Record>(&self, overlap: &Overlap, tracker: &Tracker<R>) -> Contact {
        self.store
            .impact(&overlap.pair, tracker.overlaps())
            .map_or(overlap.contact, |(_, contact)| contact)
    }

    /// Says of each of those overlaps whether it is refused.
    pub fn refuse(&mut self, refusals: &[bool]) {
        for (overlap, &is_refused) in self.overlaps.iter_mut().zip(refusals) {
            overlap.is_refused = is_refused;
        }
    }

    /// Ends the step: brings `tracker` up to date, with a record from `start` for each new pair.
    ///
    /// Returns `None` if there was no step to end.
    pub fn report<R: Record>(
        &mut self,
        tracker: &mut Tracker<R>,
        threads: &dyn Threads,
        start: impl Fn(&Pair) -> Option<R> + Sync,
    ) -> Option<CollisionCounts> {
        if !self.advance(Phase::Narrow, Phase::Report) {
            return None;
        }
        tracker.advance(&mut self.overlaps, threads, start, |pair, last| {
            self.store.impact(pair, last)
        });
        self.store.end_step();
        self.unsettle_piled();
        Some(CollisionCounts {
            colliders: self.broad.active(),
            changed: self.broad.changed(),
            in_tree: self.broad.filed(),
            tree_edits: self.broad.tree_edits(),
            piled: self.piled().len(),
            candidates: self.broad.candidates().iter().map(Vec::len).sum(),
            contacts: tracker.len(),
            started: tracker.started_count(),
            ended: tracker.ended_count(),
        })
    }

    /// The colliders, by slot, that did not pair with each other because there were too many pairs.
    pub fn piled(&self) -> &[Slot] {
        self.broad.piled()
    }

    /// What is piled keeps no pair from the last step, and has all of them tried again in the next.
    fn unsettle_piled(&mut self) {
        self.broad.piled().iter().for_each(|&slot| self.store.mark_changed(slot));
    }

    fn advance(&mut self, from: Phase, to: Phase) -> bool {
        let is_due = self.phase == from;
        if is_due {
            self.phase = to;
        }
        is_due
    }
}

/// The narrow phase's tests of one step.
struct Shapes<'a> {
    store: &'a Store,
    touching: Touching,
    last: &'a OverlapList,
}

impl Tester for Shapes<'_> {
    #[inline]
    fn fetch(&self, slots: [Slot; 2]) {
        slots.into_iter().for_each(|slot| self.store.fetch(slot));
    }

    #[inline(always)]
    fn contact(&self, pair: &Pair) -> Option<Contact> {
        self.store.placed(pair.slots[0]).contact(self.store.placed(pair.slots[1]), self.touching)
    }

    #[inline]
    fn crossing(&self, pair: Pair) -> Option<Contact> {
        if self.store.swept == 0 { None } else { self.store.crossing(&pair, self.last) }
    }
}
