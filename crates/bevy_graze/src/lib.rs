//! The Bevy systems of collision detection, for any dimension.
//!
//! Games use `bevy_graze2d` or `bevy_graze3d`. This crate is what those are built on, and its API may change in any release.
//!
//! A plugin declares the components, events and system sets that its users see, names them in [`PluginTypes`], and
//! calls [`add_step`]. Every resource here is generic in those types, so two plugins in one app share nothing but
//! the [`LayerNames`].
//!
//! The `declare_` macros write those declarations. Each uses the names that the plugin exports, and `Types`, `Dim`,
//! `Vector`, `Direction` and `Area` from its `types` module. It takes the plugin's name for reflection if it needs
//! that, and then any examples, each after the name of its item.
//!
//! | Module | Job |
//! |---|---|
//! | [`step`] | Reads the colliders, runs `graze`'s pipeline, and reports events |
//! | [`movers`], [`projectiles`] | Move entities, just before a step |
//! | [`params`] | What a plugin's system parameters wrap |
//! | [`live`] | One entity as it is now, for tools |
//! | [`words`], [`angles`] | How tools and files write numbers and turns |
//!
//! # Features
//!
//! - `debug`: the module `debug`, which draws a step with gizmos.
//! - `inspector`: the module `inspector`, with the window, the panels, undo and saving.
//! - `interpolation`: systems that work with `bevy_transform_interpolation`.
//! - `files`: the modules `files` and `spawned`, which read users' files and spawn assets.
//! - `mesh`: the module `mesh`, which reads the triangles of a `Mesh`.
//! - `scene`: the module `scene`, which reads scene files and saves them into their own text.

pub mod angles;
#[cfg(feature = "debug")]
pub mod debug;
mod declare;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "inspector")]
pub mod inspector;
#[cfg(feature = "interpolation")]
mod interpolation;
mod layer_names;
pub mod live;
#[cfg(feature = "mesh")]
pub mod mesh;
pub mod movers;
pub mod params;
mod plugin;
pub mod projectiles;
#[cfg(feature = "scene")]
pub mod scene;
#[cfg(feature = "files")]
pub mod spawned;
pub mod step;
mod types;
pub mod words;

pub use layer_names::LayerNames;
pub use plugin::{Sets, StepSchedule, add_step};
pub use types::{Frame, PairEvent, PluginTypes};
