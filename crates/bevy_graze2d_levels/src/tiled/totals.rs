//! What all files of one map have asked for, and the limits on that.

use bevy_graze2d::limits::MAX_CELLS;

const MOST_TILES: u64 = 1 << 21;

/// The crate looks through all of them for each cell.
const MOST_TILESETS: u64 = 4096;

const MOST_ELEMENTS: u64 = 4_000_000;

/// An object takes the memory of this many other elements.
pub(super) const ELEMENTS_PER_OBJECT: u64 = 4;

#[derive(Default)]
pub(super) struct Totals {
    cells: u64,
    tiles: u64,
    tilesets: u64,
    elements: u64,
}

impl Totals {
    pub(super) fn add_cells(&mut self, cells: u64) -> Result<(), String> {
        add(&mut self.cells, cells, MAX_CELLS as u64, "cells in all its layers")
    }

    pub(super) fn add_tileset(&mut self, tiles: u64) -> Result<(), String> {
        add(&mut self.tilesets, 1, MOST_TILESETS, "tilesets")?;
        add(&mut self.tiles, tiles, MOST_TILES, "tiles in all its tilesets")
    }

    pub(super) fn add_elements(&mut self, elements: u64) -> Result<(), String> {
        let what = "elements, counting four for an object, and a template for each use";
        add(&mut self.elements, elements, MOST_ELEMENTS, what)
    }
}

fn add(total: &mut u64, count: u64, most: u64, what: &str) -> Result<(), String> {
    *total = total.saturating_add(count);
    if *total > most {
        Err(format!("a map may have at most {most} {what}: split it"))
    } else {
        Ok(())
    }
}
