//! The planes in which a shape touches a triangle mesh or a heightfield.
//!
//! Each triangle that overlaps has an axis of least overlap. They are taken deepest first. One that lies in a known
//! plane joins it, one that a known plane's push would free is dropped, and one that is exposed begins a plane. That
//! is decided from where the triangles are and not from their indices, so seams and T-junctions need no welding.
//! Those that are left are stuck, and [`escape`].

mod cull;
mod escape;

use std::cmp::Ordering;

pub(super) use cull::Cull;
use glam::{DVec3, Vec3};
use smallvec::SmallVec;

use super::{MOST_PLANES, MOST_TOUCHES, Pair, SAME_DIRECTION, Touch};
use crate::{
    Contact, Touching,
    narrow::{
        convex::{self, Overlap},
        core::Core,
        triangle::Triangle,
    },
    shape::Kind,
};

/// Normals with a cosine above this, which is 0.06°, are those of one plane whose corners have been rounded.
const FLAT: f64 = 1.0 - 5e-7;

/// More triangles are not compared each with each.
const MOST_COMPARED: usize = 32;

/// Two pieces that overlap, and their axis of least overlap.
#[derive(Clone, Copy)]
struct Meeting {
    pieces: [usize; 2],
    /// Those of the second piece.
    corners: [DVec3; 3],
    normal: DVec3,
    depth: f64,
    /// As [`Pair::tolerance`].
    tolerance: f64,
}

impl Meeting {
    #[inline(always)]
    fn cores<'a>(&self, pair: &Pair<'a>) -> [Core<'a>; 2] {
        [pair.0[0].piece(self.pieces[0]), Core::triangle(self.corners, pair.0[1].radius())]
    }

    /// Whether another of `all` shares the corner or the edge of the triangle that the axis ends on, and goes on from
    /// there. That is the usual cause of a buried axis, and takes no search.
    fn is_plainly_buried(&self, all: &[Self]) -> bool {
        let tolerance = self.tolerance;
        let heights = |it: &Self| heights(it.corners, self.normal);
        let (own, level) = (heights(self), heights(self).min_element());
        let is_shared = |other: &Self, corner: usize| {
            own[corner] > level + tolerance
                || other
                    .corners
                    .iter()
                    .any(|it| it.distance_squared(self.corners[corner]) <= tolerance * tolerance)
        };
        let buries = |other: &Self| {
            heights(other).min_element() < level - 2.0 * tolerance
                && (0..3).all(|corner| is_shared(other, corner))
        };
        all.len() <= MOST_COMPARED && all.iter().any(buries)
    }
}

pub(super) struct Plane {
    normal: DVec3,
    depth: f64,
    /// How far the first shape was moved within the plane to find it.
    aside: DVec3,
    /// The pieces that touch in it, the deepest first.
    members: SmallVec<[[usize; 2]; 2]>,
}

impl Plane {
    fn of(pieces: [usize; 2], normal: DVec3, depth: f64) -> Self {
        Self { normal, depth, aside: DVec3::ZERO, members: SmallVec::from_slice(&[pieces]) }
    }

    pub(super) fn contact(&self, pair: &Pair, origin: Vec3) -> Contact {
        if let [pieces] = self.members[..]
            && let Some(point) = self.only_point(pair, pieces)
        {
            let contact = Contact::new(
                self.normal.as_vec3(),
                self.depth as f32,
                (point + origin.as_dvec3()).as_vec3(),
            );
            return contact.with_part_ids([pair.0[0].part(pieces[0]), pair.0[1].part(pieces[1])]);
        }
        pair.contact_of(&self.touches(pair), origin)
    }

    /// That of a round shape whose core is clear of the surface, if it has only one.
    #[inline]
    fn only_point(&self, pair: &Pair, pieces: [usize; 2]) -> Option<DVec3> {
        let core = pair.0[0].piece(pieces[0]);
        // An axis that is not square to a capsule leads from one of its ends.
        (self.depth < core.radius
            && self.aside == DVec3::ZERO
            && has_one_point(&core, self.normal, self.depth))
        .then(|| {
            core.vertex(core.support(self.normal)) + self.normal * (core.radius - 0.5 * self.depth)
        })
    }

