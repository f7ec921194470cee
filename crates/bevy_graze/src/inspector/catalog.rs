//! What the lists know of all colliders. It is gathered now and then, not in every frame.

use crate::scene::SceneTypes;
use crate::{LayerNames, PluginTypes, debug::DebugSpace};
use crate::{
    live::space_of,
    movers::{Mistake, mistake_of},
    scene::{Deleted, SceneMember},
};
use bevy_ecs::{entity::EntityHashSet, entity_disabling::Disabled, prelude::*};
use graze::CollisionLayers;

use crate::inspector::tree::{self, Row};

/// The seconds for which a catalogue is used, unless an edit or a search outdates it.
const LIFETIME: f64 = 0.5;

#[derive(Default)]
pub(crate) struct Catalog {
    pub(crate) search: String,
    /// How many colliders, movers and entities of scenes have a name or an id that contains the search.
    pub(crate) found: usize,
    /// Those, under their ancestors.
    pub(crate) rows: Vec<Row>,
    /// The entities whose descendants are hidden, while there is no search.
    pub(crate) collapsed: EntityHashSet,
    /// The movers that nothing can block, by index.
    pub(crate) mistakes: Vec<(Entity, Mistake)>,
    /// For each layer that has colliders, the layers that any of them accepts, and that all do.
    pub(crate) accepted: [Option<(u32, u32)>; 32],
    /// The count of edits that it has been outdated for.
    pub(crate) edits: u64,
    gathered_at: Option<f64>,
}

/// The filter for every collider of a plugin.
pub type AllColliders<P> = (With<<P as PluginTypes>::Collider>, Allow<Disabled>);

impl Catalog {
    pub(crate) fn outdate(&mut self) {
        self.gathered_at = None;
    }

    pub(crate) fn refresh<P: SceneTypes>(&mut self, world: &mut World, now: f64) {
        if self.gathered_at.is_some_and(|then| now - then < LIFETIME) {
            return;
        }
        self.gathered_at = Some(now);
        let mut found = Vec::new();
        self.accepted = [None; 32];
        let search = self.search.trim().to_lowercase();
        let mut movers =
            world.query_filtered::<Entity, (With<P::Mover>, Without<Deleted>, Allow<Disabled>)>();
        self.mistakes =
            movers.iter(world).filter_map(|e| Some((e, mistake_of::<P>(world, e)?))).collect();
        self.mistakes.sort_by_key(|(entity, _)| entity.index_u32());
        let mut query = world
            .query_filtered::<(Entity, Option<&Name>, Option<&CollisionLayers>, Has<P::Collider>), (
                Or<(With<P::Collider>, With<P::Mover>, With<SceneMember<P>>)>,
                Without<Deleted>,
                Allow<Disabled>,
            )>();
        let mut last_layers = None;
        for (entity, name, layers, is_collider) in query.iter(world) {
            let label = || name.map_or_else(|| entity.to_string(), |name| name.to_lowercase());
            if (search.is_empty() || label().contains(&search)) && is_in_view::<P>(world, entity) {
                found.push(entity);
            }
            let layers = layers.copied().unwrap_or_default();
            if is_collider && last_layers.replace(layers) != Some(layers) {
                for bit in bits(layers.memberships) {
                    let (any, all) = self.accepted[bit as usize].get_or_insert((0, u32::MAX));
                    (*any, *all) = (*any | layers.filters, *all & layers.filters);
                }
            }
        }
        let none = EntityHashSet::new();
        self.rows =
            tree::rows(world, &found, if search.is_empty() { &self.collapsed } else { &none });
        self.found = found.len();
    }

    /// The layers that have a name or a collider.
    pub(crate) fn layers_in_use(&self, names: &LayerNames) -> u32 {
        let is_used =
            |&bit: &u32| self.accepted[bit as usize].is_some() || names.get(bit).is_some();
        (0..32).filter(is_used).fold(1, |layers, bit| layers | 1 << bit)
    }
}

/// Whether `entity` is in the space that is shown, if only one is.
pub fn is_in_view<P: SceneTypes>(world: &World, entity: Entity) -> bool {
    let shown = world.get_resource::<DebugSpace>().and_then(|shown| shown.0);
    shown.is_none_or(|space| space == space_of::<P>(world, entity))
}

/// The position of each bit that is set.
pub(crate) fn bits(mask: u32) -> impl Iterator<Item = u32> + Clone {
    (0..32).filter(move |bit| mask >> bit & 1 == 1)
}
