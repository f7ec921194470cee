//! The plugin.

use bevy_app::{App, First, Last, Plugin};
use bevy_camera::{Camera, RenderTarget};
use bevy_ecs::prelude::*;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext,
};
use bevy_graze::StepSchedule;
use bevy_graze2d::Types2d;
use bevy_graze2d::prelude::*;
use bevy_input::{ButtonInput, keyboard::KeyCode};
use bevy_time::TimeSystems;

use crate::scene::OpenScenes;
use crate::{
    CollisionInspector,
    edit::Log,
    history::{self, History},
    overlay::{Lens, is_shown},
    pause::{self, Pause},
    window::{self, Session},
};

/// Adds the inspector and debug drawing. Add it after `DefaultPlugins`.
///
/// It also adds `EguiPlugin` and `CollisionPlugin`, unless the app adds them itself, before or after.
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionInspectorPlugin;

impl Plugin for CollisionInspectorPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(CollisionDebugPlugin).add_systems(EguiPrimaryContextPass, show);
        // A scene may be spawned before the plugins are finished.
        app.init_resource::<CollisionInspector>().init_resource::<OpenScenes>();
    }

    // Only now is it known what the app has added itself.
    fn finish(&self, app: &mut App) {
        if !app.is_plugin_added::<EguiPlugin>() {
            app.add_plugins(EguiPlugin::default());
            // Bevy does not finish a plugin that is added this late.
            EguiPlugin::default().finish(app);
            app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context =
                false;
            app.add_systems(First, keep_a_context);
        }
        add_logic(app);
    }
}

/// Puts egui on the camera that draws last, whenever no camera has it. Left to itself it takes the first
/// camera of all, and is gone for good with that.
pub(crate) fn keep_a_context(
    contexts: Query<(), With<PrimaryEguiContext>>,
    cameras: Query<(Entity, &Camera, &RenderTarget)>,
    mut commands: Commands,
) {
    let shown = cameras.iter().filter(|(_, camera, target)| is_shown(camera, target));
    if contexts.is_empty()
        && let Some((entity, ..)) = shown.max_by_key(|(_, camera, _)| camera.order)
    {
        commands.entity(entity).try_insert(PrimaryEguiContext);
    }
}

/// Everything that does not draw.
pub(crate) fn add_logic(app: &mut App) {
    if !app.is_plugin_added::<CollisionPlugin>() {
        app.add_plugins(CollisionPlugin);
    }
    let schedule = app.world().resource::<StepSchedule<Types2d>>().0;
    app.init_resource::<Session>()
        .init_resource::<DebugSpace>()
        .init_resource::<History>()
        .init_resource::<Pause>()
        .init_resource::<Log>()
        .init_resource::<OpenScenes>()
        .configure_sets(schedule, CollisionSystems.run_if(pause::may_step))
        .add_systems(
            First,
            (toggle, Log::follow_scenes, pause::hold_time).after(TimeSystems).chain(),
        )
        .add_systems(Last, history::record);
}

fn toggle(
    keys: Option<Res<ButtonInput<KeyCode>>>,
    mut inspector: ResMut<CollisionInspector>,
    mut debug: ResMut<CollisionDebug>,
    mut was_closed: Local<bool>,
) {
    if keys.zip(inspector.toggle_key).is_some_and(|(keys, key)| keys.just_pressed(key)) {
        inspector.is_open = !inspector.is_open;
    }
    if *was_closed == inspector.is_open {
        *was_closed = !inspector.is_open;
        debug.enabled = inspector.is_open;
    }
}

fn show(world: &mut World, contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>) {
    let Ok(context) = contexts.single_mut(world).map(|mut context| context.get_mut().clone())
    else {
        return;
    };
    let lens = Lens::of_camera(world, context.zoom_factor());
    window::show(&context, world, lens);
}
