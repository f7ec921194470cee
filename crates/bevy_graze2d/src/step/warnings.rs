//! What a step tells the log. Each thing is said once, when it begins.

use bevy_ecs::{entity_disabling::Disabled, prelude::*, system::SystemParam};
use graze2d::{ShapeError, Vec2, internal::Slot};

use super::Step;
use crate::words::short;

/// What has been said and still holds.
#[derive(Resource, Default)]
pub(crate) struct Said {
    clashing_key: Option<u64>,
    has_pile: bool,
}

#[derive(SystemParam)]
pub(crate) struct Warnings<'w, 's> {
    said: ResMut<'w, Said>,
    names: Query<'w, 's, &'static Name, Allow<Disabled>>,
}

impl Warnings<'_, '_> {
    pub(super) fn sits_out(&self, step: &Step, slot: Slot, fault: ShapeError) {
        let name = self.name(step, slot);
        log::warn!("The collider of {name} sits out until it is mended: {fault}");
    }

    pub(crate) fn bad_velocity(&self, component: &str, entity: Entity, velocity: Vec2) {
        let name = self.name_of(entity);
        log::warn!(
            "The {component} of {name} has the velocity {velocity}. What is not finite is set to 0. If it comes \
             from `normalize`, use `normalize_or_zero`."
        );
    }

    pub(super) fn check_keys(&mut self, step: &Step) {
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

    pub(super) fn check_pile(&mut self, step: &Step) {
        let piled = step.pipeline.piled();
        let example = piled.get(piled.len() / 2).and_then(|&slot| step.pipeline.collider(slot));
        if !std::mem::replace(&mut self.said.has_pile, example.is_some())
            && let Some(example) = example
        {
            let (count, name) = (piled.len(), self.name(step, example.slot));
            let center = example.bounds.min.midpoint(example.bounds.max);
            let (limit, [x, y]) = (step.pipeline.config().max_pairs, center.to_array().map(short));
            log::error!(
                "More than {limit} pairs of colliders overlap. The {count} that have the most \
                 neighbours, such as {name} at ({x}, {y}), do not collide with each other until there \
                 is room. Spread them out, put them on a layer that ignores itself, or raise \
                 CollisionConfig::max_pairs."
            );
        }
    }

    fn name(&self, step: &Step, slot: Slot) -> String {
        self.name_of(step.registry.get(slot).entity)
    }

    fn name_of(&self, entity: Entity) -> String {
        self.names.get(entity).map_or(entity.to_string(), |name| format!("{entity} ({name})"))
    }
}
