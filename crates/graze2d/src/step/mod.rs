//! One step over many colliders: the only place where shapes and the broad phase meet.

mod counts;
mod inspect;
mod order;
mod paths;
mod pipeline;
mod rewind;
mod store;
mod world;

pub use counts::CollisionCounts;
pub use inspect::ColliderView;
pub use pipeline::Pipeline;
pub use store::Store;
pub use world::CollisionWorld;
