//! Components that the plugin moves, just before each step.

mod components;
mod filter;
mod moved;

use bevy_ecs::prelude::*;
pub use components::{Crowd, Mover, Pushable};
pub use filter::{MoverFilter, MoverFilterSystems};
pub use moved::Moved;

/// Where [`Mover`]s, [`Crowd`]s and then [`Projectile`](crate::Projectile)s are moved: the first thing within
/// [`CollisionSystems`](crate::CollisionSystems).
#[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveSystems;
