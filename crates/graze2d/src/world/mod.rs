//! The whole pipeline, for programs without an engine.

mod queries;
mod slide;

use std::{collections::BTreeMap, fmt};

pub use slide::Slide;

use crate::{
    Collider, CollisionConfig, CollisionCounts, CollisionLayers, Contact, Pose, ShapeError,
    broad::Slot,
    pairs::{Overlap, Record, Start, Tracker},
    step::Pipeline,
    threads::OneThread,
};

/// A set of colliders that finds which of them collide, for programs that do not use Bevy.
///
/// You name each collider by a `u32`. Edits take effect in the next [`step`](Self::step), which
/// runs on the calling thread. Pairs come in the order of their ids, the lower id first, and a
/// contact is seen from that side.
///
/// Queries see the world of the last step, less what has been removed. Each takes a `filter` that says
/// of an id whether it counts, and gives results by distance and then by id. Arguments that are not
/// valid find nothing.
///
/// ```
/// # use graze2d::{Collider, CollisionWorld, StartedPair, Vec2};
/// let (wall, ball) = (1, 2);
/// let mut world = CollisionWorld::default();
/// world.insert(wall, &Collider::rectangle(2.0, 50.0), Vec2::ZERO);
/// world.insert(ball, &Collider::circle(1.0), Vec2::new(5.0, 0.0));
/// assert_eq!(world.step().contacts, 0);
///
/// world.set_pose(ball, Vec2::new(1.5, 0.0));
/// world.step();
/// let StartedPair { ids, contact, .. } = world.started().next().unwrap();
/// assert_eq!((ids, contact.normal, contact.depth), ([wall, ball], Vec2::X, 0.5));
///
/// let (id, hit) = world.cast_ray(Vec2::new(9.0, 0.0), Vec2::NEG_X, 99.0, |id| id != ball).unwrap();
/// assert_eq!((id, hit.distance), (wall, 8.0));
/// ```
#[derive(Default)]
pub struct CollisionWorld {
    /// The settings, which may change at any time.
    pub config: CollisionConfig,
    pipeline: Pipeline,
    tracker: Tracker<[u32; 2]>,
    slots: BTreeMap<u32, Slot>,
    /// The id and pose of each slot.
    entries: Vec<(u32, Pose)>,
    /// By id. Until the next step, queries need the colliders as they were.
    edits: BTreeMap<u32, Edit>,
    faults: Vec<(u32, ShapeError)>,
}

/// What the next step changes of a collider, besides its pose.
#[derive(Default)]
struct Edit {
    collider: Option<Collider>,
    layers: Option<CollisionLayers>,
    has_jumped: bool,
}

/// Two colliders of a [`CollisionWorld`] that began to collide.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StartedPair {
    /// Their ids, the lower first.
    pub ids: [u32; 2],
    /// Their first contact, seen from the lower id.
    pub contact: Contact,
    /// When in the step they met, from 0 to 1. It is 1 unless a swept collider met the other on its
    /// way. The contact is then that at impact, and has no depth.
    pub fraction: f32,
}

impl CollisionWorld {
    /// Adds a collider on the default layers, or gives the one with this `id` a new shape and pose.
    pub fn insert(&mut self, id: u32, collider: &Collider, pose: impl Into<Pose>) {
        let slot = *(self.slots.entry(id))
            .and_modify(|_| self.edits.entry(id).or_default().collider = Some(collider.clone()))
            .or_insert_with(|| self.pipeline.store.insert(id, collider))
            as usize;
        self.entries.resize(self.entries.len().max(slot + 1), Default::default());
        self.entries[slot] = (id, pose.into());
    }

    /// Removes a collider, which ends its pairs. Returns whether there was one with this `id`.
    pub fn remove(&mut self, id: u32) -> bool {
        self.edits.remove(&id);
        self.slots.remove(&id).map(|slot| self.pipeline.store.remove(slot)).is_some()
    }

