//! The limits on shapes. A later release may widen them.

pub use graze::limits::{
    MAX_BOUNCES, MAX_GRID_SIDE, MAX_NESTING, MAX_SIZE, MAX_VERTICES, MIN_SIZE,
};

/// The most cells in one grid.
pub const MAX_CELLS: usize = 1 << 25;

/// The most kinds of tile that can be added to one grid.
pub const MAX_TILES: usize = 50_000;

/// The most pixels along one side of an image that is traced.
pub const MAX_MASK_SIDE: u32 = 1 << 14;
