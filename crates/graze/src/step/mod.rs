//! One step over many colliders: the only place where the broad and the narrow phase meet.

mod counts;
mod inspect;
mod pipeline;
mod rewind;

pub use counts::CollisionCounts;
pub use inspect::ColliderView;
pub use pipeline::Pipeline;
