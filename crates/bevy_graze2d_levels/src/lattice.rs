//! Where the cells of a layer are.

use bevy_math::{IVec2, Vec2};

/// The centres of cells, by their column and their row from the top. Every other column or row may
/// be shifted, as hexagons are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    origin: Vec2,
    /// From one column to the next, and from one row to the next.
    steps: [Vec2; 2],
    /// What is added in odd columns, and in odd rows.
    shifts: [Vec2; 2],
}

impl Lattice {
    /// Rectangles of `cell_size`, of which the first has its upper left corner at `corner`.
    pub(crate) fn axis_aligned(corner: Vec2, cell_size: Vec2) -> Self {
        let steps = [Vec2::X * cell_size, Vec2::NEG_Y * cell_size];
        Self { origin: corner + (steps[0] + steps[1]) / 2.0, steps, shifts: [Vec2::ZERO; 2] }
    }

    /// The lattice of `center_of`, which is asked only of cells a little to the right of and above
    /// `first`. Both coordinates of that are even.
    pub(crate) fn through(first: IVec2, center_of: impl Fn(IVec2) -> Vec2) -> Self {
        let along = |way: IVec2| center_of(first + way) - center_of(first);
        let steps = [along(2 * IVec2::X) / 2.0, along(2 * IVec2::NEG_Y) / -2.0];
        let shifts = [along(IVec2::X) - steps[0], along(IVec2::NEG_Y) + steps[1]];
        let origin = center_of(first) - steps[0] * first.x as f32 - steps[1] * first.y as f32;
        Self { origin, steps, shifts }
    }

    pub(crate) fn translated(self, offset: Vec2) -> Self {
        Self { origin: self.origin + offset, ..self }
    }

    pub(crate) fn center_of(&self, cell: IVec2) -> Vec2 {
        let along = |axis: usize| {
            self.steps[axis] * cell[axis] as f32 + self.shifts[axis] * (cell[axis] & 1) as f32
        };
        self.origin + along(0) + along(1)
    }

    /// The size of a cell, if they are axis-aligned rectangles.
    pub(crate) fn cell_size(&self) -> Option<Vec2> {
        let [across, down] = self.steps;
        (across.y == 0.0 && down.x == 0.0 && self.shifts == [Vec2::ZERO; 2])
            .then_some(Vec2::new(across.x, -down.y))
    }
}
