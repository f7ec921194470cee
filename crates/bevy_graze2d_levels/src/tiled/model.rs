//! What Tiled's files say that matters to collisions. Lengths are pixels, with Y down.

use std::{path::Path, sync::Arc};

use bevy_math::{IVec2, UVec2, Vec2};

/// The bits of a tile's number that flip it. On a hexagonal map the last two turn it by 60° and 120°.
pub(crate) const FLIP_X: u32 = 1 << 31;
pub(crate) const FLIP_Y: u32 = 1 << 30;
pub(crate) const FLIP_DIAGONAL: u32 = 1 << 29;
pub(crate) const THIRD_TURN: u32 = 1 << 28;

#[derive(Default)]
pub(crate) struct Map {
    pub(crate) orientation: Orientation,
    pub(crate) rows: u32,
    pub(crate) cell: Vec2,
    pub(crate) is_infinite: bool,
    /// The length of a hexagon's two straight sides.
    pub(crate) side: f32,
    /// Whether every other column is shifted, and not every other row.
    pub(crate) staggers_columns: bool,
    pub(crate) staggers_even: bool,
    /// Of an oblique map: how far each row is to the right of the last, and each column below.
    pub(crate) skew: Vec2,
    /// In the order of their first numbers.
    pub(crate) tilesets: Vec<Tileset>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) properties: Value,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Orientation {
    #[default]
    Orthogonal,
    Isometric,
    Staggered,
    Hexagonal,
    Oblique,
}

#[derive(Default)]
pub(crate) struct Tileset {
    /// The number that the map or the template gives to its first tile.
    pub(crate) first_gid: u32,
    /// If it has a file of its own, all that follows is in there.
    pub(crate) source: Option<String>,
    pub(crate) labels: Labels,
    pub(crate) tile_size: Vec2,
    pub(crate) tile_count: Option<u32>,
    /// Without one image for all tiles, it is a collection, and has only those that it lists.
    pub(crate) image: Option<Image>,
    pub(crate) offset: Vec2,
    /// The point of a tile object that is at its position, from (0, 0) at the upper left to (1, 1).
    pub(crate) alignment: Option<Alignment>,
    /// Whether a tile is scaled to its cell.
    pub(crate) fits_grid: bool,
    pub(crate) keeps_aspect: bool,
    /// What the shapes of its tiles are drawn on.
    pub(crate) grid: Grid,
    pub(crate) tiles: Tiles,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Alignment(pub(crate) Vec2);

#[derive(Default)]
pub(crate) struct Grid {
    pub(crate) orientation: Orientation,
    pub(crate) cell: Vec2,
}

#[derive(Default)]
pub(crate) struct Image {
    pub(crate) size: Vec2,
}

/// The tiles of which a tileset says something.
#[derive(Default)]
pub(crate) struct Tiles {
    /// In the order of their ids.
    pub(crate) list: Vec<Tile>,
    /// While the `tileproperties` of an old JSON file are read.
    pub(crate) takes_properties: bool,
}

#[derive(Default)]
pub(crate) struct Tile {
    pub(crate) id: u32,
    pub(crate) labels: Labels,
    pub(crate) image: Option<Image>,
    /// Of the part of its image that it shows, or else zero.
    pub(crate) size: Vec2,
    pub(crate) shapes: Option<Box<Layer>>,
}

/// A layer of tiles, of objects or of other layers.
#[derive(Default)]
pub(crate) struct Layer {
    pub(crate) labels: Labels,
    pub(crate) offset: Vec2,
    /// Its place and size in cells, with its tiles if they are not in chunks.
    pub(crate) whole: Chunk,
    pub(crate) objects: Vec<Object>,
    pub(crate) layers: Vec<Layer>,
}

/// A rectangle of cells.
#[derive(Default)]
pub(crate) struct Chunk {
    pub(crate) corner: IVec2,
    pub(crate) size: UVec2,
    pub(crate) data: Box<Data>,
}

#[derive(Default)]
pub(crate) struct Data {
    /// One for each cell, row by row from the top, or none at all. 0 is empty.
    pub(crate) gids: Vec<u32>,
    pub(crate) chunks: Vec<Chunk>,
    /// The numbers as they are written, until the layer has been read.
    pub(crate) text: String,
    pub(crate) encoding: String,
    pub(crate) compression: String,
}

/// What it does not say comes from its template.
#[derive(Default)]
pub(crate) struct Object {
    pub(crate) id: u32,
    pub(crate) labels: Labels,
    pub(crate) template: Option<String>,
    pub(crate) gid: Option<u32>,
    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
    /// Clockwise.
    pub(crate) degrees: Option<f32>,
    pub(crate) shape: Option<Shape>,
    pub(crate) points: Points,
    pub(crate) origin: Option<Origin>,
    /// Whether some of it could not be read, which has been reported.
    pub(crate) is_broken: bool,
}

/// A file, and a line of it.
pub(crate) type Origin = (Arc<Path>, usize);

/// An object with none is a rectangle.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    Ellipse,
    Capsule,
    Polygon,
    Polyline,
    Point,
    Text,
}

#[derive(Default)]
pub(crate) struct Points(pub(crate) Vec<Vec2>);

#[derive(Default)]
pub(crate) struct Template {
    pub(crate) tilesets: Vec<Tileset>,
    pub(crate) object: Object,
}

/// What the user called a thing.
#[derive(Default)]
pub(crate) struct Labels {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Value,
}

/// Text, or the members of a class, or the items of a list, which have no names.
#[derive(Default)]
pub(crate) struct Value {
    pub(crate) text: String,
    pub(crate) parts: Vec<Property>,
}

#[derive(Default)]
pub(crate) struct Property {
    pub(crate) name: Option<String>,
    /// Such as `bool`, `class` or `list`.
    pub(crate) kind: String,
    /// The name of its class or enum.
    pub(crate) class: String,
    pub(crate) value: Value,
    /// Whether it has no value, or a bad one that has been reported.
    pub(crate) is_unset: bool,
}

/// A `.tiled-project`, or a file of object types, which is where classes were before Tiled 1.9.
#[derive(Default)]
pub(crate) struct Project {
    /// The name and the default properties of each.
    pub(crate) classes: Vec<Labels>,
    pub(crate) object_types: Option<String>,
}

impl Tileset {
    pub(crate) fn tile(&self, id: u32) -> Option<&Tile> {
        let tiles = &self.tiles.list;
        tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|index| &tiles[index])
    }
}
