//! The hull of points in one plane, by Andrew's monotone chain.

use glam::{DVec2, DVec3};

/// Those of `indices` that are corners, counter-clockwise about `normal`. On the lattice it is exact.
pub(super) fn outline(
    mut indices: Vec<u32>,
    normal: DVec3,
    point: impl Fn(u32) -> DVec3,
) -> Vec<u32> {
    let axis = normal.abs().max_position();
    let flat = |index| {
        let point = point(index);
        DVec2::new(point[(axis + 1) % 3], point[(axis + 2) % 3] * normal[axis].signum()) + 0.0
    };
    indices.sort_unstable_by(|&a, &b| {
        let (p, q) = (flat(a), flat(b));
        p.x.total_cmp(&q.x).then(p.y.total_cmp(&q.y)).then(a.cmp(&b))
    });
    indices.dedup();
    let mut corners: Vec<u32> = Vec::new();
    for _ in ["lower", "upper"] {
        let start = corners.len();
        for &index in &indices {
            while let [.., a, b] = corners[start..]
                && (flat(b) - flat(a)).perp_dot(flat(index) - flat(a)) <= 0.0
            {
                corners.pop();
            }
            corners.push(index);
        }
        corners.pop();
        indices.reverse();
    }
    corners
}
