//! What a plugin's system parameters wrap.

mod matcher;
mod pair_filter;
mod pairs;
mod spatial;
mod spatial_filter;
mod unread;

pub use pair_filter::PairRefuser;
pub use pairs::PairReader;
pub use spatial::Spatial;
pub use spatial_filter::{ErasedFilter, SpaceNumber, SpatialFilter};
