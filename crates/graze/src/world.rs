//! The whole pipeline behind one type, for programs without an engine.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use crate::{
    Affine, CollisionCounts, CollisionLayers, Dimension, Flip, Launch, OneThread, Pipeline, Query,
    Shot, Slot, StepConfig, Strike, Tracker, Traffic, Vector,
};

/// Colliders that the caller names by `u32` ids. Edits take effect in the next [`step`](Self::step), which runs
/// on the calling thread. Each method that takes an id returns whether there is such a collider.
pub struct World<D: Dimension> {
    pipeline: Pipeline<D>,
    tracker: Tracker<D::Contact, [u32; 2]>,
    slots: BTreeMap<u32, Slot>,
    /// The id and pose of each slot.
    entries: Vec<(u32, D::Pose)>,
    /// By id. Until the next step, queries need the colliders as they were.
    edits: BTreeMap<u32, Edit<D>>,
    /// By id, the local normal of a solid side.
    one_ways: BTreeMap<u32, D::Vector>,
    shots: BTreeMap<u32, Flying<D::Vector>>,
    traffic: Traffic<D::Vector>,
    strikes: Vec<([u32; 2], Strike<D>)>,
    faults: Vec<(u32, D::Fault)>,
}

impl<D: Dimension> Default for World<D> {
    fn default() -> Self {
        let (pipeline, tracker, slots, entries, edits, one_ways, shots, traffic, strikes, faults) =
            Default::default();
        Self { pipeline, tracker, slots, entries, edits, one_ways, shots, traffic, strikes, faults }
    }
}

/// What the next step changes of a collider, besides its pose.
#[derive(Default)]
struct Edit<D: Dimension> {
    collider: Option<D::Collider>,
    layers: Option<CollisionLayers>,
    owner: Option<u32>,
    space: Option<u32>,
    has_jumped: bool,
}

struct Flying<V> {
    shot: Shot<V, u32>,
    /// The ids of what it has pierced and is still within.
    inside: SmallVec<[u32; 2]>,
    has_stopped: bool,
}

impl<D: Dimension> World<D> {
    /// Adds a collider, or gives the one with this `id` a new shape and pose.
    pub fn insert(&mut self, id: u32, collider: &D::Collider, pose: D::Pose) {
        let slot = *(self.slots.entry(id))
            .and_modify(|_| self.edits.entry(id).or_default().collider = Some(collider.clone()))
            .or_insert_with(|| self.pipeline.store.insert(id, collider))
            as usize;
        self.entries.resize(self.entries.len().max(slot + 1), Default::default());
        self.entries[slot] = (id, pose);
    }

    /// Removes a collider, which ends its pairs.
    pub fn remove(&mut self, id: u32) -> bool {
        self.edits.remove(&id);
        self.one_ways.remove(&id);
        self.shots.remove(&id);
        self.slots.remove(&id).map(|slot| self.pipeline.store.remove(slot)).is_some()
    }

    /// The pose that a collider was last given, or has flown to.
    pub fn pose(&self, id: u32) -> Option<D::Pose> {
        Some(self.entries[self.slot_of(id)? as usize].1)
    }

    /// Moves a collider. One that `has_jumped` sweeps and carries nothing on its way.
    pub fn set_pose(&mut self, id: u32, pose: D::Pose, has_jumped: bool) -> bool {
        let Some(slot) = self.slot_of(id) else { return false };
        self.entries[slot as usize].1 = pose;
        self.pipeline.store.mark_moved([slot]);
        !has_jumped || self.edit(id, |edit| edit.has_jumped = true)
    }

    /// Sets a collider's layers.
    pub fn set_layers(&mut self, id: u32, layers: CollisionLayers) -> bool {
        self.edit(id, |edit| edit.layers = Some(layers))
    }

    /// Sets a collider's owner, which is at first its own id.
    pub fn set_owner(&mut self, id: u32, owner: u32) -> bool {
        self.edit(id, |edit| edit.owner = Some(owner))
    }

