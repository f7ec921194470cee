//! The narrow phase: whether two shapes collide, and how.
//!
//! Each module builds only on those above it.
//!
//! | Module | Job |
//! |---|---|
//! | [`contact`] | The answer: a normal, a depth and a manifold of one or two points |
//! | [`convex`] | The one convex form, and the order of a pair |
//! | [`sat`] | The separating axis test, for any two convex shapes |
//! | [`fast`] | The same answers sooner, for circles, boxes, capsules and small polygons |
//! | [`cast`] | Rays and shape casts against a convex shape |
//! | [`composite`] | All of that for shapes with parts: polygons, polylines, compounds and grids |
//! | [`distance`] | Distances and closest points |
//! | [`dispatch`] | The methods of `PlacedCollider`, which choose among the rest |

pub(crate) mod cast;
pub(crate) mod composite;
mod contact;
pub(crate) mod convex;
pub(crate) mod dispatch;
mod distance;
pub(crate) mod fast;
pub(crate) mod sat;

pub use contact::Contact;
