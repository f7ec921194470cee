//! The separating axis test, for two hulls that overlap.
//!
//! The axis of least overlap is the normal of a facet, or is at right angles to an edge of each hull. Not every
//! pair of edges need be tried. The normals of an edge form an arc on the unit sphere, and only edges whose arcs
//! cross can touch. So each arc of the smaller hull is followed over the other, from one furthest vertex to the next.
//! Each change of vertex is such a crossing.
//!
//! The axis there lies between two facets' normals, and is no cross product, so parallel edges are no special case.

use glam::{DMat3, DVec3};
use smallvec::SmallVec;

use super::core::{Axis, Core, most_vertical_across};
use crate::{hull::Edge, pose::normal_matrix};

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
        let sizes = [a.size, b.size];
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
        if self.may_lose_to(overlap, axis.length_squared()) && axis != DVec3::ZERO {
            let length = axis.length();
            (self.normal, self.overlap, self.lead) = (axis / length, overlap / length, 0.0);
        }
    }

    /// Whether edges win that overlap so much along an axis with this `squared` length.
    #[inline(always)]
    pub(super) fn may_lose_to(&self, overlap: f64, squared: f64) -> bool {
        overlap * overlap.abs() < self.to_beat() * self.to_beat().abs() * squared
    }

    /// Whether a face can win that overlaps so much.
    #[inline(always)]
    pub(super) fn may_tie_with(&self, overlap: f64, squared: f64) -> bool {
        let most = self.overlap + self.tie;
        overlap * overlap.abs() <= most * most.abs() * squared
    }

    #[inline(always)]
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
    let toward = b.inner_point() - a.inner_point();
    let (mut own, mut others) = (Side::new(a, b, 1.0), Side::new(b, a, -1.0));
    own.find_bounds(-toward);
    own.try_facets(&mut best);
    others.find_bounds(toward);
    others.try_facets(&mut best);
    let smaller = if a.hull.facets.len() <= b.hull.facets.len() { &own } else { &others };
    smaller.try_edges(&mut best);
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

/// The axes that one hull gives.
struct Side<'a> {
    own: &'a Core<'a>,
    other: &'a Core<'a>,
    /// What turns its normals into those from the first shape to the second.
    sign: f64,
    matrix: DMat3,
    /// For each facet, a number that its overlap is no less than, where that is positive.
    bounds: SmallVec<[f64; 32]>,
}

impl<'a> Side<'a> {
    #[inline(always)]
    fn new(own: &'a Core, other: &'a Core, sign: f64) -> Self {
        Self { own, other, sign, matrix: normal_matrix(&own.axes), bounds: SmallVec::new() }
    }

    /// No overlap is less than the depth of any one point. So a vertex of the other that is far `toward` this one rules
    /// out most axes.
    fn find_bounds(&mut self, toward: DVec3) {
        let Self { own, other, matrix, .. } = *self;
        let squares = matrix.transpose() * matrix;
        let shrink = (squares.abs() * DVec3::ONE).max_element().sqrt().recip();
        let deep =
            matrix.mul_transpose_vec3(other.vertex(other.support(toward)) - own.center) * shrink;
        let volume = matrix.x_axis.dot(own.axes.x_axis) * shrink;
        self.bounds.resize(own.hull.facets.len(), 0.0);
        for (bound, facet) in self.bounds.iter_mut().zip(&own.hull.facets) {
            *bound = facet.normal.as_dvec3().dot(own.hull.vertex(facet.vertex) * volume - deep);
        }
    }

    fn try_facets(&self, best: &mut Best) {
        let (&Self { own, other, sign, .. }, bounds) = (self, &self.bounds[..]);
        let Some(likeliest) =
            (0..bounds.len()).reduce(|a, b| if bounds[b] < bounds[a] { b } else { a })
        else {
            return;
        };
        let try_facet = |facet: usize, best: &mut Best| {
            let normal = (self.matrix * own.hull.normal(facet as u32)).normalize();
            let deepest = other.vertex(other.support(-normal));
            best.offer_face(
                normal * sign,
                normal.dot(own.vertex(own.hull.facets[facet].vertex) - deepest),
            );
        };
        try_facet(likeliest, best);
        for (facet, &bound) in bounds.iter().enumerate() {
            if bound <= best.overlap.max(0.0) + best.tie && facet != likeliest {
                try_facet(facet, best);
            }
        }
    }

    fn try_edges(&self, best: &mut Best) {
        let (own, bounds) = (self.own, &self.bounds[..]);
        for vertex in 0..own.hull.vertices.len() as u32 {
            for edge in own.hull.edges_from(vertex) {
                let bound =
                    |side: usize| bounds.get(edge.facets[side] as usize).copied().unwrap_or(-1.0);
                let may_win =
                    bound(0).min(bound(1)) < best.to_beat().max(0.0) || own.is_knife(edge);
                if may_win && vertex < edge.ends[1] {
                    self.try_edge(edge, best);
                }
            }
        }
    }

    #[inline(never)]
    fn try_edge(&self, edge: Edge, best: &mut Best) {
        let (&Self { own, other, sign, .. }, corner) = (self, self.own.vertex(edge.ends[0]));
        for ends in own.arc(edge, &self.matrix).windows(2) {
            let first = other.support(-ends[0]);
            let depths = [
                ends[0].dot(corner - other.vertex(first)),
                ends[1].dot(corner - other.vertex(first)),
            ];
            if depths[0].min(depths[1]) < best.to_beat() {
                // A crossing may lie just where an arc has been cut in two.
                best.offer_edges(ends[0] * sign, depths[0]);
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
