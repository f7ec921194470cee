//! Scenes as Bevy assets, with hot reload.

/// Declares `CollisionScenePlugin` and `CollisionSceneRoot`.
#[macro_export]
macro_rules! declare_scene_asset {
    ($crate_name:tt; $(CollisionSceneRoot { $(#[$collision_scene_root:meta])* })?) => {
        use std::path::PathBuf;

        use bevy_app::{App, Plugin, SpawnScene};
        use bevy_asset::{
            AssetApp, AssetLoader, AssetServer, Handle, LoadContext,
            io::{AssetSourceId, Reader},
        };
        use bevy_ecs::prelude::*;
        use bevy_graze::{
            files::{MAX_FILE_BYTES, read_asset},
            scene::{OpenScenes, Scene},
            spawned::{AssetRoot, spawn_assets},
        };
        use bevy_reflect::TypePath;
        use bevy_transform::components::Transform;

        use super::{CollisionScene, SceneError};
        use crate::types::Types;

        /// Loads scene files as assets, and spawns them under each [`CollisionSceneRoot`].
        ///
        /// Add it after Bevy's `AssetPlugin`. With Bevy's `file_watcher` feature, a scene is spawned again
        /// when its file changes. If the new text is broken, Bevy logs the error and the old scene stays.
        #[derive(Clone, Copy, Debug, Default)]
        pub struct CollisionScenePlugin;

        /// Spawns a scene as this entity's children, once it has loaded and whenever it changes.
        ///
        /// Children that the scene did not spawn are left alone. To unload the scene, despawn this entity.
        ///
        $($(#[$collision_scene_root])*)?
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
                    .add_systems(SpawnScene, spawn_assets::<CollisionSceneRoot>);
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
        #[type_path = $crate_name]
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
                Scene::from_bytes(read_asset(reader, MAX_FILE_BYTES).await, asset.path(), path)
                    .map(CollisionScene)
            }

            fn extensions(&self) -> &[&str] {
                &[<Types as bevy_graze::scene::SceneTypes>::EXTENSION]
            }
        }

        impl AssetRoot for CollisionSceneRoot {
            type Asset = CollisionScene;
            type Context = Option<ResMut<'static, OpenScenes<Types>>>;

            fn handle(&self) -> &Handle<CollisionScene> {
                &self.0
            }

            fn is_outdated(
                open: &mut Option<ResMut<OpenScenes<Types>>>,
                root: Entity,
                scene: &CollisionScene,
                is_modified: bool,
            ) -> bool {
                open.as_mut().map_or(is_modified, |open| open.needs_respawn(root, &scene.0, is_modified))
            }

            fn spawn(scene: &CollisionScene, world: &mut World, root: Entity) -> Vec<Entity> {
                scene.0.spawn(world, Some(root))
            }
        }
    };
}
