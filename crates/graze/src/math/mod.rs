//! Vectors, poses and boxes, in two or three dimensions.

mod affine;
mod bits;
mod bounds;
mod unrolled;
mod vector;

pub use affine::{Affine, axes_of};
pub use bits::ones;
pub(crate) use bits::{bits_where, ordered};
pub use bounds::Bounds;
pub(crate) use vector::MAX_AXES;
pub use vector::Vector;
