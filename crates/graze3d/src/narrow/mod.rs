//! The narrow phase: exact tests of two placed shapes.
//!
//! Every convex shape is a [`core`] and a radius. [`gjk`] finds the closest points of two cores that are apart.
//! Where they overlap, [`sat`] finds the axis on which they overlap least. [`patch`] then finds the points.
//! [`fast`], [`triangle`] and [`fast_cast`] have shortcuts to the same answers. [`composite`] tests compounds, meshes
//! and heightfields piece by piece.
//!
//! It all works in `f64`, in a frame at one of the shapes, so thin and nearly parallel shapes need no special care.

pub(crate) mod cast;
pub(crate) mod composite;
mod contact;
pub(crate) mod convex;
pub(crate) mod core;
mod dispatch;
mod fast;
mod fast_cast;
mod gjk;
pub(crate) mod outline;
pub(crate) mod patch;
mod sat;
mod segments;
mod small;
mod triangle;

pub use contact::Contact;
