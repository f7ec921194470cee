//! Which cells of a grid collide with another grid, remembered from one test to the next.
//!
//! Two layers of a map lie over each other for the whole game, and each edit has them tested again. Only the chunks that
//! differ from the last test's are then looked at. What is remembered changes no result.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, PoisonError},
};

use glam::{UVec2, Vec2};

use super::{
    TileGrid,
    cells::{CHUNK, Cells},
    tile::Kind,
};
use crate::{Bounds, Pose, Touching};

/// A grid remembers so many others.
const MOST_OVERLAYS: usize = 8;

/// An edit changes surfaces up to two cells away. The third is for rounding.
const EDIT_REACH: f32 = 3.0;

/// A grid shares them with its clones, and so with what it is after an edit.
#[derive(Clone, Default)]
pub(super) struct Overlays(Arc<Mutex<Vec<Overlay>>>);

/// All that a test depends on, other than the two grids: their poses in its frame, and the frame's origin.
pub(crate) type Setting = ([Pose; 2], Vec2, Touching);

/// A chunk's row and column.
type ChunkId = [u32; 2];

struct Overlay {
    /// These tell that a grid is an edit of the same one.
    kinds: [Arc<Vec<Arc<Kind>>>; 2],
    cells: [Cells; 2],
    setting: Setting,
    /// The chunks that collide, with the bits of their greatest depth, and their cells that do.
    chunks: BTreeMap<ChunkId, (u32, Vec<UVec2>)>,
    deepest_first: BTreeSet<(Reverse<u32>, ChunkId)>,
}

impl TileGrid {
    /// The cells that collide with `other`, from the chunks that do so most deeply, until there are `enough`.
    ///
    /// `to_own` takes an area from the other's space into this one's. `measure` gives the greatest depth in an area of this one,
    /// and the cells there that collide.
    pub(crate) fn deepest_cells(
        &self,
        (other, setting): (&Self, Setting),
        enough: usize,
        to_own: impl Fn(Bounds) -> Bounds,
        measure: impl Fn(Bounds) -> (f32, Vec<UVec2>),
    ) -> Vec<UVec2> {
        let (grids, lock) = ([&self.0, &other.0], || {
            self.0.overlays.0.lock().unwrap_or_else(PoisonError::into_inner)
        });
        let is_of_these = |known: &mut Overlay| {
            (0..2).all(|side| Arc::ptr_eq(&known.kinds[side], &grids[side].kinds))
        };
        let known =
            lock().extract_if(.., is_of_these).next().filter(|known| known.setting == setting);

        let (mut stale, mut areas) = (BTreeSet::new(), Vec::new());
        if let Some(known) = &known {
            stale.extend(
                self.0.cells.changed_chunks(&known.cells[0]).map(|chunk| [chunk.y, chunk.x]),
            );
            let reach = other.cell_size() * EDIT_REACH;
            areas.extend(
                other
                    .0
                    .cells
                    .changed_chunks(&known.cells[1])
                    .map(|chunk| other.inside_of(chunk).grown(reach)),
            );
        } else {
            areas.push(other.bounds());
        }
        for region in areas.into_iter().filter_map(|area| self.0.region_of(to_own(area))) {
            region
                .in_chunks()
                .visit_cells(|chunk| _ = stale.insert([chunk.y as u32, chunk.x as u32]));
        }

        let (mut chunks, mut deepest_first) =
            known.map(|known| (known.chunks, known.deepest_first)).unwrap_or_default();
        for chunk in stale {
            if let Some((depth, _)) = chunks.remove(&chunk) {
                deepest_first.remove(&(Reverse(depth), chunk));
            }
            let (depth, cells) = measure(self.inside_of(UVec2::new(chunk[1], chunk[0])));
            if !cells.is_empty() {
                deepest_first.insert((Reverse(depth.to_bits()), chunk));
                chunks.insert(chunk, (depth.to_bits(), cells));
            }
        }
        let mut found = Vec::new();
        for (_, chunk) in &deepest_first {
            found.extend(&chunks[chunk].1);
            if found.len() >= enough {
                break;
            }
        }

        let (kinds, cells) =
            (grids.map(|grid| grid.kinds.clone()), grids.map(|grid| grid.cells.clone()));
        let mut overlays = lock();
        overlays.truncate(MOST_OVERLAYS - 1);
        overlays.insert(0, Overlay { kinds, cells, setting, chunks, deepest_first });
        found
    }

    /// From the centre of a chunk's first cell to that of its last.
    fn inside_of(&self, chunk: UVec2) -> Bounds {
        Bounds {
            min: self.center_of(chunk * CHUNK),
            max: self.center_of(chunk * CHUNK + (CHUNK - 1)),
        }
    }
}
