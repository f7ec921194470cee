//! A coarse map of where there is anything to meet. Most of a swarm of bullets need ask nothing else.
//!
//! It is flat, and has the colliders of every space. In 3D it is seen from above.

use glam::{UVec2, Vec2};

use crate::{Bounds, Vector};

/// The cells along each side.
const SIDE: u32 = 512;

#[derive(Default)]
pub(super) struct Occupancy {
    corner: Vec2,
    /// Cells for each unit of length.
    scale: Vec2,
    /// A bit for each cell, row by row, and a few bytes more. It is empty if there is no map.
    cells: Vec<u8>,
}

impl Occupancy {
    pub(super) fn clear(&mut self) {
        self.cells.clear();
    }

    /// Marks the cells of `all`, unless they are as many as the map has.
    pub(super) fn map(&mut self, all: impl Iterator<Item = Bounds<impl Vector>>) {
        let all: Vec<_> = all.map(footprint).collect();
        let (min, max) = all
            .iter()
            .fold((Vec2::MAX, Vec2::MIN), |(min, max), it| (min.min(it.min), max.max(it.max)));
        // What is beyond them all falls in the outermost cells, which stay clear.
        let cell = (max - min).max(Vec2::splat(f32::MIN_POSITIVE.sqrt())) / (SIDE - 4) as f32;
        (self.corner, self.scale) = (min - 2.0 * cell, cell.recip());
        self.cells.clear();
        self.cells.resize((SIDE * SIDE / 8 + 4) as usize, 0);
        let mut marked = 0;
        for bounds in all {
            let (low, high) = (self.cell_of(bounds.min), self.cell_of(bounds.max));
            marked += (high - low + 1).element_product();
            if marked > SIDE * SIDE || !(self.corner.is_finite() && cell.is_finite()) {
                return self.clear();
            }
            for cell in (low.y..=high.y).flat_map(|y| y * SIDE + low.x..=y * SIDE + high.x) {
                self.cells[cell as usize / 8] |= 1 << (cell % 8);
            }
        }
    }

    /// Whether `area` is sure to reach none of the bounds.
    #[inline]
    pub(super) fn is_clear(&self, area: Bounds<impl Vector>) -> bool {
        let area = footprint(area);
        let (low, high) = (self.cell_of(area.min), self.cell_of(area.max));
        let columns = high.x.wrapping_sub(low.x);
        if self.cells.is_empty() || columns > 23 || !area.max.is_finite() || !area.min.is_finite() {
            return false;
        }
        let row = |y: u32| {
            let word = self.cells[((y * SIDE + low.x) / 8) as usize..].first_chunk();
            word.map_or(u32::MAX, |&word| u32::from_le_bytes(word))
        };
        // Most areas are within three rows, and a loop whose length varies would be mispredicted.
        let second = high.y.min(low.y + 1);
        let rows = (second + 1..high.y)
            .fold(row(low.y) | row(second) | row(high.y), |rows, y| rows | row(y));
        (rows >> (low.x % 8)) & ((2 << columns) - 1) == 0
    }

    #[inline]
    fn cell_of(&self, point: Vec2) -> UVec2 {
        let cell = ((point - self.corner) * self.scale)
            .max(Vec2::ZERO)
            .min(Vec2::splat((SIDE - 1) as f32));
        // Above 2²³, a float's low bits are the nearest whole number.
        UVec2::from_array((cell + 8_388_608.0).to_array().map(|it| it.to_bits() % SIDE))
    }
}

#[inline]
fn footprint<V: Vector>(bounds: Bounds<V>) -> Bounds<Vec2> {
    let flat = |corner: V| Vec2::new(corner[0], corner[V::AXES - 1]);
    Bounds { min: flat(bounds.min), max: flat(bounds.max) }
}
