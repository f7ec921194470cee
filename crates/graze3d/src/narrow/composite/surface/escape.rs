//! The way out of a surface, for a shape that is stuck in it.
//!
//! It is further into the surface than it is from the edges of its triangles, so each would push it sideways, into the
//! next. It leaves by the face that its deepest corner is under. If there is none, it is lifted until it only just
//! overlaps, and the planes that it touches there are those of the whole surface. Near a ridge or a rim, a way round
//! that may be shorter.

use glam::{DMat3, DVec3};

use super::{FLAT, Found, Meeting, Plane, Planes, face_of, heights, is_freed};
use crate::{
    Touching,
    hull::Hull,
    narrow::{
        composite::{MOST_ESCAPES, MOST_PLANES, Pair, Touch},
        convex::{self, Overlap, Wanted},
        core::Core,
        triangle::Triangle,
    },
    shape::Kind,
};

/// A lift first goes this share of the way that would clear a flat surface.
const FIRST_LIFT: f64 = 31.0 / 32.0;

/// Each further try halves what is left to search.
const MOST_LIFTS: usize = 24;

/// All lifts together look at no more than so many pairs of pieces that overlap.
const LIFT_BUDGET: usize = 1 << 14;

/// A way round a corner is looked for among so few triangles, where it could be this many times shorter, or
/// where a triangle is at over 25° to the way out, whose cosine the last is.
const FEW_TRIANGLES: usize = 3;
const GAIN: f64 = 2.0;
const GENTLE: f64 = 0.9;

/// A way out may leave this share of a triangle's overlap, as on curved ground.
const LEFT_OVER: f64 = 0.75;

/// It may leave more, where the whole face is this many times as deep as that overlap.
const OUT_OF_PROPORTION: f64 = 32.0;

/// What is left of an overlap after an exact push, as a share of the tolerance.
const CLEAR: f64 = 0.25;

/// The most triangles whose hull is tried.
const MOST_IN_HULL: usize = 12;

/// A plane or a triangle faces a lift from this cosine on.
const FACING: f64 = 0.25;

impl Meeting {
    #[inline]
    fn overlap_along(&self, pair: &Pair, normal: DVec3) -> f64 {
        pair.0[0].piece(self.pieces[0]).reach(normal) - heights(self.corners, normal).min_element()
            + pair.0[1].radius()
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
}

impl Found {
    #[inline(never)]
    pub(super) fn escape(&mut self, pair: &Pair) {
        let (deepest, mut budget) = (self.stuck[0], LIFT_BUDGET.saturating_sub(self.meetings));
        for _ in 0..MOST_ESCAPES {
            let mut stuck = std::mem::take(&mut self.stuck);
            stuck.retain(|stuck| {
                let is_behind = |plane: &Plane| {
                    stuck.overlap_along(pair, plane.normal) <= plane.depth + stuck.tolerance
                };
                !(self.planes.iter().any(is_behind)
                    || self.frees(stuck.cores(pair), stuck.tolerance))
            });
            let Some(&first) = stuck.first() else { break };
            let face = face_plane(pair, first.pieces);
            let ways = self.ways_out(pair, &stuck, &face, &mut budget);
            let left_over = first.tolerance + LEFT_OVER * first.depth;
            let has_way = ways.iter().any(|way| is_freed(first.cores(pair), way.push(), left_over));
            ways.into_iter().for_each(|plane| self.add_way_out(pair, plane, first.depth));
            // In a corner, the shape's tip can be beyond the edge of the face that it went through.
            if (first.depth > 0.0 || pair.0[0].is_convex())
                && (self.planes.is_empty() || face.depth <= OUT_OF_PROPORTION * first.depth)
                && !(has_way || self.frees(first.cores(pair), left_over))
            {
                self.add_way_out(pair, face, first.depth);
            }
            stuck.remove(0);
            self.stuck = stuck;
        }
        // With no way out, two surfaces only touch.
        self.planes
            .extend(self.planes.is_empty().then(|| Plane::of(deepest.pieces, deepest.normal, 0.0)));
        self.planes.sort_by(|a, b| b.depth.total_cmp(&a.depth));
    }

