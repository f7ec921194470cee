//! What the lists know of all colliders. It is gathered now and then, not in every frame.

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use bevy_graze2d::{
    internal::{Mistake, mistake_of},
    prelude::*,
};

/// The seconds for which a catalogue is used, unless an edit or a search outdates it.
const LIFETIME: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Catalog {
    pub(crate) search: String,
    /// The colliders and movers whose name or id contains the search, by index.
    pub(crate) found: Vec<Entity>,
    /// The movers that nothing can block, by index.
    pub(crate) mistakes: Vec<(Entity, Mistake)>,
    /// For each layer that has colliders, the layers that any of them accepts, and that all do.
    pub(crate) accepted: [Option<(u32, u32)>; 32],
    gathered_at: Option<f64>,
}

pub(crate) type AllColliders = (With<Collider>, Allow<Disabled>);

impl Catalog {
    pub(crate) fn outdate(&mut self) {
        self.gathered_at = None;
    }

    pub(crate) fn refresh(&mut self, world: &mut World, now: f64) {
        if self.gathered_at.is_some_and(|then| now - then < LIFETIME) {
            return;
        }
        self.gathered_at = Some(now);
        self.found.clear();
        self.accepted = [None; 32];
        let search = self.search.trim().to_lowercase();
        let mut movers = world.query_filtered::<Entity, (With<Mover>, Allow<Disabled>)>();
        self.mistakes =
            movers.iter(world).filter_map(|e| Some((e, mistake_of(world, e)?))).collect();
        self.mistakes.sort_by_key(|(entity, _)| entity.index_u32());
        let mut query = world.query_filtered::<
            (Entity, Option<&Name>, Option<&CollisionLayers>, Has<Collider>),
            (Or<(With<Collider>, With<Mover>)>, Allow<Disabled>),
        >();
        let mut last_layers = None;
        for (entity, name, layers, is_collider) in query.iter(world) {
            let label = || name.map_or_else(|| entity.to_string(), |name| name.to_lowercase());
            if search.is_empty() || label().contains(&search) {
                self.found.push(entity);
            }
            let layers = layers.copied().unwrap_or_default();
            if is_collider && last_layers.replace(layers) != Some(layers) {
                for bit in bits(layers.memberships) {
                    let (any, all) = self.accepted[bit as usize].get_or_insert((0, u32::MAX));
                    (*any, *all) = (*any | layers.filters, *all & layers.filters);
                }
            }
        }
        self.found.sort_by_key(|entity| entity.index_u32());
    }

    /// The layers that have a name or a collider.
    pub(crate) fn layers_in_use(&self, names: &LayerNames) -> u32 {
        let is_used =
            |&bit: &u32| self.accepted[bit as usize].is_some() || names.get(bit).is_some();
        (0..32).filter(is_used).fold(1, |layers, bit| layers | 1 << bit)
    }
}

/// The position of each bit that is set.
pub(crate) fn bits(mask: u32) -> impl Iterator<Item = u32> + Clone {
    (0..32).filter(move |bit| mask >> bit & 1 == 1)
}
