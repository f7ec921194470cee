//! The whole numbers on which a hull is built.

use glam::{DVec3, I64Vec3, Vec3};

use crate::Bounds;

/// From the centre to a side. With no more, every node is exact in `f32`, and every cross product in `f64`.
const STEPS: f64 = (1 << 24) as f64;

/// Sides that are shorter than twice this have fewer steps, so that a scale is a normal `f32`.
const LEAST_REACH: f64 = 1e-30;

/// A point of the lattice, and the point that was snapped to it.
pub(super) type Node = (I64Vec3, Vec3);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Lattice {
    pub(super) center: Vec3,
    /// From the centre to each side: a power of two, so that round coordinates are not moved, or else zero.
    reach: DVec3,
}

impl Lattice {
    pub(super) fn around(points: &[Vec3]) -> Self {
        let Bounds { min, max } = Bounds::of_points(points.iter().copied());
        let (min, max) = (min.as_dvec3(), max.as_dvec3());
        let center = min.midpoint(max).as_vec3() + Vec3::ZERO;
        let reach = (max - center.as_dvec3()).max(center.as_dvec3() - min);
        Self {
            center,
            reach: reach.map(|it| if it > 0.0 { power_above(it.max(LEAST_REACH)) } else { 0.0 }),
        }
    }

    /// The nodes of `points`, in order and each once.
    pub(super) fn snap(&self, points: &[Vec3]) -> Vec<Node> {
        let steps = self.reach.map(|reach| if reach > 0.0 { STEPS / reach } else { 0.0 });
        let node = |point: Vec3| {
            ((point.as_dvec3() - self.center.as_dvec3()) * steps).round().as_i64vec3()
        };
        let mut nodes: Vec<Node> =
            points.iter().map(|&point| (node(point), point + Vec3::ZERO)).collect();
        nodes.sort_unstable_by_key(|(node, point)| {
            (node.to_array(), point.to_array().map(f32::to_bits))
        });
        nodes.dedup_by_key(|(node, _)| *node);
        nodes
    }

    /// A node in unit space.
    pub(super) fn unit(node: I64Vec3) -> Vec3 {
        (node.as_dvec3() / STEPS).as_vec3()
    }

    /// What takes unit space to that of the points. Normals need one with no zero in it.
    pub(super) fn scale(&self, has_normals: bool) -> Vec3 {
        let spare = if has_normals { self.reach.max_element() } else { 0.0 };
        self.reach.map(|reach| if reach > 0.0 { reach } else { spare }).as_vec3()
    }
}

/// The least power of two that is not below `value`.
fn power_above(value: f64) -> f64 {
    const FRACTION: u64 = (1 << 52) - 1;
    f64::from_bits((value.to_bits() + FRACTION) & !FRACTION)
}
