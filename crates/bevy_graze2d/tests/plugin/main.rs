//! The plugin, in headless apps.

mod collisions;
mod craters;
#[cfg(feature = "debug")]
mod drawing;
mod events;
mod explain;
mod game;
mod invalid;
mod keys;
mod model;
mod moving;
mod owners;
mod pair_filter;
mod pair_limit;
mod parts;
#[cfg(feature = "picking")]
mod picking;

mod play;
mod poses;
mod projectiles;
mod queries;
mod reflection;
mod rollback;
mod saved;
#[cfg(feature = "scene")]
mod scene_assets;
#[cfg(feature = "scene")]
mod scene_files;
#[cfg(feature = "scene")]
mod scene_saves;
mod schedule;
mod spaces;
#[cfg(feature = "sprite")]
mod sprites;
mod streaming;
mod swept;
mod swings;