    /// The owner that a collider was last given.
    pub fn owner(&self, id: u32) -> Option<u32> {
        let known = self.pipeline.store.proxies().get(self.slot_of(id)?).owner;
        Some(self.edits.get(&id).and_then(|edit| edit.owner).unwrap_or(known))
    }

    /// Sets a collider's space.
    pub fn set_space(&mut self, id: u32, space: u32) -> bool {
        self.edit(id, |edit| edit.space = Some(space))
    }

    /// Sets whether a collider is tested along its path.
    pub fn set_swept(&mut self, id: u32, is_swept: bool) -> bool {
        self.slot_of(id).map(|slot| self.pipeline.store.set_swept(slot, is_swept)).is_some()
    }

    /// Sets the local normal of the only side on which a collider blocks moves.
    pub fn set_one_way(&mut self, id: u32, side: Option<D::Vector>) -> bool {
        self.one_ways.remove(&id);
        self.slot_of(id).map(|_| self.one_ways.extend(side.map(|side| (id, side)))).is_some()
    }

    /// Makes a collider a projectile, changes how it flies, or makes it none.
    pub fn set_shot(&mut self, id: u32, shot: Option<Shot<D::Vector, u32>>) -> bool {
        self.pipeline.store.keep_paths();
        let old = self.shots.remove(&id).map(|old| (old.inside, old.has_stopped));
        let (inside, has_stopped) = old.unwrap_or_default();
        let new = shot.map(|shot| (id, Flying { shot, inside, has_stopped }));
        self.slot_of(id).map(|_| self.shots.extend(new)).is_some()
    }

    /// How a projectile now flies.
    pub fn shot(&self, id: u32) -> Option<Shot<D::Vector, u32>> {
        Some(self.shots.get(&id)?.shot)
    }

    fn edit(&mut self, id: u32, change: impl FnOnce(&mut Edit<D>)) -> bool {
        self.slot_of(id).map(|_| change(self.edits.entry(id).or_default())).is_some()
    }

    /// Flies the projectiles for `seconds`. Then finds the pairs that collide, and how they differ from those of
    /// the last step.
    pub fn step(&mut self, config: &StepConfig, seconds: f32) -> CollisionCounts {
        let (store, mut jumps) = (&mut self.pipeline.store, Vec::new());
        for (id, edit) in std::mem::take(&mut self.edits) {
            let slot = self.slots[&id];
            edit.collider.inspect(|collider| store.set_collider(slot, collider));
            edit.layers.inspect(|&layers| store.set_layers(slot, layers));
            edit.owner.inspect(|&owner| store.set_owner(slot, owner));
            edit.space.inspect(|&space| store.set_space(slot, space));
            jumps.extend(edit.has_jumped.then_some(slot));
        }
        self.faults.clear();
        self.strikes.clear();
        self.place(config, &jumps);
        if seconds > 0.0 && seconds.is_finite() && !self.shots.is_empty() {
            self.fly(seconds);
            self.place(config, &jumps);
        }
        self.faults.sort_unstable_by_key(|&(id, _)| id);

        let Self { pipeline, tracker, slots, entries, one_ways, .. } = self;
        let sides =
            one_ways.iter().map(|(id, &side)| (slots[id], entries[slots[id] as usize].1, side));
        pipeline.store.set_one_ways(sides);
        pipeline.begin(|_, _| {});
        pipeline.find_candidates(tracker, &OneThread);
        pipeline.find_overlaps(tracker, &OneThread);
        pipeline.report(tracker, &OneThread, |pair| Some(pair.ids)).unwrap_or_default()
    }

    fn place(&mut self, config: &StepConfig, jumps: &[Slot]) {
        let Self { pipeline, entries, faults, .. } = self;
        pipeline.place(config, &OneThread, |slot| entries[slot as usize].1);
        pipeline.store.set_jumps(jumps.iter().copied());
        let new_faults = pipeline.store.new_faults().iter();
        faults.extend(new_faults.map(|&(slot, fault)| (entries[slot as usize].0, fault)));
    }

