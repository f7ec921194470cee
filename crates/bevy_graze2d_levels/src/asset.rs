//! Levels as Bevy assets, with hot reload.

use std::sync::{Arc, Weak};

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::{
    AssetApp, AssetEvent, AssetId, AssetLoader, AssetServer, Assets, Handle, LoadContext,
    io::Reader,
};
use bevy_ecs::prelude::*;
use bevy_graze2d::internal::{
    Spawned,
    files::{MAX_FILE_BYTES, read_asset},
    respawn,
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
            .add_systems(SpawnScene, spawn_levels);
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

fn spawn_levels(
    roots: Query<(Entity, &LevelRoot, Ref<LevelRules>, Option<&Spawned<AssetId<Level>>>)>,
    levels: Res<Assets<Level>>,
    mut events: MessageReader<AssetEvent<Level>>,
    mut commands: Commands,
) {
    let events: Vec<_> = events.read().collect();
    for (root, LevelRoot(handle), rules, spawned) in &roots {
        let is_current = spawned.is_some_and(|spawned| spawned.source == handle.id())
            && !rules.is_changed()
            && !events.iter().any(|event| event.is_modified(handle));
        let Some(level) = levels.get(handle).filter(|_| !is_current).cloned() else { continue };
        let (id, rules) = (handle.id(), LevelRules::clone(&rules));
        commands.queue(move |world: &mut World| {
            respawn(world, root, id, |world| [level.spawn_under(world, &rules, Some(root))]);
        });
    }
}
