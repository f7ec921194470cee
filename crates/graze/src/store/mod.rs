//! The colliders of a world, by slot.

mod order;
mod paths;
mod swept;

use std::sync::{Mutex, PoisonError};

use order::Order;
pub use paths::LastPose;
use paths::{Histories, History, nowhere};

use crate::{
    Affine, Bounds, CollisionLayers, Dimension, PlacedShape, Reach, Vector,
    broad::{Pair, Proxies, Proxy, Slot, flag},
    math::ones,
    threads::{Threads, share, useful_threads},
};

/// Placing this many colliders takes about as long as waking a thread.
const STALE_PER_THREAD: usize = 2000;

const SLOTS_PER_TASK: usize = 8 * flag::RUN;

/// The colliders of a world. Edits are noted here, and take effect in the next step.
pub struct Store<D: Dimension> {
    shapes: Vec<D::Shape>,
    proxies: Vec<Proxy<D::Vector>>,
    flags: Vec<u8>,
    /// As far as the last slot that has been in another space than 0.
    spaces: Vec<u32>,
    /// Whether any has changed since the colliders were placed.
    pub(crate) has_new_spaces: bool,
    order: Order,
    /// The pose that each was last given. It is [`nowhere`] if it was refused, or there was none.
    poses: Vec<D::Pose>,
    histories: Histories<D>,
    /// The outward normal of each one-way collider's solid side, in the world and by slot.
    one_ways: Vec<(Slot, D::Vector)>,
    free: Vec<Slot>,
    /// Slots that may become free when the step ends. Until then, pairs may still refer to them.
    leaving: Vec<Slot>,
    /// At least as many as there are slots whose pose is stale.
    stale: usize,
    /// How many colliders are swept.
    pub(crate) swept: usize,
    /// Whether any collider has ever been terrain. If not, no mover looks for it.
    pub(crate) has_had_terrain: bool,
    new_faults: Vec<(Slot, D::Fault)>,
}

impl<D: Dimension> Default for Store<D> {
    fn default() -> Self {
        let (shapes, proxies, flags, spaces, order, poses) = Default::default();
        let (histories, one_ways, free, leaving, new_faults) = Default::default();
        Self {
            shapes,
            proxies,
            flags,
            spaces,
            has_new_spaces: false,
            order,
            poses,
            histories,
            one_ways,
            free,
            leaving,
            stale: 0,
            swept: 0,
            has_had_terrain: false,
            new_faults,
        }
    }
}

impl<D: Dimension> Store<D> {
    /// Makes room for `count` colliders in all. Growing in steps would copy them, and leave holes.
    pub fn reserve(&mut self, count: usize) {
        let more = count.saturating_sub(self.flags.len());
        self.shapes.reserve(more);
        self.proxies.reserve(more);
        self.poses.reserve(more);
        self.order.indices.reserve(more);
    }

