//! Shapes, from a user's description to what the narrow phase tests.
//!
//! A [`Collider`] is only a description. Checking it gives a [`Form`]: a hull and a radius, parts that each are, or a surface.
//! A [`PlacedCollider`] is a form at a pose.

mod assembly;
mod collider;
mod compound;
mod convex_hull;
mod error;
mod form;
mod heightfield;
mod placed;
mod round;
mod surface;
mod triangle_mesh;

pub(crate) use assembly::Assembly;
pub use collider::{Collider, Shape};
pub use compound::Compound;
pub use convex_hull::ConvexHull;
pub use error::ShapeError;
#[cfg(feature = "bevy")]
pub(crate) use error::check_size;
pub(crate) use form::{Body, Form, POINT, TRIANGLE, triangle_map};
pub use heightfield::Heightfield;
pub use placed::PlacedCollider;
pub(crate) use placed::{Kind, SQUARE_COSINE};
#[cfg(feature = "bevy")]
pub(crate) use round::ring;
pub(crate) use surface::Surface;
pub use triangle_mesh::TriangleMesh;
