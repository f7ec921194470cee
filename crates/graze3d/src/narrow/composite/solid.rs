//! A placed shape as numbered convex pieces in a frame. A convex shape has one, and those of a surface are triangles.

use glam::{DMat3, DVec3, Vec3};
use graze::{
    PartId,
    bvh::{Around, MovingBox, Node, Probe, STOP},
    unrolled,
};

use smallvec::SmallVec;
use wide::f32x4;

use super::{
    super::{
        convex::{Wanted, penetration},
        core::Core,
        patch::Feature,
    },
    SAME_DIRECTION,
    surface::Cull,
};
use crate::{
    Bounds, PlacedCollider,
    lanes::LANES,
    pose::inverse_transpose,
    shape::{Assembly, Body, Kind},
};

/// Pieces within this fraction of their size are flush.
const FLUSH: f64 = 1e-5;

/// The rounding of where pieces are, as a fraction of their compound.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

/// Of more pieces at one point, only so many are looked at for one that buries it.
const MOST_COVERS: usize = 256;

/// A box in a frame: its middle, and from there to a corner.
pub(crate) type Area = [DVec3; 2];

#[inline]
pub(crate) fn bounds_of(core: &Core) -> Area {
    if core.kind == Kind::Triangle {
        let [a, b, c] = core.corners();
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        return [min.midpoint(max), 0.5 * (max - min) + core.radius];
    }
    let half = match core.kind {
        Kind::Sphere => DVec3::ZERO,
        Kind::Cuboid => DVec3::ONE,
        _ => core.hull.half_size().as_dvec3(),
    };
    [core.center, core.axes.abs() * half + core.radius]
}

#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    shape: &'a PlacedCollider,
    center: DVec3,
}

impl<'a> Solid<'a> {
    /// In the frame whose zero is at `origin`.
    #[inline(always)]
    pub(crate) fn new(shape: &'a PlacedCollider, origin: Vec3) -> Self {
        Self { shape, center: shape.center_from(origin) }
    }

    pub(crate) fn moved(self, offset: DVec3) -> Self {
        Self { center: self.center + offset, ..self }
    }

    #[inline(always)]
    pub(crate) fn is_convex(&self) -> bool {
        self.shape.is_convex()
    }

    /// That of each triangle of a surface.
    #[inline(always)]
    pub(super) fn radius(&self) -> f64 {
        self.shape.radius.into()
    }

    /// Whether it is a surface, or a convex shape with no volume.
    #[inline]
    pub(crate) fn is_thin(&self) -> bool {
        self.shape.radius == 0.0
            && match self.shape.body() {
                Body::Convex(hull) => hull.facets.len() <= 2,
                Body::Parts(_) => false,
                Body::Surface(_) => true,
            }
    }

    #[inline(always)]
    pub(crate) fn is_surface(&self) -> bool {
        self.shape.kind == Kind::Surface
    }

