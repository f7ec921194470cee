//! The planes in which a shape touches a triangle mesh or a heightfield.
//!
//! Each triangle that overlaps has an axis of least overlap. They are taken deepest first. One that lies in a known
//! plane joins it, one that a known plane's push would free is dropped, and one that is exposed begins a plane. That
//! is decided from where the triangles are and not from their indices, so seams and T-junctions need no welding.
//!
//! What is left is *stuck*: the shape is further into the surface than it is from the edges of its triangles, so each
//! would push it sideways, into the next. It then leaves by the face that its deepest corner is under. If there is
//! none, it is lifted until it only just overlaps, and the planes that it touches there are those of the whole surface.
//! Near a ridge or a rim, a way round that may be shorter.

use glam::{DMat3, DVec3};
use smallvec::SmallVec;

use super::{
    super::{
        convex::{self, Overlap, Wanted},
        core::Core,
        triangle::Triangle,
    },
    MOST_ESCAPES, MOST_PLANES, MOST_TOUCHES, Pair, SAME_DIRECTION, Touch,
};
use crate::{Touching, hull::Hull, shape::Kind};

/// Normals with a cosine above this, which is 0.06°, are those of one plane whose corners have been rounded.
const FLAT: f64 = 1.0 - 5e-7;

/// A lift first goes this share of the way that would clear a flat surface.
const FIRST_LIFT: f64 = 31.0 / 32.0;

/// Each further try halves what is left to search.
const MOST_LIFTS: usize = 24;

/// All lifts together look at no more than so many pairs of pieces that overlap.
const LIFT_BUDGET: usize = 1 << 14;

/// More triangles are not compared each with each.
const MOST_COMPARED: usize = 32;

/// A way round a corner is looked for among so few triangles, where it could be this many times shorter, or
/// where a triangle is at over 25° to the way out, whose cosine the last is.
const FEW_TRIANGLES: usize = 3;
const GAIN: f64 = 2.0;
const GENTLE: f64 = 0.9;

/// The most triangles whose hull is tried.
const MOST_IN_HULL: usize = 12;

