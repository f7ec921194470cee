//! What a search asks of four bounds at once.

use wide::f32x4;

use super::Node;
use crate::{Bounds, Vector};

/// Probes are widened by this fraction of their coordinates, which exceeds the rounding of both
/// this test and the exact one that follows it.
const SLACK: f32 = 1.0 / (1 << 18) as f32;

/// Far below any size, but enough for a ray along an axis to meet a box that is level with it.
const LEAST_SLACK: f32 = 1e-15;

/// What a search looks for.
pub trait Probe: Copy {
    /// That of the tree.
    type Vector: Vector;

    /// Whether distances differ, so that trying nearer children first can end a search sooner.
    const IS_ORDERED: bool;

    /// The least distance at which each child can be met, and a bit for each within `limit`.
    fn reach(&self, node: &Node<Self::Vector>, limit: f32) -> (f32x4, u32);
}

/// Everything whose bounds overlap these, at distance 0.
impl<V: Vector> Probe for Bounds<V> {
    type Vector = V;
    const IS_ORDERED: bool = false;

    #[inline]
    fn reach(&self, node: &Node<V>, _: f32) -> (f32x4, u32) {
        let [left, right] = node.sides[0];
        let meets = (0..V::AXES).fold(left.simd_le(right), |all, axis| {
            let [low, high] = node.sides[axis];
            all & low.simd_le(self.max[axis]) & high.simd_ge(self.min[axis])
        });
        (f32x4::ZERO, meets.to_bitmask())
    }
}

/// A box that moves in a straight line. That of a ray is a point.
#[derive(Clone, Copy)]
pub struct MovingBox<V: Vector> {
    /// For each axis: which side of a child is met first, where the box's leading and trailing
    /// sides start, and the distance travelled for each unit along that axis.
    axes: V::Array<(usize, [f32; 2], f32)>,
}

impl<V: Vector> MovingBox<V> {
    /// A box that goes from `start` along `direction`, which is of unit length.
    #[inline]
    pub fn new(start: Bounds<V>, direction: V) -> Self {
        let slack = start.min.abs().max(start.max.abs()) * SLACK + V::splat(LEAST_SLACK);
        let (min, max) = ((start.min - slack).max(V::MIN), (start.max + slack).min(V::MAX));
        let axes = V::array(|axis| {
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

impl<V: Vector> Probe for MovingBox<V> {
    type Vector = V;
    const IS_ORDERED: bool = true;

    #[inline]
    fn reach(&self, node: &Node<V>, limit: f32) -> (f32x4, u32) {
        let slab = |axis: usize| {
            let (near, [leading, trailing], pace) = self.axes[axis];
            let sides = &node.sides[axis];
            let leave = (sides[(near + 1) % 2] - trailing) * pace;
            ((sides[near % 2] - leading) * pace, leave)
        };
        let (enter, leave) =
            (1..V::AXES).map(slab).fold(slab(0), |a, b| (a.0.fast_max(b.0), a.1.fast_min(b.1)));
        let enter = (enter * (1.0 - SLACK)).fast_max(f32x4::ZERO);
        let leave = leave.fast_min(f32x4::splat(limit.min(f32::MAX)));
        (enter, enter.simd_le(leave).to_bitmask())
    }
}

/// Everything, by its distance from a box, which may be a point.
#[derive(Clone, Copy)]
pub struct Around<V: Vector>(pub Bounds<V>);

impl<V: Vector> Probe for Around<V> {
    type Vector = V;
    const IS_ORDERED: bool = true;

    #[inline]
    fn reach(&self, node: &Node<V>, limit: f32) -> (f32x4, u32) {
        let gaps = V::array(|axis| {
            let [low, high] = node.sides[axis];
            // Capped so that it can be squared, which only makes it a lower bound.
            (low - self.0.max[axis])
                .fast_max(self.0.min[axis] - high)
                .fast_max(f32x4::ZERO)
                .fast_min(f32x4::splat(1e19))
        });
        let squared =
            (1..V::AXES).fold(gaps[0] * gaps[0], |sum, axis| sum + gaps[axis] * gaps[axis]);
        let distances = squared.sqrt() * (1.0 - SLACK);
        let [left, right] = node.sides[0];
        (distances, (distances.simd_le(limit) & left.simd_le(right)).to_bitmask())
    }
}
