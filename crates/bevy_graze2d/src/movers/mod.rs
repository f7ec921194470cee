//! Components that the plugin moves, just before each step.

mod components;
mod filter;
mod moved;

pub use components::{Crowd, MoveSystems, Mover, Pushable};
pub use filter::{MoverFilter, MoverFilterSystems};
pub use moved::Moved;
