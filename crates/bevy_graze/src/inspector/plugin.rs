//! The plugin.

use crate::StepSchedule;
use crate::debug::{CollisionDebug, DebugSpace};
use crate::{inspector::Editor, scene::SceneTypes};
use bevy_app::{App, First, Last, Plugin};
use bevy_camera::{Camera, RenderTarget};
use bevy_ecs::prelude::*;
use bevy_egui::{
    EguiContext, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext,
};
use bevy_input::{ButtonInput, keyboard::KeyCode};
use bevy_time::TimeSystems;

use crate::inspector::{
    Inspector,
    edit::Log,
    history::{self, History},
    pause::{self, Pause},
    window::{self, Session},
};
use crate::scene::OpenScenes;

/// What an inspector's plugin does when it is built.
pub fn build<P: SceneTypes, E: Editor<P>>(app: &mut App) {
    // A scene may be spawned before the plugins are finished.
    app.init_resource::<Inspector<P>>().init_resource::<OpenScenes<P>>();
    app.add_systems(EguiPrimaryContextPass, show::<P, E>);
}

/// What it does when it is finished. Only then is it known what the app has added itself.
pub fn finish<P: SceneTypes, E: Editor<P>>(app: &mut App) {
    if !app.is_plugin_added::<EguiPlugin>() {
        app.add_plugins(EguiPlugin::default());
        // Bevy does not finish a plugin that is added this late.
        EguiPlugin::default().finish(app);
        app.world_mut().resource_mut::<EguiGlobalSettings>().auto_create_primary_context = false;
        app.add_systems(First, keep_a_context);
    }
    add_logic::<P, E>(app);
}

/// Whether a camera draws to a window, and not to an image such as a minimap.
pub fn is_shown(camera: &Camera, target: &RenderTarget) -> bool {
    camera.is_active && matches!(target, RenderTarget::Window(_))
}

/// How many inspectors an app has.
#[derive(Resource, Default)]
struct Count(u8);

/// Puts egui on the camera that draws last, whenever no camera has it. Left to itself it takes the first
/// camera of all, and is gone for good with that.
pub fn keep_a_context(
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

/// Adds everything that does not draw.
pub fn add_logic<P: SceneTypes, E: Editor<P>>(app: &mut App) {
    if !app.world().contains_resource::<StepSchedule<P>>() {
        app.add_plugins(E::Plugin::default());
    }
    let mut count = app.world_mut().get_resource_or_init::<Count>();
    let mut session = Session::<P>::default();
    (session.place, count.0) = (count.0, count.0 + 1);
    let schedule = app.world().resource::<StepSchedule<P>>().0;
    app.insert_resource(session)
        .init_resource::<DebugSpace>()
        .init_resource::<History<P>>()
        .init_resource::<Pause<P>>()
        .init_resource::<Log<P>>()
        .init_resource::<OpenScenes<P>>()
        .configure_sets(schedule, P::sets().whole.run_if(pause::may_step::<P>))
        .add_systems(
            First,
            (toggle::<P>, Log::<P>::follow_scenes, pause::hold_time::<P>)
                .after(TimeSystems)
                .chain(),
        )
        .add_systems(Last, history::record::<P>);
}

fn toggle<P: SceneTypes>(
    keys: Option<Res<ButtonInput<KeyCode>>>,
    mut inspector: ResMut<Inspector<P>>,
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

fn show<P: SceneTypes, E: Editor<P>>(
    world: &mut World,
    contexts: &mut QueryState<&mut EguiContext, With<PrimaryEguiContext>>,
) {
    let Ok(context) = contexts.single_mut(world).map(|mut context| context.get_mut().clone())
    else {
        return;
    };
    let lens = E::lens(world, context.zoom_factor());
    window::show::<P, E>(&context, world, lens);
}
