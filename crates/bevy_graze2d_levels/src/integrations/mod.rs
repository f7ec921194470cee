//! Colliders for levels that other crates load and draw.

#[cfg(any(feature = "bevy_ecs_ldtk", feature = "bevy_ecs_tiled"))]
mod adopted;
#[cfg(feature = "bevy_ecs_ldtk")]
pub(crate) mod ldtk;
#[cfg(feature = "bevy_ecs_tiled")]
pub(crate) mod tiled;
#[cfg(feature = "bevy_ecs_tiled")]
mod tiled_model;
