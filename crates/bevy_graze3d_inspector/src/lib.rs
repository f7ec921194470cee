//! An egui inspector for `bevy_graze3d`: see every stage of collision detection, find out why
//! something does or does not collide, change it while the game runs, and save the result.
//!
//! ```no_run
//! # use bevy::prelude::*;
//! # use bevy_graze3d::prelude::*;
//! use bevy_graze3d_inspector::CollisionInspectorPlugin;
//!
//! App::new().add_plugins((DefaultPlugins, CollisionPlugin, CollisionInspectorPlugin)).run();
//! ```
//!
//! F12 opens and closes it. Click a collider to edit it, and shift-click another to have the pair
//! explained. The [`CollisionInspector`] resource does the same from code, and [`edit`] lets a game's
//! own tools share its undo and its Save.

mod editor;
mod lens;
mod overlay;
mod pointer;
mod shape;
#[cfg(test)]
mod tests;

use bevy_graze3d::{Types3d as Types, debug::CollisionDebugPlugin};
use editor::Editor3d as Editor;

bevy_graze::declare_inspector!();