    fn touches(&self, pair: &Pair) -> super::Plane {
        let touch = |&pieces: &[usize; 2]| {
            let [a, b] = pair.cores(pieces);
            let overlap = Overlap::along(&a.moved(self.aside), &b, self.normal, self.depth);
            Touch { pieces, overlap }
        };
        self.members.iter().map(touch).collect()
    }

    fn push(&self) -> DVec3 {
        self.normal * self.depth
    }
}

type Planes = SmallVec<[Plane; 4]>;

/// What the triangles give by themselves.
#[derive(Default)]
struct Found {
    planes: Planes,
    stuck: Vec<Meeting>,
    meetings: usize,
    is_first_only: bool,
}

/// Deepest first. The second shape is a surface. If it `is_first_only`, the others may be missing.
pub(super) fn planes(pair: &Pair, touching: Touching, is_first_only: bool) -> Planes {
    let mut found = Found { is_first_only, ..Found::default() };
    // What has no width only touches the triangles on each side of a seam that it goes through.
    found.gather(pair, if pair.0[0].is_thin() { Touching::Counted } else { touching });
    if !found.stuck.is_empty() {
        found.escape(pair);
    }
    found.planes.retain(|plane| plane.depth > 0.0 || touching == Touching::Counted);
    found.planes
}

impl Found {
    #[inline]
    fn gather(&mut self, pair: &Pair, touching: Touching) {
        let mut meetings = SmallVec::<[Meeting; 16]>::new();
        let meeting = |pieces, corners, (normal, depth)| Meeting {
            pieces,
            corners,
            normal,
            depth,
            tolerance: pair.tolerance(pieces),
        };
        let [shape, surface] = &pair.0;
        if shape.is_convex() {
            let (core, radius) = (shape.piece(0), surface.radius());
            let near = surface.triangles_near(&core);
            let meet = |&(_, index): &(f32, usize)| {
                let corners = surface.corners(index);
                let found =
                    convex::in_order(&core, &Core::triangle(corners, radius), touching.into())?;
                Some(meeting([0, index], corners, found))
            };
            if self.is_first_only && core.kind <= Kind::Capsule && core.radius > 0.0 {
                let Some(first) = deepest_of(pair, &near, meet) else { return };
                if first.depth < core.radius + radius
                    && has_one_point(&core, first.normal, first.depth)
                {
                    return self.planes.push(Plane::of(first.pieces, first.normal, first.depth));
                }
            }
            meetings.extend(near.iter().filter_map(meet).take(MOST_TOUCHES));
        } else {
            pair.visit_near(|pieces, a, b| {
                let found = convex::penetration(a, b, touching.into());
                meetings.extend(found.map(|found| meeting(pieces, b.corners(), found)));
                meetings.len() < MOST_TOUCHES
            });
        }
        meetings.sort_unstable_by(|a, b| deeper_first(pair, a, b));
        self.meetings = meetings.len();
        meetings.iter().for_each(|meeting| self.admit(pair, meeting, &meetings));
    }