    fn fly(&mut self, seconds: f32) {
        let launch = |(&id, Flying { shot, .. }): (&u32, &Flying<D::Vector>)| {
            shot.launch(
                self.slots[&id],
                seconds,
                shot.shooter.map(|shooter| self.owner(shooter).unwrap_or(shooter)),
            )
        };
        let launches: Vec<_> = self.shots.iter().map(launch).collect();
        let Self { pipeline, slots, entries, shots, traffic, strikes, .. } = self;
        let layers = launches.iter().map(|launch| pipeline.store.proxies().get(launch.slot).layers);
        let layers = layers.fold(CollisionLayers::NONE, CollisionLayers::union);
        pipeline.store.trace(layers.filters, |_, _| {});
        let active =
            || launches.iter().copied().filter(|launch| pipeline.store.is_active(launch.slot));
        traffic.prepare(pipeline, layers, launches.len(), || active().collect());

        for ((&id, flying), launch) in shots.iter_mut().zip(&launches) {
            let mut offset = launch.velocity * seconds;
            if pipeline.store.is_active(launch.slot)
                && !(flying.has_stopped && offset == D::Vector::ZERO)
            {
                let inside: SmallVec<[Slot; 4]> =
                    flying.inside.iter().filter_map(|id| slots.get(id).copied()).collect();
                let flight = pipeline.fly(&Launch { inside: &inside, ..*launch }, traffic);
                let id_of = |slot: Slot| entries[slot as usize].0;
                flying.inside = flight.inside.iter().copied().map(id_of).collect();
                flying.has_stopped = flight.has_stopped();
                (flying.shot.velocity, offset) = (flight.velocity, flight.offset);
                strikes.extend(
                    flight.strikes.into_iter().map(|strike| ([id, id_of(strike.slot)], strike)),
                );
            }
            let pose = &mut entries[launch.slot as usize].1;
            *pose = pose.with_translation(pose.translation() + offset);
        }
        pipeline.store.mark_moved(launches.iter().map(|launch| launch.slot));
        // Those of one projectile are together and in order, and the sort keeps that.
        strikes.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
    }

    /// The pairs of the last step, each with its two ids.
    pub fn pairs(&self) -> &Tracker<D::Contact, [u32; 2]> {
        &self.tracker
    }

    /// What the projectiles met in the last step, in the order of time. Each comes with the id of its projectile
    /// and that of the other collider.
    pub fn strikes(&self) -> &[([u32; 2], Strike<D>)] {
        &self.strikes
    }

    /// The colliders that the last step newly found invalid, by id.
    pub fn new_faults(&self) -> &[(u32, D::Fault)] {
        &self.faults
    }

    /// A query of the colliders in `space` whose ids pass `filter`, as the last step left them.
    pub fn query(
        &self,
        space: u32,
        filter: impl Fn(u32) -> bool,
    ) -> Query<'_, D, impl Fn(Slot, CollisionLayers) -> bool> {
        self.pipeline.query((None, Some(space)), move |slot, _| filter(self.id_of(slot)))
    }

    /// The pose that the last step gave the collider in `slot`.
    pub fn placed_pose(&self, slot: Slot) -> Option<D::Pose> {
        self.pipeline.store.pose(slot)
    }

    /// Every id, in order.
    pub fn ids(&self) -> impl Iterator<Item = u32> {
        self.slots.keys().copied()
    }

    /// The id of the collider in `slot`.
    pub fn id_of(&self, slot: Slot) -> u32 {
        self.entries[slot as usize].0
    }

    /// The slot of a collider.
    pub fn slot_of(&self, id: u32) -> Option<Slot> {
        self.slots.get(&id).copied()
    }
}

impl Flip for [u32; 2] {
    fn flipped(self) -> Self {
        [self[1], self[0]]
    }
}
