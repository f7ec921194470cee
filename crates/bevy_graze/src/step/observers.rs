//! Triggers a step's events, for those who observe them.

use bevy_ecs::{observer::CachedObservers, prelude::*};
use graze::Flip;

use super::Pairs;
use crate::PluginTypes;

/// Events wait here, since an observer may itself read [`Pairs`]. Between steps both are empty.
#[derive(Resource)]
pub(crate) struct ObserverQueues<P: PluginTypes> {
    ended: Vec<P::Ended>,
    started: Vec<P::Started>,
}

impl<P: PluginTypes> Default for ObserverQueues<P> {
    fn default() -> Self {
        Self { ended: Vec::new(), started: Vec::new() }
    }
}

pub(super) fn trigger_observers<P: PluginTypes>(world: &mut World) {
    let mut queues = std::mem::take(&mut *world.resource_mut::<ObserverQueues<P>>());
    let pairs = world.resource::<Pairs<P>>();
    if observers_of::<P::Ended>(world).is_some() {
        queues.ended.extend(pairs.ended());
    }
    if observers_of::<P::Started>(world).is_some() {
        queues.started.extend(pairs.started());
    }
    for event in queues.ended.drain(..) {
        trigger(world, [event, event.flipped()]);
    }
    for event in queues.started.drain(..) {
        trigger(world, [event, event.flipped()]);
    }
    *world.resource_mut::<ObserverQueues<P>>() = queues;
}

/// Triggers a pair's event for each side that exists and is listened to, then applies commands.
///
/// So both sides hear of a hit and can read each other, whichever despawns and whichever is first.
/// And a bullet that despawns on its first hit hears of no second.
pub(crate) fn trigger<'a, E: EntityEvent<Trigger<'a>: Default>>(
    world: &mut World,
    sides: impl IntoIterator<Item = E>,
) {
    let mut has_triggered = false;
    for event in sides {
        let entity = event.event_target();
        let is_heard = observers_of::<E>(world).is_some_and(|observers| {
            !observers.global_observers().is_empty()
                || observers.entity_observers().contains_key(&entity)
        });
        if is_heard && world.entities().contains_spawned(entity) {
            world.trigger(event);
            has_triggered = true;
        }
    }
    if has_triggered {
        world.flush();
    }
}

/// The observers of `E`, if there are any.
fn observers_of<E: Event>(world: &World) -> Option<&CachedObservers> {
    let observers = world.observers().try_get_observers(world.event_key::<E>()?)?;
    let is_empty =
        observers.global_observers().is_empty() && observers.entity_observers().is_empty();
    (!is_empty).then_some(observers)
}
