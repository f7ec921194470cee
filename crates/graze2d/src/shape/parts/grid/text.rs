//! A grid for serde: rows of letters, which read as the level looks.

use std::collections::BTreeMap;

use glam::{UVec2, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Tile, TileGrid};
use crate::Collider;

/// The letters of the constant tiles. Those of the halves have their corner where the tile has it.
const BUILT_IN: [char; Tile::BUILT_IN] = ['.', '#', 'J', 'L', '7', 'F'];

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileGrid", deny_unknown_fields)]
struct Text {
    cell_size: Vec2,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tiles: BTreeMap<char, Collider>,
    /// The solid side of those tiles that are one-way.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    one_way: BTreeMap<char, Vec2>,
    /// The top row first.
    rows: Vec<String>,
}

/// Added tiles get letters in rising order, so they are read back in the order in which they came.
fn letter_of(tile: Tile) -> char {
    match u32::from(tile.0).checked_sub(Tile::BUILT_IN as u32) {
        None => BUILT_IN[usize::from(tile.0)],
        Some(added @ ..26) => char::from(b'a' + added as u8),
        Some(added) => char::from_u32(0x100 + added).unwrap_or(char::REPLACEMENT_CHARACTER),
    }
}

impl Serialize for TileGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let added = self.tiles().skip(Tile::BUILT_IN);
        let tiles = added.filter_map(|tile| Some((letter_of(tile), self.shape_of(tile)?.clone())));
        let one_way = self
            .tiles()
            .filter_map(|tile| Some((letter_of(tile), self.one_way_of(tile)?)))
            .collect();
        let row = |y| (0..self.size().x).map(|x| letter_of(self.get(UVec2::new(x, y)))).collect();
        let rows = (0..self.size().y).rev().map(row).collect();
        let (cell_size, tiles) = (self.cell_size(), tiles.collect());
        if serializer.is_human_readable() {
            Text { cell_size, tiles, one_way, rows }.serialize(serializer)
        } else {
            // A binary format cannot leave fields out.
            (cell_size, tiles, one_way, rows).serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for TileGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Text { cell_size, tiles, one_way, rows } = if deserializer.is_human_readable() {
            Text::deserialize(deserializer)?
        } else {
            let (cell_size, tiles, one_way, rows) = Deserialize::deserialize(deserializer)?;
            Text { cell_size, tiles, one_way, rows }
        };
        let count = |count: usize| u32::try_from(count).unwrap_or(u32::MAX);
        let columns = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let size = UVec2::new(count(columns), count(rows.len()));
        let mut grid = Self::new(size, cell_size).map_err(Error::custom)?;

        let mut known: BTreeMap<char, Tile> = BUILT_IN.into_iter().zip(grid.tiles()).collect();
        known.insert(' ', Tile::EMPTY);
        if let Some(letter) = one_way.keys().find(|letter| !tiles.contains_key(letter)) {
            return Err(Error::custom(format!("{letter:?} is in `one_way`, but not in `tiles`")));
        }
        for (letter, shape) in tiles {
            let tile = match one_way.get(&letter) {
                Some(&side) => grid.add_one_way_tile(shape, side),
                None => grid.add_tile(shape),
            };
            let tile =
                tile.map_err(|cause| Error::custom(format!("the tile {letter:?}: {cause}")))?;
            known.insert(letter, tile);
        }
        for (row, line) in rows.iter().zip(1..) {
            for (letter, x) in row.chars().zip(0..) {
                let tile = known.get(&letter).ok_or_else(|| {
                    Error::custom(format!(
                        "row {line} of the grid has {letter:?}, which is neither in `tiles` nor one of {BUILT_IN:?}"
                    ))
                })?;
                grid.set(UVec2::new(x, size.y - line), *tile).map_err(Error::custom)?;
            }
        }
        Ok(grid)
    }
}
