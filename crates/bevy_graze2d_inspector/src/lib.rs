//! An egui inspector for `bevy_graze2d`: see every stage of collision detection, find out why
//! something does or does not collide, change it while the game runs, and save the result.
//!
//! ```no_run
//! # use bevy::prelude::*;
//! # use bevy_graze2d::prelude::*;
//! use bevy_graze2d_inspector::CollisionInspectorPlugin;
//!
//! App::new().add_plugins((DefaultPlugins, CollisionPlugin, CollisionInspectorPlugin)).run();
//! ```
//!
//! F12 opens and closes it. Click a collider to edit it, and shift-click another to have the pair
//! explained. The [`CollisionInspector`] resource does the same from code, and [`edit`] lets a game's
//! own tools share its undo and its Save.

mod catalog;
pub mod edit;
mod history;
mod overlay;
mod panels;
mod pause;
mod plugin;
mod save;
mod scene;
mod state;
#[cfg(test)]
mod tests;
mod tree;
mod window;

pub use plugin::CollisionInspectorPlugin;
pub use state::CollisionInspector;
