//! Finds out what rests, and keeps it in R-trees, where it costs nothing until something comes near.
//!
//! A collider that has not changed for some steps is *settled*, and is filed in a tree. One that
//! changes is *loose* again at once, but its leaf stays behind, ignored, until there is time to
//! remove it. Each step edits only a few leaves, so waking a crowd causes no hitch.

use super::{
    forest::{Forest, Leaf},
    proxy::{Proxies, Proxy, Slot, flag},
};

/// The steps for which a collider must be still if it has never moved: most such never will.
const WAIT_WHEN_NEW: u8 = 6;

/// The same for one that has moved. It spans the pauses between a slow fixed timestep's ticks.
const WAIT_AFTER_MOVING: u8 = 60;

/// In place of a wait: the slot is in a tree.
const FILED: u8 = 254;

/// In place of a wait: the slot is empty, or sits out.
const ABSENT: u8 = 255;

/// A step may edit this many leaves, and one more for each [`LOOSE_PER_EDIT`] loose colliders. An
/// edit costs about what sweeping 30 does, so this adds at most a quarter to the step.
const MIN_EDITS: usize = 4;
const LOOSE_PER_EDIT: usize = 128;

/// A search of the trees costs about what sweeping this many colliders does. With fewer settled
/// colliders than that for each one that searches, sweeping them all is quicker.
const SETTLED_PER_SEARCH: usize = 4;

/// The peak of how many colliders move loses one part in this many with each calmer step.
const PEAK_DECAY: usize = 32;

/// When settled colliders are filed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filing {
    Never,
    WhenItPays,
    Always,
}

#[derive(Default)]
pub(super) struct Resting {
    /// For each slot, the steps left until it is settled, or [`FILED`], or [`ABSENT`].
    waits: Vec<u8>,
    /// The colliders that are in no tree, by slot.
    pub(super) loose: Vec<Slot>,
    /// How many colliders, all of them loose, have changed in this step.
    pub(super) changed: usize,
    /// How many leaves this step inserted or removed.
    pub(super) edits: usize,
    /// How many loose colliders are settled.
    settled: usize,
    /// About the most that have lately moved in one step. A frame between two fixed ticks moves
    /// nothing, and must not be taken for calm.
    peak_moved: usize,
    pub(super) forest: Forest,
    /// The leaf of each slot that has one.
    leaves: Vec<Option<Leaf>>,
    /// Leaves whose colliders have changed. They go before any is inserted, so no slot has two.
    outdated: Vec<Leaf>,
    /// Edits wear a tree, because sparse nodes never merge.
    edits_since_load: usize,
}

impl Resting {
    pub(super) fn update(&mut self, proxies: Proxies, filing: Filing) {
        self.edits = 0;
        self.take_stock(proxies.flags);

        let (filed, leaves) = (self.filed(), self.forest.len());
        // Trees are given up at a quarter of the size that starts them, so as not to waver.
        let per_search = if leaves == 0 { SETTLED_PER_SEARCH } else { SETTLED_PER_SEARCH / 4 };
        let wants_trees = match filing {
            Filing::Never => false,
            Filing::WhenItPays => {
                filed + self.settled >= per_search * self.changed.max(self.peak_moved)
            }
            Filing::Always => true,
        };
        let backlog = self.settled + self.outdated.len();
        if !wants_trees {
            self.empty_trees();
        } else if backlog > leaves / 2 || self.edits_since_load > 4 * leaves {
            self.reload(proxies);
        } else if backlog > 0 {
            self.edit(proxies);
        }
        if self.edits > 0 {
            self.list_loose();
        }
    }

    /// How many colliders are in the trees.
    pub(super) fn filed(&self) -> usize {
        self.forest.len() - self.outdated.len()
    }

    /// Whether the collider in `slot` has been still for long enough to be filed.
    pub(super) fn is_settled(&self, slot: Slot) -> bool {
        matches!(self.waits.get(slot as usize), Some(&(0 | FILED)))
    }