    /// Moves a collider. Returns whether there is one with this `id`.
    pub fn set_pose(&mut self, id: u32, pose: impl Into<Pose>) -> bool {
        let Some(&slot) = self.slots.get(&id) else { return false };
        self.entries[slot as usize].1 = pose.into();
        self.pipeline.store.mark_moved([slot]);
        true
    }

    /// Sets a collider's layers. Returns whether there is one with this `id`.
    pub fn set_layers(&mut self, id: u32, layers: CollisionLayers) -> bool {
        self.edit(id).map(|edit| edit.layers = Some(layers)).is_some()
    }

    /// Sets whether a collider is tested along its path from where the last step found it, turns included,
    /// so that it passes through nothing. Returns whether there is one with this `id`.
    pub fn set_swept(&mut self, id: u32, is_swept: bool) -> bool {
        self.slots.get(&id).map(|&slot| self.pipeline.store.set_swept(slot, is_swept)).is_some()
    }

    /// As [`Self::set_pose`], but the collider jumps there, so that nothing is swept on its way.
    pub fn teleport(&mut self, id: u32, pose: impl Into<Pose>) -> bool {
        self.edit(id).map(|edit| edit.has_jumped = true).is_some() && self.set_pose(id, pose)
    }

    fn edit(&mut self, id: u32) -> Option<&mut Edit> {
        self.slots.contains_key(&id).then(|| self.edits.entry(id).or_default())
    }

    /// Finds the pairs that collide now, and how they differ from those of the last step.
    pub fn step(&mut self) -> CollisionCounts {
        let Self { config, pipeline, tracker, slots, entries, edits, faults } = self;
        let mut jumps = Vec::new();
        for (id, edit) in std::mem::take(edits) {
            let (store, slot) = (&mut pipeline.store, slots[&id]);
            edit.collider.inspect(|collider| store.set_collider(slot, collider));
            edit.layers.inspect(|&layers| store.set_layers(slot, layers));
            jumps.extend(edit.has_jumped.then_some(slot));
        }
        pipeline.place(config, &OneThread, |slot| entries[slot as usize].1);
        pipeline.store.set_jumps(jumps);
        pipeline.begin(|_, _| {});
        pipeline.find_candidates(tracker, &OneThread);
        pipeline.find_overlaps(tracker, &OneThread);

        faults.clear();
        let new_faults = pipeline.store.new_faults().iter();
        faults.extend(new_faults.map(|&(slot, fault)| (entries[slot as usize].0, fault)));
        faults.sort_unstable_by_key(|&(id, _)| id);
        pipeline.report(tracker, &OneThread, |pair| Some(pair.ids)).unwrap_or_default()
    }

    /// The pairs that collided in the last step.
    pub fn contacts(&self) -> impl Iterator<Item = ([u32; 2], Contact)> {
        self.tracker.iter().map(ids_and_contact)
    }

    /// The pairs that began to collide in the last step, in the order of time and then of ids.
    pub fn started(&self) -> impl Iterator<Item = StartedPair> {
        let started = self.tracker.started();
        started.map(|(Start { fraction, contact }, &ids)| StartedPair { ids, contact, fraction })
    }

    /// The pairs that ceased to collide in the last step.
    pub fn ended(&self) -> impl Iterator<Item = [u32; 2]> {
        self.tracker.ended().copied()
    }

    /// The colliders that the last step newly found invalid. Each sits out until it is mended.
    pub fn new_faults(&self) -> impl Iterator<Item = (u32, ShapeError)> {
        self.faults.iter().copied()
    }
}

impl fmt::Debug for CollisionWorld {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("CollisionWorld");
        fields
            .field("config", &self.config)
            .field("ids", &self.slots.keys())
            .finish_non_exhaustive()
    }
}

impl Record for [u32; 2] {
    fn flipped(self) -> Self {
        [self[1], self[0]]
    }
}

fn ids_and_contact((overlap, &ids): (&Overlap, &[u32; 2])) -> ([u32; 2], Contact) {
    (ids, overlap.contact)
}
