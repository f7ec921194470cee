//! What a search asks of four bounds at once.

use glam::Vec2;
use wide::f32x4;

use super::Node;
use crate::Bounds;

/// Probes are widened by this fraction of their coordinates, which exceeds the rounding of both
/// this test and the exact one that follows it.
const SLACK: f32 = 1.0 / (1 << 18) as f32;

/// Far below any size, but enough for a ray along an axis to meet a box that is level with it.
const LEAST_SLACK: f32 = 1e-15;

pub(crate) trait Probe: Copy {
    /// Whether distances differ, so that trying nearer children first can end a search sooner.
    const IS_ORDERED: bool;

    /// The least distance at which each child can be met, and a bit for each within `limit`.
    fn reach(&self, node: &Node, limit: f32) -> (f32x4, u32);
}

/// Everything whose bounds overlap these, at distance 0.
impl Probe for Bounds {
    const IS_ORDERED: bool = false;

    #[inline]
    fn reach(&self, node: &Node, _: f32) -> (f32x4, u32) {
        let [[left, right], [bottom, top]] = node.sides;
        let along_x = left.simd_le(self.max.x) & right.simd_ge(self.min.x);
        let along_y = bottom.simd_le(self.max.y) & top.simd_ge(self.min.y);
        (f32x4::ZERO, (along_x & along_y & left.simd_le(right)).to_bitmask())
    }
}

/// A box that moves in a straight line. That of a ray is a point.
#[derive(Clone, Copy)]
pub(crate) struct MovingBox {
    /// For each axis: which side of a child is met first, where the box's leading and trailing
    /// sides start, and the distance travelled for each unit along that axis.
    axes: [(usize, [f32; 2], f32); 2],
}

impl MovingBox {
    pub(crate) fn new(start: Bounds, direction: Vec2) -> Self {
        let slack = start.min.abs().max(start.max.abs()) * SLACK + LEAST_SLACK;
        let (min, max) = ((start.min - slack).max(Vec2::MIN), (start.max + slack).min(Vec2::MAX));
        let axes = [0, 1].map(|axis| {
            // Kept finite, so that no product below is a NaN.
            let pace = (1.0 / direction[axis]).clamp(-f32::MAX, f32::MAX);
            if pace > 0.0 {
                (0, [max[axis], min[axis]], pace)
            } else {
                (1, [min[axis], max[axis]], pace)
            }
        });
        Self { axes }
    }
}

impl Probe for MovingBox {
    const IS_ORDERED: bool = true;

    #[inline]
    fn reach(&self, node: &Node, limit: f32) -> (f32x4, u32) {
        let slab = |axis: usize| {
            let (near, [leading, trailing], pace) = self.axes[axis];
            let sides = &node.sides[axis];
            let leave = (sides[(near + 1) % 2] - trailing) * pace;
            ((sides[near % 2] - leading) * pace, leave)
        };
        let ((enter_x, leave_x), (enter_y, leave_y)) = (slab(0), slab(1));
        let enter = (enter_x.fast_max(enter_y) * (1.0 - SLACK)).fast_max(f32x4::ZERO);
        let leave = leave_x.fast_min(leave_y).fast_min(f32x4::splat(limit.min(f32::MAX)));
        (enter, enter.simd_le(leave).to_bitmask())
    }
}

/// Everything, by its distance from a box, which may be a point.
#[derive(Clone, Copy)]
pub(crate) struct Around(pub(crate) Bounds);

impl Probe for Around {
    const IS_ORDERED: bool = true;

    #[inline]
    fn reach(&self, node: &Node, limit: f32) -> (f32x4, u32) {
        let [x, y] = [0, 1].map(|axis| {
            let [low, high] = node.sides[axis];
            // Capped so that it can be squared, which only makes it a lower bound.
            (low - self.0.max[axis])
                .fast_max(self.0.min[axis] - high)
                .fast_max(f32x4::ZERO)
                .fast_min(f32x4::splat(1e19))
        });
        let distances = (x * x + y * y).sqrt() * (1.0 - SLACK);
        let [left, right] = node.sides[0];
        (distances, (distances.simd_le(limit) & left.simd_le(right)).to_bitmask())
    }
}
