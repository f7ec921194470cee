//! The report phase: turns the difference between two steps into events.

use bevy_diagnostic::Diagnostics;
use bevy_ecs::{archetype::ArchetypeId, entity::Entities, prelude::*, system::NonSendMarker};
use bevy_platform::time::Instant;
use graze::{Flip, Tracker};

use super::{
    ComputeThreads, Refusals, Siblings, Step, StepStats, observers::trigger_observers,
    siblings::write_siblings, state::StateSync,
};
use crate::{PluginTypes, projectiles::Flights};

/// The pairs that collided in the last step, and a count of the reports that a rollback does not take back.
#[derive(Resource)]
pub struct Pairs<P: PluginTypes>(pub Tracker<P::Contact, Sides>, pub(super) u32);

impl<P: PluginTypes> Default for Pairs<P> {
    fn default() -> Self {
        Self(Tracker::default(), 0)
    }
}

/// What is remembered of a pair, so that its end can be told even when both entities are gone.
#[derive(Clone, Copy)]
pub struct Sides {
    /// The two colliders.
    pub entities: [Entity; 2],
    /// Their owners.
    pub owners: [Entity; 2],
    /// As they were when the pair started.
    pub(super) archetypes: [ArchetypeId; 2],
}

impl Flip for Sides {
    #[inline]
    fn flipped(mut self) -> Self {
        self.entities.reverse();
        self.owners.reverse();
        self.archetypes.reverse();
        self
    }
}

/// What each side was made of when its pair started. An event that a user built has no record.
/// The number is that of the report that wrote it, which unlike that of its step never comes again.
///
/// Users cannot see it, so it takes no part in comparing or printing an event.
#[derive(Clone, Copy, Default)]
pub struct StartArchetypes(pub(crate) Option<[ArchetypeId; 2]>, pub(crate) u32);

impl Flip for StartArchetypes {
    #[inline]
    fn flipped(self) -> Self {
        Self(self.0.map(|[a, b]| [b, a]), self.1)
    }
}

impl PartialEq for StartArchetypes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for StartArchetypes {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

impl<P: PluginTypes> Pairs<P> {
    pub(super) fn started(&self) -> impl Iterator<Item = P::Started> {
        let started = self.0.started();
        started
            .map(|(start, sides)| P::started(sides, start, self.0.step(), self.archetypes(sides)))
    }

    pub(super) fn ended(&self) -> impl Iterator<Item = P::Ended> {
        self.0.ended().map(|sides| P::ended(sides, self.0.step(), self.archetypes(sides)))
    }

    fn archetypes(&self, sides: &Sides) -> StartArchetypes {
        StartArchetypes(Some(sides.archetypes), self.1)
    }
}

#[expect(clippy::too_many_arguments, reason = "they are system parameters")]
pub(crate) fn report_collisions<P: PluginTypes>(
    _: NonSendMarker,
    mut step: ResMut<Step<P>>,
    mut pairs: ResMut<Pairs<P>>,
    refusals: Res<Refusals<P>>,
    entities: &Entities,
    mut started: MessageWriter<P::Started>,
    mut ended: MessageWriter<P::Ended>,
    (mut siblings, mut flights): (MessageWriter<Siblings<P>>, ResMut<Flights<P>>),
    mut published: ResMut<P::Stats>,
    mut diagnostics: Diagnostics,
    mut state: StateSync<P>,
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
        commands.entity(entity).try_remove::<(P::Teleported, P::SweptFrom)>();
    }
    if std::mem::take(&mut flights.are_new) {
        commands.queue(Flights::<P>::tell);
    }
    if counts.started + counts.ended > 0 {
        if registry.has_had_owners {
            write_siblings(&pairs, &mut siblings);
        }
        ended.write_batch(pairs.ended());
        started.write_batch(pairs.started());
        commands.queue(trigger_observers::<P>);
    }
    state.save(&step, &pairs);
    let mut stats = StepStats { step: pairs.0.step(), counts, ..step.stats };
    stats.times[3] = start.elapsed();
    *published = stats.into();
    for (path, (_, value)) in P::DIAGNOSTICS.iter().zip(stats.values()) {
        diagnostics.add_measurement(path, || value);
    }
}
