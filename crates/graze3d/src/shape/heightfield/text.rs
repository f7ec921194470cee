//! A heightfield for serde: a row of heights for each Z, and a list of holes.

use glam::{UVec2, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Heightfield, grid};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Heightfield", deny_unknown_fields)]
struct Text {
    cell_size: Vec2,
    rows: Vec<Vec<f32>>,
    #[serde(default)]
    holes: Vec<UVec2>,
}

impl Serialize for Heightfield {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |z| (0..=self.size().x).map(|x| self.0.height(UVec2::new(x, z))).collect();
        let rows = (0..=self.size().y).map(row).collect();
        let holes = grid(self.size()).filter(|&cell| self.is_hole(cell)).collect();
        Text { cell_size: self.cell_size(), rows, holes }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Heightfield {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Text { cell_size, rows, holes } = Text::deserialize(deserializer)?;
        let length = rows.first().map_or(0, Vec::len);
        if let Some((z, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != length) {
            let found = row.len();
            return Err(Error::custom(format!(
                "row {z} has {found} heights, but row 0 has {length}"
            )));
        }
        let cells = |corners: usize| u32::try_from(corners.saturating_sub(1)).unwrap_or(u32::MAX);
        let height = |corner: UVec2| rows[corner.y as usize][corner.x as usize];
        let mut field = Self::new(UVec2::new(cells(length), cells(rows.len())), cell_size, height)
            .map_err(Error::custom)?;
        holes.into_iter().try_for_each(|cell| field.set_hole(cell, true)).map_err(Error::custom)?;
        Ok(field)
    }
}
