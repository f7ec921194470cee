//! The limit on what a scene takes once it is loaded, which can be hundreds of times its text.

use std::cell::Cell;

use graze2d::Shape;
use serde::{Deserialize, Deserializer, de};

use super::{Node, SceneError, format::Entry};

// Roughly, in bytes.
const ROOM: u64 = 1_000_000_000;
const PER_ENTITY: u64 = 500;
const PER_VERTEX: u64 = 250;
const PER_GRID: u64 = 16_000;
const PER_CELL: u64 = 2;

const TOO_LARGE: &str = "a scene may have at most 2,000,000 entities, or 4,000,000 vertices, or \
    500,000,000 cells, or a mix of them: split it";

thread_local! {
    /// What the scene that is being read has taken so far. Serde's derives pass no state along.
    static TAKEN: Cell<u64> = const { Cell::new(0) };
}

pub(super) fn begin_reading() {
    TAKEN.set(0);
}

/// Reads a list of entities, and stops as soon as the scene is too large.
pub(super) fn entities<'de: 'a, 'a, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Entry<'a>>, D::Error> {
    Ok(Vec::<Counted>::deserialize(deserializer)?.into_iter().map(|entry| entry.0).collect())
}

struct Counted<'a>(Entry<'a>);

impl<'de: 'a, 'a> Deserialize<'de> for Counted<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = Entry::deserialize(deserializer)?;
        TAKEN.set(TAKEN.get() + PER_ENTITY + entry.shape.as_ref().map_or(0, of_shape));
        if TAKEN.get() > ROOM { Err(de::Error::custom(TOO_LARGE)) } else { Ok(Self(entry)) }
    }
}

/// Refuses to write what could not be read again.
pub(super) fn check(roots: &[Node]) -> Result<(), SceneError> {
    if of_nodes(roots) > ROOM { Err(SceneError::new(TOO_LARGE)) } else { Ok(()) }
}

fn of_nodes(nodes: &[Node]) -> u64 {
    let of_collider = |node: &Node| node.collider.as_ref().map_or(0, |own| of_shape(&own.shape));
    nodes.iter().map(|node| PER_ENTITY + of_collider(node) + of_nodes(&node.children)).sum()
}

fn of_shape(shape: &Shape) -> u64 {
    let vertices = |count: usize| PER_VERTEX * count as u64;
    match shape {
        // Those with fewer sides share their vertices, and one with too many is skipped.
        &Shape::RegularPolygon { sides: sides @ 65..=1_000_000, .. } => vertices(sides as usize),
        Shape::ConvexHull(hull) => vertices(hull.vertices().len()),
        Shape::Polygon(polygon) => {
            vertices(polygon.outline().len() + polygon.holes().map(<[_]>::len).sum::<usize>())
        }
        Shape::Polyline(line) => vertices(line.points().len()),
        Shape::Compound(compound) => {
            compound.parts().map(|(part, _)| vertices(4) + of_shape(&part.shape)).sum()
        }
        Shape::Grid(grid) => {
            let tiles = grid.tiles().filter_map(|tile| grid.shape_of(tile));
            let cells = (grid.size() + 15).as_u64vec2().element_product();
            PER_GRID + PER_CELL * cells + tiles.map(|tile| of_shape(&tile.shape)).sum::<u64>()
        }
        _ => 0,
    }
}
