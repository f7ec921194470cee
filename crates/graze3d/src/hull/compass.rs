//! Where a walk over a large hull starts: a cube map of directions, each with the vertex that is furthest that way.

use glam::DVec3;

/// A hull with fewer vertices has none.
const MANY_VERTICES: usize = 256;

/// A cell stands for about so many vertices.
const VERTICES_PER_CELL: usize = 4;

#[derive(Debug)]
pub(super) struct Compass {
    /// The cells along an edge of the cube.
    side: usize,
    starts: Box<[u32]>,
}

impl Compass {
    /// `walk` goes from a vertex to the one that is furthest along a direction.
    pub(super) fn new(vertices: usize, walk: impl Fn(u32, DVec3) -> u32) -> Option<Box<Self>> {
        let side =
            (vertices >= MANY_VERTICES).then(|| (vertices / (6 * VERTICES_PER_CELL)).isqrt())?;
        let (mut starts, middle) =
            (Vec::new(), |cell: usize| (2 * cell + 1) as f64 / side as f64 - 1.0);
        for cell in 0..6 * side * side {
            let (face, row, column) = (cell / side / side, cell / side % side, cell % side);
            let mut direction = DVec3::ZERO;
            for (next, value) in
                [[-1.0, 1.0][face % 2], middle(row), middle(column)].into_iter().enumerate()
            {
                direction[(face / 2 + next) % 3] = value;
            }
            let beside = cell.checked_sub(if column == 0 { side } else { 1 });
            starts.push(walk(beside.map_or(0, |beside| starts[beside]), direction));
        }
        Some(Box::new(Self { side, starts: starts.into() }))
    }

    /// A vertex that is nearly the furthest along `direction`.
    #[inline]
    pub(super) fn start(&self, direction: DVec3) -> u32 {
        let axis = direction.abs().max_position();
        let cell = |next: usize| {
            let place = 0.5 * direction[(axis + next) % 3] / direction[axis].abs() + 0.5;
            ((place * self.side as f64) as usize).min(self.side - 1)
        };
        let face = 2 * axis + usize::from(direction[axis] > 0.0);
        self.starts[(face * self.side + cell(1)) * self.side + cell(2)]
    }
}
