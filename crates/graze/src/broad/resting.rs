//! Finds out what rests, and keeps it in R-trees, where it costs nothing until something comes near.
//!
//! A collider that has not changed for some steps is *resting*, and goes into a tree. One that changes comes out at once.
//! Each step inserts only a few that have moved, so a crowd that comes to rest causes no hitch. A large batch of new
//! colliders is most likely a level, and goes in during the step that spawns it. Queries search the same trees.

use wide::u8x16;

use super::{
    forest::Forest,
    proxy::{Proxies, Slot, flag},
};
use crate::{
    Vector,
    math::{bits_where, ones},
};

/// The steps for which a collider that has moved must be still. It spans the pauses between a slow
/// fixed timestep's ticks.
const WAIT_AFTER_MOVING: u8 = 60;

/// One that has never moved mostly never will, and waits only from the first of these to the second.
const WAIT_WHEN_NEW: u8 = 106;
const ARRIVED: u8 = 100;

/// In place of a wait: the slot is in a tree.
const IN_TREE: u8 = 254;

/// In place of a wait: the slot is empty, or invalid.
const ABSENT: u8 = 255;

/// So many new colliders at once do not wait.
const LARGE_BATCH: usize = 1000;

/// A step may insert this many that have moved, and one more for so many colliders outside the trees, and for so many that
/// have changed.
const MIN_EDITS: usize = 4;
const OUTSIDE_PER_EDIT: usize = 128;
const CHANGED_PER_EDIT: usize = 20;

/// Packing this many leaves takes too little time to be seen, whatever else the step does.
const FEW_LEAVES: usize = 2000;

/// A search of the trees costs about what sweeping this many colliders does. With fewer resting
/// colliders than that for each one that searches, sweeping them all is quicker.
const RESTING_PER_SEARCH: usize = 4;

/// The peak of how many colliders move loses one part in this many with each calmer step.
const PEAK_DECAY: usize = 32;

/// When the broad phase searches the trees.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TreeUse {
    Never,
    WhenItPays,
    Always,
}

#[derive(Default)]
pub(crate) struct RestingSet<V: Vector> {
    /// For each slot, the steps left until it is resting, or [`IN_TREE`], or [`ABSENT`].
    waits: Vec<u8>,
    /// The colliders that the broad phase does not look for in a tree, by slot.
    pub(super) outside: Vec<Slot>,
    /// How many colliders take part.
    pub(super) active: usize,
    /// How many of them have changed in this step. All those are outside the trees.
    pub(super) changed: usize,
    /// How many leaves this step inserted or removed.
    pub(super) edits: usize,
    /// How many colliders outside the trees are resting, and how many are new.
    resting: usize,
    new: usize,
    /// About the most that have lately moved in one step. A frame between two fixed ticks moves
    /// nothing, and must not be taken for calm.
    peak_moved: usize,
    pub(crate) forest: Forest<V>,
    /// Whether the broad phase searches the trees. If not, they are there for queries, or are empty.
    is_searched: bool,
    /// Those in a tree that have changed in this step, and those that have come to rest without ever moving.
    woken: Vec<Slot>,
    arrived: Vec<Slot>,
}

impl<V: Vector> RestingSet<V> {
    /// Takes what has changed out of the trees. It comes before they are searched.
    pub(super) fn begin(&mut self, proxies: Proxies<V>, tree_use: TreeUse, is_queried: bool) {
        self.take_stock(proxies.flags);
        let (in_tree, batch) = (self.forest.len() - self.woken.len(), self.large_batch());
        // Trees are given up at a quarter of the size that starts them, so as not to waver.
        let per_search = RESTING_PER_SEARCH / if self.is_searched && in_tree > 0 { 4 } else { 1 };
        self.is_searched = match tree_use {
            TreeUse::Never => false,
            TreeUse::WhenItPays => {
                in_tree + self.resting + batch
                    >= per_search * (self.changed - batch).max(self.peak_moved)
            }
            TreeUse::Always => true,
        };
        (self.active, self.edits) = (in_tree + self.outside.len(), self.woken.len());
        let is_wanted = self.is_searched || is_queried;
        if self.forest.len() > 0 && !is_wanted {
            self.waits.iter_mut().filter(|wait| **wait == IN_TREE).for_each(|wait| *wait = 0);
            (self.forest, self.edits) = (Forest::default(), self.forest.len());
        } else if self.woken.len() > in_tree {
            self.reload(proxies);
        } else {
            self.forest.remove(&self.woken);
        }
        self.woken.clear();
        self.woken.shrink_to(LARGE_BATCH);
        if in_tree > 0 && !self.is_searched {
            self.outside.clear();
            self.outside.extend(proxies.active());
        }
    }

