//! The separating axis test, for two hulls that overlap.
//!
//! The axis of least overlap is the normal of a facet, or is at right angles to an edge of each hull. Not every
//! pair of edges need be tried. The normals of an edge form an arc on the unit sphere, and only edges whose arcs
//! cross can touch. So each arc of the smaller hull is followed over the other, from one furthest vertex to the next.
//! Each change of vertex is such a crossing.
//!
//! The axis there lies between two facets' normals, and is no cross product, so parallel edges are no special case.

use glam::DVec3;
use smallvec::SmallVec;

use super::core::{Axis, Core, most_vertical_across};
use crate::pose::normal_matrix;

/// Overlaps that differ by less than this fraction of the smaller shape are equal.
const TIE: f64 = 2e-6;

/// The best axis so far.
pub(super) struct Best {
    normal: DVec3,
    overlap: f64,
    tie: f64,
    /// How much less another pair of edges must overlap.
    lead: f64,
}

impl Best {
    #[inline]
    pub(super) fn new(a: &Core, b: &Core) -> Self {
        let sizes = [a.size(), b.size()];
        let size = if sizes.contains(&0.0) { sizes[0] + sizes[1] } else { sizes[0].min(sizes[1]) };
        Self { normal: DVec3::Y, overlap: f64::INFINITY, tie: TIE * size, lead: TIE * size }
    }

    #[inline]
    pub(super) fn offer_face(&mut self, normal: DVec3, overlap: f64) {
        let is_tied =
            overlap <= self.overlap + self.tie && normal.y.abs() > self.normal.y.abs() + TIE;
        let is_less_vertical = normal.y.abs() < self.normal.y.abs() - TIE;
        if is_tied || overlap < self.overlap - if is_less_vertical { self.tie } else { 0.0 } {
            (self.normal, self.overlap) = (normal, overlap);
        }
    }

    /// Takes an `axis` of any length, and the overlap times that length. Faces come first.
    #[inline]
    pub(super) fn offer_edges(&mut self, axis: DVec3, overlap: f64) {
        let length = axis.length();
        if overlap < self.to_beat() * length && length > 0.0 {
            (self.normal, self.overlap, self.lead) = (axis / length, overlap / length, 0.0);
        }
    }

    #[inline]
    fn to_beat(&self) -> f64 {
        self.overlap - self.lead
    }

    #[inline]
    pub(super) fn axis(&self) -> Axis {
        Axis { normal: self.normal, separation: -self.overlap }
    }
}

pub(super) fn least_overlap(a: &Core, b: &Core) -> Axis {
    if a.hull.facets.is_empty() && b.hull.facets.is_empty() {
        return across_lines(a, b);
    }
    let mut best = Best::new(a, b);
    try_facets(a, b, 1.0, &mut best);
    try_facets(b, a, -1.0, &mut best);
    if a.hull.facets.len() <= b.hull.facets.len() {
        try_edges(a, b, 1.0, &mut best);
    } else {
        try_edges(b, a, -1.0, &mut best);
    }
    best.axis()
}

/// Points and segments that meet have no overlap across themselves.
fn across_lines(a: &Core, b: &Core) -> Axis {
    let [first, second] = [a, b].map(|core| {
        (core.vertex(core.hull.vertices.len() as u32 - 1) - core.vertex(0)).normalize_or_zero()
    });
    let (across, sine) = first.cross(second).normalize_and_length();
    let normal = if sine > 1e-9 {
        across * across.y.signum()
    } else {
        most_vertical_across(
            [first, second].into_iter().find(|&it| it != DVec3::ZERO).unwrap_or(DVec3::X),
        )
    };
    Axis { normal, separation: 0.0 }
}

/// `sign` turns a normal of `own` into one from the first shape to the second.
#[inline]
fn try_facets(own: &Core, other: &Core, sign: f64, best: &mut Best) {
    let (matrix, inside) = (normal_matrix(&own.axes), other.inner_point());
    for facet in &own.hull.facets {
        let (normal, corner) = (matrix * facet.normal.as_dvec3(), own.vertex(facet.vertex));
        let length = normal.length();
        // The overlap is at least the depth of any one point, which rules out the far side at once.
        if normal.dot(corner - inside) <= (best.overlap + best.tie) * length {
            let normal = normal / length;
            best.offer_face(
                normal * sign,
                normal.dot(corner - other.vertex(other.support(-normal))),
            );
        }
    }
}

#[inline]
fn try_edges(own: &Core, other: &Core, sign: f64, best: &mut Best) {
    let (normals, inside): (SmallVec<[DVec3; 32]>, _) =
        (own.facet_normals().collect(), other.inner_point());
    for edge in own.hull.edges() {
        let corner = own.vertex(edge.ends[0]);
        for ends in own.arc(edge, &normals).windows(2) {
            let may_win =
                |point: DVec3| ends.iter().any(|end| end.dot(corner - point) < best.to_beat());
            if !may_win(inside) {
                continue;
            }
            let first = other.support(-ends[0]);
            if may_win(other.vertex(first)) {
                // A crossing may lie just where an arc has been cut in two.
                best.offer_edges(ends[0] * sign, ends[0].dot(corner - other.vertex(first)));
                follow_arc([ends[0], ends[1]], other, first, |axis, vertex| {
                    best.offer_edges(axis * sign, axis.dot(corner - vertex));
                });
            }
        }
    }
}

/// Visits each axis between `from` and `to` at which the vertex of `other` that is furthest against it changes,
/// with that vertex. It starts at `vertex`.
#[inline]
fn follow_arc(
    [from, to]: [DVec3; 2],
    other: &Core,
    mut vertex: u32,
    mut visit: impl FnMut(DVec3, DVec3),
) {
    let [start, change] =
        [-from, from - to].map(|direction| other.axes.mul_transpose_vec3(direction));
    let heights =
        |index| (other.hull.vertex(index).dot(start), other.hull.vertex(index).dot(change));
    let mut passed: f64 = 0.0;
    loop {
        // The share of the arc at which a neighbour overtakes it, as a fraction. Each gains more, so this ends.
        let ((height, gain), mut next, mut share) = (heights(vertex), vertex, (1.0, 1.0));
        for link in other.hull.links(vertex) {
            let (its_height, its_gain) = heights(link.to);
            let (behind, faster) = (height - its_height, its_gain - gain);
            let is_sooner = (faster > 0.0) & (behind * share.1 < share.0 * faster);
            (next, share) = std::hint::select_unpredictable(
                is_sooner,
                (link.to, (behind, faster)),
                (next, share),
            );
        }
        if next == vertex {
            return;
        }
        (vertex, passed) = (next, passed.max(share.0 / share.1));
        visit(from + (to - from) * passed, other.vertex(vertex));
    }
}
