//! What a step remembers, as a value that can be saved and put back.

use std::marker::PhantomData;

use bevy_ecs::{
    archetype::ArchetypeId,
    change_detection::Tick,
    entity::{Entities, EntityHashMap, MapEntities},
    prelude::*,
    system::SystemParam,
    world::WorldId,
};

use graze::{LastPose, Overlap, Pair, Slot, Store};
use serde::{Deserialize, Serialize};

use super::{Pairs, Sides, Step, ancestry::Record};
use crate::PluginTypes;

/// All that a step remembers for the next: its number, its pairs, and where each collider was.
#[derive(Clone, Debug)]
pub struct SavedState<P: PluginTypes> {
    step: u64,
    seconds: f32,
    colliders: Vec<Record<P>>,
    ancestors: Vec<Record<P>>,
    /// Release 0.1 knew only the centre of each collider's shape.
    centers: Vec<(Entity, P::Vector)>,
    pairs: Vec<SavedPair<P>>,
    /// The world in which the pairs' archetypes mean something.
    world: Option<WorldId>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "SavedState", rename = "CollisionState", deny_unknown_fields, bound = "")]
struct Fields<P: PluginTypes> {
    step: u64,
    #[serde(default)]
    seconds: f32,
    #[serde(default)]
    colliders: Vec<Record<P>>,
    #[serde(default)]
    ancestors: Vec<Record<P>>,
    centers: Vec<(Entity, P::Vector)>,
    pairs: Vec<SavedPair<P>>,
    #[serde(skip)]
    world: Option<WorldId>,
}

graze::grown!(<P> for SavedState<P> where [P: PluginTypes], Fields<P>, {
    type First = u64;
    type Rest = (Vec<(Entity, P::Vector)>, Vec<SavedPair<P>>);
    const MARK: u64 = u64::MAX;

    fn upgrade(step: u64, (centers, pairs): Self::Rest) -> Self {
        Self { step, centers, pairs, ..Self::empty() }
    }
});

/// One pair of a [`SavedState`].
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct SavedPair<P: PluginTypes> {
    entities: [Entity; 2],
    owners: [Entity; 2],
    /// A side that is despawned by the next step still has its place in the order of events.
    keys: [Option<u64>; 2],
    contact: P::Contact,
    has_crossed: bool,
    is_refused: bool,
    #[serde(skip)]
    archetypes: Option<[ArchetypeId; 2]>,
}

impl<P: PluginTypes> SavedState<P> {
    /// The number of the step that it remembers, or 0 before the first.
    pub fn step(&self) -> u64 {
        self.step
    }

    fn empty() -> Self {
        let (colliders, ancestors, centers, pairs) = Default::default();
        Self { step: 0, seconds: 0.0, colliders, ancestors, centers, pairs, world: None }
    }

    fn save(
        &mut self,
        Step { pipeline, registry, ancestry, last_seconds, .. }: &Step<P>,
        pairs: &Pairs<P>,
    ) {
        let store = &pipeline.store;
        (self.step, self.seconds) = (pairs.0.step(), *last_seconds);
        self.centers.clear();
        self.colliders.clear();
        self.colliders.extend(store.last_poses().map(|(slot, last)| Record {
            entity: registry.get(slot).entity,
            parent: registry.last_parent(slot),
            last,
        }));
        self.ancestors.clone_from(&ancestry.records);
        self.pairs.clear();
        self.pairs.extend(pairs.0.all().map(|(overlap, sides)| {
            let entities = overlap.pair.slots.map(|slot| registry.get(slot).entity);
            SavedPair {
                entities,
                owners: sides.map_or(entities, |sides| sides.owners),
                keys: overlap.pair.slots.map(|slot| store.key(slot)),
                contact: overlap.contact,
                has_crossed: overlap.has_crossed,
                is_refused: sides.is_none(),
                archetypes: sides.map(|sides| sides.archetypes),
            }
        }));
    }

