//! The limits that every dimension shares. A later release may widen them.

/// The smallest size other than zero. Its square is still far from underflowing an `f32`.
pub const MIN_SIZE: f32 = 1e-9;

/// The largest size. Its square is still far from overflowing an `f32`.
pub const MAX_SIZE: f32 = 1e12;

/// The most times that a projectile bounces in one step. It then waits where it is for the next.
pub const MAX_BOUNCES: usize = 256;

/// The most points that one shape can be built from.
pub const MAX_VERTICES: usize = 1_000_000;

/// The most levels of shapes within each other.
pub const MAX_NESTING: usize = 16;

/// The most cells along one side of a grid.
pub const MAX_GRID_SIDE: u32 = 1 << 15;
