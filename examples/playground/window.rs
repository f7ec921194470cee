//! The windowed app, and the scene that it has open.

use std::{
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};
use bevy_graze2d::prelude::*;
use bevy_graze2d_inspector::{CollisionInspector, CollisionInspectorPlugin, edit};

use crate::{ASSETS, Choice, Content, camera, scenery, toolbar};

/// The file that is open.
#[derive(Resource, Default)]
pub(crate) struct Open {
    pub(crate) path: PathBuf,
    /// Why it could not be read the last time. The scene from before is then still shown.
    pub(crate) error: Option<String>,
    /// What was left out of a level.
    pub(crate) warnings: Vec<String>,
    /// A file that waits to be opened, since that would lose unsaved edits.
    pub(crate) waiting: Option<PathBuf>,
    modified: Option<SystemTime>,
}

pub(crate) fn run(path: PathBuf, scene: &Content, choice: Choice) -> AppExit {
    let window = Window { title: "graze2d playground".into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((CollisionPlugin, CollisionInspectorPlugin, camera::plugin, toolbar::plugin))
        .insert_resource(choice)
        .insert_resource(ClearColor(Color::srgb_u8(17, 20, 28)))
        .add_systems(Update, reload.run_if(on_real_timer(Duration::from_millis(500))))
        // The fills then keep up with the outlines.
        .configure_sets(PostUpdate, EguiPostUpdateSet::EndPass.after(TransformSystems::Propagate))
        .add_systems(EguiPrimaryContextPass, scenery::paint);
    app.world_mut().resource_mut::<CollisionDebug>().normal_scale = 2.5;
    show(app.world_mut(), path, scene);
    app.run()
}

/// Opens a file, or asks first if there are unsaved edits.
pub(crate) fn ask_to_open(world: &mut World, path: PathBuf) {
    if edit::has_unsaved(world) {
        world.resource_mut::<Open>().waiting = Some(path);
    } else {
        open(world, path);
    }
}

/// Opens a file, or keeps the scene and says why not.
pub(crate) fn open(world: &mut World, path: PathBuf) {
    world.resource_mut::<Open>().waiting = None;
    match Content::load(&path) {
        Ok(scene) => show(world, path, &scene),
        Err(error) => world.resource_mut::<Open>().error = Some(error),
    }
}

fn show(world: &mut World, path: PathBuf, scene: &Content) {
    edit::forget(world);
    let mut roots =
        world.query_filtered::<Entity, (With<Transform>, Without<ChildOf>, Without<Camera>)>();
    for root in roots.iter(world).collect::<Vec<_>>() {
        world.despawn(root);
    }
    world.insert_resource(LayerNames::default());
    world.insert_resource(CollisionConfig::default());
    let warnings = scene.spawn(world, &world.resource::<Choice>().clone());
    world.resource_mut::<CollisionInspector>().detect_again();

    if world.get_resource::<Open>().is_none_or(|open| open.path != path) {
        world.resource_mut::<CollisionInspector>().save_path = save_path(&path, scene);
        world.insert_resource(camera::ShowAll);
    }
    world.insert_resource(Open { modified: modified(&path), path, warnings, ..default() });
}

/// A level, an image, or one of the project's own scenes, is saved in the working directory under its name.
fn save_path(path: &Path, scene: &Content) -> PathBuf {
    let is_built_in = (path.canonicalize().ok())
        .zip(Path::new(ASSETS).canonicalize().ok())
        .is_some_and(|(path, scenes)| path.starts_with(scenes));
    match scene {
        Content::Scene(_) if !is_built_in => path.into(),
        Content::Scene(_) => path.file_name().unwrap_or_default().into(),
        Content::Level(_) | Content::Picture(_) => {
            Path::new(path.file_name().unwrap_or_default()).with_extension("collision.ron")
        }
    }
}

/// Follows edits made to the file in an editor. It may be anywhere, so it is no Bevy asset.
fn reload(world: &mut World, mut last_saves: Local<u32>) {
    // The inspector's own Save changes the file too, and must not undo what was done since.
    let inspector = world.resource::<CollisionInspector>();
    let has_saved =
        std::mem::replace(&mut *last_saves, inspector.save_count()) != inspector.save_count();
    let mut open = world.resource_mut::<Open>();
    let (path, now) = (open.path.clone(), modified(&open.path));
    if std::mem::replace(&mut open.modified, now) == now {
        return;
    }
    open.error = Content::load(&path).err();
    open.waiting = None;
    if open.error.is_none() && !has_saved {
        ask_to_open(world, path);
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
