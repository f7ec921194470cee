//! The report phase: turns the difference between two steps into events.

use bevy_diagnostic::Diagnostics;
use bevy_ecs::{archetype::ArchetypeId, entity::Entities, prelude::*, system::NonSendMarker};
use bevy_platform::time::Instant;
use graze2d::{
    Contact,
    internal::{Record, Start, Tracker},
};

use super::{
    ComputeThreads, Refusals, Siblings, Step, observers::trigger_observers,
    siblings::write_siblings, state::StateSync,
};
use crate::{
    Collision, CollisionEnded, CollisionStarted, CollisionStats, SweptFrom, Teleported,
    events::StartArchetypes, projectiles::Flights,
};

/// The pairs that collided in the last step, and a count of the reports that a rollback does not take back.
#[derive(Resource, Default)]
pub(crate) struct Pairs(pub(crate) Tracker<Sides>, pub(super) u32);

/// What is remembered of a pair, so that its end can be told even when both entities are gone.
#[derive(Clone, Copy)]
pub(crate) struct Sides {
    pub(crate) entities: [Entity; 2],
    pub(super) owners: [Entity; 2],
    /// As they were when the pair started.
    pub(super) archetypes: [ArchetypeId; 2],
}

impl Record for Sides {
    fn flipped(mut self) -> Self {
        self.entities.reverse();
        self.owners.reverse();
        self.archetypes.reverse();
        self
    }
}

impl Sides {
    pub(crate) fn collision(&self, contact: Contact) -> Collision {
        let ([entity, other], [owner, other_owner]) = (self.entities, self.owners);
        Collision { entity, other, owner, other_owner, contact }
    }
}

impl Pairs {
    pub(super) fn started(&self) -> impl Iterator<Item = CollisionStarted> {
        let step = self.0.step();
        self.0.started().map(move |(Start { fraction, contact }, sides)| {
            let ([entity, other], [owner, other_owner]) = (sides.entities, sides.owners);
            let archetypes = StartArchetypes(Some(sides.archetypes), self.1);
            CollisionStarted {
                entity,
                other,
                owner,
                other_owner,
                contact,
                fraction,
                step,
                archetypes,
            }
        })
    }

    pub(super) fn ended(&self) -> impl Iterator<Item = CollisionEnded> {
        let step = self.0.step();
        self.0.ended().map(move |sides| {
            let ([entity, other], [owner, other_owner]) = (sides.entities, sides.owners);
            let archetypes = StartArchetypes(Some(sides.archetypes), self.1);
            CollisionEnded { entity, other, owner, other_owner, step, archetypes }
        })
    }
}

#[expect(clippy::too_many_arguments, reason = "they are system parameters")]
pub(crate) fn report_collisions(
    _: NonSendMarker,
    mut step: ResMut<Step>,
    mut pairs: ResMut<Pairs>,
    refusals: Res<Refusals>,
    entities: &Entities,
    mut started: MessageWriter<CollisionStarted>,
    mut ended: MessageWriter<CollisionEnded>,
    (mut siblings, mut flights): (MessageWriter<Siblings>, ResMut<Flights>),
    mut published: ResMut<CollisionStats>,
    mut diagnostics: Diagnostics,
    mut state: StateSync,
    mut commands: Commands,
) {
    let start = Instant::now();
    let Step { pipeline, registry, jumped, .. } = &mut *step;
    pipeline.refuse(&refusals.0);
    let counts = pipeline.report(&mut pairs.0, &ComputeThreads, |pair| {
        let [a, b] = pair.slots.map(|slot| registry.get(slot));
        // An entity that was despawned between the phases starts nothing.
        let archetype = |entity| Some(entities.get_spawned(entity).ok()?.archetype_id);
        let archetypes = [archetype(a.entity)?, archetype(b.entity)?];
        Some(Sides { entities: [a.entity, b.entity], owners: [a.owner, b.owner], archetypes })
    });
    let Some(counts) = counts else { return };
    pairs.1 = pairs.1.wrapping_add(1);
    if std::mem::take(&mut registry.has_new_owners) {
        for (pair, sides) in pairs.0.records_mut() {
            sides.owners = pair.slots.map(|slot| registry.get(slot).owner);
        }
    }

    for entity in jumped.drain(..) {
        commands.entity(entity).try_remove::<(Teleported, SweptFrom)>();
    }
    if std::mem::take(&mut flights.are_new) {
        commands.queue(Flights::tell);
    }
    if counts.started + counts.ended > 0 {
        if registry.has_had_owners {
            write_siblings(&pairs, &mut siblings);
        }
        ended.write_batch(pairs.ended());
        started.write_batch(pairs.started());
        commands.queue(trigger_observers);
    }
    state.save(&step, &pairs);
    *published =
        CollisionStats { step: pairs.0.step(), counts, report_time: start.elapsed(), ..step.stats };
    published.publish(&mut diagnostics);
}
