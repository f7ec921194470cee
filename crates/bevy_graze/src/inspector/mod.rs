//! All of an inspector that does not depend on the dimension: its window and panels, undo, and saving.
//!
//! An inspector implements [`Editor`], and calls [`build`] and [`finish`] from its plugin.

mod axes;
mod catalog;
pub mod edit;
mod history;
mod overlay;
mod panels;
mod pause;
mod plugin;
mod pointer;
mod save;
mod state;
mod tree;
mod window;

pub use axes::{SIDE_COLORS, ShownAxis, shown_axes};
use bevy_app::Plugin;
use bevy_ecs::prelude::*;
use bevy_egui::egui::{Color32, Painter, Ui};
use bevy_math::Quat;
pub use catalog::{AllColliders, is_in_view};
pub use history::History;
pub use panels::widgets;
pub use plugin::{add_logic, build, finish, is_shown, keep_a_context};
pub use pointer::{Drag, Grip, REACH, Snapping};
pub use state::Inspector;
pub use window::show;

use crate::{PluginTypes, live::Shape, scene::SceneTypes, step::StepStats};

/// The part of an inspector that depends on the dimension. It is implemented by an empty struct.
pub trait Editor<P: SceneTypes>: 'static {
    /// The plugin that is inspected.
    type Plugin: Plugin + Default;
    /// The map between the world and the screen.
    type Lens: Copy;
    /// What a drag has taken hold of.
    type Grip: Grip<Self::Lens>;

    /// That of the window.
    const TITLE: &str;

    /// The spacing that snapping starts with.
    const FIRST_SPACING: f32;

    /// That of the camera through which the world is edited, if there is one.
    fn lens(world: &mut World, zoom_factor: f32) -> Option<Self::Lens>;

    /// Draws what lies under the selection, such as the grid that drags snap to.
    fn paint_grid(_: &Painter, _: Snapping, _: Self::Lens) {}

    /// Outlines a chosen shape.
    fn highlight(painter: &Painter, shape: &Shape<P>, color: Color32, lens: Self::Lens);

    /// Draws the handles of the selected entity.
    fn paint_grips(painter: &Painter, world: &World, entity: Entity, lens: Self::Lens);

    /// Draws the axes of the selected pair.
    fn paint_axes(
        painter: &Painter,
        shapes: &[Shape<P>; 2],
        axes: &[ShownAxis<P::Vector>],
        lens: Self::Lens,
    );

    /// The editor of a collider. `brush` is the number of the tile that a click paints into it, if it has tiles.
    fn edit_shape(ui: &mut Ui, collider: &mut P::Collider, brush: &mut Option<usize>);

    /// The row of a [form](widgets::form) that edits a rotation.
    fn edit_rotation(ui: &mut Ui, rotation: &mut Quat);

    /// Why two colliders do or do not collide.
    fn explain(world: &World, a: Entity, b: Entity) -> String;

    /// The axes on which two shapes are compared, if they are convex. `names` are their entities'.
    fn axes(shapes: &[Shape<P>; 2], names: [&str; 2]) -> Vec<ShownAxis<P::Vector>>;
}

fn stats_of<P: PluginTypes>(world: &World) -> StepStats {
    (*world.resource::<P::Stats>()).into()
}
