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
mod moving;
mod parts;
#[cfg(feature = "picking")]
mod picking;
mod poses;
mod queries;
mod reflection;
#[cfg(feature = "scene")]
mod scene_assets;
#[cfg(feature = "scene")]
mod scene_files;
mod schedule;
mod swept;