    /// Visits each filed collider that may overlap `proxy`.
    #[inline]
    pub(super) fn search(&self, proxy: &Proxy, mut visit: impl FnMut(Slot)) {
        self.forest.search(proxy, |slot| {
            if self.waits[slot as usize] == FILED {
                visit(slot);
            }
        });
    }

    /// Restarts the wait of what has changed, shortens that of the rest, and lists what is loose.
    fn take_stock(&mut self, flags: &[u8]) {
        self.waits.resize(flags.len(), ABSENT);
        self.loose.clear();
        let (mut changed, mut moved, mut settled) = (0, 0, 0);
        let runs = self.waits.chunks_mut(flag::RUN).zip(flags.chunks(flag::RUN));
        for (first, (waits, flags)) in (0..).step_by(flag::RUN).zip(runs) {
            if !(flag::any(flags, flag::CHANGED) || has_loose(waits)) {
                continue;
            }
            for (slot, (wait, &flags)) in (first..).zip(waits.iter_mut().zip(flags)) {
                if flags & flag::CHANGED != 0 {
                    if *wait == FILED {
                        self.outdated.extend(self.leaves[slot as usize].take());
                    }
                    *wait = match (flags & flag::ACTIVE != 0, *wait) {
                        (false, _) => ABSENT,
                        (true, ABSENT) => WAIT_WHEN_NEW,
                        (true, _) => WAIT_AFTER_MOVING,
                    };
                    changed += usize::from(*wait != ABSENT);
                    moved += usize::from(*wait == WAIT_AFTER_MOVING);
                } else if *wait < FILED {
                    *wait = wait.saturating_sub(1);
                    settled += usize::from(*wait == 0);
                }
                if *wait < FILED {
                    self.loose.push(slot);
                }
            }
        }
        (self.changed, self.settled) = (changed, settled);
        self.peak_moved = moved.max(self.peak_moved - self.peak_moved.div_ceil(PEAK_DECAY));
    }

    fn list_loose(&mut self) {
        self.loose.clear();
        for (first, waits) in (0..).step_by(flag::RUN).zip(self.waits.chunks(flag::RUN)) {
            if has_loose(waits) {
                let slots = (first..).zip(waits).filter(|&(_, &wait)| wait < FILED);
                self.loose.extend(slots.map(|(slot, _)| slot));
            }
        }
    }

    fn empty_trees(&mut self) {
        if self.forest.len() > 0 {
            self.edits += self.forest.len();
            self.waits.iter_mut().filter(|wait| **wait == FILED).for_each(|wait| *wait = 0);
            self.forest = Forest::default();
            self.leaves.clear();
            self.outdated.clear();
        }
        self.edits_since_load = 0;
    }

    /// Packs all that is settled into new trees, which is quicker than inserting as many.
    fn reload(&mut self, proxies: Proxies) {
        self.empty_trees();
        self.leaves.resize(self.waits.len(), None);
        let settled = (0..).zip(&self.waits).filter(|&(_, &wait)| wait == 0);
        let settled: Vec<Slot> = settled.map(|(slot, _)| slot).collect();
        self.forest = Forest::load(&settled, proxies, |leaf| {
            self.waits[leaf.slot as usize] = FILED;
            self.leaves[leaf.slot as usize] = Some(leaf);
        });
        self.edits += settled.len();
    }

    fn edit(&mut self, proxies: Proxies) {
        let budget = MIN_EDITS + self.loose.len() / LOOSE_PER_EDIT;
        for leaf in self.outdated.drain(self.outdated.len().saturating_sub(budget)..) {
            self.forest.remove(&leaf);
            self.edits += 1;
        }
        self.leaves.resize(self.waits.len(), None);
        for &slot in &self.loose {
            if self.edits == budget {
                break;
            }
            if self.waits[slot as usize] == 0 {
                self.waits[slot as usize] = FILED;
                self.leaves[slot as usize] = Some(self.forest.insert(slot, proxies.get(slot)));
                self.edits += 1;
            }
        }
        self.edits_since_load += self.edits;
    }
}

#[inline]
fn has_loose(waits: &[u8]) -> bool {
    waits.iter().fold(ABSENT, |least, &wait| least.min(wait)) < FILED
}
