//! Scenes as Bevy assets, with hot reload.

use std::path::PathBuf;

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::{
    AssetApp, AssetEvent, AssetId, AssetLoader, AssetServer, Assets, Handle, LoadContext,
    io::{AssetSourceId, Reader},
};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_transform::components::Transform;

use super::{CollisionScene, SceneError, entities, file, open::OpenScenes};
use crate::{
    files::{MAX_FILE_BYTES, read_asset},
    spawned::{Spawned, respawn},
};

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
        let loader = SceneLoader { folder: asset_folder(app) };
        app.init_asset::<CollisionScene>()
            .register_asset_loader(loader)
            .add_systems(SpawnScene, spawn_scenes);
    }
}

#[cfg(not(target_family = "wasm"))]
fn asset_folder(app: &App) -> Option<PathBuf> {
    let plugins = app.get_added_plugins::<bevy_asset::AssetPlugin>();
    Some(bevy_asset::io::file::FileAssetReader::get_base_path().join(&plugins.first()?.file_path))
}

#[cfg(target_family = "wasm")]
fn asset_folder(_: &App) -> Option<PathBuf> {
    None
}

#[derive(TypePath)]
#[type_path = "bevy_graze2d"]
struct SceneLoader {
    /// Where the default source is on the disk, so that an editor can save there.
    folder: Option<PathBuf>,
}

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
        let asset = context.path();
        let folder = self.folder.as_ref().filter(|_| *asset.source() == AssetSourceId::Default);
        let path = folder.map(|folder| folder.join(asset.path()));
        let text = file::decode(read_asset(reader, MAX_FILE_BYTES).await);
        text.and_then(|text| CollisionScene::from_source(text, path))
            .map_err(|error| error.in_file(asset.path()))
    }

    fn extensions(&self) -> &[&str] {
        &["collision.ron"]
    }
}

fn spawn_scenes(
    roots: Query<(Entity, &CollisionSceneRoot, Option<&Spawned<AssetId<CollisionScene>>>)>,
    scenes: Res<Assets<CollisionScene>>,
    mut events: MessageReader<AssetEvent<CollisionScene>>,
    mut open: Option<ResMut<OpenScenes>>,
    mut commands: Commands,
) {
    let events: Vec<_> = events.read().collect();
    for (root, CollisionSceneRoot(handle), spawned) in &roots {
        let Some(scene) = scenes.get(handle) else { continue };
        let is_modified = events.iter().any(|event| event.is_modified(handle));
        let is_outdated =
            open.as_mut().map_or(is_modified, |open| open.needs_respawn(root, scene, is_modified));
        if spawned.is_some_and(|spawned| spawned.source == handle.id()) && !is_outdated {
            continue;
        }
        let (id, scene) = (handle.id(), scene.clone());
        commands.queue(move |world: &mut World| {
            respawn(world, root, id, |world| entities::spawn(&scene, world, Some(root)));
        });
    }
}
