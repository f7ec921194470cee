//! What a cell can hold.

use glam::Vec2;

use super::super::{
    Surface,
    assembly::{Assembly, FLUSH},
    exposure::Heap,
};
use crate::{Collider, Pose, ShapeError};

/// What a cell of a [`TileGrid`](super::TileGrid) holds: one of these constants, or what
/// [`add_tile`](super::TileGrid::add_tile) returned for that grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile(pub(super) u16);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// The whole cell.
    pub const SOLID: Self = Self(1);
    /// The lower right half, ◢: a floor that rises to the right.
    pub const LOWER_RIGHT: Self = Self(2);
    /// The lower left half, ◣: a floor that rises to the left.
    pub const LOWER_LEFT: Self = Self(3);
    /// The upper right half, ◥.
    pub const UPPER_RIGHT: Self = Self(4);
    /// The upper left half, ◤.
    pub const UPPER_LEFT: Self = Self(5);

    /// How many of the constants there are.
    pub(super) const BUILT_IN: usize = 6;

    /// The shapes of the constants after [`Self::EMPTY`].
    pub(super) fn built_in(cell_size: Vec2) -> impl Iterator<Item = Result<Collider, ShapeError>> {
        let half = move |(x, y): (f32, f32)| {
            let corners = [Vec2::new(x, y), Vec2::new(-x, y), Vec2::new(x, -y)];
            Collider::convex_hull(corners.map(|corner| corner * cell_size * 0.5))
        };
        let halves = [(1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(half);
        [Ok(Collider::rectangle(cell_size.x, cell_size.y))].into_iter().chain(halves)
    }
}

/// The outward normals of a cell's sides, counter-clockwise.
pub(super) const SIDES: [Vec2; 4] = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];

/// A kind of tile, in a space whose origin is the cell's centre.
pub(super) struct Kind {
    pub(super) collider: Collider,
    pub(super) assembly: Assembly,
    /// The outward normal of its solid side, as it was given, if it is one-way.
    pub(super) one_way: Option<Vec2>,
    /// Each surface, with the side of the cell that it lies on and faces out of, if any.
    pub(super) surfaces: Vec<(Surface, Option<usize>)>,
    /// For each side, the ranges that the tile covers, in order along the neighbour's side.
    pub(super) cover: [Vec<[f32; 2]>; 4],
}

impl Kind {
    pub(super) fn new(collider: Collider, cell_size: Vec2) -> Result<Self, ShapeError> {
        let mut heap = Heap::default();
        heap.add(&collider.at(Pose::IDENTITY)?)?;
        let assembly = heap.assemble()?;
        let (half, slack) = (cell_size * 0.5, slack_in(cell_size));
        if assembly.surfaces.is_empty() {
            return Err(ShapeError::NoParts);
        }
        if assembly.bounds.max.max(-assembly.bounds.min).cmpgt(half + slack).any() {
            return Err(ShapeError::TileTooLarge);
        }

        let snapped = |at: Vec2| Vec2::select(at.abs().cmpge(half - slack), half.copysign(at), at);
        let mut cover: [Vec<[f32; 2]>; 4] = Default::default();
        let mut surfaces = Vec::new();
        for surface in &assembly.surfaces {
            let surface = Surface { ends: surface.ends.map(snapped), ..*surface };
            let side = SIDES.iter().position(|&outwards| {
                let is_on = |end: &Vec2| {
                    end.dot(outwards) + surface.radius >= half.dot(outwards.abs()) - slack
                };
                !surface.is_arc()
                    && surface.normal.dot(outwards) > 0.5
                    && surface.ends.iter().all(is_on)
            });
            if let Some(side) = side {
                let [start, end] = surface.ends.map(|end| -end.dot(SIDES[side].perp()));
                cover[side].push([end, start]);
            }
            surfaces.push((surface, side));
        }
        cover.iter_mut().for_each(|ranges| ranges.sort_by(|a, b| a[0].total_cmp(&b[0])));
        Ok(Self { collider, assembly, one_way: None, surfaces, cover })
    }

    /// Whether it can bury a surface of a `neighbour` that faces `outwards`. Movers pass through a
    /// one-way tile, so they must find the walls beside it, and each platform of a stack.
    #[inline]
    pub(super) fn can_bury(&self, neighbour: &Self, outwards: Vec2) -> bool {
        self.one_way.is_none() || neighbour.one_way.is_some_and(|side| side.dot(outwards) <= 0.0)
    }

    /// Whether it fills the cell.
    pub(super) fn is_solid(&self, cell_size: Vec2) -> bool {
        self.surfaces.iter().all(|(surface, side)| side.is_some() && surface.radius == 0.0)
            && self.assembly.encloses(Vec2::ZERO)
            && (self.assembly.bounds.half_size() * 2.0)
                .cmpge(cell_size - 2.0 * slack_in(cell_size))
                .all()
    }
}

/// How near to a cell's side a tile's edge is on it.
#[inline]
pub(super) fn slack_in(cell_size: Vec2) -> f32 {
    2.0 * FLUSH * cell_size.max_element()
}
