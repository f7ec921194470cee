//! The other pairs that the two owners of an event have, so that a reader can hear once of all of them.
//!
//! Which of those count depends on the reader's filters, and it may read several steps later. So each event
//! that has any is told with what their sides were made of.

use std::marker::PhantomData;

use bevy_ecs::{archetype::ArchetypeId, prelude::*};
use bevy_platform::collections::{HashMap, HashSet};

use super::{Pairs, Sides};
use crate::PluginTypes;

/// Which event a message is about: its report, its `entity` and `other`, and whether it is a start.
type EventKey = (u32, [Entity; 2], bool);

/// The pairs that were there before a start, or are still there after an end.
#[derive(Message)]
pub(crate) struct Siblings<P: PluginTypes> {
    pub(crate) event: EventKey,
    /// The side of the event's `owner` comes first in each.
    pub(crate) archetypes: Vec<[ArchetypeId; 2]>,
    plugin: PhantomData<P>,
}

/// The pairs of two owners in one step, with the lesser owner's side first.
#[derive(Default)]
struct Group {
    ongoing: Vec<[ArchetypeId; 2]>,
    /// Each with the event's own entities, and whether those are the other way round.
    changes: [Vec<([ArchetypeId; 2], [Entity; 2], bool)>; 2],
}

const ENDED: usize = 0;
const STARTED: usize = 1;

/// The owners in order, the archetypes in that order, and whether that is the reverse of theirs.
#[inline]
fn in_order(sides: &Sides) -> ([Entity; 2], [ArchetypeId; 2], bool) {
    let ([a, b], [of_a, of_b]) = (sides.owners, sides.archetypes);
    if a <= b { ([a, b], [of_a, of_b], false) } else { ([b, a], [of_b, of_a], true) }
}

/// Writes the siblings of each of the last step's events that has any.
pub(super) fn write_siblings<P: PluginTypes>(
    pairs: &Pairs<P>,
    messages: &mut MessageWriter<Siblings<P>>,
) {
    let changes = || {
        let ended = pairs.0.ended().map(|sides| (ENDED, sides));
        ended.chain(pairs.0.started().map(|(_, sides)| (STARTED, sides)))
    };
    // Two owners have several pairs only if one of those has a collider that is not its own owner.
    let all = pairs.0.iter().map(|(_, sides)| sides).chain(pairs.0.ended());
    let shared = all.filter(|sides| sides.owners != sides.entities);
    let mut groups: HashMap<[Entity; 2], Group> =
        shared.map(|sides| (in_order(sides).0, Group::default())).collect();
    for (kind, sides) in changes() {
        let (owners, archetypes, is_reversed) = in_order(sides);
        if let Some(group) = groups.get_mut(&owners) {
            group.changes[kind].push((archetypes, sides.entities, is_reversed));
        }
    }
    groups.retain(|_, group| group.changes.iter().any(|changes| !changes.is_empty()));
    if groups.is_empty() {
        return;
    }
    let started: HashSet<[Entity; 2]> =
        groups.values().flat_map(|group| &group.changes[STARTED]).map(|it| it.1).collect();
    for (_, sides) in pairs.0.iter() {
        let (owners, archetypes, _) = in_order(sides);
        if let Some(group) = groups.get_mut(&owners).filter(|_| !started.contains(&sides.entities))
        {
            group.ongoing.push(archetypes);
        }
    }

    // They are looked up by their keys, so their order does not matter.
    for (group, kind) in groups.values().flat_map(|group| [(group, ENDED), (group, STARTED)]) {
        let mut known: Vec<_> = group.changes[1 - kind]
            .iter()
            .map(|change| change.0)
            .chain(group.ongoing.iter().copied())
            .collect();
        known.sort_unstable();
        known.dedup();
        for &(own, entities, is_reversed) in &group.changes[kind] {
            let archetypes: Vec<_> =
                known.iter().map(|&[a, b]| if is_reversed { [b, a] } else { [a, b] }).collect();
            known.extend((!known.contains(&own)).then_some(own));
            if !archetypes.is_empty() {
                messages.write(Siblings {
                    event: (pairs.1, entities, kind == STARTED),
                    archetypes,
                    plugin: PhantomData,
                });
            }
        }
    }
}
