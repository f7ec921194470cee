//! Follows the edges between solid and empty pixels.

use glam::{IVec2, UVec2, Vec2};

use crate::{ShapeError, limits::MAX_VERTICES};

/// Simplifying seldom leaves less than this share of the corners of an image that has so many.
const MOST_CORNERS: usize = 2 * MAX_VERTICES;

/// A bit for each pixel. Row 0 is the lowest, and there is an empty border all round.
#[derive(Clone)]
pub(super) struct Pixels {
    words: Vec<u64>,
    words_per_row: usize,
}

impl Pixels {
    pub(super) fn read(size: UVec2, is_solid: &dyn Fn(UVec2) -> bool) -> Self {
        let words_per_row = (size.x as usize + 2).div_ceil(64);
        let mut words = vec![0; words_per_row * (size.y as usize + 2)];
        for (y, row) in (0..size.y).zip(words.chunks_mut(words_per_row).rev().skip(1)) {
            for (x, bit) in (0..size.x).zip(1_usize..) {
                row[bit / 64] |= u64::from(is_solid(UVec2::new(x, y))) << (bit % 64);
            }
        }
        Self { words, words_per_row }
    }

    /// The word and the bit of the pixel that has its lower left corner at `corner`.
    fn place_of(&self, corner: IVec2) -> (usize, u64) {
        let [x, y] = (corner + 1).to_array().map(|it| it as usize);
        (y * self.words_per_row + x / 64, 1 << (x % 64))
    }

    /// Whether the pixel is solid that has `corner` and lies towards the diagonal `way`.
    fn is_solid(&self, corner: IVec2, way: IVec2) -> bool {
        let (word, bit) = self.place_of(corner + way.min(IVec2::ZERO));
        self.words[word] & bit != 0
    }

    /// The corners of each outline, from the image's lower left corner.
    pub(super) fn rings(&self) -> Result<Vec<Vec<Vec2>>, ShapeError> {
        // Every ring runs along the underside of some solid pixel.
        let below = std::iter::repeat_n(&0, self.words_per_row).chain(&self.words);
        let mut undersides: Vec<u64> =
            self.words.iter().zip(below).map(|(word, below)| word & !below).collect();
        let (mut rings, mut corners) = (Vec::new(), 0);
        for word in 0..undersides.len() {
            while undersides[word] != 0 {
                let x = word % self.words_per_row * 64 + undersides[word].trailing_zeros() as usize;
                let start = IVec2::new(x as i32, (word / self.words_per_row) as i32) - 1;
                let ring = self.follow(start, &mut undersides, MOST_CORNERS - corners)?;
                corners += ring.len();
                rings.push(ring);
            }
        }
        Ok(rings)
    }

    /// Goes round one outline of at `most` so many corners, and strikes it off the `undersides`.
    fn follow(
        &self,
        start: IVec2,
        undersides: &mut [u64],
        most: usize,
    ) -> Result<Vec<Vec2>, ShapeError> {
        let (mut ring, mut at, mut way) = (Vec::new(), start, IVec2::X);
        while ring.len() < most {
            if way == IVec2::X {
                let (word, bit) = self.place_of(at);
                undersides[word] &= !bit;
            }
            at += way;
            // Turning right first joins pixels that touch at a corner.
            let next = match way.perp() {
                left if self.is_solid(at, way - left) => -left,
                left if self.is_solid(at, way + left) => way,
                left => left,
            };
            ring.extend((next != way).then(|| at.as_vec2()));
            way = next;
            if (at, way) == (start, IVec2::X) {
                return Ok(ring);
            }
        }
        Err(ShapeError::TooManyVertices)
    }
}
