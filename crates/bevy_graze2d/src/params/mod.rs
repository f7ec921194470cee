//! System parameters.

mod candidates;
mod collisions;

mod pair_filter;

mod spatial_query;

pub use candidates::CandidatePairs;
pub use collisions::Collisions;
pub use pair_filter::PairFilter;

pub use spatial_query::SpatialQuery;
