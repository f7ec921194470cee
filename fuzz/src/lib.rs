//! Numbers and shapes from a fuzzer's bytes.

use graze2d::{Collider, Pose, TileGrid, UVec2, Vec2};

/// A fuzzer's bytes, and then zeros.
pub struct Source<'a>(pub &'a [u8]);

impl Source<'_> {
    /// A byte below `end`.
    pub fn below(&mut self, end: u8) -> u8 {
        self.byte() % end
    }

    fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    /// Mostly a number on a coarse lattice, which makes for ties, or a few roundings off one.
    pub fn number(&mut self) -> f32 {
        let (kind, lattice) = (self.byte(), f32::from(self.byte().cast_signed()) / 8.0);
        match kind {
            0..128 => lattice,
            128..192 => {
                f32::from_bits(lattice.to_bits().wrapping_add(u32::from(kind)).wrapping_sub(160))
            }
            192..240 => lattice * f32::from_bits(u32::from(self.byte()) << 23),
            _ => f32::from_le_bytes([(); 4].map(|()| self.byte())),
        }
    }

    /// Two numbers.
    pub fn point(&mut self) -> Vec2 {
        Vec2::new(self.number(), self.number())
    }

    /// Fewer than `end` points.
    pub fn points(&mut self, end: u8) -> Vec<Vec2> {
        (0..self.below(end)).map(|_| self.point()).collect()
    }

    /// A place, and perhaps a turn, a scale or any axes.
    pub fn pose(&mut self) -> Pose {
        let translation = self.point();
        match self.below(4) {
            0 => translation.into(),
            1 => Pose::new(translation, self.number(), Vec2::ONE),
            2 => Pose::new(translation, self.number(), self.point()),
            _ => Pose { x_axis: self.point(), y_axis: self.point(), translation },
        }
    }

    /// What any constructor gives, with parts at most `depth` deep.
    pub fn collider(&mut self, depth: u8) -> Option<Collider> {
        let collider = match self.below(if depth == 0 { 9 } else { 11 }) {
            0 => Collider::circle(self.number()),
            1 => Collider::from_corners(self.point(), self.point()),
            2 => Collider::capsule(self.number(), self.number()),
            3 => Collider::segment(self.point(), self.point()),
            4 => Collider::ellipse(self.number(), self.number()),
            5 => Collider::regular_polygon(self.number(), self.below(40).into()),
            6 => Collider::convex_hull(self.points(12)).ok()?,
            7 => Collider::polygon(self.points(12)).ok()?,
            8 => Collider::polyline(self.points(8)).ok()?,
            9 => {
                let count = self.below(5);
                let parts =
                    (0..count).filter_map(|_| Some((self.collider(depth - 1)?, self.pose())));
                Collider::compound(parts).ok()?
            }
            _ => Collider::grid(self.grid(depth)?),
        };
        Some(match self.below(4) {
            0 | 1 => collider,
            2 => collider.rounded(self.number()),
            _ => collider.rounded(self.number()).offset(self.point()),
        })
    }

    fn grid(&mut self, depth: u8) -> Option<TileGrid> {
        let mut grid = TileGrid::new(UVec2::new(4, 3), self.point()).ok()?;
        if let Some(shape) = self.collider(depth - 1) {
            let _ = grid.add_tile(shape);
        }
        let tiles: Vec<_> = grid.tiles().collect();
        for cell in 0..12 {
            let tile = tiles[usize::from(self.byte()) % tiles.len()];
            grid.set(UVec2::new(cell % 4, cell / 4), tile).ok()?;
        }
        Some(grid)
    }
}
