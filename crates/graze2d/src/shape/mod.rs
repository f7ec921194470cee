//! From what a user describes to what the narrow phase tests.
//!
//! A [`Collider`] is a description, and may be invalid. It is checked once and compiled to a
//! `Form`: a shared unit `Polygon`, a map that stretches it, and a radius. A [`PlacedCollider`] is
//! a form at a pose. A shape that is not convex has [`parts`], and its form is the box around them.

mod collider;
mod error;
mod form;

mod hull;
mod lanes;
mod mask;
mod parts;
mod placed;
mod points;
mod polygon;
mod rings;
mod subtract;

pub use collider::{Collider, Shape};
pub use error::ShapeError;
#[cfg(feature = "bevy")]
pub(crate) use error::check_size;
pub(crate) use graze::PartId;
pub use hull::ConvexHull;
pub(crate) use lanes::{LANES, Vectors};
pub use parts::{Compound, ConcavePolygon, MultiPolygon, Polyline, Tile, TileGrid};
pub(crate) use parts::{MOST_AT_ONCE, PlacedParts, SAME_DIRECTION, Surface};
pub(crate) use placed::Kind;
pub use placed::PlacedCollider;
pub(crate) use polygon::{Edges, Polygon};
pub use rings::{Outline, OutlineKind};
