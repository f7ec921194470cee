//! Levels, from files that each test writes, against places that were worked out by hand.

mod assets;
mod contents;
#[cfg(feature = "bevy_ecs_ldtk")]
mod ecs_ldtk;
#[cfg(feature = "bevy_ecs_tiled")]
mod ecs_tiled;
mod ldtk;
mod stage;
mod tiled_errors;
mod tiled_json;
mod tiled_limits;
mod tiled_objects;
mod tiled_projects;
mod tiled_tiles;
