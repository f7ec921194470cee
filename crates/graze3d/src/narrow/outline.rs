//! How the outlines of two shapes overlap, as seen along a direction.

use glam::DVec3;

use super::core::Core;
use crate::shape::Kind;

/// A hull of more vertices is taken to be round, so that the normal of its contact shows the way.
const FEW_VERTICES: usize = 16;

/// The direction across `ahead`, either way round, in which two that touch with `normal` overlap least.
pub(crate) fn least_overlap_across([a, b]: [&Core; 2], ahead: DVec3, normal: DVec3) -> DVec3 {
    let mut best = (f64::INFINITY, DVec3::Y);
    let mut offer = |line: DVec3| {
        let (across, length) = line.cross(ahead).normalize_and_length();
        if length > 1e-4 * line.abs().max_element() {
            let overlap =
                (a.reach(across) + b.reach(-across)).min(a.reach(-across) + b.reach(across));
            best = if overlap < best.0 { (overlap, across) } else { best };
        }
    };
    offer(ahead.cross(normal));
    for core in [a, b] {
        if core.kind == Kind::Cuboid {
            (0..3).for_each(|axis| offer(core.axes.col(axis)));
        } else if core.hull.vertices.len() <= FEW_VERTICES {
            core.hull
                .edges()
                .for_each(|edge| offer(core.vertex(edge.ends[1]) - core.vertex(edge.ends[0])));
        }
    }
    best.1
}