    #[inline(always)]
    pub(crate) fn piece(&self, index: usize) -> Core<'a> {
        let PlacedCollider { ref map, radius, bounding_radius, .. } = *self.shape;
        match self.shape.body() {
            Body::Convex(hull) => Core {
                hull,
                axes: map.matrix(),
                center: self.center,
                radius: radius.into(),
                size: bounding_radius.into(),
                kind: self.shape.kind,
            },
            Body::Parts(assembly) => self.piece_of(assembly, index),
            Body::Surface(_) => Core::triangle(self.corners(index), radius.into()),
        }
    }

    /// The point of its tree that is at its centre.
    #[inline(always)]
    fn middle(&self) -> DVec3 {
        self.shape.body_center().as_dvec3()
    }

    #[inline(never)]
    fn piece_of(&self, assembly: &'a Assembly, index: usize) -> Core<'a> {
        let (piece, outer) = (&assembly.pieces[index], self.shape.map.matrix());
        let center = outer * piece.map.translation.as_dvec3() + self.center;
        Core::new(
            &piece.hull,
            outer * piece.map.matrix(),
            center,
            (piece.radius * self.shape.stretch).into(),
        )
    }

    #[inline]
    pub(crate) fn part(&self, index: usize) -> PartId {
        match self.shape.body() {
            Body::Convex(_) => PartId::NONE,
            Body::Parts(assembly) => assembly.pieces[index].part,
            Body::Surface(surface) => surface.part(index),
        }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Area {
        let (matrix, radius) = (self.shape.map.matrix().abs(), f64::from(self.shape.radius));
        [self.center, matrix * self.shape.body_half_size().as_dvec3() + radius]
    }

    /// As [`Core::reach`]. For a shape of several pieces it is that of a box around them.
    pub(super) fn reach(&self, direction: DVec3) -> f64 {
        if self.is_convex() {
            return self.piece(0).reach(direction);
        }
        let local = self.shape.map.matrix().mul_transpose_vec3(direction).abs();
        self.center.dot(direction)
            + local.dot(self.shape.body_half_size().as_dvec3())
            + f64::from(self.shape.radius)
    }

    /// How far from a piece another may be that is meant to be flush with it.
    #[inline]
    pub(super) fn tolerance(&self, index: usize) -> f64 {
        match self.shape.body() {
            Body::Convex(_) => 0.0,
            Body::Parts(_) => {
                FLUSH * self.piece(index).size + ROUNDING * f64::from(self.shape.bounding_radius)
            }
            Body::Surface(surface) => {
                let [a, b, c] = surface.corners(index);
                let roundings = ROUNDING * (0.5 * a.abs() + (b - a).abs() + (c - a).abs());
                (self.shape.map.matrix().abs() * roundings).max_element()
            }
        }
    }

    /// Whether a piece is a triangle of a surface, and `outwards` leads out of its back.
    #[inline]
    pub(super) fn is_back_face(&self, index: usize, outwards: DVec3) -> bool {
        let Body::Surface(surface) = self.shape.body() else { return false };
        let [a, b, c] = surface.corners(index);
        (b - a).cross(c - a).dot(self.shape.map.matrix().mul_transpose_vec3(outwards)) < 0.0
    }

    /// The order of pieces that tie, which does not depend on the tree.
    #[inline]
    pub(super) fn rank(&self, index: usize) -> (PartId, usize) {
        (self.part(index), index)
    }

    /// Visits every piece, in order.
    pub(crate) fn visit_all(&self, visit: impl FnMut(usize)) {
        let mut all = SmallVec::<[usize; 4]>::new();
        self.search(Bounds::EVERYWHERE, 0.0, |index| {
            all.push(index);
            0.0
        });
        all.sort_unstable_by_key(|&index| self.rank(index));
        all.into_iter().for_each(visit);
    }

    /// Visits the pieces that may reach into `area`, while `visit` wants more. Returns whether it still does.
    #[inline]
    pub(crate) fn visit(&self, area: Area, mut visit: impl FnMut(usize) -> bool) -> bool {
        if self.is_convex() {
            return visit(0);
        }
        let area = self.local(area, &self.inverse());
        self.visit_while(boxed(area), visit)
    }

    /// The triangles of a surface that `core` may touch, each after a bound on its depth.
    #[inline(never)]
    pub(super) fn triangles_near(&self, core: &Core) -> SmallVec<[(f32, usize); 32]> {
        let mut near = SmallVec::<[(f32, usize); 32]>::new();
        let Body::Surface(surface) = self.shape.body() else { return near };
        let inverse = self.inverse();
        let area = self.local(bounds_of(core), &inverse);
        surface.search(boxed(area), 0.0, |index| {
            near.push((f32::INFINITY, index));
            0.0
        });
        // The middle of the bounds is that of any core but a triangle.
        if !near.is_empty() && core.kind != Kind::Triangle {
            let (cull, all, mut count) =
                (Cull::new(core, &self.shape.map.matrix(), self.radius()), &mut near[..], 0);
            for first in (0..all.len()).step_by(LANES) {
                let four = unrolled!(4, |lane| all[(first + lane).min(all.len() - 1)].1);
                let depths = cull.depths(surface.corners_from(four, area[0]));
                for lane in 0..LANES.min(all.len() - first) {
                    all[count] = (depths[lane], four[lane]);
                    count += usize::from(depths[lane] >= 0.0);
                }
            }
            near.truncate(count);
        }
        near
    }

    /// The corners of a triangle of a surface.
    #[inline(always)]
    pub(super) fn corners(&self, index: usize) -> [DVec3; 3] {
        let Body::Surface(surface) = self.shape.body() else { return [self.center; 3] };
        let (matrix, middle, [a, b, c]) =
            (self.shape.map.matrix(), self.middle(), surface.corners(index));
        let placed = |corner: DVec3| matrix * (corner - middle) + self.center;
        [placed(a), placed(b), placed(c)]
    }

    /// As [`Self::visit`], for those that may reach a piece of `other`.
    #[inline]
    pub(super) fn visit_near(&self, other: &Self, mut visit: impl FnMut(usize) -> bool) -> bool {
        if self.is_convex() {
            visit(0)
        } else if other.is_convex() {
            self.visit(other.bounds(), visit)
        } else {
            self.visit_while(Near([self, other]), visit)
        }
    }

    #[inline]
    fn visit_while(
        &self,
        probe: impl Probe<Vector = Vec3>,
        mut visit: impl FnMut(usize) -> bool,
    ) -> bool {
        let mut wants_more = true;
        self.search(probe, 0.0, |index| {
            wants_more = visit(index);
            if wants_more { 0.0 } else { STOP }
        });
        wants_more
    }

    /// Visits those within `limit` of `area`, roughly the nearest first. `visit` returns the limit from then on.
    pub(crate) fn visit_nearest(
        &self,
        area: Area,
        limit: f64,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        if self.is_convex() {
            visit(0);
            return;
        }
        // No distance grows by more than this on its way into the shape's own space.
        let inverse = self.inverse();
        let growth = ((inverse.transpose() * inverse).abs() * DVec3::ONE).max_element().sqrt();
        let local = |limit: f64| (limit.max(0.0) * growth) as f32;
        self.search(Around(boxed(self.local(area, &inverse))), local(limit), |index| {
            local(visit(index))
        });
    }

    /// The same for those that `area` meets on its way along `way`. Limits are multiples of that.
    #[inline]
    pub(crate) fn visit_along(
        &self,
        area: Area,
        way: DVec3,
        limit: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        if self.is_convex() {
            visit(0);
            return;
        }
        let inverse = self.inverse();
        let (direction, pace) = (inverse * way).normalize_and_length();
        let local =
            |limit: f32| if pace > 0.0 { limit * pace as f32 * (1.0 + FLUSH as f32) } else { 0.0 };
        let (area, mut limit) = (self.local(area, &inverse), local(limit));
        self.search(MovingBox::new(boxed(area), direction.as_vec3()), limit, |index| {
            if !self.is_passed(index, area, direction) {
                limit = local(visit(index));
            }
            limit
        });
    }

    /// Whether a piece is a triangle that a box in the space of the tree passes on its `way`. That
    /// spares placing most of those whose bounds it reaches.
    #[inline(always)]
    fn is_passed(&self, index: usize, [middle, half]: Area, way: DVec3) -> bool {
        let Body::Surface(surface) = self.shape.body() else { return false };
        let [a, b, c] = surface.corners(index);
        let is_beside = |from: DVec3, to: DVec3, opposite: DVec3| {
            let axis = (to - from).cross(way);
            let (edge, corner, reach) =
                (axis.dot(from - middle), axis.dot(opposite - middle), axis.abs().dot(half));
            (edge > reach) & (corner > reach) | (edge < -reach) & (corner < -reach)
        };
        is_beside(a, b, c) | is_beside(b, c, a) | is_beside(c, a, b)
    }

    /// Searches its tree. A convex shape has none, and is always found.
    #[inline(always)]
    fn search(
        &self,
        probe: impl Probe<Vector = Vec3>,
        limit: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        match self.shape.body() {
            Body::Convex(_) => _ = visit(0),
            Body::Parts(assembly) => assembly.tree.search(probe, limit, visit),
            Body::Surface(surface) => surface.search(probe, limit, visit),
        }
    }

    /// Whether a piece holds `point`.
    pub(crate) fn contains(&self, point: DVec3) -> bool {
        !self.visit([point, DVec3::ZERO], |index| !holds(&self.piece(index), point, 0.0))
    }

    /// Whether `outwards` is a normal of the whole shape at `point` of the piece `own`.
    pub(super) fn is_exposed(&self, own: usize, point: DVec3, outwards: DVec3) -> bool {
        if self.is_convex() {
            return true;
        }
        let (piece, tolerance) = (self.piece(own), self.tolerance(own));
        // A normal that leans off a side belongs to its edge. The less it leans, the further from that a point may be.
        let cosine = Feature::of(&piece, outwards).alignment;
        let is_leaning = (0.0..SAME_DIRECTION).contains(&cosine);
        let margin =
            if is_leaning { 4.0 * tolerance / (1.0 - cosine * cosine).sqrt() } else { tolerance };
        piece.reach(outwards) <= point.dot(outwards) + 2.0 * tolerance
            && self.cover(own, (point, margin), outwards).is_none()
    }

    /// Another piece that is within `margin` of `point` of the piece `own`, and goes on `outwards` from there.
    pub(super) fn cover(
        &self,
        own: usize,
        (point, margin): (DVec3, f64),
        outwards: DVec3,
    ) -> Option<usize> {
        let (tolerance, mut cover, mut seen) = (self.tolerance(own), None, 0);
        self.visit([point, DVec3::splat(margin)], |index| {
            let covers = |other: Core| {
                other.reach(outwards) > point.dot(outwards) + 2.0 * tolerance
                    && holds(&other, point, margin)
            };
            cover = Some(index).filter(|&index| index != own && covers(self.piece(index)));
            seen += 1;
            cover.is_none() && seen < MOST_COVERS
        });
        cover
    }

    #[inline]
    fn inverse(&self) -> DMat3 {
        inverse_transpose(&self.shape.map.matrix()).transpose()
    }

    /// A box around `area` in the space of its tree.
    #[inline]
    fn local(&self, [middle, half]: Area, inverse: &DMat3) -> Area {
        let middle = *inverse * (middle - self.center) + self.middle();
        let half = inverse.abs() * (half + f64::from(self.shape.radius));
        let half = half
            + ROUNDING
                * (half + middle.abs() + self.shape.body_half_size().as_dvec3()).max_element();
        [middle, half]
    }
}

#[inline(always)]
fn boxed([middle, half]: Area) -> Bounds {
    Bounds { min: (middle - half).as_vec3(), max: (middle + half).as_vec3() }
}

/// What in the tree of the first solid reaches the bounds of a piece of the second.
#[derive(Clone, Copy)]
struct Near<'s, 'a>([&'s Solid<'a>; 2]);

impl Probe for Near<'_, '_> {
    type Vector = Vec3;
    const IS_ORDERED: bool = false;

    fn reach(&self, node: &Node<Vec3>, _: f32) -> (f32x4, u32) {
        let ([own, other], matrix) = (self.0, self.0[0].shape.map.matrix());
        let is_near = |lane| {
            let bounds = node.bounds_of(lane);
            let [min, max] = [bounds.min, bounds.max].map(|corner| corner.as_dvec3());
            let middle = matrix * (min.midpoint(max) - own.middle()) + own.center;
            let half = 0.5 * (max - min) + ROUNDING * min.abs().max(max.abs());
            min.x <= max.x
                && !other
                    .visit([middle, matrix.abs() * half + f64::from(own.shape.radius)], |_| false)
        };
        (f32x4::ZERO, (0..4).fold(0, |lanes, lane| lanes | u32::from(is_near(lane)) << lane))
    }
}

/// Whether `point` is within `margin` of `core`.
pub(super) fn holds(core: &Core, point: DVec3, margin: f64) -> bool {
    penetration(core, &Core::point(point), Wanted::within(margin)).is_some()
}
