//! Tiled's maps and worlds.
//!
//! [`syntax`] reads XML and JSON alike into the plain [`model`], by the names in [`members`].
//! [`documents`] fetches all that a map refers to, and [`convert`] makes a level of that, by
//! the geometry of [`layout`] and [`figure`] and the rules of [`properties`].

mod convert;
mod data;
mod documents;
mod figure;
mod layout;
mod members;
pub(crate) mod model;
mod properties;
mod scalars;
mod syntax;
mod world;

#[cfg(feature = "bevy_ecs_tiled")]
pub(crate) use {convert::Converter, documents::Documents, layout::Layout};
pub(crate) use {documents::load_map, world::load_world};
