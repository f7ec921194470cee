//! The index that queries search. It is built only when they are made, and changes no result.
//!
//! What rests is in the broad phase's trees, where a collider that has changed is passed over. All else is *dynamic*. The
//! first few queries after a step scan the dynamic colliders, and a later one builds or refits a tree over them for the rest.
//! That tree leaves out the layers that no query of the last step asked for, so a crowd that only asks for walls is not in
//! it. Those are in a second one, if they are ever needed.
//!
//! A refresh that finds only a few changes keeps all of that, and puts those *recent* colliders in trees of their own.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use crate::{
    Vector,
    broad::{Forest, Proxies, RestingSet, Slot, flag},
    bvh::{MovingBvh, Node, Probe, Search, WIDTH},
};

/// Building a tree costs about as much as this many scans.
const SCANS_BEFORE_BUILDING: u32 = 8;

/// The trees of what rests are kept for queries until the colliders have been placed so often with none.
const PATIENCE: u32 = 1000;

/// The bit of a query that names no layers. Every collider is on it.
const ANY_LAYER: u64 = 1 << 32;

#[derive(Default)]
pub(crate) struct Index<V: Vector> {
    dynamic: [OnceLock<MovingBvh<V>>; 2],
    spare: [Mutex<MovingBvh<V>>; 2],
    recent: Forest<V>,
    /// The layers that have been asked for since the colliders last changed, and before that.
    asked: AtomicU64,
    expected: u64,
    /// The searches since the colliders last changed, counted only as far as it matters.
    searches: AtomicU32,
    was_busy: bool,
    patience: u32,
}

impl<V: Vector> Index<V> {
    /// Takes note that the colliders have been placed anew.
    pub(crate) fn outdate(&mut self, has_new_spaces: bool) {
        let searches = std::mem::take(self.searches.get_mut());
        // A step that moves things outdates it twice, and its queries come between the two.
        if searches > 0 || self.patience < PATIENCE {
            self.was_busy = searches > SCANS_BEFORE_BUILDING;
            self.expected = std::mem::take(self.asked.get_mut());
        }
        self.patience = if searches > 0 { PATIENCE } else { self.patience.saturating_sub(1) };
        self.forget_dynamic();
        if has_new_spaces {
            self.spare = Default::default();
        }
    }

    /// Takes note that only `slots` have.
    pub(crate) fn amend(&mut self, slots: &[Slot], proxies: Proxies<V>) {
        self.recent.remove(slots);
        for &slot in slots.iter().filter(|&&slot| proxies.flags[slot as usize] & flag::ACTIVE != 0)
        {
            self.recent.insert(slot, proxies);
        }
        if self.recent.is_too_deep() {
            self.forget_dynamic();
        }
    }

    /// Takes note that other colliders are dynamic than were.
    pub(crate) fn forget_dynamic(&mut self) {
        for (dynamic, spare) in self.dynamic.iter_mut().zip(&mut self.spare) {
            if let Some(tree) = dynamic.take() {
                *spare = Mutex::new(tree);
            }
        }
        self.recent = Forest::default();
    }

    /// Whether queries have been made lately.
    pub(crate) fn is_in_use(&self) -> bool {
        self.patience > 0
    }

    #[inline]
    pub(super) fn search<P: Probe<Vector = V>, F: FnMut(Slot, f32) -> f32>(
        &self,
        (proxies, resting): (Proxies<V>, &RestingSet<V>),
        space: Option<u32>,
        mut search: Search<P, F>,
    ) {
        let is_old = |slot| !self.recent.contains(slot);
        resting.forest.query(&mut search, space, |slot| !proxies.is_outdated(slot) && is_old(slot));
        if self.recent.len() > 0 {
            self.search_recent(space, &mut search);
        }
        let wanted = search.layers.map_or(ANY_LAYER, u64::from);
        if wanted & !self.asked.load(Relaxed) != 0 {
            self.asked.fetch_or(wanted, Relaxed);
        }
        // Once the count is past the limit it is only read, so that threads do not fight over it.
        let is_busy = self.searches.load(Relaxed) > SCANS_BEFORE_BUILDING
            || self.searches.fetch_add(1, Relaxed) >= SCANS_BEFORE_BUILDING;
        if is_busy || self.was_busy {
            for which in 0..1 + usize::from(wanted & !self.expected != 0) {
                let dynamic = self.dynamic[which]
                    .get_or_init(|| self.build_dynamic((proxies, resting), which));
                search.run_in(&dynamic.tree, space, is_old);
            }
        } else {
            let is_wanted = |&slot: &Slot| space.is_none_or(|space| space == proxies.space(slot));
            let mut slots = resting.dynamic_slots(proxies.flags).filter(is_wanted).peekable();
            while slots.peek().is_some() {
                search.run(
                    &Node::over(slots.by_ref().take(WIDTH), |slot| proxies.leaf(slot)),
                    &[],
                    is_old,
                );
            }
        }
    }

    #[cold]
    fn search_recent<P: Probe<Vector = V>>(
        &self,
        space: Option<u32>,
        search: &mut Search<P, impl FnMut(Slot, f32) -> f32>,
    ) {
        self.recent.query(search, space, |_| true);
    }

    fn build_dynamic(
        &self,
        (proxies, resting): (Proxies<V>, &RestingSet<V>),
        which: usize,
    ) -> MovingBvh<V> {
        let mut tree =
            std::mem::take(&mut *self.spare[which].lock().unwrap_or_else(PoisonError::into_inner));
        let is_expected = |slot| {
            self.expected & ANY_LAYER != 0
                || u64::from(proxies.get(slot).layers.memberships) & self.expected != 0
        };
        let slots =
            resting.dynamic_slots(proxies.flags).filter(|&slot| is_expected(slot) == (which == 0));
        tree.update(slots, &|slot| proxies.leaf(slot));
        tree
    }
}
