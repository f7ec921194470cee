//! Which colliders did not travel to where they are.

use bevy_ecs::prelude::*;

use super::{Step, hierarchy::Hierarchy};
use crate::PluginTypes;

/// The entities that have [`Teleported`], and the children of any entity.
pub(super) type Jumps<'w, 's, P> = Query<'w, 's, Entity, With<<P as PluginTypes>::Teleported>>;
pub(crate) type AllChildren<'w, 's> = Query<'w, 's, &'static Children>;

/// Tells the store of each collider that has been teleported or has a new parent, or is below one that has.
/// There are at most `most` entities, which ends the search in children that form a loop.
pub(super) fn mark_jumps<P: PluginTypes>(
    step: &mut Step<P>,
    hierarchy: &Hierarchy<P>,
    (teleported, children): (&Jumps<P>, &AllChildren),
    most: usize,
) {
    let Step { pipeline, registry, ancestry, .. } = step;
    let tops = teleported.iter().chain(ancestry.reparented(hierarchy));
    let all =
        tops.flat_map(|top| [top].into_iter().chain(children.iter_descendants(top).take(most)));
    let slots = all.filter_map(|entity| registry.slot_of(&pipeline.store, entity));
    let slots: Vec<_> = slots.chain(registry.reparented()).collect();
    pipeline.store.set_jumps(slots);
}
