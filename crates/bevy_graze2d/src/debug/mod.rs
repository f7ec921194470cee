//! Debug drawing of every stage of a step, with Bevy's gizmos. It needs the `debug` feature.

mod draw;
mod pen;
mod settings;
mod view;

use bevy_app::{App, Last, Plugin};
use bevy_ecs::prelude::*;
use bevy_gizmos::{
    AppGizmoBuilder, GizmoMeshSystems,
    config::{GizmoConfig, GizmoConfigGroup, GizmoLineConfig},
};
use bevy_reflect::prelude::*;
pub use settings::{ColliderDebug, CollisionDebug, DebugColors, DebugElement, DebugSpace};

use crate::types::Step;

/// Draws colliders and contacts as the last step saw them. Add it beside the `CollisionPlugin`.
///
/// [`CollisionDebug`] chooses what is drawn, and [`ColliderDebug`] does so for one entity. [`DebugSpace`] keeps
/// it to one space. Only what is in view of an active camera is drawn. Adding this plugin twice does no harm.
///
/// ```no_run
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// App::new().add_plugins((DefaultPlugins, CollisionPlugin, CollisionDebugPlugin)).run();
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct CollisionDebugPlugin;

/// The gizmo group of debug drawing. Its `GizmoConfig` has the line width and the render layers.
#[derive(Clone, Copy, Debug, Default, Reflect, GizmoConfigGroup)]
#[type_path = "bevy_graze2d"]
pub struct CollisionGizmos;

impl Plugin for CollisionDebugPlugin {
    fn is_unique(&self) -> bool {
        false
    }

    fn build(&self, app: &mut App) {
        if app.is_plugin_added::<Self>() {
            return;
        }
        let line = GizmoLineConfig { width: 1.5, ..Default::default() };
        app.register_type::<CollisionDebug>()
            .register_type::<ColliderDebug>()
            .register_type::<DebugSpace>()
            .init_resource::<CollisionDebug>()
            .init_resource::<DebugSpace>()
            .insert_gizmo_config(CollisionGizmos, GizmoConfig { line, ..Default::default() })
            // By then the step has run, in whichever schedule, and the cameras are in place.
            .add_systems(Last, draw::draw.run_if(resource_exists::<Step>).before(GizmoMeshSystems));
    }
}
