//! Grids of tiles.

mod cells;
mod exposure;
mod overlay;
mod search;
#[cfg(feature = "serde")]
mod text;
mod tile;

use std::{cmp::Ordering, fmt, sync::Arc};

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use cells::Cells;
use glam::{IVec2, UVec2, Vec2};
use overlay::Overlays;
use tile::Kind;
pub use tile::Tile;

use super::compound::nesting_around;
use crate::{
    Bounds, Collider, ShapeError,
    limits::{MAX_CELLS, MAX_GRID_SIDE, MAX_TILES, MIN_SIZE},
    shape::error::check_size,
};

/// A grid of solid, sloped and custom tiles, with no seams between them.
///
/// Cell (0, 0) is at the lower left, and its lower left corner is the origin. Cloning never
/// allocates, and a cell can be changed at any time at a cost that does not depend on the grid's
/// size. To reflection a grid is one value: replace it whole.
///
/// ```
/// # use graze2d::{Collider, Part, Tile, TileGrid, UVec2, Vec2};
/// let mut grid = TileGrid::new(UVec2::new(100, 20), Vec2::splat(16.0))?;
/// let slab = grid.add_tile(Collider::rectangle(16.0, 8.0).offset(Vec2::new(0.0, -4.0)))?;
/// grid.set(UVec2::new(0, 0), Tile::SOLID)?;
/// grid.set(UVec2::new(1, 0), Tile::LOWER_LEFT)?;
/// grid.set(UVec2::new(2, 0), slab)?;
/// let mut level = Collider::grid(grid);
///
/// // Dig out what a ray hits.
/// let hit = level.at(Vec2::ZERO)?.cast_ray(Vec2::new(40.0, 50.0), Vec2::NEG_Y, 100.0).unwrap();
/// assert_eq!((hit.distance, hit.part), (42.0, Some(Part::Cell(UVec2::new(2, 0)))));
/// if let (Some(Part::Cell(cell)), Some(grid)) = (hit.part, level.as_grid_mut()) {
///     grid.set(cell, Tile::EMPTY)?;
/// }
/// # Ok::<(), graze2d::ShapeError>(())
/// ```
#[derive(Clone)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "graze2d"
)]
pub struct TileGrid(Arc<Grid>);

#[derive(Clone)]
struct Grid {
    cell_size: Vec2,
    cells: Cells,
    /// Those of the tiles after [`Tile::EMPTY`].
    kinds: Arc<Vec<Arc<Kind>>>,
    nesting: usize,
    /// How many convex pieces the cells hold.
    pieces: usize,
    overlays: Overlays,
}

impl TileGrid {
    /// An empty grid of `size.x` columns and `size.y` rows.
    ///
    /// # Errors
    ///
    /// If it has no cells, more than [`MAX_CELLS`], or more than [`MAX_GRID_SIDE`] along a side, or
    /// if a side of a cell or of the whole is 0 or not a valid size.
    pub fn new(size: UVec2, cell_size: Vec2) -> Result<Self, ShapeError> {
        let is_side = |cells: u32| (1..=MAX_GRID_SIDE).contains(&cells);
        if !(is_side(size.x) && is_side(size.y) && size.element_product() as usize <= MAX_CELLS) {
            return Err(ShapeError::InvalidGridSize { size });
        }
        for (name, value) in [("cell width", cell_size.x), ("cell height", cell_size.y)] {
            if check_size(name, value)? < MIN_SIZE {
                return Err(ShapeError::NoArea);
            }
        }
        check_size("extent", (size.as_vec2() * cell_size).max_element())?;
        let kind = |shape: Result<_, _>| Kind::new(shape?, cell_size).map(Arc::new);
        let kinds = Arc::new(Tile::built_in(cell_size).map(kind).collect::<Result<_, _>>()?);
        Ok(Self(Arc::new(Grid {
            cell_size,
            cells: Cells::new(size),
            kinds,
            nesting: 1,
            pieces: 0,
            overlays: Overlays::default(),
        })))
    }

    /// The numbers of columns and of rows.
    pub fn size(&self) -> UVec2 {
        self.0.cells.size
    }

