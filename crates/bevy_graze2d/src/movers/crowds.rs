//! The pushes within a crowd.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_transform::components::Transform;
use graze2d::internal::{Crowding, Slot};

use super::{Crowd, Mover, shift};
use crate::step::{Memory, Pairs, Step};

/// The pushes among the crowd, from the last step's contacts.
#[derive(Resource, Default)]
pub(super) struct Pushes(Crowding);

impl Pushes {
    /// How the collider in `slot` moves, if it would make `motion` alone.
    #[inline]
    pub(super) fn motion(&self, step: &Step, slot: Option<Slot>, motion: Vec2) -> Vec2 {
        slot.map_or(motion, |slot| self.0.motion(&step.pipeline.store, slot, motion))
    }
}

/// Works out every push, and moves those of the crowd that are no movers.
pub(super) fn push_crowds(
    step: Res<Step>,
    (pairs, memory): (Res<Pairs>, Res<Memory>),
    mut pushes: ResMut<Pushes>,
    members: Query<(Entity, &Crowd, Option<&Mover>)>,
    mut others: Query<(Entity, &mut Transform, Option<&ChildOf>), (With<Crowd>, Without<Mover>)>,
) {
    if members.is_empty() {
        return pushes.0.clear();
    }
    let members = members.iter().filter_map(|(entity, crowd, mover)| {
        Some((
            step.slot_of(entity)?,
            crowd.weight,
            mover.map_or(Vec2::ZERO, |mover| mover.velocity),
        ))
    });
    pushes.0.solve(&step.pipeline.store, members, pairs.0.iter().map(|(overlap, _)| overlap));
    for (entity, transform, parent) in &mut others {
        let push = pushes.motion(&step, step.slot_of(entity), Vec2::ZERO);
        shift(transform, parent.and_then(|parent| memory.pose_of(parent.parent())), push);
    }
}
