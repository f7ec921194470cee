//! Debug drawing of every stage of a step, with Bevy's gizmos. Both dimensions share its settings.

mod draw;
mod pen;
mod settings;

use bevy_app::{App, Last};
use bevy_camera::Camera;
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::{
    AppGizmoBuilder, GizmoMeshSystems,
    config::{GizmoConfig, GizmoConfigGroup, GizmoLineConfig},
};
use bevy_reflect::prelude::*;
use bevy_transform::components::GlobalTransform;
use graze::{Bounds, PlacedShape};
pub use pen::Pen;
pub use settings::{ColliderDebug, CollisionDebug, DebugColors, DebugElement, DebugSpace};

use crate::{PluginTypes, live::Shape, step::Step};

/// The gizmo group of debug drawing. Its `GizmoConfig` has the line width and the render layers.
#[derive(Clone, Copy, Debug, Default, Reflect, GizmoConfigGroup)]
#[type_path = "bevy_graze2d"]
pub struct CollisionGizmos;

/// The part of debug drawing that depends on the dimension.
pub trait DebugTypes: PluginTypes {
    /// What the cameras see.
    type View: View<Self::Vector>;

    /// Draws `shape`, where `map` takes it.
    fn draw_shape(pen: &mut Pen<Self>, shape: &Shape<Self>, map: &Self::Pose, color: Color);

    /// Where the arrows of a one-way shape go.
    fn arrow_places(shape: &Shape<Self>, _: &Self::View) -> Vec<Self::Vector> {
        vec![shape.bounds().center()]
    }
}

/// What some cameras see.
pub trait View<V>: Sized {
    /// That of one.
    fn of(camera: &Camera, transform: &GlobalTransform) -> Option<Self>;

    /// A view that holds both.
    #[must_use]
    fn union(self, other: Self) -> Self;

    /// A box around it, which may be [everywhere](Bounds::EVERYWHERE).
    fn bounds(&self) -> Bounds<V>;

    /// Whether `area` may reach into it.
    fn sees(&self, area: &Bounds<V>) -> bool;

    /// The size of a pixel at a point of the world.
    fn pixel(&self, at: V) -> f32;

    /// The directions to the right and up on the screen.
    fn screen_axes(&self) -> [V; 2];
}

/// Adds the settings, unless another dimension has, and the system that draws.
pub fn add_drawing<P: DebugTypes>(app: &mut App) {
    if !app.world().contains_resource::<HasGizmos>() {
        let line = GizmoLineConfig { width: 1.5, ..Default::default() };
        // In front of meshes, since contacts lie within those.
        let config = GizmoConfig { line, depth_bias: -1.0, ..Default::default() };
        app.register_type::<(CollisionDebug, ColliderDebug, DebugSpace)>()
            .init_resource::<CollisionDebug>()
            .init_resource::<DebugSpace>()
            .insert_resource(HasGizmos)
            .insert_gizmo_config(CollisionGizmos, config);
    }
    // By then the step has run, in whichever schedule, and the cameras are in place.
    app.add_systems(
        Last,
        draw::draw::<P>.run_if(resource_exists::<Step<P>>).before(GizmoMeshSystems),
    );
}

#[derive(Resource)]
struct HasGizmos;