    /// The width and height of a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.0.cell_size
    }

    /// Adds a kind of tile, whose origin is the centre of its cell. Add each kind once.
    ///
    /// # Errors
    ///
    /// If `shape` is invalid, is nested too deep or reaches out of the cell, or if the grid already
    /// has [`MAX_TILES`] kinds.
    pub fn add_tile(&mut self, shape: Collider) -> Result<Tile, ShapeError> {
        self.add_kind(shape, None)
    }

    /// Adds a kind of tile that blocks movers only on the side whose outward normal is `solid_side`.
    ///
    /// To all else it is solid. Within a compound, it is so to movers too.
    ///
    /// # Errors
    ///
    /// If `solid_side` is no direction, or as [`Self::add_tile`].
    pub fn add_one_way_tile(
        &mut self,
        shape: Collider,
        solid_side: impl Into<Vec2>,
    ) -> Result<Tile, ShapeError> {
        let side = Some(solid_side.into()).filter(|side| side.try_normalize().is_some());
        self.add_kind(shape, Some(side.ok_or(ShapeError::NoDirection)?))
    }

    fn add_kind(&mut self, shape: Collider, one_way: Option<Vec2>) -> Result<Tile, ShapeError> {
        let nesting = nesting_around(&shape)?;
        let kind = Kind { one_way, ..Kind::new(shape, self.cell_size())? };
        if one_way.is_none() && kind.is_solid(self.cell_size()) {
            return Ok(Tile::SOLID);
        }
        if self.0.kinds.len() + 1 >= Tile::BUILT_IN + MAX_TILES {
            return Err(ShapeError::TooManyTiles);
        }
        let grid = Arc::make_mut(&mut self.0);
        grid.nesting = grid.nesting.max(nesting);
        Arc::make_mut(&mut grid.kinds).push(Arc::new(kind));
        Ok(Tile(grid.kinds.len() as u16))
    }

    /// The shape of `tile`, around the centre of its cell. There is none for [`Tile::EMPTY`].
    pub fn shape_of(&self, tile: Tile) -> Option<&Collider> {
        self.0.kind(tile).map(|kind| &kind.collider)
    }

    /// The outward normal of the solid side of `tile`, if it is one-way.
    #[inline]
    pub fn one_way_of(&self, tile: Tile) -> Option<Vec2> {
        self.0.kind(tile)?.one_way
    }

    /// Every tile that a cell can hold: the constants, and then those that were added.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = Tile> + use<> {
        (0..=self.0.kinds.len() as u16).map(Tile)
    }

    /// What `cell` holds. Outside the grid, that is [`Tile::EMPTY`].
    pub fn get(&self, cell: UVec2) -> Tile {
        self.0.cells.get(cell.as_ivec2())
    }

    /// Puts `tile` in `cell`.
    ///
    /// # Errors
    ///
    /// If the cell is outside the grid, or this grid has no such tile.
    pub fn set(&mut self, cell: UVec2, tile: Tile) -> Result<(), ShapeError> {
        if cell.cmpge(self.size()).any() {
            return Err(ShapeError::NoSuchCell { cell, size: self.size() });
        }
        if usize::from(tile.0) > self.0.kinds.len() {
            return Err(ShapeError::NoSuchTile);
        }
        let old = self.get(cell);
        if old != tile {
            let grid = Arc::make_mut(&mut self.0);
            let pieces = |tile| grid.kind(tile).map_or(0, |kind| kind.assembly.pieces().list.len());
            grid.pieces = grid.pieces.saturating_add(pieces(tile)).saturating_sub(pieces(old));
            grid.cells.set(cell, tile);
        }
        Ok(())
    }

    /// The cell that holds a point of the grid's own space, if any does.
    #[inline]
    pub fn cell_at(&self, point: Vec2) -> Option<UVec2> {
        let place = point / self.cell_size();
        (place.cmpge(Vec2::ZERO).all() && place.cmplt(self.size().as_vec2()).all())
            .then(|| place.as_uvec2())
    }

    /// The centre of `cell`, in the grid's own space.
    pub fn center_of(&self, cell: UVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.cell_size()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds { min: Vec2::ZERO, max: self.size().as_vec2() * self.cell_size() }
    }

    /// An order of two grids of one size, unless it takes the shapes of their tiles to tell.
    pub(crate) fn order_of_cells(&self, other: &Self) -> Option<Ordering> {
        let order = (self.size() == other.size()).then(|| self.0.cells.order(&other.0.cells))?;
        (order.is_ne() || self == other).then_some(order)
    }

    pub(super) fn nesting(&self) -> usize {
        self.0.nesting
    }

    pub(super) fn piece_count(&self) -> usize {
        self.0.pieces
    }

    /// Whether `point` is inside. On a surface, the answer may be either.
    #[inline]
    pub(super) fn encloses(&self, point: Vec2) -> bool {
        let Some(cell) = self.cell_at(point) else { return false };
        let (tile, half) = (self.get(cell), self.cell_size() * 0.5);
        // A tile's own answer is not to be relied on along the sides of its cell.
        let inner = (half - tile::slack_in(self.cell_size())).max(Vec2::ZERO);
        let within = || (point - self.center_of(cell)).clamp(-inner, inner);
        tile == Tile::SOLID
            || self.0.kind(tile).is_some_and(|kind| kind.assembly.encloses(within()))
    }
}

impl Grid {
    #[inline]
    fn kind(&self, tile: Tile) -> Option<&Kind> {
        self.kinds.get(usize::from(tile.0).wrapping_sub(1)).map(Arc::as_ref)
    }

    #[inline]
    fn kind_at(&self, cell: IVec2) -> Option<&Kind> {
        self.kind(self.cells.get(cell))
    }

    #[inline]
    fn center_of(&self, cell: IVec2) -> Vec2 {
        (cell.as_vec2() + 0.5) * self.cell_size
    }
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        let [shapes, others] = [self, other]
            .map(|grid| grid.0.kinds.iter().map(|kind| (&kind.collider, kind.one_way)));
        (self.size(), self.cell_size()) == (other.size(), other.cell_size())
            && self.0.cells.order(&other.0.cells).is_eq()
            && shapes.eq(others)
    }
}

impl fmt::Debug for TileGrid {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("TileGrid");
        fields
            .field("size", &self.size())
            .field("cell_size", &self.cell_size())
            .finish_non_exhaustive()
    }
}
