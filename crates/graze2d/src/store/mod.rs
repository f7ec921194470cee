//! The colliders of a world, by slot.

mod order;
mod swept;
mod trails;

use std::sync::{Mutex, PoisonError};

use glam::Vec2;
use order::Order;
pub use trails::LastPose;
use trails::{NOWHERE, Trail, Trails};

use crate::{
    Bounds, Collider, CollisionLayers, PlacedCollider, Pose, ShapeError,
    bits::ones,
    broad::{Pair, Proxies, Proxy, Slot, flag},
    threads::{Threads, share, useful_threads},
};

/// Placing this many colliders takes about as long as waking a thread.
const STALE_PER_THREAD: usize = 2000;

const SLOTS_PER_TASK: usize = 8 * flag::RUN;

/// The colliders of a world. Edits are noted here, and take effect in the next step.
#[derive(Default)]
pub struct Store {
    shapes: Vec<PlacedCollider>,
    proxies: Vec<Proxy>,
    flags: Vec<u8>,
    order: Order,
    /// The pose that each was last given. It is [`NOWHERE`] if it was refused, or there was none.
    poses: Vec<Pose>,
    trails: Trails,
    /// The outward normal of each one-way collider's solid side, in the world and by slot.
    one_ways: Vec<(Slot, Vec2)>,
    free: Vec<Slot>,
    /// Slots that may become free when the step ends. Until then, pairs may still refer to them.
    leaving: Vec<Slot>,
    /// At least as many as there are slots whose pose is stale.
    stale: usize,
    /// How many colliders are swept.
    pub(crate) swept: usize,
    new_faults: Vec<(Slot, ShapeError)>,
}

impl Store {
    /// Makes room for `count` colliders in all. Growing in steps would copy them, and leave holes.
    pub fn reserve(&mut self, count: usize) {
        let more = count.saturating_sub(self.flags.len());
        self.shapes.reserve(more);
        self.proxies.reserve(more);
        self.poses.reserve(more);
        self.order.indices.reserve(more);
    }