    /// The best that is found for the first of the `stuck` triangles, whose own plane is `face`.
    fn ways_out(&self, pair: &Pair, stuck: &[Meeting], face: &Plane, budget: &mut usize) -> Planes {
        let (first, only) = (stuck[0], |plane| Planes::from_iter([plane]));
        let ways = face_over(pair, stuck).map_or_else(|| lift(pair, first.pieces, budget), only);
        let best = ways.first().unwrap_or(face);
        let is_aslant = |stuck: &Meeting| {
            Triangle::new(stuck.corners).normal.normalize().dot(best.normal).abs() < GENTLE
        };
        let may_gain = self.meetings <= FEW_TRIANGLES
            || best.depth > GAIN * first.depth
            || stuck.iter().any(is_aslant);
        if may_gain && let Some(shorter) = round_a_corner(pair, stuck, best.depth) {
            return only(shorter);
        }
        // Within the tolerances of a vertex, an axis can seem buried that is not.
        let is_exposed = ways.is_empty()
            && face.depth > OUT_OF_PROPORTION * first.depth
            && is_clear(&Pair([pair.0[0].moved(first.normal * -first.depth), pair.0[1]]));
        if is_exposed { only(Plane::of(first.pieces, first.normal, first.depth)) } else { ways }
    }

    /// Whether the push of one plane, or of all, leaves two `cores` with no more overlap than `tolerance`.
    fn frees(&self, cores: [Core; 2], tolerance: f64) -> bool {
        let all = (self.planes.len() > 1).then(|| self.planes.iter().map(Plane::push).sum());
        self.planes.iter().map(Plane::push).chain(all).any(|push| is_freed(cores, push, tolerance))
    }

    /// Adds `new` in place of the planes that its push frees, unless one as deep faces the same way, or it only leads
    /// out on the far side of one that is much shallower, though no shallower than `least`.
    fn add_way_out(&mut self, pair: &Pair, new: Plane, least: f64) {
        let is_same = |plane: &Plane| plane.normal.dot(new.normal) > FLAT;
        let is_freed =
            |&pieces: &[usize; 2]| is_freed(pair.cores(pieces), new.push(), pair.tolerance(pieces));
        let is_better = |plane: &Plane| match plane.depth >= new.depth {
            true => is_same(plane),
            false => {
                (least..new.depth / GAIN).contains(&plane.depth)
                    && plane.normal.dot(new.normal) < -FACING
                    && plane.members.iter().all(is_freed)
            }
        };
        if self.planes.iter().any(is_better) {
            return;
        }
        self.planes.retain(|plane| {
            !(is_same(plane) || (plane.depth < new.depth && plane.members.iter().all(is_freed)))
        });
        self.planes.extend((self.planes.len() < MOST_PLANES).then_some(new));
    }
}

/// The deepest face that a corner of a convex shape is under, if that is no shallower than what is `stuck`.
fn face_over(pair: &Pair, stuck: &[Meeting]) -> Option<Plane> {
    let shape = pair.0[0].is_convex().then(|| pair.0[0].piece(0))?;
    let faces = stuck.iter().filter_map(|stuck| stuck.face_over(&shape, pair.0[1].radius()));
    faces
        .reduce(|a, b| if b.depth > a.depth { b } else { a })
        .filter(|face| face.depth >= stuck[0].depth)
}

/// The plane of a triangle among `pieces`, as if that had no edges.
fn face_plane(pair: &Pair, pieces: [usize; 2]) -> Plane {
    let ([a, b], (normal, _)) = (pair.cores(pieces), way_out(pair, pieces));
    Plane::of(pieces, normal, a.reach(normal) + b.reach(-normal))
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

/// Whether the two overlap nowhere, but for rounding. What is thin may be in a seam.
fn is_clear(pair: &Pair) -> bool {
    let mut is_clear = true;
    pair.visit_near(|pieces, a, b| {
        is_clear = is_freed([*a, *b], DVec3::ZERO, CLEAR * pair.tolerance(pieces));
        is_clear
    });
    is_clear && !pair.0[0].is_thin()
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
