//! Levels as Bevy assets, with hot reload.

use bevy_app::{App, Plugin, SpawnScene};
use bevy_asset::{
    AssetApp, AssetEvent, AssetId, AssetLoader, AssetPath, AssetServer, Assets, AsyncReadExt,
    Handle, LoadContext, io::Reader,
};
use bevy_ecs::prelude::*;
use bevy_graze2d::internal::{Spawned, respawn};
use bevy_reflect::TypePath;
use bevy_transform::components::Transform;

use crate::{
    Level, LevelError, LevelRules,
    paths::key_of,
    sources::{MAX_FILE_BYTES, Sources},
};

/// Loads `.tmx` and `.ldtk` assets, and spawns their colliders under each [`LevelRoot`].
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
        app.init_asset::<Level>()
            .register_asset_loader(LevelLoader)
            .add_systems(SpawnScene, spawn_levels);
    }
}

#[derive(TypePath)]
#[type_path = "bevy_graze2d_levels"]
struct LevelLoader;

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
        let (mut sources, mut bytes) = (Sources::new(context.path().path()), Vec::new());
        let read = reader.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).await;
        sources.add(read.map(|_| bytes).map_err(|error| error.to_string()))?;
        while let Some(wanted) = sources.wanted() {
            let path =
                AssetPath::from(key_of(&wanted)).with_source(context.path().source().clone_owned());
            // Bevy keeps `load` within the asset folder, but not `read_asset_bytes`.
            sources.add(if path.is_unapproved() && !context.path().is_unapproved() {
                Err("it is outside the asset folder".into())
            } else {
                context.read_asset_bytes(path).await.map_err(|error| error.to_string())
            })?;
        }
        sources.into_level()
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "ldtk"]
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
