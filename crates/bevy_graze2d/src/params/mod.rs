//! System parameters.

mod candidates;
mod collisions;
mod filter;
mod matcher;

pub use candidates::CandidatePairs;
pub use collisions::Collisions;
pub use filter::PairFilter;
