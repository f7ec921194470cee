//! The limits on shapes. A later release may widen them.

pub use graze::limits::{MAX_BOUNCES, MAX_SIZE, MIN_SIZE};

/// The most points that one shape can be built from.
pub const MAX_VERTICES: usize = 1_000_000;

/// The most levels of compounds and grids within each other.
pub const MAX_NESTING: usize = 16;

/// The most cells in one grid.
pub const MAX_CELLS: usize = 1 << 25;

/// The most cells along one side of a grid.
pub const MAX_GRID_SIDE: u32 = 1 << 15;

/// The most kinds of tile that can be added to one grid.
pub const MAX_TILES: usize = 50_000;
