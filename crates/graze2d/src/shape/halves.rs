//! The built-in polygons whose opposite sides are parallel, each as half of its edges.

use std::f32::consts::FRAC_1_SQRT_2;

use wide::f32x4;

use super::LANES;

const HALF_ROOT_3: f32 = 0.866_025_4;

/// Which such polygon a core is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Symmetric {
    Segment,
    Square,
    Diamond,
    Hexagon,
    Octagon,
}

/// One of each pair of opposite edges, in a lane of its own. Spare lanes repeat the last edge.
pub(crate) struct Halves {
    /// From the middle of the edge to its end.
    pub(crate) arm: [f32x4; 2],
    pub(crate) middle: [f32x4; 2],
    /// 1 in each lane that has an edge of its own, and 0 in the spare ones.
    pub(crate) weight: f32x4,
    /// 0 in the first, and minus infinity in the others.
    pub(crate) handicap: f32x4,
}

impl Symmetric {
    pub(super) fn regular(sides: u32) -> Option<Self> {
        match sides {
            4 => Some(Self::Diamond),
            6 => Some(Self::Hexagon),
            8 => Some(Self::Octagon),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn halves(self) -> &'static Halves {
        static ALL: [Halves; 5] = [
            Halves::new(&[[-1.0, 0.0]]),
            Halves::new(&[[-1.0, -1.0], [1.0, -1.0]]),
            Halves::new(&[[0.0, 1.0], [-1.0, 0.0]]),
            Halves::new(&[[0.0, 1.0], [-HALF_ROOT_3, 0.5], [-HALF_ROOT_3, -0.5]]),
            Halves::new(&[
                [0.0, 1.0],
                [-FRAC_1_SQRT_2, FRAC_1_SQRT_2],
                [-1.0, 0.0],
                [-FRAC_1_SQRT_2, -FRAC_1_SQRT_2],
            ]),
        ];
        &ALL[self as usize]
    }
}

impl Halves {
    /// From the first half of the vertices. The rest are those, negated.
    const fn new(vertices: &[[f32; 2]]) -> Self {
        let ([mut arm, mut middle], count) = ([[[0.0; LANES]; 2]; 2], vertices.len());
        let (mut weight, mut handicap) = ([0.0; LANES], [f32::NEG_INFINITY; LANES]);
        let mut index = 0;
        while index < 2 * LANES {
            let (lane, axis) = (index / 2, index % 2);
            let edge = if lane < count { lane } else { count - 1 };
            let start = vertices[edge][axis];
            let end = if edge + 1 < count { vertices[edge + 1][axis] } else { -vertices[0][axis] };
            (arm[axis][lane], middle[axis][lane]) = (0.5 * (end - start), 0.5 * (end + start));
            (weight[edge], handicap[edge]) = (1.0, 0.0);
            index += 1;
        }
        Self {
            arm: [f32x4::from_array(arm[0]), f32x4::from_array(arm[1])],
            middle: [f32x4::from_array(middle[0]), f32x4::from_array(middle[1])],
            weight: f32x4::from_array(weight),
            handicap: f32x4::from_array(handicap),
        }
    }
}
