//! What a step tells the log. Each thing is said once, when it begins.

use std::{fmt::Display, marker::PhantomData};

use bevy_ecs::{
    entity::EntityHashSet, entity_disabling::Disabled, prelude::*, system::SystemParam,
};
use graze::{Slot, Vector};

use super::Step;
use crate::{PluginTypes, words::coordinates};

/// What has been said and still holds.
#[derive(Resource, Default)]
pub(crate) struct Said<P: PluginTypes> {
    clashing_key: Option<u64>,
    is_over_limit: bool,
    plugin: PhantomData<P>,
}

#[derive(SystemParam)]
pub(crate) struct Warnings<'w, 's, P: PluginTypes> {
    said: ResMut<'w, Said<P>>,
    names: Query<'w, 's, &'static Name, Allow<Disabled>>,
}

impl<P: PluginTypes> Warnings<'_, '_, P> {
    pub(super) fn skipped(&self, step: &Step<P>, slot: Slot, fault: impl Display) {
        let name = self.name(step, slot);
        log::warn!("The collider of {name} is skipped until it is fixed: {fault}");
    }

    pub(super) fn check_keys(&mut self, step: &Step<P>) {
        let store = &step.pipeline.store;
        let clash = store.key_clash();
        let key = clash.and_then(|[slot, _]| store.key(slot));
        if std::mem::replace(&mut self.said.clashing_key, key) != key
            && let Some((key, slots)) = key.zip(clash)
        {
            let [a, b] = slots.map(|slot| self.name(step, slot));
            log::warn!(
                "{a} and {b} both have CollisionKey({key}), so their order can differ between \
                 machines and after a rollback. Give each collider a key of its own."
            );
        }
    }

    pub(super) fn check_pair_limit(&mut self, step: &Step<P>) {
        let over_limit = step.pipeline.over_limit();
        let example =
            over_limit.get(over_limit.len() / 2).and_then(|&slot| step.pipeline.collider(slot));
        if !std::mem::replace(&mut self.said.is_over_limit, example.is_some())
            && let Some(example) = example
        {
            let (count, name) = (over_limit.len(), self.name(step, example.slot));
            let center = coordinates(example.bounds.center());
            let limit = step.pipeline.config().max_pairs;
            log::error!(
                "More than {limit} pairs of colliders overlap. The {count} that have the most \
                 neighbours, such as {name} at {center}, do not collide with each other until there \
                 is room. Spread them out, put them on a layer that ignores itself, or raise \
                 CollisionConfig::max_pairs."
            );
        }
    }

    fn name(&self, step: &Step<P>, slot: Slot) -> String {
        self.name_of(step.registry.get(slot).entity)
    }

    fn name_of(&self, entity: Entity) -> String {
        self.names.get(entity).map_or(entity.to_string(), |name| format!("{entity} ({name})"))
    }
}

/// Warns of each entity whose velocity has just stopped being finite.
#[derive(SystemParam)]
pub(crate) struct VelocityWarnings<'w, 's, P: PluginTypes> {
    warnings: Warnings<'w, 's, P>,
    /// The entities whose velocity was not finite in the last step, and in this one.
    warned: Local<'s, [EntityHashSet; 2]>,
}

impl<P: PluginTypes> VelocityWarnings<'_, '_, P> {
    pub(crate) fn begin_step(&mut self) {
        self.warned.swap(0, 1);
        self.warned[1].clear();
    }

    /// Sets each part of `velocity` that is not finite to 0.
    #[cold]
    pub(crate) fn fix(&mut self, component: &str, entity: Entity, velocity: &mut P::Vector) {
        if self.warned[1].insert(entity) && !self.warned[0].contains(&entity) {
            let name = self.warnings.name_of(entity);
            log::warn!(
                "The {component} of {name} has the velocity {velocity}. What is not finite is set to 0. If it comes \
                 from `normalize`, use `normalize_or_zero`."
            );
        }
        *velocity = velocity.finite_part();
    }
}
