//! Queries of the colliders, through a user's filter.

use bevy_ecs::{entity::Entities, entity_disabling::Disabled, prelude::*, system::SystemParam};
use graze::{CollisionLayers, Slot};

use super::spatial_filter::{ErasedFilter, Spaces};
use crate::{
    PluginTypes,
    step::{Inherited, Marks, Step},
};

/// Makes `graze`'s queries of the world that the last step saw. It conflicts with no `Query<&mut Transform>`.
#[derive(SystemParam)]
pub struct Spatial<'w, 's, P: PluginTypes> {
    /// The colliders.
    pub step: Res<'w, Step<P>>,
    entities: &'w Entities,
    actors: Query<'w, 's, ActorParts<P>, Allow<Disabled>>,
}

type ActorParts<P> = (
    Option<&'static CollisionLayers>,
    Option<&'static ChildOf>,
    Has<<P as PluginTypes>::Owner>,
    Option<&'static <P as PluginTypes>::Space>,
);

/// The entity that a filter acts as.
#[derive(Clone, Copy)]
struct Actor {
    entity: Entity,
    owner: Entity,
    layers: CollisionLayers,
    space: u32,
}

impl<P: PluginTypes> Spatial<'_, '_, P> {
    /// A query of the colliders that pass `filter`, and have not been despawned.
    #[inline]
    pub fn query<'a>(
        &'a self,
        ErasedFilter { rules, predicate }: ErasedFilter<'_>,
    ) -> graze::Query<'a, P::Dim, impl Fn(Slot, CollisionLayers) -> bool> {
        let actor = rules.acting_as.map(|entity| self.actor(entity));
        let layers = rules.layers.or(actor.map(|actor| actor.layers.filters));
        let space = match rules.spaces {
            Spaces::Own => Some(actor.map_or(0, |actor| actor.space)),
            Spaces::One(space) => Some(space),
            Spaces::All => None,
        };
        self.step.pipeline.query((layers, space), move |slot, layers| {
            let side = self.step.registry.get(slot);
            actor.is_none_or(|actor| {
                (rules.layers.is_some() || actor.layers.meets(layers))
                    && side.owner != actor.owner
                    && side.entity != actor.entity
            }) && !rules.excluded.contains(&side.entity)
                && !rules.excluded_owners.contains(&side.owner)
                && self.entities.get_spawned(side.entity).is_ok()
                && predicate.is_none_or(|predicate| predicate(side.entity))
        })
    }

    /// The space that `entity` is in now.
    pub fn space_of(&self, entity: Entity) -> u32 {
        self.actor(entity).space
    }

    fn actor(&self, entity: Entity) -> Actor {
        let read = |entity| {
            let (layers, parent, is_owner, space) = self.actors.get(entity).ok()?;
            Some((layers, parent, Marks { is_owner, space: space.map(|&space| space.into()) }))
        };
        let own = read(entity);
        let now = match own {
            Some((_, None, marks)) => Some(Inherited::NOTHING.passed_to(entity, marks)),
            _ => Inherited::of(entity, self.entities, |entity| {
                read(entity).map(|(_, parent, marks)| (parent, marks))
            }),
        };
        // The step sees through every kind of disabling, and its owners agree with the other colliders'.
        let (step, slot) = (&self.step, self.step.slot_of(entity));
        Actor {
            entity,
            owner: slot.map_or(now.unwrap_or_default().owner_of(entity), |slot| {
                step.registry.get(slot).owner
            }),
            layers: own.and_then(|(layers, ..)| layers.copied()).unwrap_or_default(),
            space: now
                .map(|now| now.space)
                .or(slot.map(|slot| step.pipeline.store.space(slot)))
                .unwrap_or(0),
        }
    }
}
