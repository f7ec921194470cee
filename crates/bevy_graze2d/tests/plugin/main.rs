//! The plugin, in headless apps.

mod collisions;
#[cfg(feature = "debug")]
mod drawing;
mod events;
mod explain;
mod filter;
mod game;
mod invalid;
mod model;
mod poses;
mod reflection;
#[cfg(feature = "scene")]
mod scene_assets;
#[cfg(feature = "scene")]
mod scene_files;
mod schedule;
