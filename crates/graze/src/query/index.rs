//! The index that queries search. It is built only when they are made, and changes no result.
//!
//! What rests is in a *static* tree, kept from step to step; a collider that changes is simply no
//! longer current there. All else is *dynamic*. The first few queries after a step scan the dynamic
//! colliders, and a later one builds or refits a tree over them for the rest. That tree leaves out
//! the layers that no query of the last step asked for, so a crowd that only asks for walls is not in it.
//! Those are in a second one, if they are ever needed.

use std::sync::{
    Mutex, OnceLock, PoisonError,
    atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use crate::{
    Vector,
    broad::{Proxies, Slot, flag},
    bvh::{Bvh, Leaf, MovingBvh, Node, Probe, Search, WIDTH},
};

/// Building a tree costs about as much as this many scans.
const SCANS_BEFORE_BUILDING: u32 = 8;

/// The static tree is built again once the resting colliders that it lacks are this many, and an
/// eighth of those that it has.
const MIN_BACKLOG: usize = 64;

/// The bit of a query that names no layers. Every collider is on it.
const ANY_LAYER: u64 = 1 << 32;

#[derive(Default)]
pub(crate) struct Index<V: Vector> {
    static_tree: Bvh<V>,
    dynamic: [OnceLock<MovingBvh<V>>; 2],
    spare: [Mutex<MovingBvh<V>>; 2],
    /// The layers that have been asked for since the colliders last changed, and before that.
    asked: AtomicU64,
    expected: u64,
    /// The searches since the colliders last changed, counted only as far as it matters.
    searches: AtomicU32,
    was_busy: bool,
    was_idle: bool,
}

impl<V: Vector> Index<V> {
    /// Forgets the dynamic tree. Returns the slots of a new static tree, if it is time for one.
    pub(crate) fn outdate(
        &mut self,
        proxies: Proxies<V>,
        has_new_spaces: bool,
        is_resting: impl Fn(Slot) -> bool,
    ) -> Option<Vec<Slot>> {
        let searches = std::mem::take(self.searches.get_mut());
        // A step that moves things outdates it twice, and its queries come between the two.
        if searches > 0 || self.was_idle {
            self.was_busy = searches > SCANS_BEFORE_BUILDING;
            self.expected = std::mem::take(self.asked.get_mut());
        }
        self.was_idle = searches == 0;
        for (dynamic, spare) in self.dynamic.iter_mut().zip(&mut self.spare) {
            if let Some(tree) = dynamic.take() {
                *spare = Mutex::new(tree);
            }
        }
        if has_new_spaces {
            self.spare = Default::default();
        }
        let rests = |&slot: &Slot| !proxies.has_changed(slot) && is_resting(slot);
        if searches == 0
            || dynamic_slots(proxies).filter(rests).count()
                < MIN_BACKLOG.max(self.static_tree.len() / 8)
        {
            return None;
        }
        let slots: Vec<Slot> = proxies.active().filter(rests).collect();
        self.static_tree.build(slots.iter().copied(), &leaves(proxies));
        Some(slots)
    }

    #[inline]
    pub(super) fn search<P: Probe<Vector = V>, F: FnMut(Slot, f32) -> f32>(
        &self,
        proxies: Proxies<V>,
        space: Option<u32>,
        mut search: Search<P, F>,
    ) {
        search.run_in(&self.static_tree, space, |slot| is_static(proxies.flags[slot as usize]));
        let wanted = search.layers.map_or(ANY_LAYER, u64::from);
        if wanted & !self.asked.load(Relaxed) != 0 {
            self.asked.fetch_or(wanted, Relaxed);
        }
        // Once the count is past the limit it is only read, so that threads do not fight over it.
        let is_busy = self.searches.load(Relaxed) > SCANS_BEFORE_BUILDING
            || self.searches.fetch_add(1, Relaxed) >= SCANS_BEFORE_BUILDING;
        if is_busy || self.was_busy {
            for which in 0..1 + usize::from(wanted & !self.expected != 0) {
                let dynamic =
                    self.dynamic[which].get_or_init(|| self.build_dynamic(proxies, which));
                search.run_in(&dynamic.tree, space, |_| true);
            }
        } else {
            let is_wanted = |&slot: &Slot| space.is_none_or(|space| space == proxies.space(slot));
            let mut slots = dynamic_slots(proxies).filter(is_wanted).peekable();
            while slots.peek().is_some() {
                search.run(&Node::over(slots.by_ref().take(WIDTH), leaves(proxies)), &[], |_| true);
            }
        }
    }

    fn build_dynamic(&self, proxies: Proxies<V>, which: usize) -> MovingBvh<V> {
        let mut tree =
            std::mem::take(&mut *self.spare[which].lock().unwrap_or_else(PoisonError::into_inner));
        let is_expected = |slot| {
            self.expected & ANY_LAYER != 0
                || u64::from(proxies.get(slot).layers.memberships) & self.expected != 0
        };
        tree.update(
            dynamic_slots(proxies).filter(|&slot| is_expected(slot) == (which == 0)),
            &leaves(proxies),
        );
        tree
    }
}

#[inline]
fn leaves<V: Vector>(proxies: Proxies<V>) -> impl Fn(Slot) -> Leaf<V> {
    move |slot| proxies.leaf(slot)
}

#[inline]
fn is_static(flags: u8) -> bool {
    flags & (flag::INDEXED | flag::CHANGED) == flag::INDEXED
}

fn dynamic_slots<V: Vector>(proxies: Proxies<V>) -> impl Iterator<Item = Slot> {
    let is_dynamic = |flags: u8| (flags & flag::ACTIVE != 0) & !is_static(flags);
    let runs = (0..).step_by(flag::RUN).zip(proxies.flags.chunks(flag::RUN));
    runs.filter(move |(_, run)| run.iter().fold(false, |any, &flags| any | is_dynamic(flags)))
        .flat_map(|(first, run)| (first..).zip(run))
        .filter_map(move |(slot, &flags)| is_dynamic(flags).then_some(slot))
}
