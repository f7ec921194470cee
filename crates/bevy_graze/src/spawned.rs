//! Children that were spawned from a scene or a level, and are replaced when that changes.

use bevy_asset::{Asset, AssetEvent, AssetId, Assets, Handle};
use bevy_ecs::{
    prelude::*,
    system::{StaticSystemParam, SystemParam},
};

/// A component that has an asset spawned as its entity's children.
pub trait AssetRoot: Component {
    /// A scene or a level.
    type Asset: Asset + Clone;
    /// What [`Self::is_outdated`] needs.
    type Context: SystemParam + 'static;

    /// The asset.
    fn handle(&self) -> &Handle<Self::Asset>;

    /// Whether what is under `root` must be spawned again. It is asked in every frame.
    fn is_outdated(
        context: &mut <Self::Context as SystemParam>::Item<'_, '_>,
        root: Entity,
        asset: &Self::Asset,
        is_modified: bool,
    ) -> bool;

    /// Spawns `asset` under `root`, and returns the children.
    fn spawn(asset: &Self::Asset, world: &mut World, root: Entity) -> Vec<Entity>;
}

/// A system that spawns each root's asset once it has loaded, and again whenever that is outdated.
pub fn spawn_assets<Root: AssetRoot>(
    roots: Query<(Entity, &Root, Option<&Spawned<AssetId<Root::Asset>>>)>,
    assets: Res<Assets<Root::Asset>>,
    mut events: MessageReader<AssetEvent<Root::Asset>>,
    mut context: StaticSystemParam<Root::Context>,
    mut commands: Commands,
) {
    let events: Vec<_> = events.read().collect();
    for (root, component, spawned) in &roots {
        let id = component.handle().id();
        let Some(asset) = assets.get(id) else { continue };
        let is_modified = events.iter().any(|event| event.is_modified(id));
        if Root::is_outdated(&mut context, root, asset, is_modified)
            || spawned.is_none_or(|it| it.source != id)
        {
            let asset = asset.clone();
            commands.queue(move |world: &mut World| {
                respawn(world, root, id, |world| Root::spawn(&asset, world, root))
            });
        }
    }
}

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
