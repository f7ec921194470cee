//! The plugin, in headless apps.

mod collisions;
mod events;
mod filter;
mod game;
mod invalid;
mod model;
mod poses;
mod reflection;
mod schedule;
