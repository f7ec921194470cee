//! Colliders for levels that other crates load and draw.

#[cfg(feature = "bevy_ecs_ldtk")]
pub(crate) mod ldtk;
#[cfg(feature = "bevy_ecs_tiled")]
pub(crate) mod tiled;
