//! Shapes, from a user's description to what the narrow phase tests.
//!
//! A [`Collider`] is only a description. Checking it gives a [`Form`]: a hull and a radius, or parts that each are.
//! A [`PlacedCollider`] is a form at a pose.

mod assembly;
mod collider;
mod compound;
mod convex_hull;
mod error;
mod form;
mod placed;
mod round;

pub(crate) use assembly::Assembly;
pub use collider::{Collider, Shape};
pub use compound::Compound;
pub use convex_hull::ConvexHull;
pub use error::ShapeError;
#[cfg(feature = "bevy")]
pub(crate) use error::check_size;
pub(crate) use form::{Body, Form, POINT};
pub(crate) use placed::Kind;
pub use placed::PlacedCollider;
#[cfg(feature = "bevy")]
pub(crate) use round::ring;
