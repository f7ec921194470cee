//! The windowed app, and the scene that it has open.

use std::{
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};
use bevy_graze2d::prelude::*;
use bevy_graze2d_inspector::{CollisionInspector, CollisionInspectorPlugin};
use bevy_graze2d_levels::LevelRules;

use crate::{ASSETS, Content, camera, scenery, toolbar};

/// The file that is open.
#[derive(Resource, Default)]
pub(crate) struct Open {
    pub(crate) path: PathBuf,
    /// Why it could not be read the last time. The scene from before is then still shown.
    pub(crate) error: Option<String>,
    /// What was left out of a level.
    pub(crate) warnings: Vec<String>,
    modified: Option<SystemTime>,
}

/// What the command line chose of a level.
#[derive(Resource)]
struct Chosen(LevelRules);

pub(crate) fn run(path: PathBuf, scene: &Content, rules: LevelRules) -> AppExit {
    let window = Window { title: "graze2d playground".into(), ..default() };
    let mut app = App::new();
    app.add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((CollisionPlugin, CollisionInspectorPlugin, camera::plugin, toolbar::plugin))
        .insert_resource(Chosen(rules))
        .insert_resource(ClearColor(Color::srgb_u8(17, 20, 28)))
        .add_systems(Update, reload.run_if(on_real_timer(Duration::from_millis(500))))
        // The fills then keep up with the outlines.
        .configure_sets(PostUpdate, EguiPostUpdateSet::EndPass.after(TransformSystems::Propagate))
        .add_systems(EguiPrimaryContextPass, scenery::paint);
    app.world_mut().resource_mut::<CollisionDebug>().normal_scale = 2.5;
    show(app.world_mut(), path, scene);
    app.run()
}

/// Opens another file, or keeps the scene and says why not.
pub(crate) fn open(world: &mut World, path: PathBuf) {
    match Content::load(&path, &world.resource::<Chosen>().0) {
        Ok(scene) => show(world, path, &scene),
        Err(error) => world.resource_mut::<Open>().error = Some(error),
    }
}

fn show(world: &mut World, path: PathBuf, scene: &Content) {
    replace_scene(world, scene);
    // Saving does not write over a level, or the project's own scenes, unless it is told to.
    let is_built_in = (path.canonicalize().ok())
        .zip(Path::new(ASSETS).canonicalize().ok())
        .is_some_and(|(path, scenes)| path.starts_with(scenes));
    let is_kept = is_built_in || matches!(scene, Content::Level(..));
    let save_path = if is_kept { "playground.collision.ron".into() } else { path.clone() };
    world.resource_mut::<CollisionInspector>().save_path = save_path;
    world.insert_resource(Open {
        modified: modified(&path),
        path,
        error: None,
        warnings: scene.warnings(),
    });
    world.insert_resource(camera::ShowAll);
}

fn replace_scene(world: &mut World, scene: &Content) {
    let mut roots =
        world.query_filtered::<Entity, (With<Transform>, Without<ChildOf>, Without<Camera>)>();
    for root in roots.iter(world).collect::<Vec<_>>() {
        world.despawn(root);
    }
    world.insert_resource(LayerNames::default());
    world.insert_resource(CollisionConfig::default());
    scene.spawn(world);
    world.resource_mut::<CollisionInspector>().detect_again();
}

/// Follows edits made to the file in an editor. It may be anywhere, so it is no Bevy asset.
fn reload(world: &mut World, mut last_saves: Local<u32>) {
    // The inspector's own Save changes the file too, and must not undo what was done since.
    let saves = world.resource::<CollisionInspector>().save_count();
    let has_saved = std::mem::replace(&mut *last_saves, saves) != saves;
    let rules = world.resource::<Chosen>().0.clone();
    let mut open = world.resource_mut::<Open>();
    let now = modified(&open.path);
    if std::mem::replace(&mut open.modified, now) == now {
        return;
    }
    let scene = Content::load(&open.path, &rules);
    open.error = scene.as_ref().err().cloned();
    if let Some(scene) = scene.ok().filter(|_| !has_saved) {
        open.warnings = scene.warnings();
        replace_scene(world, &scene);
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
