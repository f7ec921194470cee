//! The pushes within a crowd.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use graze::{Crowding, Slot, Vector};

use super::{MoverComponent, shift};
use crate::{
    PluginTypes,
    step::{Memory, Pairs, Step},
};

/// The pushes among the crowd, from the last step's contacts.
#[derive(Resource, Default)]
pub(super) struct Pushes<P: PluginTypes>(Crowding<P::Vector>);

impl<P: PluginTypes> Pushes<P> {
    /// How the collider in `slot` moves, if it would make `motion` alone.
    #[inline]
    pub(super) fn motion(
        &self,
        step: &Step<P>,
        slot: Option<Slot>,
        motion: P::Vector,
    ) -> P::Vector {
        slot.map_or(motion, |slot| self.0.motion(&step.pipeline.store, slot, motion))
    }
}

/// Works out every push, and moves those of the crowd that are no movers.
pub(super) fn push_crowds<P: PluginTypes>(
    step: Res<Step<P>>,
    (pairs, memory): (Res<Pairs<P>>, Res<Memory<P>>),
    mut pushes: ResMut<Pushes<P>>,
    members: Query<(Entity, &P::Crowd, Option<&P::Mover>)>,
    mut others: Query<
        (Entity, &mut Transform, Option<&ChildOf>),
        (With<P::Crowd>, Without<P::Mover>),
    >,
) {
    if members.is_empty() {
        return pushes.0.clear();
    }
    let members = members.iter().filter_map(|(entity, crowd, mover)| {
        Some((
            step.slot_of(entity)?,
            (*crowd).into(),
            mover.map_or(P::Vector::ZERO, |mover| mover.velocity()),
        ))
    });
    pushes.0.solve(&step.pipeline.store, members, pairs.0.iter().map(|(overlap, _)| overlap));
    for (entity, transform, parent) in &mut others {
        let push = pushes.motion(&step, step.slot_of(entity), P::Vector::ZERO);
        shift(transform, parent.and_then(|parent| memory.pose_of(parent.parent())), push);
    }
}
