//! System parameters.

mod candidates;
mod collisions;
mod filter;
mod hits;
mod matcher;
mod spatial_filter;
mod spatial_query;

pub use candidates::CandidatePairs;
pub use collisions::Collisions;
pub use filter::PairFilter;
pub use hits::{Hit, ShapeOverlap};
pub use spatial_filter::SpatialFilter;
pub use spatial_query::SpatialQuery;
