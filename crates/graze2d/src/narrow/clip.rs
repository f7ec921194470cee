//! Contact points, by clipping the incident edge to the sides of the reference edge.

use std::hint::select_unpredictable;

use glam::Vec2;

use super::{Contact, core::Core, sat::Face};

/// The reference edge, and the edge of the other core that faces it: the *incident edge*.
///
/// The work is done in the reference edge's frame: X runs along it from its start, and Y is the
/// height above it.
pub(super) struct FacingEdges {
    pub(super) reference: [Vec2; 2],
    /// The lower end first. For a circle both ends are its centre.
    pub(super) incident: [Vec2; 2],
    face: Face,
    tangent: Vec2,
    length: f32,
    /// The ends of the incident edge, in the reference edge's frame.
    ends: [Vec2; 2],
}

impl FacingEdges {
    #[inline]
    pub(super) fn new(reference: &Core, incident: &Core, face: Face) -> Self {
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
            face,
            tangent,
            length: (end - start).dot(tangent),
            ends: [low_end, low_end + rise],
        }
    }

    /// Whether the incident edge is at its lowest somewhere over the reference edge.
    #[inline]
    pub(super) fn meet_within_reference(&self, tolerance: f32) -> bool {
        let [low, high] = self.ends;
        if (0.0 <= low.x) & (low.x <= self.length) {
            return true;
        }
        // Of two parallel edges, either end can be the one that was found lowest.
        let reaches_over = (low.x.min(high.x) <= self.length) & (0.0 <= low.x.max(high.x));
        reaches_over && self.clipped(low).y <= low.y + tolerance
    }

    /// Replaces each edge by all of its core's side that is as flat as `tolerance`.
    ///
    /// Of several edges that are almost in line, rounding can choose one that lies beside the
    /// contact. Its normal is right, but points clipped to it would not be.
    #[cold]
    pub(super) fn widen(&mut self, reference: &Core, incident: &Core, tolerance: f32) {
        let [start, end] =
            self.flat_side(reference, self.reference[0], -self.face.normal, tolerance);
        let ends = self.flat_side(incident, self.incident[0], self.face.normal, tolerance);
        self.reference[0] += self.tangent * start;
        self.length = end - start;
        self.ends = ends.map(|x| Vec2::new(x - start, self.face.separation));
    }

    /// The range of X in which `core` is no further than `tolerance` from `outermost`, `inwards`.
    fn flat_side(&self, core: &Core, outermost: Vec2, inwards: Vec2, tolerance: f32) -> [f32; 2] {
        let locate = |point: Vec2| {
            ((point - self.reference[0]).dot(self.tangent), (point - outermost).dot(inwards))
        };
        let mut range = [locate(outermost).0; 2];
        for index in 0..core.polygon.vertices.len() {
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
    #[inline]
    pub(super) fn contact(&self, reference_radius: f32, incident_radius: f32) -> Contact {
        let reach = reference_radius + incident_radius;
        let [first, second] = self.ends.map(|end| self.clipped(end));
        let second = select_unpredictable(second.y <= reach, second, first);
        let is_level = first.y == second.y;
        let [first, second] = [first, second].map(|point| {
            let midway = 0.5 * (reference_radius + (point.y - incident_radius));
            self.reference[0] + self.tangent * point.x + self.face.normal * midway
        });
        let swap = is_level & ((second.x, second.y) < (first.x, first.y));
        let [first, second] = select_unpredictable(swap, [second, first], [first, second]);
        Contact::new(self.face.normal, reach - self.face.separation, first)
            .with_second_point(second)
    }

    /// An end of the incident edge, slid along that edge until it is over the reference edge.
    #[inline]
    fn clipped(&self, end: Vec2) -> Vec2 {
        let [low, high] = self.ends;
        let x = end.max(Vec2::ZERO).min(Vec2::splat(self.length)).x;
        // An incident edge that is a point, or stands upright, gives a NaN: it has only its low end.
        let fraction = (x - low.x) / (high.x - low.x);
        let fraction = if fraction > 0.0 { fraction } else { 0.0 };
        let fraction = if fraction < 1.0 { fraction } else { 1.0 };
        Vec2::new(x, low.y + (high.y - low.y) * fraction)
    }
}
