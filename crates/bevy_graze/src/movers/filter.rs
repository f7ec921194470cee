//! A game's own rules for what blocks a mover.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::Plan;
use crate::{PluginTypes, step::Step};

/// A `Mover`, and a collider that its layers say would block it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Blocking {
    /// The entity that has the `Mover`.
    pub entity: Entity,
    /// The collider.
    pub other: Entity,
    /// The owner of the mover's colliders.
    pub owner: Entity,
    /// That of the other collider.
    pub other_owner: Entity,
}

impl Blocking {
    /// A mover and a collider that are their own owners, for tests.
    pub fn new(entity: Entity, other: Entity) -> Self {
        Self { entity, other, owner: entity, other_owner: other }
    }

    /// Sets the owners.
    #[must_use]
    pub fn with_owners(self, owner: Entity, other_owner: Entity) -> Self {
        Self { owner, other_owner, ..self }
    }
}

/// Refuses what would block a mover, after the movers are gathered and before they are moved.
#[derive(SystemParam)]
pub struct BlockRefuser<'w, 's, P: PluginTypes> {
    step: Res<'w, Step<P>>,
    plan: ResMut<'w, Plan<P>>,
    movers: Query<'w, 's, (), With<<P as PluginTypes>::Mover>>,
    has_warned: Local<'s, bool>,
}

impl<P: PluginTypes> BlockRefuser<'_, '_, P> {
    /// Lets each mover through the colliders for which `blocks` is false, for this step. At any other time it only
    /// warns.
    pub fn retain(&mut self, blocks: &mut dyn FnMut(&Blocking) -> bool) {
        if self.plan.is_open() {
            let Plan { movers, entries, .. } = &mut *self.plan;
            movers.retain_blockers(&self.step.pipeline, |body, slot| {
                let (mover, other) = (entries[body], self.step.registry.get(slot));
                blocks(
                    &Blocking::new(mover.entity, other.entity)
                        .with_owners(mover.owner, other.owner),
                )
            });
        } else if !self.movers.is_empty() && !std::mem::replace(&mut *self.has_warned, true) {
            log::warn!(
                "A `MoverFilter` has no effect where it runs. Put its system in `MoverFilterSystems`, \
                 in the same schedule as the `CollisionPlugin`."
            );
        }
    }
}
