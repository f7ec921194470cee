//! The points at which one side, of up to four corners, reaches under another.
//!
//! They are the ends of its edges where those lie over the reference side, and the corners of that which lie under it. Four of
//! those are chosen as in the [general test](crate::narrow::patch).

use glam::Vec3;
use graze::unrolled;
use wide::f32x4;

use super::{TOLERANCE, Verdict, polytope::Frame};
use crate::{
    lanes::{LANES, Vectors, first_at, saturated},
    narrow::patch::FIRST_CORNER,
};

/// An incident side whose cosine to the normal is below this has no certain depth at the corners of the reference side.
const STEEP: f32 = 0.05;

pub(super) struct Side {
    pub(super) corners: Vectors,
    /// Outwards. A segment has none.
    pub(super) normal: Vec3,
    /// 1 if the corners run counter-clockwise as seen from there, and otherwise -1.
    pub(super) winding: f32,
    pub(super) radius: f32,
}

/// The contact that has `normal` and `depth`.
#[inline(never)]
pub(super) fn contact(
    frame: &Frame,
    reference: &Side,
    incident: &Side,
    (normal, depth): (Vec3, f32),
) -> Verdict {
    let (outwards, starts) = (Vectors::splat(reference.normal), incident.corners);
    let (ways, rim) = (starts.next() - starts, reference.corners.next() - reference.corners);
    let (walls, mut shares, mut is_over) = (
        rim.cross(outwards) * f32x4::splat(reference.winding),
        [f32x4::ZERO, f32x4::ONE],
        f32x4::ZERO.simd_eq(0.0),
    );
    let (levels, slops) =
        (walls.dot(reference.corners).to_array(), (rim.magnitude() * TOLERANCE).to_array());
    for lane in 0..LANES {
        let start = starts.dot(Vectors::splat(walls.lane(lane))) - levels[lane];
        let end = start.shuffle_consts::<1, 2, 3, 0>();
        let (share, starts_out, ends_out) = (
            saturated(start / (start - end)),
            start.simd_gt(slops[lane]),
            end.simd_gt(slops[lane]),
        );
        shares = [
            shares[0].fast_max(share & starts_out),
            shares[1].fast_min(ends_out.bitselect(share, f32x4::ONE)),
        ];
        is_over &= !(starts_out & ends_out);
    }
    is_over &= shares[0].simd_le(shares[1]);

    let cosine = incident.normal.dot(reference.normal);
    let (mut is_under, mut corners) = (f32x4::ZERO, reference.corners);
    if cosine < -STEEP {
        let walls = outwards.cross(ways) * f32x4::splat(incident.winding);
        let levels = (walls.dot(starts) + ways.magnitude() * TOLERANCE).to_array();
        let is_within =
            |lane: usize| corners.dot(Vectors::splat(walls.lane(lane))).simd_le(levels[lane]);
        is_under = is_within(0) & is_within(1) & is_within(2) & is_within(3);
        let heights =
            (Vectors::splat(starts.lane(0)) - corners).dot(Vectors::splat(incident.normal));
        corners = corners + outwards * (heights / cosine);
    }

    let (level, reach) =
        (reference.normal.dot(reference.corners.lane(0)), reference.radius + incident.radius);
    let points = [starts + ways * shares[0], starts + ways * shares[1], corners];
    let depths = unrolled!(3, |block| {
        [is_over, is_over, is_under][block].bitselect(
            f32x4::splat(level + reach) - points[block].dot(outwards),
            f32x4::splat(-1.0),
        )
    });
    let most = depths[0].fast_max(depths[1]).fast_max(depths[2]).fast_reduce_max();
    if most < depth - 2.0 * TOLERANCE {
        return frame.axis(normal, depth);
    }
    let found = Points { points, depths };
    let midway = |(at, depth): (Vec3, f32)| at + reference.normal * (0.5 * depth - incident.radius);
    let (_, first) = found.best(
        most - TOLERANCE,
        unrolled!(3, |block| points[block].dot(Vectors::splat(FIRST_CORNER.as_vec3()))),
    );
    let mut contact = frame.contact(normal, depth, midway(first));

    let from_first =
        unrolled!(3, |block| (points[block] - Vectors::splat(first.0)).cross(outwards));
    let (squared, second) =
        found.best(-TOLERANCE, unrolled!(3, |block| from_first[block].dot(from_first[block])));
    if squared > 4.0 * TOLERANCE * TOLERANCE {
        contact = contact.with_point(frame.point(midway(second)));
        // Twice the area that each point makes with the first and another.
        let areas = |other: Vec3| {
            unrolled!(3, |block| from_first[block].dot(Vectors::splat(other - first.0)))
        };
        let (least_area, of_second) = (2.0 * TOLERANCE * squared.sqrt(), areas(second.0));
        let (size, third) = found.best(-TOLERANCE, unrolled!(3, |block| of_second[block].abs()));
        if size > least_area {
            contact = contact.with_point(frame.point(midway(third)));
            let (of_third, sign) = (
                areas(third.0),
                1.0_f32
                    .copysign((third.0 - first.0).cross(reference.normal).dot(second.0 - first.0)),
            );
            let added = unrolled!(3, |block| {
                let (beyond_first, beyond_last) =
                    (of_second[block] * -sign, of_third[block] * sign);
                beyond_first.fast_max(beyond_last).fast_max(-(beyond_first + beyond_last) - size)
            });
            let (size, fourth) = found.best(-TOLERANCE, added);
            contact = if size > least_area {
                contact.with_point(frame.point(midway(fourth)))
            } else {
                contact
            };
        }
    }
    Verdict::Touch(contact)
}

/// Points of the incident side. Those that do not count have a negative depth.
struct Points {
    points: [Vectors; 3],
    depths: [f32x4; 3],
}

impl Points {
    /// Of those that are at least so deep, the one with the highest score, and its depth.
    #[inline(always)]
    fn best(&self, least_depth: f32, scores: [f32x4; 3]) -> (f32, (Vec3, f32)) {
        let scores = unrolled!(3, |block| self.depths[block]
            .simd_ge(least_depth)
            .bitselect(scores[block], f32x4::splat(-9.0)));
        let score = scores[0].fast_max(scores[1]).fast_max(scores[2]).fast_reduce_max();
        let place = first_at(scores, score);
        let block = (place / LANES).min(2);
        (score, (self.points[block].lane(place), self.depths[block].as_array()[place % LANES]))
    }
}
