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
        let (mut best, mut seen) = (None, 0);
        starts.search(around(surfaces[index].ends[1], index), 0.0, |next| {
            best = better(best, rank(surfaces, index, next));
            seen += 1;
            if seen < MOST_AT_A_POINT { 0.0 } else { STOP }
        });
        join(surfaces, index, best);
    }
}

/// The same for faces that start exactly where others end, and are mostly listed in that order.
pub(super) fn link_exactly(surfaces: &mut [Surface]) {
    let mut starts: Vec<_> =
        surfaces.iter().map(|face| key_of(face.ends[0])).zip(0_u32..).collect();
    // This sort is quick on long runs, which an outline has.
    starts.sort_by_key(|&(key, _)| key);
    let mut is_alone = vec![true; surfaces.len()];
    for group in starts.chunk_by(|a, b| a.0 == b.0).filter(|group| group.len() > 1) {
        group.iter().for_each(|&(_, index)| is_alone[index as usize] = false);
    }
    for index in 0..surfaces.len() {
        let Surface { ends: [_, end], normal, .. } = surfaces[index];
        let best = match surfaces.get(index + 1) {
            Some(next) if next.ends[0] == end && is_alone[index + 1] => {
                Some((false, turn(normal, next.normal), index + 1))
            }
            _ => {
                let from = &starts[starts.partition_point(|&(key, _)| key < key_of(end))..];
                let group = from.iter().take_while(|&&(key, _)| key == key_of(end));
                let ranks = group.map(|&(_, next)| rank(surfaces, index, next as usize));
                ranks.take(MOST_AT_A_POINT).fold(None, better)
            }
        };
        join(surfaces, index, best);
    }
}

/// It is the same for equal points, and for no others.
pub(in crate::shape) fn key_of(point: Vec2) -> u64 {
    let [x, y] = (point + Vec2::ZERO).to_array().map(|it| u64::from(it.to_bits()));
    x << 32 | y
}

/// Whether a face would be passed over, the turn to it, and its index. The least follows.
type Rank = Option<(bool, f32, usize)>;

fn rank(surfaces: &[Surface], index: usize, next: usize) -> Rank {
    let (face @ Surface { ends: [start, end], .. }, other) = (&surfaces[index], &surfaces[next]);
    // A face shorter than the slack must not be passed over, nor joined to what it follows.
    let gap = other.ends[0].distance(*end);
    (face.is_sharp_face() && other.is_sharp_face() && gap < 0.5 * start.distance(*end))
        .then(|| (gap >= other.ends[1].distance(*end), turn(face.normal, other.normal), next))
}

fn better(best: Rank, other: Rank) -> Rank {
    other.filter(|&other| best.is_none_or(|best| other <= best)).or(best)
}

#[inline]
fn join(surfaces: &mut [Surface], index: usize, best: Rank) {
    let Some((_, turn, next)) = best else { return };
    surfaces[index].ends[1] = surfaces[next].ends[0];
    if turn > 0.0 {
        surfaces[index].limits[1] = surfaces[next].normal;
        surfaces[next].limits[0] = surfaces[index].normal;
    }
}
