//! Levels as Bevy assets, with hot reload.

use std::sync::{Arc, Weak};

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::{AssetApp, AssetLoader, AssetServer, Handle, LoadContext, io::Reader};
use bevy_ecs::prelude::*;
use bevy_graze::{
    files::{MAX_FILE_BYTES, read_asset},
    spawned::{AssetRoot, spawn_assets},
};
use bevy_reflect::TypePath;
use bevy_transform::components::Transform;

use crate::{
    Level, LevelError, LevelRules,
    files::{AssetFolder, Sources},
};

/// Loads Tiled's maps and worlds and LDtk's projects, and spawns their colliders under each [`LevelRoot`].
///
/// Add it after Bevy's `AssetPlugin`. With Bevy's `file_watcher` feature, a level is spawned again
/// when one of its files changes. If that is broken, Bevy logs the error and the old level stays.
#[derive(Clone, Copy, Debug, Default)]
pub struct LevelPlugin;

/// Spawns a level under this entity, once it has loaded and whenever it or its [`LevelRules`] change.
///
/// Children that the level did not spawn are left alone. To unload the level, despawn this entity.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # use bevy_graze2d_levels::prelude::*;
/// fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn((LevelRoot(assets.load("cave.tmx")), Transform::from_xyz(-320.0, 180.0, 0.0)));
/// }
///
/// # let mut app = App::new();
/// # app.add_plugins((MinimalPlugins, AssetPlugin::default()));
/// app.add_plugins((CollisionPlugin, LevelPlugin)).add_systems(Startup, spawn);
/// # app.update();
/// ```
#[derive(Component, FromTemplate, Clone, Debug, Default, PartialEq, Eq)]
#[require(Transform, LevelRules)]
#[cfg_attr(feature = "visibility", require(bevy_camera::visibility::Visibility))]
pub struct LevelRoot(pub Handle<Level>);

impl Plugin for LevelPlugin {
    fn build(&self, app: &mut App) {
        assert!(
            app.world().contains_resource::<AssetServer>(),
            "add `LevelPlugin` after `DefaultPlugins`, or after `AssetPlugin`"
        );
        let server = Arc::new(app.world().resource::<AssetServer>().clone());
        app.init_asset::<Level>()
            .register_asset_loader(LevelLoader { server: Arc::downgrade(&server) })
            .insert_resource(LentServer { _server: server })
            .add_systems(SpawnScene, spawn_assets::<LevelRoot>);
    }
}

/// The server owns its loaders, so one that owned the server would never be dropped.
#[derive(Resource)]
struct LentServer {
    _server: Arc<AssetServer>,
}

#[derive(TypePath)]
#[type_path = "bevy_graze2d_levels"]
struct LevelLoader {
    /// A `LoadContext` can neither list a folder nor limit what it reads.
    server: Weak<AssetServer>,
}

impl AssetLoader for LevelLoader {
    type Asset = Level;
    type Settings = ();
    type Error = LevelError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<Level, LevelError> {
        let asset = context.path().clone();
        let closed = || LevelError::new(asset.path(), "the app has closed");
        let server = self.server.upgrade().ok_or_else(closed)?;
        let folder = AssetFolder { server: &server, asset: asset.clone(), context: Some(context) };
        Sources::new(folder, asset.path()).load_from(read_asset(reader, MAX_FILE_BYTES).await).await
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "world", "ldtk"]
    }
}

impl AssetRoot for LevelRoot {
    type Asset = Level;
    type Context = Query<'static, 'static, (), Changed<LevelRules>>;

    fn handle(&self) -> &Handle<Level> {
        &self.0
    }

    fn is_outdated(
        new_rules: &mut Query<(), Changed<LevelRules>>,
        root: Entity,
        _: &Level,
        is_modified: bool,
    ) -> bool {
        is_modified || new_rules.contains(root)
    }

    fn spawn(level: &Level, world: &mut World, root: Entity) -> Vec<Entity> {
        let rules = world.get::<LevelRules>(root).cloned().unwrap_or_default();
        vec![level.spawn_under(world, &rules, Some(root))]
    }
}
