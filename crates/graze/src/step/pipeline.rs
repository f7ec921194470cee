//! The four phases of a step.

use super::CollisionCounts;
use crate::{
    Dimension, Flip, PlacedShape, Reach, StepConfig, Touching,
    broad::{Broad, Pair, Slot},
    pairs::{Overlap, OverlapFinder, OverlapList, Tester, Tracker},
    query::{Index, Query},
    store::Store,
    threads::Threads,
};

/// Up to this many colliders are inserted into the queries' trees one by one.
const FEW_CHANGES: usize = 64;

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
pub struct Pipeline<D: Dimension> {
    /// The colliders. Edit them only before [`Self::place`].
    pub store: Store<D>,
    pub(super) config: StepConfig,
    pub(super) broad: Broad<D::Vector>,
    index: Index<D::Vector>,
    finder: OverlapFinder,
    overlaps: OverlapList<D::Contact>,
    phase: Phase,
}

impl<D: Dimension> Default for Pipeline<D> {
    fn default() -> Self {
        let (store, config, broad, index, finder, overlaps, phase) = Default::default();
        Self { store, config, broad, index, finder, overlaps, phase }
    }
}

impl<D: Dimension> Pipeline<D> {
    /// Places the colliders that have moved, so that queries see them. It comes before each step,
    /// and may come more often, but not while [`Self::is_stepping`].
    pub fn place(
        &mut self,
        config: &StepConfig,
        threads: &dyn Threads,
        pose_of: impl Fn(Slot) -> D::Pose + Sync,
    ) {
        if config.touching != self.config.touching {
            self.store.mark_all_changed();
        }
        self.config = *config;
        self.store.place(threads, pose_of);
        self.index.outdate(std::mem::take(&mut self.store.has_new_spaces));
    }

    /// The same, but only for queries. It costs those nothing if few colliders have changed. No path may be
    /// [traced](Store::trace) until the next [`Self::place`].
    pub fn refresh(
        &mut self,
        config: &StepConfig,
        threads: &dyn Threads,
        pose_of: impl Fn(Slot) -> D::Pose + Sync,
    ) {
        match self
            .store
            .few_stale(FEW_CHANGES)
            .filter(|_| *config == self.config && !self.store.has_new_spaces)
        {
            Some(slots) => {
                self.store.place(threads, pose_of);
                self.index.amend(&slots, self.store.proxies());
            }
            None => self.place(config, threads, pose_of),
        }
    }

    /// Has new keys take effect, and returns whether there were any. It comes after [`Self::place`].
    pub fn reorder<R: Flip>(&mut self, tracker: &mut Tracker<D::Contact, R>) -> bool {
        let has_new_keys = self.store.renumber();
        if has_new_keys {
            tracker.renumber(self.store.proxies());
        }
        has_new_keys
    }

    /// Starts a step, right after [`Self::place`]. `ancestors` is as for [`Store::trace`].
    pub fn begin(&mut self, ancestors: impl Fn(Slot, &mut Vec<[D::Pose; 2]>)) {
        self.store.trace_swept(ancestors);
        self.phase = Phase::Update;
    }

    /// Whether a step has begun and not ended.
    pub fn is_stepping(&self) -> bool {
        self.phase != Phase::Report
    }

    /// A query of the colliders as last placed: those that `admits`, on one of `layers` and in `space`, where
    /// these are given.
    pub fn query<F>(
        &self,
        (layers, space): (Option<u32>, Option<u32>),
        admits: F,
    ) -> Query<'_, D, F> {
        Query {
            store: &self.store,
            index: &self.index,
            resting: &self.broad.resting,
            touching: self.config.touching,
            layers,
            space,
            admits,
        }
    }

    /// The broad phase.
    pub fn find_candidates<R: Flip>(
        &mut self,
        tracker: &Tracker<D::Contact, R>,
        threads: &dyn Threads,
    ) {
        if self.advance(Phase::Update, Phase::Broad) {
            let last = tracker.overlaps();
            let last = (last.count(), last.iter().map(|overlap| &overlap.pair));
            self.broad.is_queried = self.index.is_in_use();
            self.broad.find_candidates(&self.config, self.store.proxies(), last, threads);
            self.note_broad_phase();
        }
    }

    /// The candidates that the broad phase found, in no particular order.
    pub fn candidates(&self) -> impl Iterator<Item = &Pair> {
        let batches = if self.phase == Phase::Update { &[] } else { self.broad.candidates() };
        batches.iter().flatten()
    }

    /// The narrow phase. Pairs of which neither side has changed keep their contact from `tracker`.
    pub fn find_overlaps<R: Flip>(
        &mut self,
        tracker: &Tracker<D::Contact, R>,
        threads: &dyn Threads,
    ) {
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
    pub fn overlaps(&self) -> Option<&OverlapList<D::Contact>> {
        (self.phase == Phase::Narrow).then_some(&self.overlaps)
    }

    /// The contact that one of those overlaps would start with: that at impact, if it was swept.
    pub fn first_contact<R: Flip>(
        &self,
        overlap: &Overlap<D::Contact>,
        tracker: &Tracker<D::Contact, R>,
    ) -> D::Contact {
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
    pub fn report<R: Flip>(
        &mut self,
        tracker: &mut Tracker<D::Contact, R>,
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
        self.note_broad_phase();
        Some(CollisionCounts {
            colliders: self.broad.active(),
            changed: self.broad.changed(),
            in_tree: self.broad.in_tree(),
            tree_edits: self.broad.tree_edits(),
            piled: self.over_limit().len(),
            candidates: self.broad.candidates().iter().map(Vec::len).sum(),
            contacts: tracker.len(),
            started: tracker.started_count(),
            ended: tracker.ended_count(),
        })
    }

    /// The colliders, by slot, that did not pair with each other because there were too many pairs.
    pub fn over_limit(&self) -> &[Slot] {
        self.broad.over_limit()
    }

    /// What is over the limit keeps no pair from the last step, and has all of them tried again in the next.
    /// That, like an edit of the trees, changes which colliders queries find there.
    fn note_broad_phase(&mut self) {
        self.broad.over_limit().iter().for_each(|&slot| self.store.mark_changed(slot));
        if self.broad.tree_edits() + self.over_limit().len() > 0 {
            self.index.forget_dynamic();
        }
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
struct Shapes<'a, D: Dimension> {
    store: &'a Store<D>,
    touching: Touching,
    last: &'a OverlapList<D::Contact>,
}

impl<D: Dimension> Tester<D::Contact> for Shapes<'_, D> {
    const COST: usize = D::TEST_COST;

    #[inline(always)]
    fn fetch(&self, slots: [Slot; 2], reach: Reach) {
        self.store.fetch(slots[0], reach);
        self.store.fetch(slots[1], reach);
    }

    #[inline(always)]
    fn contact(&self, pair: &Pair) -> Option<D::Contact> {
        self.store.placed(pair.slots[0]).contact(self.store.placed(pair.slots[1]), self.touching)
    }

    #[inline]
    fn crossing(&self, pair: Pair) -> Option<D::Contact> {
        if self.store.swept == 0 { None } else { self.store.crossing(&pair, self.last) }
    }
}