    /// Adds a collider that is its own owner, on the default layers. No other may have its `index`.
    pub fn insert(&mut self, index: u32, collider: &Collider) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.shapes.push(PlacedCollider::stand_in(None));
            self.proxies.push(Proxy::default());
            self.poses.push(NOWHERE);
            self.flags.push(0);
            self.flags.len() as Slot - 1
        });
        self.poses[slot as usize] = NOWHERE;
        if let Some(trail) = self.trails.list.get_mut(slot as usize) {
            *trail = Trail::OLD;
        }
        let id = self.order.admit(slot, index);
        self.proxies[slot as usize] = Proxy { id, owner: index, ..Proxy::default() };
        self.set_collider(slot, collider);
        slot
    }

    /// Removes a collider. Its index may be used again at once.
    pub fn remove(&mut self, slot: Slot) {
        self.set_swept(slot, false);
        self.shapes[slot as usize] = PlacedCollider::stand_in(None);
        self.flags[slot as usize] = flag::CHANGED | flag::LEAVING;
        self.leaving.push(slot);
    }

    /// Adds a collider that has left since the last step, so that its pairs can end in the next.
    pub fn insert_leaving(&mut self, index: u32) -> Slot {
        let slot = self.insert(index, &Collider::default());
        self.remove(slot);
        slot
    }

    /// Whether `slot` holds a collider, or held one since the last step.
    #[inline]
    pub fn is_taken(&self, slot: Slot) -> bool {
        self.flags[slot as usize] & !flag::CHANGED != 0
    }

    /// Whether the collider in `slot` takes part.
    #[inline]
    pub fn is_active(&self, slot: Slot) -> bool {
        self.flags[slot as usize] & flag::ACTIVE != 0
    }

    /// Whether the collider in `slot` has been removed since the last step.
    pub fn is_leaving(&self, slot: Slot) -> bool {
        self.flags[slot as usize] & flag::LEAVING != 0
    }

    /// Replaces a collider's shape. One that is leaving stays after all, and keeps its pairs.
    pub fn set_collider(&mut self, slot: Slot, collider: &Collider) {
        let (shape, flags) = (&mut self.shapes[slot as usize], &mut self.flags[slot as usize]);
        *shape = PlacedCollider::unplaced(collider)
            .unwrap_or_else(|fault| PlacedCollider::stand_in(Some(fault)));
        *flags = (*flags | flag::CHANGED) & !flag::LEAVING;
        self.mark_moved([slot]);
    }

    /// Sets a collider's layers.
    pub fn set_layers(&mut self, slot: Slot, layers: CollisionLayers) {
        if std::mem::replace(&mut self.proxies[slot as usize].layers, layers) != layers {
            self.flags[slot as usize] |= flag::CHANGED;
        }
    }

    /// Sets a collider's owner. Colliders of one owner never collide.
    pub fn set_owner(&mut self, slot: Slot, owner: u32) {
        if std::mem::replace(&mut self.proxies[slot as usize].owner, owner) != owner {
            self.flags[slot as usize] |= flag::CHANGED;
        }
    }

    /// Says which colliders are one-way, each with its pose and the local normal of its solid side.
    pub fn set_one_ways(&mut self, all: impl Iterator<Item = (Slot, Pose, Vec2)>) {
        self.one_ways.clear();
        self.one_ways.extend(all.filter_map(|(slot, pose, side)| {
            Some((slot, pose.transform_normal(side).try_normalize()?))
        }));
        self.one_ways.sort_unstable_by_key(|&(slot, _)| slot);
    }

    /// The outward normal of a one-way collider's solid side.
    #[inline]
    pub fn one_way(&self, slot: Slot) -> Option<Vec2> {
        let place = self.one_ways.binary_search_by_key(&slot, |&(slot, _)| slot).ok()?;
        Some(self.one_ways[place].1)
    }

    /// Has the next step ask for these colliders' poses. One whose pose is as it was still rests.
    #[inline]
    pub fn mark_moved(&mut self, slots: impl IntoIterator<Item = Slot>) {
        let flags = self.flags.as_mut_slice();
        let mut count = 0;
        for slot in slots {
            flags[slot as usize] |= flag::STALE;
            count += 1;
        }
        self.stale += count;
    }

    /// The colliders that began to sit out in the last step, by slot, each with the cause.
    pub fn new_faults(&self) -> &[(Slot, ShapeError)] {
        &self.new_faults
    }

    /// Places each collider whose pose is stale.
    pub(crate) fn place(&mut self, threads: &dyn Threads, pose_of: impl Fn(Slot) -> Pose + Sync) {
        self.new_faults.clear();
        self.trails.prepare(self.flags.len());
        let stale = std::mem::take(&mut self.stale);
        if stale == 0 {
            return;
        }
        let faults = Mutex::new(&mut self.new_faults);
        let (step, no_trails) = (self.trails.step, std::iter::repeat_with(Default::default));
        let tasks = (self.flags.chunks_mut(SLOTS_PER_TASK))
            .zip(self.shapes.chunks_mut(SLOTS_PER_TASK))
            .zip(self.proxies.chunks_mut(SLOTS_PER_TASK))
            .zip(self.poses.chunks_mut(SLOTS_PER_TASK))
            .zip(self.trails.list.chunks_mut(SLOTS_PER_TASK).chain(no_trails))
            .zip((0..).step_by(SLOTS_PER_TASK));
        let workers = 0..useful_threads(threads, stale, STALE_PER_THREAD);
        share(
            threads,
            workers,
            tasks,
            |_, (((((flags, shapes), proxies), poses), trails), first)| {
                for (flags, run) in flags.chunks_mut(flag::RUN).zip((0..).step_by(flag::RUN)) {
                    for index in ones(flag::which(flags, flag::STALE)) {
                        let (flags, index) = (&mut flags[index], run + index);
                        let (pose, slot) = (&mut poses[index], first + index as Slot);
                        if let Some(trail) = trails.get_mut(index) {
                            trail.open(pose, step);
                        }
                        *pose = pose_of(slot);
                        if let Some(fault) =
                            place_one(&mut shapes[index], &mut proxies[index], flags, pose)
                        {
                            faults
                                .lock()
                                .unwrap_or_else(PoisonError::into_inner)
                                .push((slot, fault));
                        }
                    }
                }
            },
        );
        self.new_faults.sort_unstable_by_key(|&(slot, _)| slot);
    }

    /// The collider in `slot`, if it takes part.
    #[inline]
    pub(crate) fn shape(&self, slot: Slot) -> Option<&PlacedCollider> {
        self.is_active(slot).then(|| self.placed(slot))
    }

    /// The same for a slot that is known to take part.
    #[inline]
    pub(crate) fn placed(&self, slot: Slot) -> &PlacedCollider {
        &self.shapes[slot as usize]
    }

    /// Begins to bring a shape into the cache, so that other work can go on meanwhile.
    #[inline]
    pub(crate) fn fetch(&self, slot: Slot) {
        std::hint::black_box(self.placed(slot).radius);
    }

    #[inline]
    pub(crate) fn proxies(&self) -> Proxies<'_> {
        Proxies { proxies: &self.proxies, flags: &self.flags }
    }

    /// The pair of two colliders.
    #[inline]
    pub fn pair(&self, a: Slot, b: Slot) -> Pair {
        self.proxies().pair([a, b])
    }

    /// A collider's place in the order of all results.
    #[inline]
    pub fn id(&self, slot: Slot) -> u32 {
        self.proxies[slot as usize].id
    }

    /// Has a collider's pairs tested again.
    pub(crate) fn mark_changed(&mut self, slot: Slot) {
        self.flags[slot as usize] |= flag::CHANGED;
    }

    /// Gives a collider wider bounds until it is placed again.
    fn widen(&mut self, slot: Slot, bounds: Bounds) {
        self.proxies[slot as usize].bounds = bounds;
        self.mark_moved([slot]);
    }

    /// Has every pair tested again.
    pub(crate) fn mark_all_changed(&mut self) {
        self.flags.iter_mut().for_each(|flags| *flags |= flag::CHANGED);
    }

    /// Notes that the queries' lasting tree holds exactly `slots`.
    pub(crate) fn mark_indexed(&mut self, slots: &[Slot]) {
        self.flags.iter_mut().for_each(|flags| *flags &= !flag::INDEXED);
        slots.iter().for_each(|&slot| self.flags[slot as usize] |= flag::INDEXED);
    }

    pub(crate) fn end_step(&mut self) {
        self.trails.has_ended = true;
        for flags in &mut self.flags {
            let outdated = if *flags & flag::CHANGED != 0 { flag::INDEXED } else { 0 };
            *flags &= !(flag::CHANGED | outdated);
        }
        for slot in self.leaving.drain(..) {
            if self.flags[slot as usize] & flag::LEAVING != 0 {
                self.flags[slot as usize] = 0;
                self.order.release(slot);
                self.free.push(slot);
            }
        }
    }
}

/// Moves one collider, and returns the cause if it begins to sit out.
#[inline(always)]
fn place_one(
    shape: &mut PlacedCollider,
    proxy: &mut Proxy,
    flags: &mut u8,
    pose: &mut Pose,
) -> Option<ShapeError> {
    let was = *flags;
    let kept = was & (flag::SWEPT | flag::INDEXED);
    match shape.move_to(pose) {
        Ok(has_moved) => {
            proxy.bounds = shape.bounds();
            let has_changed = has_moved | (was & (flag::ACTIVE | flag::CHANGED) != flag::ACTIVE);
            *flags = kept | flag::ACTIVE | (u8::from(has_changed) * flag::CHANGED);
            None
        }
        Err(fault) => {
            (*flags, *pose) = (kept | flag::FAULTY | flag::CHANGED, NOWHERE);
            (was & flag::FAULTY == 0).then_some(fault)
        }
    }
}