    /// The colliders must have just been read.
    fn restore(
        &self,
        step: &mut Step<P>,
        pairs: &mut Pairs<P>,
        entities: &Entities,
        world: WorldId,
    ) {
        step.last_seconds = self.seconds;
        let Step { pipeline, registry, ancestry, .. } = step;
        let store = &mut pipeline.store;
        // What has gone since that step needs a slot again, to leave from.
        let mut gone = EntityHashMap::<Slot>::new();
        let mut slot_of = |store: &mut Store<P::Dim>, entity| {
            registry.slot_of(store, entity).unwrap_or_else(|| {
                let exists = entities.contains_spawned(entity);
                *gone
                    .entry(entity)
                    .or_insert_with(|| registry.insert_leaving(store, entity, exists))
            })
        };
        let slots: Vec<Slot> =
            self.colliders.iter().map(|saved| slot_of(store, saved.entity)).collect();
        let mut poses: Vec<_> =
            slots.iter().zip(&self.colliders).map(|(&slot, saved)| (slot, saved.last)).collect();
        for &(entity, center) in &self.centers {
            let slot = slot_of(store, entity);
            poses.push((slot, LastPose::still(store.pose_around(slot, center))));
        }

        let archetype = |entity| {
            entities.get_spawned(entity).map_or(ArchetypeId::EMPTY, |place| place.archetype_id)
        };
        let restore_pair = |saved: &SavedPair<P>| {
            let SavedPair { entities, owners, contact, has_crossed, is_refused, .. } = *saved;
            let slots = entities.map(|entity| slot_of(store, entity));
            for (slot, key) in slots.into_iter().zip(saved.keys) {
                if store.is_leaving(slot) {
                    store.set_key(slot, key);
                }
            }
            let known = saved.archetypes.filter(|_| self.world == Some(world));
            let archetypes = known.unwrap_or_else(|| entities.map(archetype));
            let pair = Pair { slots, ..Pair::default() };
            let sides = (!is_refused).then_some(Sides { entities, owners, archetypes });
            (Overlap { pair, contact, has_crossed, is_refused }, sides)
        };
        let overlaps: Vec<_> = self.pairs.iter().map(restore_pair).collect();

        let parents = slots.into_iter().zip(self.colliders.iter().map(|saved| saved.parent));
        registry.last_parents =
            parents.filter(|&(slot, parent)| parent != registry.parent(slot)).collect();
        ancestry.restore(&self.ancestors);
        registry.has_new_owners = true;
        registry.has_had_owners |= self.pairs.iter().any(|pair| pair.owners != pair.entities);
        pipeline.reorder(&mut pairs.0);
        pipeline.rewind(&mut pairs.0, self.step, poses, overlaps);
    }
}

impl<P: PluginTypes> FromWorld for SavedState<P> {
    /// What the world's last step remembers.
    fn from_world(world: &mut World) -> Self {
        let mut state = Self { world: Some(world.id()), ..Self::empty() };
        if let Some((step, pairs)) = world.get_resource().zip(world.get_resource()) {
            state.save(step, pairs);
        }
        state
    }
}

impl<P: PluginTypes> MapEntities for SavedState<P> {
    fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
        self.colliders.map_entities(mapper);
        self.ancestors.map_entities(mapper);
        self.centers.iter_mut().for_each(|(entity, _)| entity.map_entities(mapper));
        for pair in &mut self.pairs {
            pair.entities.map_entities(mapper);
            pair.owners.map_entities(mapper);
        }
    }
}

/// When the [`SavedState`] last agreed with the pipeline. A later change is the game's.
#[derive(Resource, Default)]
pub(crate) struct StateTick<P: PluginTypes>(Option<Tick>, PhantomData<P>);

/// Keeps the [`SavedState`], if the app has one, and the pipeline in agreement.
#[derive(SystemParam)]
pub(crate) struct StateSync<'w, 's, P: PluginTypes> {
    state: Option<ResMut<'w, <P as PluginTypes>::State>>,
    agreed: ResMut<'w, StateTick<P>>,
    entities: &'w Entities,
    world: Local<'s, WorldId>,
}

impl<P: PluginTypes> StateSync<'_, '_, P> {
    pub(super) fn is_kept(&self) -> bool {
        self.state.is_some()
    }

    pub(super) fn save(&mut self, step: &Step<P>, pairs: &Pairs<P>) {
        if let Some(state) = &mut self.state {
            let saved: &mut SavedState<P> = (**state).as_mut();
            saved.save(step, pairs);
            saved.world = Some(*self.world);
            self.agreed.0 = Some(state.last_changed());
        }
    }

    pub(super) fn restore_if_replaced(&mut self, step: &mut Step<P>, pairs: &mut Pairs<P>) {
        if let Some(state) = &self.state
            && self.agreed.0.replace(state.last_changed()) != Some(state.last_changed())
        {
            (**state).as_ref().restore(step, pairs, self.entities, *self.world);
        }
    }
}
