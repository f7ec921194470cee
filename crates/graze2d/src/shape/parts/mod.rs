//! Shapes that are not convex: polygons, polylines, compounds and grids.
//!
//! Each is two things to the narrow phase. Its [`Surface`]s are the edges and arcs that are exposed,
//! and only they give normals. Its *pieces* are convex, and fill it. Both are found through an index
//! in the shape's own space, so the cost of a test depends on what is near and not on the size.

mod assembly;
mod compound;
mod concave;
mod exposure;

mod grid;
mod multi_polygon;

mod placed;
mod polyline;
mod rounded;
mod surface;

pub(super) use assembly::FLUSH;
pub use compound::Compound;
pub use concave::ConcavePolygon;
use graze::{Part, PartId};
pub use grid::{Tile, TileGrid};

pub use multi_polygon::MultiPolygon;
pub(crate) use placed::{MOST_AT_ONCE, PlacedParts};
pub use polyline::Polyline;
pub(super) use surface::key_of;
pub(crate) use surface::{SAME_DIRECTION, Surface};
