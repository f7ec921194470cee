//! The recent steps and events.

use crate::scene::SceneTypes;
use crate::{PairEvent, step::StepStats};
use std::collections::VecDeque;

use bevy_ecs::prelude::*;

use crate::inspector::Inspector;

const STEPS: usize = 240;
const EVENTS: usize = 500;

/// The recent steps and events.
#[derive(Resource, Default)]
pub struct History<P: SceneTypes> {
    /// The last step of each frame that had one, oldest first.
    pub steps: VecDeque<StepStats>,
    /// Oldest first.
    pub(crate) events: VecDeque<Logged<P>>,
    /// Whether only events of the selected collider are logged.
    pub(crate) follows_selection: bool,
}

pub(crate) struct Logged<P: SceneTypes> {
    pub(crate) step: u64,
    pub(crate) entities: [Entity; 2],
    /// Taken at once, since the entities may soon be gone.
    pub(crate) names: String,
    /// A start has one, and an end does not.
    pub(crate) contact: Option<P::Contact>,
}

pub(crate) fn record<P: SceneTypes>(
    inspector: Res<Inspector<P>>,
    stats: Res<P::Stats>,
    mut started: MessageReader<P::Started>,
    mut ended: MessageReader<P::Ended>,
    names: Query<NameOrEntity>,
    mut history: ResMut<History<P>>,
    mut unlogged: Local<Vec<(u64, [Entity; 2], Option<P::Contact>)>>,
) {
    if !inspector.is_open {
        started.clear();
        return ended.clear();
    }
    let stats: StepStats = (*stats).into();
    // A state that was put back takes the count back.
    history.steps.retain(|earlier| earlier.step <= stats.step);
    if stats.step > history.steps.back().map_or(0, |last| last.step) {
        push(&mut history.steps, stats, STEPS);
    }

    unlogged.extend(ended.read().map(|event| (event.step(), event.entities(), None)));
    unlogged.extend(
        started.read().map(|event| (event.step(), event.entities(), Some(P::contact_of(event)))),
    );
    if history.follows_selection {
        unlogged
            .retain(|(_, entities, _)| inspector.selected.is_some_and(|e| entities.contains(&e)));
    }
    unlogged.sort_by_key(|&(step, ..)| step);
    let too_many = unlogged.len().saturating_sub(EVENTS);
    for (step, entities, contact) in unlogged.drain(..).skip(too_many) {
        // An end that a despawn caused takes its names from its start.
        let is_gone = entities.iter().any(|&entity| !names.contains(entity));
        let start =
            is_gone.then(|| history.events.iter().rfind(|logged| logged.entities == entities));
        let names = start.flatten().map(|start| start.names.clone()).unwrap_or_else(|| {
            let name =
                |entity| names.get(entity).map_or(entity.to_string(), |name| name.to_string());
            entities.map(name).join(" + ")
        });
        push(&mut history.events, Logged { step, entities, names, contact }, EVENTS);
    }
}

fn push<T>(queue: &mut VecDeque<T>, item: T, capacity: usize) {
    if queue.len() == capacity {
        queue.pop_front();
    }
    queue.push_back(item);
}
