//! Scenes as Bevy assets, with hot reload.

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::{
    AssetApp, AssetEvent, AssetId, AssetLoader, AssetServer, Assets, AsyncReadExt, Handle,
    LoadContext, io::Reader,
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_transform::components::Transform;

use super::{CollisionScene, MAX_FILE_BYTES, SceneError, entities};
use crate::spawned::{Spawned, respawn};

/// Loads `.collision.ron` assets, and spawns them under each [`CollisionSceneRoot`].
///
/// Add it after Bevy's `AssetPlugin`. With Bevy's `file_watcher` feature, a scene is spawned again
/// when its file changes. If the new text is broken, Bevy logs the error and the old scene stays.
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionScenePlugin;

/// Spawns a scene as this entity's children, once it has loaded and whenever it changes.
///
/// Children that the scene did not spawn are left alone. To unload the scene, despawn this entity.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_asset::{AssetPlugin, AssetServer};
/// # use bevy_graze2d::prelude::*;
/// fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(CollisionSceneRoot(assets.load("room.collision.ron")));
/// }
///
/// # let mut app = App::new();
/// # app.add_plugins((MinimalPlugins, AssetPlugin::default()));
/// app.add_plugins((CollisionPlugin, CollisionScenePlugin)).add_systems(Startup, spawn);
/// # app.update();
/// ```
#[derive(Component, FromTemplate, Clone, Debug, Default, PartialEq, Eq)]
#[require(Transform)]
pub struct CollisionSceneRoot(pub Handle<CollisionScene>);

impl Plugin for CollisionScenePlugin {
    fn build(&self, app: &mut App) {
        assert!(
            app.world().contains_resource::<AssetServer>(),
            "add `CollisionScenePlugin` after `DefaultPlugins`, or after `AssetPlugin`"
        );
        app.init_asset::<CollisionScene>()
            .register_asset_loader(SceneLoader)
            .add_systems(SpawnScene, spawn_scenes);
    }
}

#[derive(TypePath)]
#[type_path = "bevy_graze2d"]
struct SceneLoader;

impl AssetLoader for SceneLoader {
    type Asset = CollisionScene;
    type Settings = ();
    type Error = SceneError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<CollisionScene, SceneError> {
        let mut bytes = Vec::new();
        let read = reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await;
        let scene = read.map_err(SceneError::new).and_then(|_| CollisionScene::from_bytes(&bytes));
        scene.map_err(|error| error.in_file(context.path().path()))
    }

    fn extensions(&self) -> &[&str] {
        &["collision.ron"]
    }
}

fn spawn_scenes(
    roots: Query<(Entity, &CollisionSceneRoot, Option<&Spawned<AssetId<CollisionScene>>>)>,
    scenes: Res<Assets<CollisionScene>>,
    mut events: MessageReader<AssetEvent<CollisionScene>>,
    mut commands: Commands,
) {
    let events: Vec<_> = events.read().collect();
    for (root, CollisionSceneRoot(handle), spawned) in &roots {
        let is_current = spawned.is_some_and(|spawned| spawned.source == handle.id())
            && !events.iter().any(|event| event.is_modified(handle));
        let Some(scene) = scenes.get(handle).filter(|_| !is_current).cloned() else { continue };
        let id = handle.id();
        commands.queue(move |world: &mut World| {
            respawn(world, root, id, |world| entities::spawn(&scene, world, Some(root)));
        });
    }
}