    /// Adds a collider that is its own owner, on the default layers and in space 0. No other may have its `index`.
    pub fn insert(&mut self, index: u32, collider: &D::Collider) -> Slot {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.shapes.push(D::Shape::vacant());
            self.proxies.push(Proxy::default());
            self.poses.push(nowhere());
            self.flags.push(0);
            self.flags.len() as Slot - 1
        });
        self.poses[slot as usize] = nowhere();
        if let Some(history) = self.histories.list.get_mut(slot as usize) {
            *history = History::old();
        }
        let id = self.order.admit(slot, index);
        self.proxies[slot as usize] = Proxy { id, owner: index, ..Proxy::default() };
        self.set_space(slot, 0);
        self.set_collider(slot, collider);
        slot
    }

    /// Removes a collider. Its index may be used again at once.
    pub fn remove(&mut self, slot: Slot) {
        self.set_swept(slot, false);
        self.shapes[slot as usize] = D::Shape::vacant();
        self.flags[slot as usize] = flag::CHANGED | flag::LEAVING;
        self.leaving.push(slot);
    }

    /// Adds a collider that has left since the last step, so that its pairs can end in the next.
    pub fn insert_leaving(&mut self, index: u32) -> Slot {
        let slot = self.insert(index, &D::Collider::default());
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
    pub fn set_collider(&mut self, slot: Slot, collider: &D::Collider) {
        let (shape, flags) = (&mut self.shapes[slot as usize], &mut self.flags[slot as usize]);
        *shape = D::Shape::unplaced(collider);
        self.has_had_terrain |= shape.height_axis().is_some();
        *flags = (*flags | flag::CHANGED) & !flag::LEAVING;
        self.mark_moved([slot]);
    }

    /// Sets a collider's layers.
    pub fn set_layers(&mut self, slot: Slot, layers: CollisionLayers) {
        if std::mem::replace(&mut self.proxies[slot as usize].layers, layers) != layers {
            self.flags[slot as usize] |= flag::CHANGED;
            self.mark_moved([slot]);
        }
    }

    /// Sets a collider's owner. Colliders of one owner never collide.
    pub fn set_owner(&mut self, slot: Slot, owner: u32) {
        if std::mem::replace(&mut self.proxies[slot as usize].owner, owner) != owner {
            self.flags[slot as usize] |= flag::CHANGED;
        }
    }

    /// Sets a collider's space. Colliders in different spaces never meet.
    #[inline]
    pub fn set_space(&mut self, slot: Slot, space: u32) {
        if self.space(slot) != space {
            self.spaces.resize(self.spaces.len().max(slot as usize + 1), 0);
            self.spaces[slot as usize] = space;
            self.flags[slot as usize] |= flag::CHANGED;
            self.mark_moved([slot]);
            self.has_new_spaces = true;
        }
    }

    /// A collider's space.
    #[inline]
    pub fn space(&self, slot: Slot) -> u32 {
        self.proxies().space(slot)
    }

    /// Says which colliders are one-way, each with its pose and the local normal of its solid side.
    pub fn set_one_ways(&mut self, all: impl Iterator<Item = (Slot, D::Pose, D::Vector)>) {
        self.one_ways.clear();
        self.one_ways.extend(all.filter_map(|(slot, pose, side)| {
            Some((slot, pose.transform_normal(side).try_normalize()?))
        }));
        self.one_ways.sort_unstable_by_key(|&(slot, _)| slot);
    }

    /// The outward normal of a one-way collider's solid side.
    #[inline]
    pub fn one_way(&self, slot: Slot) -> Option<D::Vector> {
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

    /// The colliders that became invalid in the last step, by slot, each with the cause.
    pub fn new_faults(&self) -> &[(Slot, D::Fault)] {
        &self.new_faults
    }

    /// The colliders whose pose is stale, unless there may be more than `most`.
    pub(crate) fn few_stale(&self, most: usize) -> Option<Vec<Slot>> {
        let blocks = (0..).step_by(SLOTS_PER_TASK).zip(self.flags.chunks(SLOTS_PER_TASK));
        let runs = blocks
            .filter(|(_, block)| flag::any(block, flag::STALE))
            .flat_map(|(first, block)| (first..).step_by(flag::RUN).zip(block.chunks(flag::RUN)));
        let stale = runs.flat_map(|(first, run)| {
            ones(flag::which(run, flag::STALE)).map(move |at| first + at as Slot)
        });
        (self.stale <= most).then(|| stale.collect())
    }

    /// Places each collider whose pose is stale.
    pub(crate) fn place(
        &mut self,
        threads: &dyn Threads,
        pose_of: impl Fn(Slot) -> D::Pose + Sync,
    ) {
        self.new_faults.clear();
        self.histories.prepare(self.flags.len());
        let stale = std::mem::take(&mut self.stale);
        if stale == 0 {
            return;
        }
        let faults = Mutex::new(&mut self.new_faults);
        let (step, no_histories) = (self.histories.step, std::iter::repeat_with(Default::default));
        let tasks = (self.flags.chunks_mut(SLOTS_PER_TASK))
            .zip(self.shapes.chunks_mut(SLOTS_PER_TASK))
            .zip(self.proxies.chunks_mut(SLOTS_PER_TASK))
            .zip(self.poses.chunks_mut(SLOTS_PER_TASK))
            .zip(self.histories.list.chunks_mut(SLOTS_PER_TASK).chain(no_histories))
            .zip((0..).step_by(SLOTS_PER_TASK))
            .filter(|(((((flags, _), _), _), _), _)| flag::any(flags, flag::STALE));
        let workers = 0..useful_threads(threads, stale, STALE_PER_THREAD);
        share(
            threads,
            workers,
            tasks,
            |_, (((((flags, shapes), proxies), poses), histories), first)| {
                for (flags, run) in flags.chunks_mut(flag::RUN).zip((0..).step_by(flag::RUN)) {
                    for index in ones(flag::which(flags, flag::STALE)) {
                        let (flags, index) = (&mut flags[index], run + index);
                        let (pose, slot) = (&mut poses[index], first + index as Slot);
                        if let Some(history) = histories.get_mut(index) {
                            history.open(pose, step);
                        }
                        *pose = pose_of(slot);
                        if let Some(fault) =
                            place_one::<D>(&mut shapes[index], &mut proxies[index], flags, pose)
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
    pub(crate) fn shape(&self, slot: Slot) -> Option<&D::Shape> {
        self.is_active(slot).then(|| self.placed(slot))
    }

    /// The same for a slot that is known to take part.
    #[inline]
    pub(crate) fn placed(&self, slot: Slot) -> &D::Shape {
        &self.shapes[slot as usize]
    }

    /// Begins to bring a shape into the cache, so that other work can go on meanwhile.
    #[inline]
    pub(crate) fn fetch(&self, slot: Slot, reach: Reach) {
        self.placed(slot).fetch(reach);
    }

    #[inline]
    pub(crate) fn proxies(&self) -> Proxies<'_, D::Vector> {
        Proxies { proxies: &self.proxies, flags: &self.flags, spaces: &self.spaces }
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
    fn widen(&mut self, slot: Slot, bounds: Bounds<D::Vector>) {
        self.proxies[slot as usize].bounds = bounds;
        self.mark_moved([slot]);
    }

    /// Has every pair tested again.
    pub(crate) fn mark_all_changed(&mut self) {
        self.flags.iter_mut().for_each(|flags| *flags |= flag::CHANGED);
    }

    pub(crate) fn end_step(&mut self) {
        self.histories.has_ended = true;
        self.flags.iter_mut().for_each(|flags| *flags &= !(flag::CHANGED | flag::OUTDATED));
        for slot in self.leaving.drain(..) {
            if self.flags[slot as usize] & flag::LEAVING != 0 {
                self.flags[slot as usize] = 0;
                self.order.release(slot);
                self.free.push(slot);
            }
        }
    }
}

/// Moves one collider, and returns the cause if it has just become invalid.
#[inline(always)]
fn place_one<D: Dimension>(
    shape: &mut D::Shape,
    proxy: &mut Proxy<D::Vector>,
    flags: &mut u8,
    pose: &mut D::Pose,
) -> Option<D::Fault> {
    let was = *flags;
    let kept = was & flag::SWEPT;
    match shape.move_to(pose) {
        Ok(has_moved) => {
            proxy.bounds = shape.bounds();
            let has_changed = has_moved | (was & (flag::ACTIVE | flag::CHANGED) != flag::ACTIVE);
            *flags =
                kept | flag::ACTIVE | (u8::from(has_changed) * (flag::CHANGED | flag::OUTDATED));
            None
        }
        Err(fault) => {
            (*flags, *pose) = (kept | flag::FAULTY | flag::CHANGED, nowhere());
            (was & flag::FAULTY == 0).then_some(fault)
        }
    }
}
