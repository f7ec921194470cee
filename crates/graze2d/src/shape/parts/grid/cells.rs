//! A grid's cells, in a form whose copies share all that they have not changed.
//!
//! The step keeps a clone of each collider, so an edit always meets a shared grid. It then copies one
//! chunk and the three tables above it, whatever the size of the grid.

use std::{array, cmp::Ordering, sync::Arc};

use glam::{IVec2, UVec2};

use super::Tile;

/// The cells along one side of a chunk.
pub(super) const CHUNK: u32 = 16;

const AREA: usize = (CHUNK * CHUNK) as usize;

/// Three levels of tables hold twice the chunks of the largest grid.
const FAN: usize = 64;

type Table<T> = Arc<[T; FAN]>;

#[derive(Clone)]
pub(super) struct Chunk {
    tiles: [Tile; AREA],
    filled: u16,
    solid: u16,
}

impl Chunk {
    pub(super) fn is_empty(&self) -> bool {
        self.filled == 0
    }

    pub(super) fn is_solid(&self) -> bool {
        usize::from(self.solid) == AREA
    }
}

#[derive(Clone)]
pub(super) struct Cells {
    pub(super) size: UVec2,
    chunks_per_row: u32,
    root: Table<Table<Table<Arc<Chunk>>>>,
}

impl Cells {
    pub(super) fn new(size: UVec2) -> Self {
        fn table<T: Clone>(entry: T) -> Table<T> {
            Arc::new(array::from_fn(|_| entry.clone()))
        }
        let empty = Arc::new(Chunk { tiles: [Tile::EMPTY; AREA], filled: 0, solid: 0 });
        Self { size, chunks_per_row: size.x.div_ceil(CHUNK), root: table(table(table(empty))) }
    }

    /// The chunk that holds `cell`, unless that is outside the grid.
    #[inline]
    pub(super) fn chunk(&self, cell: IVec2) -> Option<&Chunk> {
        cell.as_uvec2().cmplt(self.size).all().then(|| {
            let [top, middle, bottom] = self.path_to(cell.as_uvec2());
            &*self.root[top][middle][bottom]
        })
    }

    /// What is outside the grid is empty.
    #[inline]
    pub(super) fn get(&self, cell: IVec2) -> Tile {
        self.chunk(cell).map_or(Tile::EMPTY, |chunk| chunk.tiles[place_of(cell.as_uvec2())])
    }

    /// `cell` is in the grid.
    pub(super) fn set(&mut self, cell: UVec2, tile: Tile) {
        let [top, middle, bottom] = self.path_to(cell);
        let table = Arc::make_mut(&mut Arc::make_mut(&mut self.root)[top]);
        let chunk = Arc::make_mut(&mut Arc::make_mut(&mut table[middle])[bottom]);
        let old = std::mem::replace(&mut chunk.tiles[place_of(cell)], tile);
        chunk.filled =
            chunk.filled + u16::from(tile != Tile::EMPTY) - u16::from(old != Tile::EMPTY);
        chunk.solid = chunk.solid + u16::from(tile == Tile::SOLID) - u16::from(old == Tile::SOLID);
    }

    /// The chunks that it does not share with `other`, which is of the same size.
    pub(super) fn changed_chunks<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = UVec2> {
        fn unshared<T>(
            (place, [a, b]): (u32, [&Table<Arc<T>>; 2]),
        ) -> impl Iterator<Item = (u32, [&Arc<T>; 2])> {
            let entries = (place * FAN as u32..).zip(a.iter().zip(b.iter()));
            entries.filter(|(_, (a, b))| !Arc::ptr_eq(a, b)).map(|(place, (a, b))| (place, [a, b]))
        }
        let chunks = unshared((0, [&self.root, &other.root])).flat_map(unshared).flat_map(unshared);
        let chunks = chunks
            .map(|(chunk, _)| UVec2::new(chunk % self.chunks_per_row, chunk / self.chunks_per_row));
        chunks.take_while(|chunk| chunk.y * CHUNK < self.size.y)
    }

    /// By the first cell in which it differs from `other`, which is of the same size.
    pub(super) fn order(&self, other: &Self) -> Ordering {
        let tiles = |cells: &Self, chunk: UVec2| {
            cells.chunk((chunk * CHUNK).as_ivec2()).map(|chunk| chunk.tiles.map(|tile| tile.0))
        };
        let mut orders =
            self.changed_chunks(other).map(|chunk| tiles(self, chunk).cmp(&tiles(other, chunk)));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }

    #[inline]
    fn path_to(&self, cell: UVec2) -> [usize; 3] {
        let chunk = (cell.y / CHUNK * self.chunks_per_row + cell.x / CHUNK) as usize;
        [chunk / (FAN * FAN) % FAN, chunk / FAN % FAN, chunk % FAN]
    }
}

#[inline]
fn place_of(cell: UVec2) -> usize {
    (cell.y % CHUNK * CHUNK + cell.x % CHUNK) as usize
}