    /// Puts what rests into the trees, after they have been searched.
    pub(super) fn finish(&mut self, proxies: Proxies<V>, tree_use: TreeUse, is_queried: bool) {
        if self.resting + self.large_batch() == 0 || !(self.is_searched || is_queried) {
            return;
        }
        let (mut due, leaves) = (std::mem::take(&mut self.arrived), self.forest.len());
        // Where the trees do not pay for the broad phase, so much moves that packing them is no hitch.
        let may_load = tree_use == TreeUse::Always
            || leaves + self.resting <= FEW_LEAVES
            || (leaves == 0 && !self.is_searched);
        let budget =
            MIN_EDITS + self.outside.len() / OUTSIDE_PER_EDIT + self.changed / CHANGED_PER_EDIT;
        due.iter().for_each(|&slot| self.waits[slot as usize] = IN_TREE);
        let waiting = |wait: u8| {
            let waits = &self.waits;
            self.outside.iter().copied().filter(move |&slot| waits[slot as usize] == wait)
        };
        due.extend(waiting(WAIT_WHEN_NEW).take(self.large_batch()));
        due.extend(waiting(0).take(if may_load { self.resting } else { budget }));
        due.iter().for_each(|&slot| self.waits[slot as usize] = IN_TREE);
        self.edits += due.len();
        // Packing is quicker than inserting as many, and gives better trees.
        let is_many = due.len() > leaves / 2 && (due.len() > budget || may_load);
        if !is_many {
            self.forest.expect(if due.len() > budget { &due } else { &self.outside }, proxies);
            due.iter().for_each(|&slot| self.forest.insert(slot, proxies));
        }
        if is_many || self.forest.is_too_deep() {
            self.reload(proxies);
        }
        due.clear();
        due.shrink_to(LARGE_BATCH);
        self.arrived = due;
    }

    fn large_batch(&self) -> usize {
        if self.new >= LARGE_BATCH { self.new } else { 0 }
    }

    /// How many colliders the broad phase has in the trees.
    pub(super) fn in_tree(&self) -> usize {
        if self.is_searched { self.forest.len() } else { 0 }
    }

    /// Whether the collider in `slot` has been still for long enough to go into a tree.
    pub(super) fn is_resting(&self, slot: Slot) -> bool {
        matches!(self.waits.get(slot as usize), Some(&(0 | IN_TREE)))
    }

    /// The colliders that are in no tree, or are out of date there.
    #[inline]
    pub(crate) fn dynamic_slots(&self, flags: &[u8]) -> impl Iterator<Item = Slot> {
        let waits = self.waits.chunks(flag::RUN).chain(std::iter::repeat(&[][..]));
        let runs = (0..).step_by(flag::RUN).zip(flags.chunks(flag::RUN).zip(waits));
        runs.flat_map(|(first, (flags, waits))| {
            let in_tree = bits_where(waits, |waits| waits.simd_eq(u8x16::splat(IN_TREE)));
            let dynamic =
                flag::which(flags, flag::ACTIVE) & (flag::which(flags, flag::OUTDATED) | !in_tree);
            ones(dynamic).map(move |index| first + index as Slot)
        })
    }

    /// Restarts the wait of what has changed, shortens that of the rest, and lists what is outside the trees.
    fn take_stock(&mut self, flags: &[u8]) {
        self.waits.resize(flags.len(), ABSENT);
        self.outside.clear();
        self.outside.reserve(flags.len());
        self.arrived.clear();
        let (mut changed, mut moved, mut resting) = (0, 0, 0);
        let runs = self.waits.chunks_mut(flag::RUN).zip(flags.chunks(flag::RUN));
        for (first, (waits, flags)) in (0..).step_by(flag::RUN).zip(runs) {
            let outside = outside_among(waits);
            let moving = outside & flag::which(flags, flag::CHANGED | flag::ACTIVE);
            if moving == u64::MAX {
                waits.fill(WAIT_AFTER_MOVING);
                self.outside.extend(first..first + flag::RUN as Slot);
                (changed, moved) = (changed + flag::RUN, moved + flag::RUN);
                continue;
            }
            for index in ones(outside | flag::which(flags, flag::CHANGED)) {
                let (slot, wait, flags) = (first + index as Slot, &mut waits[index], flags[index]);
                if flags & flag::CHANGED != 0 {
                    if *wait == IN_TREE {
                        self.woken.push(slot);
                    }
                    *wait = match (flags & flag::ACTIVE != 0, *wait) {
                        (false, _) => ABSENT,
                        (true, ABSENT) => WAIT_WHEN_NEW,
                        (true, _) => WAIT_AFTER_MOVING,
                    };
                    changed += usize::from(*wait != ABSENT);
                    moved += usize::from(*wait == WAIT_AFTER_MOVING);
                } else {
                    let arrives = *wait == ARRIVED + 1;
                    *wait = if arrives { 0 } else { wait.saturating_sub(1) };
                    self.arrived.extend(arrives.then_some(slot));
                    resting += usize::from(*wait == 0);
                }
                if *wait < IN_TREE {
                    self.outside.push(slot);
                }
            }
        }
        (self.changed, self.resting, self.new) = (changed, resting, changed - moved);

        self.peak_moved = moved.max(self.peak_moved - self.peak_moved.div_ceil(PEAK_DECAY));
    }

    /// Packs new trees over all that belongs in them.
    fn reload(&mut self, proxies: Proxies<V>) {
        let members = (0..).zip(&self.waits).filter(|&(_, &wait)| wait == IN_TREE);
        self.forest = Forest::default();
        self.forest = Forest::load(&Vec::from_iter(members.map(|(slot, _)| slot)), proxies);
    }
}

/// One bit for each of a run of `waits` that is outside the trees.
#[inline]
fn outside_among(waits: &[u8]) -> u64 {
    bits_where(waits, |waits| waits.min(u8x16::splat(IN_TREE - 1)).simd_eq(waits))
}