    fn admit(&mut self, pair: &Pair, meeting: &Meeting, all: &[Meeting]) {
        let &Meeting { pieces, corners, normal, depth, tolerance } = meeting;
        let [a, b] = meeting.cores(pair);
        let mut is_hidden = false;
        for plane in &mut self.planes {
            let heights = heights(corners, plane.normal);
            let [low, high] = [heights.min_element(), heights.max_element()];
            let excess = a.reach(plane.normal) - low + b.radius - plane.depth;
            let is_level = high - low <= tolerance && excess.abs() <= tolerance;
            if is_level || normal.dot(plane.normal) > FLAT {
                // If it touches the plane at one point, its deepest triangle is under that.
                let adds_points = !has_one_point(&a, plane.normal, plane.depth)
                    || pieces[0] != plane.members[0][0];
                plane.members.extend(adds_points.then_some(pieces));
                return;
            }
            is_hidden |= excess <= tolerance;
        }
        if is_hidden {
            return;
        }

        let front = Triangle::new(corners).normal;
        let is_face = pair.0[0].is_convex()
            && front.dot(normal) * front.dot(normal)
                > SAME_DIRECTION * SAME_DIRECTION * front.length_squared();
        // Cores that are apart come closer at whatever buries this, which has been seen.
        let is_apart = depth < a.radius + b.radius && !self.planes.is_empty();
        let is_plainly_buried = !is_face && meeting.is_plainly_buried(all);
        if is_apart && is_plainly_buried {
            return;
        }
        // The other side of a valley is a plane of its own, even if one push would free both.
        let rises_from = |plane: &Plane| {
            let foot = a.vertex(a.support(normal)) + normal * (a.radius - depth);
            plane.normal.dot(normal) > 0.0
                && foot.dot(plane.normal) < a.reach(plane.normal) - plane.depth
        };
        let frees = |plane: &Plane| {
            !(is_face && rises_from(plane)) && is_freed([a, b], plane.push(), tolerance)
        };
        if self.planes.iter().any(frees) {
            return;
        }
        let touch = || Touch { pieces, overlap: Overlap::along(&a, &b, normal, depth) };
        // Nothing buries the closest point of all.
        let is_closest = pair.0[0].is_convex()
            && self.planes.is_empty()
            && self.stuck.is_empty()
            && depth < a.radius + b.radius;
        if is_face || is_closest || (!is_plainly_buried && pair.is_exposed(&touch())) {
            self.planes.extend(
                (self.planes.len() < MOST_PLANES).then(|| Plane::of(pieces, normal, depth)),
            );
        } else if !is_apart {
            self.stuck.push(*meeting);
        }
    }
}

#[inline(always)]
fn deeper_first(pair: &Pair, a: &Meeting, b: &Meeting) -> Ordering {
    let rank = |it: &Meeting| [0, 1].map(|side| pair.0[side].rank(it.pieces[side]));
    b.depth.total_cmp(&a.depth).then_with(|| rank(a).cmp(&rank(b)))
}

/// The deepest meeting with the triangles that are `near`. Their bounds spare most of the tests.
#[inline(always)]
fn deepest_of(
    pair: &Pair,
    near: &[(f32, usize)],
    meet: impl Fn(&(f32, usize)) -> Option<Meeting>,
) -> Option<Meeting> {
    let likeliest = near.iter().max_by_key(|(bound, _)| bound.to_bits())?;
    let mut deepest = meet(likeliest);
    for next in near.iter().filter(|next| next.1 != likeliest.1) {
        if deepest.is_none_or(|deepest| f64::from(next.0) >= deepest.depth) {
            deepest = deepest.into_iter().chain(meet(next)).min_by(|a, b| deeper_first(pair, a, b));
        }
    }
    deepest
}

/// Whether `core` is a sphere, or a capsule of which only one end is within `depth` of its lowest point.
#[inline(always)]
fn has_one_point(core: &Core, normal: DVec3, depth: f64) -> bool {
    let rise = || normal.dot(core.vertex(1) - core.vertex(0)).abs();
    core.kind == Kind::Sphere || (core.kind == Kind::Capsule && rise() > depth + 0.1 * core.radius)
}

#[inline(always)]
fn heights([a, b, c]: [DVec3; 3], normal: DVec3) -> DVec3 {
    DVec3::new(a.dot(normal), b.dot(normal), c.dot(normal))
}

#[inline]
fn face_of(triangle: &Core) -> DVec3 {
    Triangle::new(triangle.corners()).normal.normalize()
}

/// Whether the two overlap by no more than `tolerance` once they have been parted by `push`.
#[inline]
fn is_freed([a, b]: [Core; 2], push: DVec3, tolerance: f64) -> bool {
    convex::penetration(&a, &b.moved(push), Touching::Ignored.into())
        .is_none_or(|(_, depth)| depth <= tolerance)
}
