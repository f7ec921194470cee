//! Children that were spawned from a scene or a level, and are replaced when that changes.

use bevy_ecs::prelude::*;

/// On an entity: what has been spawned under it, and from which `source`.
#[derive(Component)]
pub struct Spawned<Source> {
    /// Such as the id of an asset.
    pub source: Source,
    children: Vec<Entity>,
}

/// Gives `parent`, unless it is gone, the children that `spawn` makes, in place of the last.
pub fn respawn<Source: Send + Sync + 'static, Children: IntoIterator<Item = Entity>>(
    world: &mut World,
    parent: Entity,
    source: Source,
    spawn: impl FnOnce(&mut World) -> Children,
) {
    let Ok(old) = world.get_entity_mut(parent).map(|mut old| old.take::<Spawned<Source>>()) else {
        return;
    };
    for child in old.into_iter().flat_map(|old| old.children).rev() {
        // The game may have despawned it already.
        let _ = world.try_despawn(child);
    }
    let children = spawn(world).into_iter().collect();
    if let Ok(mut parent) = world.get_entity_mut(parent) {
        parent.insert(Spawned { source, children });
    }
}

/// Inserts `bundle`, if there is one and no observer has despawned the entity.
pub fn insert_some(entity: &mut EntityWorldMut, bundle: Option<impl Bundle>) {
    bundle.filter(|_| !entity.is_despawned()).map(|bundle| entity.insert(bundle));
}
