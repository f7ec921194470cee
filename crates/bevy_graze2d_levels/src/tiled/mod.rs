//! Tiled maps.
//!
//! [`xml`] and [`data`] make a file safe for the `tiled` crate, [`documents`] has that crate read it,
//! and [`convert`](mod@convert) turns its map into a level, by the geometry of [`layout`] and [`figure`].

mod convert;
mod data;
mod documents;
mod figure;
mod layout;
mod properties;
mod tag;
mod totals;
mod xml;

pub(crate) use convert::convert;
pub(crate) use documents::Documents;
pub(crate) use layout::Layout;
pub use xml::MAX_XML_DEPTH;

/// The property by which a tileset says that its shapes are drawn on an isometric grid of this size.
const ISOMETRIC_GRID: &str = "isometric grid";
