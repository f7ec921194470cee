//! The pairs that collide, chosen by what their entities are made of.

use bevy_ecs::{
    archetype::{ArchetypeId, Archetypes},
    entity::Entities,
    prelude::*,
    query::ArchetypeFilter,
    system::SystemParam,
};
use bevy_platform::collections::HashMap;
use graze::{Dimension, Flip, Overlap};

use super::{matcher::Matcher, unread::Unread};
use crate::{
    PairEvent, PluginTypes,
    step::{Pairs, Siblings, Sides, Step},
};

/// The pairs of which one side matches `A` and the other `B`. Each comes with its `A` side first.
#[derive(SystemParam)]
pub struct PairReader<
    'w,
    's,
    P: PluginTypes,
    A: ArchetypeFilter + 'static,
    B: ArchetypeFilter + 'static,
> {
    pairs: Res<'w, Pairs<P>>,
    step: Res<'w, Step<P>>,
    entities: &'w Entities,
    archetypes: &'w Archetypes,
    matcher: Local<'s, Matcher<A, B>>,
    started: Unread<'w, 's, <P as PluginTypes>::Started>,
    ended: Unread<'w, 's, <P as PluginTypes>::Ended>,
    owners_started: Unread<'w, 's, <P as PluginTypes>::Started>,
    owners_ended: Unread<'w, 's, <P as PluginTypes>::Ended>,
    siblings: Res<'w, Messages<Siblings<P>>>,
}

impl<P: PluginTypes, A: ArchetypeFilter, B: ArchetypeFilter> PairReader<'_, '_, P, A, B> {
    /// The pairs that collided in the last step, and are both still there.
    pub fn iter(&self) -> impl Iterator<Item = (Sides, P::Contact)> {
        self.pairs.0.iter().filter_map(|(overlap, &sides)| self.orient((sides, overlap.contact)))
    }

    /// Those that involve `entity`, which is put first wherever it matches `A`.
    pub fn with(&self, entity: Entity) -> impl Iterator<Item = (Sides, P::Contact)> {
        let id = self.step.slot_of(entity).map(|slot| self.step.pipeline.store.id(slot));
        let pairs = id.into_iter().flat_map(|id| self.pairs.0.with(id));
        pairs.filter_map(move |pair| self.orient(seen_from(entity, pair)?))
    }

    /// The one between `a` and `b`, with `a` first if it matches `A`.
    pub fn between(&self, a: Entity, b: Entity) -> Option<(Sides, P::Contact)> {
        self.orient(seen_from(a, self.pairs.0.get(&self.step.pair_of(a, b)?)?)?)
    }

    /// Every contact of that pair, seen from `a`.
    pub fn contacts(&self, a: Entity, b: Entity) -> impl Iterator<Item = P::Contact> {
        let pair = self.between(a, b).and_then(|_| self.pairs.0.get(&self.step.pair_of(a, b)?));
        pair.into_iter().flat_map(move |(overlap, sides)| {
            let from_a = move |contact: P::Contact| {
                if sides.entities[0] == a { contact } else { contact.flipped() }
            };
            self.step.pipeline.contacts(overlap).map(from_a)
        })
    }

    /// Every part of `b` that `a` overlaps, if they are such a pair.
    pub fn parts(
        &self,
        a: Entity,
        b: Entity,
    ) -> impl Iterator<Item = <P::Dim as Dimension>::Part> + use<P, A, B> {
        let slots = self.between(a, b).and_then(|_| self.step.slot_of(a).zip(self.step.slot_of(b)));
        slots.map(|(a, b)| self.step.pipeline.parts(b, a)).into_iter().flatten()
    }

    /// The pairs that have started since this system last read them.
    pub fn started(&self) -> impl Iterator<Item = P::Started> {
        self.started.read().filter_map(|&event| self.orient_event(event))
    }

    /// The same of those that have ended.
    pub fn ended(&self) -> impl Iterator<Item = P::Ended> {
        self.ended.read().filter_map(|&event| self.orient_event(event))
    }

    /// The starts with which two owners meet.
    pub fn owners_started(&self) -> impl Iterator<Item = P::Started> {
        self.without_siblings(self.owners_started.read().copied(), true)
    }

    /// The ends with which two owners part.
    pub fn owners_ended(&self) -> impl Iterator<Item = P::Ended> {
        self.without_siblings(self.owners_ended.read().copied(), false)
    }

    /// The `events` whose owners have no other pair that matches with the same side first.
    fn without_siblings<E: PairEvent>(
        &self,
        events: impl Iterator<Item = E>,
        are_starts: bool,
    ) -> impl Iterator<Item = E> {
        let kept =
            (self.siblings.oldest_message_count()..).map_while(|id| self.siblings.get_message(id));
        let all: HashMap<_, _> = kept.map(|(it, _)| (it.event, &it.archetypes)).collect();
        events.filter_map(move |event| {
            let seen = self.orient_event(event)?;
            let siblings = all.get(&(event.archetypes().1, event.entities(), are_starts));
            let is_flipped = seen.entities() != event.entities();
            let matches = |&[a, b]: &[_; 2]| {
                self.matcher.matches(self.archetypes, if is_flipped { [b, a] } else { [a, b] })
            };
            (!siblings.into_iter().copied().flatten().any(matches)).then_some(seen)
        })
    }

    fn orient_event<E: PairEvent>(&self, event: E) -> Option<E> {
        let sides = event.archetypes().0.or_else(|| self.archetypes_of(event.entities()))?;
        self.matcher.orient(self.archetypes, sides, event, E::flipped)
    }

    fn orient(&self, pair: (Sides, P::Contact)) -> Option<(Sides, P::Contact)> {
        self.matcher.orient(self.archetypes, self.archetypes_of(pair.0.entities)?, pair, flipped)
    }

    fn archetypes_of(&self, [a, b]: [Entity; 2]) -> Option<[ArchetypeId; 2]> {
        Some([
            self.entities.get_spawned(a).ok()?.archetype_id,
            self.entities.get_spawned(b).ok()?.archetype_id,
        ])
    }
}

/// The pair with `entity` first, unless it only shares an index with one of its sides.
fn seen_from<C: Flip>(
    entity: Entity,
    (overlap, &sides): (&Overlap<C>, &Sides),
) -> Option<(Sides, C)> {
    let pair = (sides, overlap.contact);
    [pair, flipped(pair)].into_iter().find(|(sides, _)| sides.entities[0] == entity)
}

fn flipped<C: Flip>((sides, contact): (Sides, C)) -> (Sides, C) {
    (sides.flipped(), contact.flipped())
}
