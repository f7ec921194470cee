//! Finds out what rests, and keeps it in R-trees, where it costs nothing until something comes near.
//!
//! A collider that has not changed for some steps is *resting*, and goes into a tree. One that changes is
//! *outside* the trees again at once, but its leaf stays behind, ignored, until there is time to remove it. Each
//! step edits only a few leaves, so a crowd that wakes or comes to rest causes no hitch. Trees are packed afresh
//! only when about as much has just been spawned or changed.

use wide::u8x16;

use super::{
    forest::{Forest, TreeLeaf},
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

/// A step may edit this many leaves, and one more for so many colliders outside the trees, and for so many that
/// have changed. An edit costs about what sweeping 40 does, or all the work for 6 that have changed.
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

/// When resting colliders go into the trees.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TreeUse {
    Never,
    WhenItPays,
    Always,
}

#[derive(Default)]
pub(super) struct RestingSet<V: Vector> {
    /// For each slot, the steps left until it is resting, or [`IN_TREE`], or [`ABSENT`].
    waits: Vec<u8>,
    /// The colliders that are in no tree, by slot.
    pub(super) outside: Vec<Slot>,
    /// How many colliders, all of them outside the trees, have changed in this step.
    pub(super) changed: usize,
    /// How many leaves this step inserted or removed.
    pub(super) edits: usize,
    /// How many colliders outside the trees are resting.
    resting: usize,
    /// About the most that have lately moved in one step. A frame between two fixed ticks moves
    /// nothing, and must not be taken for calm.
    peak_moved: usize,
    pub(super) forest: Forest<V>,
    /// The leaf of each slot that has one.
    leaves: Vec<Option<TreeLeaf<V>>>,
    /// Leaves whose colliders have changed. They go before any is inserted, so no slot has two.
    outdated: Vec<TreeLeaf<V>>,
    /// How many that have never moved have come to rest, in the unbroken run of steps in which some did.
    arrivals: usize,
}

impl<V: Vector> RestingSet<V> {
    pub(super) fn update(&mut self, proxies: Proxies<V>, tree_use: TreeUse) {
        self.edits = 0;
        self.take_stock(proxies.flags);

        let (in_tree, leaves) = (self.in_tree(), self.forest.len());
        // Trees are given up at a quarter of the size that starts them, so as not to waver.
        let per_search = if leaves == 0 { RESTING_PER_SEARCH } else { RESTING_PER_SEARCH / 4 };
        let wants_trees = match tree_use {
            TreeUse::Never => false,
            TreeUse::WhenItPays => {
                in_tree + self.resting >= per_search * self.changed.max(self.peak_moved)
            }
            TreeUse::Always => true,
        };
        let backlog = self.resting + self.outdated.len();
        let may_load = tree_use == TreeUse::Always || leaves + self.resting <= FEW_LEAVES;
        let due = if may_load { backlog } else { self.arrivals + self.outdated.len() };
        if !wants_trees {
            self.empty_trees();
        } else if due > leaves / 2 && (may_load || due > self.resting / 2) {
            self.reload(proxies);
        } else if backlog > 0 {
            self.edit(proxies);
        }
        if self.edits > 0 {
            self.list_outside();
        }
    }

    /// How many colliders are in the trees.
    pub(super) fn in_tree(&self) -> usize {
        self.forest.len() - self.outdated.len()
    }

    /// Whether the collider in `slot` has been still for long enough to go into a tree.
    pub(super) fn is_resting(&self, slot: Slot) -> bool {
        matches!(self.waits.get(slot as usize), Some(&(0 | IN_TREE)))
    }

    /// As [`Forest::search`], for the colliders in the trees.
    #[inline]
    pub(super) fn search(
        &self,
        searchers: &[Slot],
        proxies: Proxies<V>,
        mut visit: impl FnMut(Slot, Slot),
    ) {
        self.forest.search(searchers, proxies, |searcher, slot| {
            if self.waits[slot as usize] == IN_TREE {
                visit(searcher, slot);
            }
        });
    }

    /// Restarts the wait of what has changed, shortens that of the rest, and lists what is outside the trees.
    fn take_stock(&mut self, flags: &[u8]) {
        self.waits.resize(flags.len(), ABSENT);
        self.outside.clear();
        let (mut changed, mut moved, mut resting, mut arrived) = (0, 0, 0, 0);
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
                        self.outdated.extend(self.leaves[slot as usize].take());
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
                    arrived += usize::from(arrives);
                    resting += usize::from(*wait == 0);
                }
                if *wait < IN_TREE {
                    self.outside.push(slot);
                }
            }
        }
        (self.changed, self.resting) = (changed, resting);
        self.arrivals = if arrived > 0 { resting.min(self.arrivals + arrived) } else { 0 };
        self.peak_moved = moved.max(self.peak_moved - self.peak_moved.div_ceil(PEAK_DECAY));
    }

    fn list_outside(&mut self) {
        self.outside.clear();
        for (first, waits) in (0..).step_by(flag::RUN).zip(self.waits.chunks(flag::RUN)) {
            self.outside.extend(ones(outside_among(waits)).map(|index| first + index as Slot));
        }
    }

    fn empty_trees(&mut self) {
        if self.forest.len() > 0 {
            self.edits += self.forest.len();
            self.waits.iter_mut().filter(|wait| **wait == IN_TREE).for_each(|wait| *wait = 0);
            self.forest = Forest::default();
            self.leaves.clear();
            self.outdated.clear();
        }
    }

    /// Packs all that is resting into new trees, which is quicker than inserting as many.
    fn reload(&mut self, proxies: Proxies<V>) {
        self.empty_trees();
        self.leaves.resize(self.waits.len(), None);
        let resting = (0..).zip(&self.waits).filter(|&(_, &wait)| wait == 0);
        let resting: Vec<Slot> = resting.map(|(slot, _)| slot).collect();
        self.forest = Forest::load(&resting, proxies, |leaf| {
            self.waits[leaf.slot as usize] = IN_TREE;
            self.leaves[leaf.slot as usize] = Some(leaf);
        });
        self.edits += resting.len();
        self.arrivals = 0;
    }

    fn edit(&mut self, proxies: Proxies<V>) {
        let budget =
            MIN_EDITS + self.outside.len() / OUTSIDE_PER_EDIT + self.changed / CHANGED_PER_EDIT;
        for leaf in self.outdated.drain(self.outdated.len().saturating_sub(budget)..) {
            self.forest.remove(&leaf);
            self.edits += 1;
        }
        self.leaves.resize(self.waits.len(), None);
        if self.resting > budget {
            self.forest.expect(&self.outside, proxies);
        }
        for &slot in &self.outside {
            if self.edits == budget {
                break;
            }
            if self.waits[slot as usize] == 0 {
                self.waits[slot as usize] = IN_TREE;
                self.leaves[slot as usize] = Some(self.forest.insert(slot, proxies));
                self.edits += 1;
            }
        }
    }
}

/// One bit for each of a run of `waits` that is outside the trees.
#[inline]
fn outside_among(waits: &[u8]) -> u64 {
    bits_where(waits, |waits| waits.min(u8x16::splat(IN_TREE - 1)).simd_eq(waits))
}