/// A plane or a triangle faces a lift from this cosine on.
const FACING: f64 = 0.25;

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

    /// The triangle's own plane, if the point of a convex shape that is furthest through it is straight behind it.
    fn face_over(&self, shape: &Core, radius: f64) -> Option<Plane> {
        let triangle = Triangle::new(self.corners);
        let face = triangle.normal.normalize() * -triangle.normal.y.signum();
        let [front, back] = [face, -face].map(|normal| {
            let corner = shape.vertex(shape.support(normal));
            (normal, corner, (corner - self.corners[0]).dot(normal) + shape.radius + radius)
        });
        let (normal, corner, depth) = if back.2 < front.2 - self.tolerance { back } else { front };
        triangle.is_under(corner).then(|| Plane::of(self.pieces, normal, depth))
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

    pub(super) fn touches(&self, pair: &Pair) -> super::Plane {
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
}

/// Deepest first. The second shape is a surface.
pub(super) fn planes(pair: &Pair, touching: Touching) -> Planes {
    let mut found = Found::default();
    found.gather(pair, touching);
    if !found.stuck.is_empty() {
        found.escape(pair);
    }
    found.planes
}

impl Found {
    #[inline]
    fn gather(&mut self, pair: &Pair, touching: Touching) {
        let mut meetings = SmallVec::<[Meeting; 16]>::new();
        pair.visit_near(|pieces, a, b| {
            if let Some((normal, depth)) = convex::penetration(a, b, touching.into()) {
                meetings.push(Meeting {
                    pieces,
                    corners: b.corners(),
                    normal,
                    depth,
                    tolerance: pair.tolerance(pieces),
                });
            }
            meetings.len() < MOST_TOUCHES
        });
        meetings.sort_unstable_by(|a, b| b.depth.total_cmp(&a.depth).then(a.pieces.cmp(&b.pieces)));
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
                // A sphere touches a plane at one point, and its deepest triangle is under that.
                plane.members.extend(
                    (a.kind != Kind::Sphere || pieces[0] != plane.members[0][0]).then_some(pieces),
                );
                return;
            }
            is_hidden |= excess <= tolerance;
        }
        if is_hidden {
            return;
        }

        let is_face = pair.0[0].is_convex() && face_of(&b).dot(normal).abs() > SAME_DIRECTION;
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
        if is_face || (!meeting.is_plainly_buried(all) && pair.is_exposed(&touch())) {
            self.planes.extend(
                (self.planes.len() < MOST_PLANES).then(|| Plane::of(pieces, normal, depth)),
            );
        } else if self.planes.is_empty() || depth >= a.radius + b.radius {
            // Cores that are apart come closer at whatever buries this, which has been seen.
            self.stuck.push(*meeting);
        }
    }

    #[inline(never)]
    fn escape(&mut self, pair: &Pair) {
        let (first, mut budget) = (self.stuck[0], LIFT_BUDGET.saturating_sub(self.meetings));
        for _ in 0..MOST_ESCAPES {
            let all = self.planes.iter().map(Plane::push).sum();
            self.stuck.retain(|stuck| {
                let (cores, tolerance) = (stuck.cores(pair), stuck.tolerance);
                let lifted = self
                    .planes
                    .iter()
                    .map(Plane::push)
                    .chain((self.planes.len() > 1).then_some(all));
                !lifted.into_iter().any(|push| is_freed(cores, push, tolerance))
            });
            if self.stuck.is_empty() {
                break;
            }
            let mut ways = self.face_over_stuck(pair).map_or_else(
                || lift(pair, self.stuck[0].pieces, &mut budget),
                |face| Planes::from_iter([face]),
            );
            let depth = ways.first().map_or(f64::INFINITY, |plane| plane.depth);
            let is_aslant = |stuck: &Meeting| {
                ways.iter().all(|way| {
                    Triangle::new(stuck.corners).normal.normalize().dot(way.normal).abs() < GENTLE
                })
            };
            let may_gain = self.meetings <= FEW_TRIANGLES
                || depth > GAIN * self.stuck[0].depth
                || self.stuck.iter().any(is_aslant);
            if may_gain && let Some(shorter) = round_a_corner(pair, &self.stuck, depth) {
                ways = Planes::from_iter([shorter]);
            }
            self.stuck.remove(0);
            ways.into_iter().for_each(|plane| self.add_way_out(pair, plane));
        }
        if self.planes.is_empty() {
            let ([a, b], (normal, _)) = (pair.cores(first.pieces), way_out(pair, first.pieces));
            self.planes.push(Plane::of(first.pieces, normal, a.reach(normal) + b.reach(-normal)));
        }
        self.planes.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    }

    /// The deepest face that a corner of a convex shape is under, if that is no shallower than what is stuck.
    fn face_over_stuck(&self, pair: &Pair) -> Option<Plane> {
        let shape = pair.0[0].is_convex().then(|| pair.0[0].piece(0))?;
        let faces =
            self.stuck.iter().filter_map(|stuck| stuck.face_over(&shape, pair.0[1].radius()));
        let deepest = faces.reduce(|a, b| if b.depth > a.depth { b } else { a });
        deepest.filter(|face| face.depth >= self.stuck[0].depth)
    }

    /// Adds `new` in place of the planes that its push frees, unless one as deep faces the same way.
    fn add_way_out(&mut self, pair: &Pair, new: Plane) {
        let is_same = |plane: &Plane| plane.normal.dot(new.normal) > FLAT;
        if self.planes.iter().any(|plane| is_same(plane) && plane.depth >= new.depth) {
            return;
        }
        let is_freed =
            |&pieces: &[usize; 2]| is_freed(pair.cores(pieces), new.push(), pair.tolerance(pieces));
        self.planes.retain(|plane| {
            !is_same(plane) && !(plane.depth < new.depth && plane.members.iter().all(is_freed))
        });
        self.planes.extend((self.planes.len() < MOST_PLANES).then_some(new));
    }
}

