//! The index that queries search. It is built only when they are made, and changes no result.
//!
//! What rests is in a *lasting* tree, kept from step to step; a collider that changes is simply no
//! longer current there. All else is *fresh*. The first few queries after a step scan the fresh
//! colliders, and a later one builds or refits a tree over them for the rest. That tree leaves out
//! the layers that no query of the last step asked for, so a crowd that only asks for walls is not in it.
//! Those are in a second one, if they are ever needed.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use crate::{
    broad::{Proxies, Slot, flag},
    tree::{Bvh, Leaf, MovingBvh, Node, Probe, Search, WIDTH},
};

/// Building a tree costs about as much as this many scans.
const SCANS_BEFORE_BUILDING: u32 = 8;

/// The lasting tree is built again once the resting colliders that it lacks are this many, and an
/// eighth of those that it has.
const MIN_BACKLOG: usize = 64;

/// The bit of a query that names no layers. Every collider is on it.
const ANY_LAYER: u64 = 1 << 32;

#[derive(Default)]
pub(crate) struct Index {
    lasting: Bvh,
    fresh: [OnceLock<MovingBvh>; 2],
    spare: [Mutex<MovingBvh>; 2],
    /// The layers that have been asked for since the colliders last changed, and before that.
    asked: AtomicU64,
    expected: u64,
    /// The searches since the colliders last changed, counted only as far as it matters.
    searches: AtomicU32,
    was_busy: bool,
    was_idle: bool,
}

impl Index {
    /// Forgets the fresh tree. Returns the slots of a new lasting tree, if it is time for one.
    pub(crate) fn outdate(
        &mut self,
        proxies: Proxies,
        is_resting: impl Fn(Slot) -> bool,
    ) -> Option<Vec<Slot>> {
        let searches = std::mem::take(self.searches.get_mut());
        // A step that moves things outdates it twice, and its queries come between the two.
        if searches > 0 || self.was_idle {
            self.was_busy = searches > SCANS_BEFORE_BUILDING;
            self.expected = std::mem::take(self.asked.get_mut());
        }
        self.was_idle = searches == 0;
        for (fresh, spare) in self.fresh.iter_mut().zip(&mut self.spare) {
            if let Some(tree) = fresh.take() {
                *spare = Mutex::new(tree);
            }
        }
        let rests = |&slot: &Slot| !proxies.has_changed(slot) && is_resting(slot);
        if searches == 0
            || fresh_slots(proxies).filter(rests).count() < MIN_BACKLOG.max(self.lasting.len() / 8)
        {
            return None;
        }
        let slots: Vec<Slot> = proxies.active().filter(rests).collect();
        self.lasting.build(slots.iter().copied(), &leaves(proxies));
        Some(slots)
    }

    #[inline]
    pub(super) fn search<P: Probe, V: FnMut(Slot, f32) -> f32>(
        &self,
        proxies: Proxies,
        mut search: Search<P, V>,
    ) {
        if let Some(root) = self.lasting.nodes.last() {
            search.run(root, &self.lasting.nodes, |slot| is_lasting(proxies.flags[slot as usize]));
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
                let nodes =
                    &self.fresh[which].get_or_init(|| self.build_fresh(proxies, which)).tree.nodes;
                nodes.last().inspect(|root| search.run(root, nodes, |_| true));
            }
        } else {
            let mut slots = fresh_slots(proxies).peekable();
            while slots.peek().is_some() {
                search.run(&Node::over(slots.by_ref().take(WIDTH), leaves(proxies)), &[], |_| true);
            }
        }
    }

    fn build_fresh(&self, proxies: Proxies, which: usize) -> MovingBvh {
        let mut tree =
            std::mem::take(&mut *self.spare[which].lock().unwrap_or_else(PoisonError::into_inner));
        let is_expected = |slot| {
            self.expected & ANY_LAYER != 0
                || u64::from(proxies.get(slot).layers.memberships) & self.expected != 0
        };
        tree.update(
            fresh_slots(proxies).filter(|&slot| is_expected(slot) == (which == 0)),
            &leaves(proxies),
        );
        tree
    }
}

#[inline]
fn leaves(proxies: Proxies) -> impl Fn(Slot) -> Leaf {
    move |slot| proxies.get(slot).into()
}

#[inline]
fn is_lasting(flags: u8) -> bool {
    flags & (flag::INDEXED | flag::CHANGED) == flag::INDEXED
}

fn fresh_slots(proxies: Proxies) -> impl Iterator<Item = Slot> {
    let is_fresh = |flags: u8| (flags & flag::ACTIVE != 0) & !is_lasting(flags);
    let runs = (0..).step_by(flag::RUN).zip(proxies.flags.chunks(flag::RUN));
    runs.filter(move |(_, run)| run.iter().fold(false, |any, &flags| any | is_fresh(flags)))
        .flat_map(|(first, run)| (first..).zip(run))
        .filter_map(move |(slot, &flags)| is_fresh(flags).then_some(slot))
}
