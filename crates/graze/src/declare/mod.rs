//! Macros that declare the public types of a crate of shapes, so that its users see `Vec2` or `Vec3` and no generics.

#![expect(clippy::crate_in_macro_def, reason = "they use the types of the crate that calls them")]

mod casts;
mod collider;
mod compound_traits;
mod config;
mod contact_methods;
mod move_options;
mod placed_shape;
mod projectile;
mod queries;
mod results;
mod slide;
mod world;
