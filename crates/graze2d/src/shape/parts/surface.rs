//! An exposed edge or arc, and the normals that it may give.

use glam::Vec2;
use graze::bvh::{Bvh, STOP};

use super::PartId;
use crate::{Bounds, shape::polygon::pseudo_angle};

/// Two directions within this many radians are the same. Rounding turns a normal by a tenth of it.
pub(crate) const SAME_DIRECTION: f32 = 1e-5;

/// Of the faces that start at one point, only this many are compared, which bounds the work.
const MOST_AT_A_POINT: usize = 64;

/// The outer side of a segment, moved outwards by `radius`. An arc is a segment of no length.
///
/// Its normals run counter-clockwise from `limits[0]` to `normal` around its start, and on to
/// `limits[1]` around its end. Where the solid goes on flat or turns inwards, the limit is `normal`
/// itself. That is what keeps a seam from giving a normal of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Surface {
    /// The solid lies to the left of the way from the first to the second.
    pub(crate) ends: [Vec2; 2],
    pub(crate) normal: Vec2,
    pub(crate) limits: [Vec2; 2],
    pub(crate) radius: f32,
    pub(crate) part: PartId,
}

impl Surface {
    /// A face with no corners yet, between two distinct points.
    pub(super) fn between(start: Vec2, end: Vec2, part: PartId) -> Self {
        let inwards = (end.as_dvec2() - start.as_dvec2()).perp();
        Self::face([start, end], (inwards / -inwards.length()).as_vec2(), part)
    }

    #[inline]
    pub(super) fn face(ends: [Vec2; 2], normal: Vec2, part: PartId) -> Self {
        Self { ends, normal, limits: [normal; 2], radius: 0.0, part }
    }

    #[inline]
    pub(crate) fn is_arc(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    #[inline]
    pub(super) fn is_sharp_face(&self) -> bool {
        self.radius == 0.0 && !self.is_arc()
    }

    /// The bounds of the whole capsule that is tested.
    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        let [a, b] = self.ends;
        Bounds { min: a.min(b), max: a.max(b) }.grown(Vec2::splat(self.radius))
    }

    /// Whether `direction`, of any length, is one of its normals.
    #[inline]
    pub(crate) fn admits(&self, direction: Vec2) -> bool {
        let slack = SAME_DIRECTION * direction.abs().max_element();
        let (aside, ahead) = (self.normal.perp_dot(direction), self.normal.dot(direction));
        let past_limit = if aside > 0.0 {
            self.limits[1].perp_dot(direction)
        } else {
            direction.perp_dot(self.limits[0])
        };
        if aside.abs() > slack {
            past_limit <= slack
        } else {
            // Straight back is the limit of an arc or of a line's end, and past that of all else.
            ahead > 0.0
                || self.limits.iter().any(|&limit| (limit + self.normal).length() <= SAME_DIRECTION)
        }
    }

    /// Its normal that lies nearest to `direction`, which it does not admit. From straight behind,
    /// that is taken to be the face's.
    pub(crate) fn limit_towards(&self, direction: Vec2) -> Vec2 {
        let aside = self.normal.perp_dot(direction);
        let is_behind = aside.abs() <= SAME_DIRECTION * direction.abs().max_element();
        if is_behind { self.normal } else { self.limits[usize::from(aside > 0.0)] }
    }
}

/// How far the boundary turns from one normal to the next, from -2 to 2. A convex corner is positive.
#[inline]
pub(super) fn turn(from: Vec2, to: Vec2) -> f32 {
    // Rounding must not turn the tip of a needle into the end of a slit.
    let is_reversal = from.abs_diff_eq(-to, 0.1 * SAME_DIRECTION);
    if is_reversal { 2.0 } else { pseudo_angle(Vec2::new(from.dot(to), from.perp_dot(to))) }
}

/// Joins each sharp face to the one that follows it, and gives both the corner between them.
///
/// Where several faces start at one point, the boundary takes the sharpest turn inwards. Ends that
/// are no further apart than their `slack` are welded, so that no ray can slip between them.
pub(super) fn link(surfaces: &mut [Surface], slack: impl Fn(usize) -> f32) {
    let around =
        |point: Vec2, index: usize| Bounds::of_point(point).grown(Vec2::splat(slack(index)));
    let starts = Bvh::over(surfaces.len(), |index| around(surfaces[index].ends[0], index));
    for index in 0..surfaces.len() {
        let Surface { ends: [start, end], normal, .. } = surfaces[index];
        if !surfaces[index].is_sharp_face() {
            continue;
        }
        let (mut best, mut seen) = (None, 0);
        starts.search(around(end, index), 0.0, |next| {
            let other = &surfaces[next];
            // A face shorter than the slack must not be passed over, nor joined to what it follows.
            let gap = other.ends[0].distance(end);
            if other.is_sharp_face() && gap < 0.5 * start.distance(end) {
                let rank = (gap >= other.ends[1].distance(end), turn(normal, other.normal), next);
                best = best.filter(|&best| best < rank).or(Some(rank));
            }
            seen += 1;
            if seen < MOST_AT_A_POINT { 0.0 } else { STOP }
        });
        let Some((_, turn, next)) = best else { continue };
        surfaces[index].ends[1] = surfaces[next].ends[0];
        if turn > 0.0 {
            surfaces[index].limits[1] = surfaces[next].normal;
            surfaces[next].limits[0] = normal;
        }
    }
}
