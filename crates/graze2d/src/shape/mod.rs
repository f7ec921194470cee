//! From what a user describes to what the narrow phase tests.
//!
//! A [`Collider`] is a description, and may be invalid. It is checked once and compiled to a
//! `Form`: a shared unit `Polygon`, a map that stretches it, and a radius. A [`PlacedCollider`] is
//! a form at a pose.

mod collider;
mod error;
mod form;
mod hull;
mod placed;
mod polygon;

pub use collider::{Collider, Shape};
pub use error::{MAX_SIZE, MAX_VERTICES, MIN_SIZE, ShapeError};
pub use hull::ConvexHull;
pub(crate) use placed::Kind;
pub use placed::PlacedCollider;
pub(crate) use polygon::{Edges, LANES, Polygon};