/// The planes that the first shape leaves last, as it goes out of the surface near these `pieces`.
fn lift(pair: &Pair, pieces: [usize; 2], budget: &mut usize) -> Planes {
    let (way, clear) = way_out(pair, pieces);
    let (mut low, mut high, mut height) = (0.0, clear, FIRST_LIFT * clear);
    for _ in 0..MOST_LIFTS {
        if *budget == 0 {
            break;
        }
        let (lifted, mut found) =
            (Pair([pair.0[0].moved(way * -height), pair.0[1]]), Found::default());
        found.gather(&lifted, Touching::Ignored);
        *budget = budget.saturating_sub(found.meetings);
        found.planes.retain(|plane| plane.normal.dot(way) > FACING);
        for plane in &mut found.planes {
            plane.depth += height * way.dot(plane.normal);
            plane.aside = way.reject_from_normalized(plane.normal) * -height;
        }
        if !found.planes.is_empty() {
            return found.planes;
        }
        let faces_it =
            |core: &Core| core.kind == Kind::Triangle && face_of(core).dot(way).abs() > FACING;
        match found.stuck.iter().find(|stuck| lifted.cores(stuck.pieces).iter().any(faces_it)) {
            // In a hollow, it has further to go than the first triangle showed.
            Some(stuck) => {
                (low, high) = (height, high.max(height + way_out(&lifted, stuck.pieces).1))
            }
            None => high = height,
        }
        height = 0.5 * (low + high);
    }
    Planes::new()
}

/// A way out for a convex shape that is shorter than `depth`, over a ridge or a rim near the `stuck` triangles.
///
/// It is the way out of their hull. While that is buried, the triangle that buries it is added.
fn round_a_corner(pair: &Pair, stuck: &[Meeting], depth: f64) -> Option<Plane> {
    if !pair.0[0].is_convex() || stuck.len() > MOST_IN_HULL {
        return None;
    }
    let (shape, surface) = (pair.0[0].piece(0), &pair.0[1]);
    let mut triangles: Vec<usize> = stuck.iter().map(|stuck| stuck.pieces[1]).collect();
    while triangles.len() <= MOST_IN_HULL {
        let corners = triangles.iter().flat_map(|&index| surface.piece(index).corners());
        let hull = Hull::new(corners.map(|corner| (corner - shape.center).as_vec3()).collect());
        let (axes, center) =
            (DMat3::from_diagonal(hull.scale.as_dvec3()), hull.center.as_dvec3() + shape.center);
        let all = Core::new(&hull, axes, center, surface.radius());
        let (normal, overlap) = convex::penetration(&shape, &all, Touching::Ignored.into())?;
        if overlap >= depth - pair.tolerance(stuck[0].pieces) {
            return None;
        }
        // Once pushed out, it touches one of them, unless it rests on a lid that the hull has put over a hollow.
        let freed = Pair([pair.0[0].moved(normal * -overlap), *surface]);
        let mut touches = triangles.iter().filter_map(|&index| {
            let (pieces, near) = ([0, index], Wanted::within(pair.tolerance([0, index])));
            let [a, b] = freed.cores(pieces);
            convex::penetration(&a, &b, near)
                .map(|_| Touch { pieces, overlap: Overlap::along(&a, &b, normal, 0.0) })
        });
        let touch = touches.next()?;
        if freed.is_exposed(&touch) {
            return Some(Plane::of(touch.pieces, normal, overlap));
        }
        let place = (touch.overlap.patch[0].at, pair.tolerance(touch.pieces));
        triangles.push(
            surface.cover(touch.pieces[1], place, -normal).filter(|it| !triangles.contains(it))?,
        );
    }
    None
}

/// Of the normals of the triangles among `pieces`, the one along which all of the other shape is soonest clear, and
/// how soon. Of two that are equal, it is the one that lifts the first shape.
fn way_out(pair: &Pair, pieces: [usize; 2]) -> (DVec3, f64) {
    let cores = pair.cores(pieces);
    let ways = (0..2).filter(|&side| cores[side].kind == Kind::Triangle).flat_map(|side| {
        let face = face_of(&cores[side]);
        let way = move |normal: DVec3| {
            let outwards = normal * [1.0, -1.0][side];
            (normal, cores[side].reach(outwards) + pair.0[1 - side].reach(-outwards))
        };
        [way(face * -face.y.signum()), way(face * face.y.signum())]
    });
    ways.reduce(|a, b| if b.1 < a.1 - pair.tolerance(pieces) { b } else { a })
        .unwrap_or((DVec3::NEG_Y, 0.0))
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
