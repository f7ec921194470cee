//! Macros that declare the public types of a plugin, so that its users see `Vec2` or `Vec3` and no generics.

#![expect(clippy::crate_in_macro_def, reason = "they use the types of the crate that calls them")]

mod candidates;
mod collisions;
mod components;
mod debug;
mod events;
mod explain;
mod hits;
mod impact;
mod inspector;
mod mesh;
mod moved;
mod mover_filter;
mod mover_remarks;
mod movers;
mod pair_filter;
mod picking;
mod plugin;
mod projectile;
mod refresh;
mod scene;
mod scene_asset;
mod spatial_query;
mod state;
mod stats;
mod types;
