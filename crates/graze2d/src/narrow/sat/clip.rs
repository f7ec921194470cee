//! Contact points, by clipping the incident edge to the sides of the reference edge.

use std::hint::select_unpredictable;

use glam::Vec2;
use wide::f32x4;

use super::Face;
use crate::{Contact, narrow::convex::Core};

/// The reference edge, and the edge of the other core that faces it: the *incident edge*.
pub(crate) struct FacingEdges {
    pub(crate) reference: [Vec2; 2],
    /// The lower end first. For a circle both ends are its centre.
    pub(crate) incident: [Vec2; 2],
    pub(crate) clipper: Clipper,
}

/// The same in the reference edge's frame: X runs along it from its start, and Y is the height above it.
pub(crate) struct Clipper {
    pub(crate) start: Vec2,
    pub(crate) normal: Vec2,
    pub(crate) tangent: Vec2,
    pub(crate) length: f32,
    /// The ends of the incident edge. The first is the lowest point of its core.
    pub(crate) ends: [Vec2; 2],
}

impl FacingEdges {
    #[inline]
    pub(crate) fn new(reference: &Core, incident: &Core, face: Face) -> Self {
        let start = reference.vertex(face.edge);
        let end = reference.vertex(reference.next(face.edge));
        let tangent = face.normal.perp() * reference.winding;
        let in_frame = |vector: Vec2| Vec2::new(vector.dot(tangent), vector.dot(face.normal));

        let lowest = incident.lowest_vertex(face.normal);
        let low = incident.vertex(lowest);
        let before = incident.vertex(incident.previous(lowest));
        let after = incident.vertex(incident.next(lowest));
        let (to_before, to_after) = (in_frame(before - low), in_frame(after - low));
        let before_is_flatter = (to_before.y * to_after.x).abs() < (to_after.y * to_before.x).abs();
        let (high, rise) =
            select_unpredictable(before_is_flatter, (before, to_before), (after, to_after));

        let low_end = Vec2::new((low - start).dot(tangent), face.separation);
        Self {
            reference: [start, end],
            incident: [low, high],
            clipper: Clipper {
                start,
                normal: face.normal,
                tangent,
                length: (end - start).dot(tangent),
                ends: [low_end, low_end + rise],
            },
        }
    }

    /// Replaces each edge by all of its core's side that is as flat as `tolerance`.
    ///
    /// Of several edges that are almost in line, rounding can choose one that lies beside the
    /// contact. Its normal is right, but points clipped to it would not be.
    #[cold]
    pub(crate) fn widen(&mut self, reference: &Core, incident: &Core, tolerance: f32) {
        let edges = &mut self.clipper;
        let [start, end] = edges.flat_side(reference, edges.start, -edges.normal, tolerance);
        let ends = edges.flat_side(incident, self.incident[0], edges.normal, tolerance);
        edges.start += edges.tangent * start;
        edges.length = end - start;
        edges.ends = ends.map(|x| Vec2::new(x - start, edges.ends[0].y));
    }
}

impl Clipper {
    /// Whether the incident edge is at its lowest somewhere over the reference edge.
    #[inline(always)]
    pub(crate) fn meet_within_reference(&self, tolerance: impl FnOnce() -> f32) -> bool {
        let [low, high] = self.ends;
        if (0.0 <= low.x) & (low.x <= self.length) {
            return true;
        }
        // Of two parallel edges, either end can be the one that was found lowest.
        let reaches_over =
            ((low.x <= self.length) | (high.x <= self.length)) & ((0.0 <= low.x) | (0.0 <= high.x));
        reaches_over & (self.clipped()[1].as_array()[0] <= low.y + tolerance())
    }

    /// An end of the reference edge and one of the incident edge, the two that are nearest.
    #[inline(always)]
    pub(crate) fn nearest_corners(&self) -> [Vec2; 2] {
        let [low, high] = self.ends;
        let x = self.length * f32::from(u8::from(low.x >= 0.0));
        let squared = |end: Vec2| (end.x - x) * (end.x - x) + end.y * end.y;
        // It is the low end, unless the edges are parallel.
        let end = if squared(high) < squared(low) { high } else { low };
        [self.start + self.tangent * x, self.start + self.tangent * end.x + self.normal * end.y]
    }

    /// The range of X in which `core` is no further than `tolerance` from `outermost`, `inwards`.
    fn flat_side(&self, core: &Core, outermost: Vec2, inwards: Vec2, tolerance: f32) -> [f32; 2] {
        let locate = |point: Vec2| {
            ((point - self.start).dot(self.tangent), (point - outermost).dot(inwards))
        };
        let mut range = [locate(outermost).0; 2];
        for index in 0..core.polygon.len() {
            let (x, depth) = locate(core.vertex(index));
            if depth > tolerance {
                continue;
            }
            for neighbour in [core.previous(index), core.next(index)] {
                let (far_x, far_depth) = locate(core.vertex(neighbour));
                let fraction = if far_depth > tolerance {
                    (tolerance - depth) / (far_depth - depth)
                } else {
                    1.0
                };
                let x = x + (far_x - x) * fraction;
                range = [range[0].min(x), range[1].max(x)];
            }
        }
        range
    }

    /// The contact along the reference edge's normal.
    #[inline(always)]
    pub(crate) fn contact(&self, reference_radius: f32, incident_radius: f32) -> Contact {
        let reach = reference_radius + incident_radius;
        let clipped @ [x, y] = self.clipped();
        let is_level = (y.as_array()[0] == y.as_array()[2]) & (x.as_array()[0] != x.as_array()[2]);
        let [x, y] =
            clipped.map(|it| y.simd_le(reach).bitselect(it, f32x4::splat(it.as_array()[0])));
        let twice = |Vec2 { x, y }| f32x4::from_array([x, y, x, y]);
        let midway = (y - incident_radius + reference_radius) * 0.5;
        let [a, b, c, d] =
            (twice(self.start) + twice(self.tangent) * x + twice(self.normal) * midway).to_array();
        let (mut first, mut second) = (Vec2::new(a, b), Vec2::new(c, d));
        if is_level && (second.x, second.y) < (first.x, first.y) {
            (first, second) = (second, first);
        }
        Contact::new(self.normal, reach - self.ends[0].y, first).with_second_point(second)
    }

    /// X and Y of the incident edge's ends, each slid along that edge until it is over the reference
    /// edge. The low end fills two lanes, and the high end the other two.
    #[inline(always)]
    fn clipped(&self) -> [f32x4; 2] {
        let [low, high] = self.ends;
        let x = f32x4::from_array([low.x, low.x, high.x, high.x]);
        let x = (x & x.simd_gt(0.0)).fast_min(f32x4::splat(self.length));
        // An incident edge that is a point, or stands upright, gives a NaN: it has only its low end.
        let fraction = (x - low.x) / (high.x - low.x);
        let fraction = (fraction & fraction.simd_gt(0.0)).fast_min(f32x4::ONE);
        [x, fraction * (high.y - low.y) + low.y]
    }
}
