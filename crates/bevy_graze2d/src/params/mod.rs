//! System parameters.

mod candidates;
mod collisions;
mod matcher;
mod pair_filter;
mod spatial_filter;
mod spatial_query;
mod unread;

pub use candidates::CandidatePairs;
pub use collisions::Collisions;
pub use pair_filter::PairFilter;
pub use spatial_filter::SpatialFilter;
pub use spatial_query::SpatialQuery;
