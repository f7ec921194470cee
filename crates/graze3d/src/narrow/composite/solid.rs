//! A placed shape as a list of convex pieces in a frame. A convex shape has one.

use glam::{DVec3, Vec3};
use graze::{
    PartId,
    bvh::{Around, MovingBox, STOP},
};

use super::{
    super::{
        convex::{Wanted, penetration},
        core::Core,
        patch::Feature,
    },
    SAME_DIRECTION,
};
use crate::{
    Bounds, PlacedCollider,
    pose::cofactors,
    shape::{Assembly, Body},
};

/// Pieces within this fraction of their size are flush.
const FLUSH: f64 = 1e-5;

/// The rounding of where pieces are, as a fraction of their compound.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

/// A box in a frame: its middle, and from there to a corner.
pub(crate) type Area = [DVec3; 2];

pub(crate) fn bounds_of(core: &Core) -> Area {
    let half = core.hull.half_size().as_dvec3();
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
    fn assembly(&self) -> Option<&'a Assembly> {
        if let Body::Parts(assembly) = self.shape.body() { Some(assembly) } else { None }
    }

    pub(crate) fn len(&self) -> usize {
        self.assembly().map_or(1, |assembly| assembly.pieces.len())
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
            },
            Body::Parts(assembly) => self.piece_of(assembly, index),
        }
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

    pub(crate) fn part(&self, index: usize) -> PartId {
        self.assembly().map_or(PartId::NONE, |assembly| assembly.pieces[index].part)
    }

    pub(super) fn bounds(&self) -> Area {
        match self.assembly() {
            Some(assembly) => {
                [self.center, self.shape.map.matrix().abs() * assembly.half_size.as_dvec3()]
            }
            None => bounds_of(&self.piece(0)),
        }
    }

    /// How far from a piece another may be that is meant to be flush with it.
    pub(super) fn tolerance(&self, index: usize) -> f64 {
        let whole = self.assembly().map(|_| f64::from(self.shape.bounding_radius));
        whole.map_or(0.0, |whole| FLUSH * self.piece(index).size + ROUNDING * whole)
    }

    /// Visits the pieces that may reach into `area`, while `visit` wants more. Returns whether it still does.
    pub(crate) fn visit(&self, area: Area, mut visit: impl FnMut(usize) -> bool) -> bool {
        let Some(assembly) = self.assembly() else { return visit(0) };
        let mut wants_more = true;
        assembly.tree.search(self.local(area, assembly), 0.0, |index| {
            wants_more = visit(index);
            if wants_more { 0.0 } else { STOP }
        });
        wants_more
    }

    /// Visits those within `limit` of `area`, roughly the nearest first. `visit` returns the limit from then on.
    pub(super) fn visit_nearest(
        &self,
        area: Area,
        limit: f64,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        let Some(assembly) = self.assembly() else {
            visit(0);
            return;
        };
        // No distance grows by more than this on its way into the compound's own space.
        let growth = self.inverse().to_cols_array().iter().map(|it| it * it).sum::<f64>().sqrt();
        let local = |limit: f64| (limit.max(0.0) * growth) as f32;
        assembly
            .tree
            .search(Around(self.local(area, assembly)), local(limit), |index| local(visit(index)));
    }

    /// The same for those that `area` meets on its way along `way`. Limits are multiples of that.
    pub(crate) fn visit_along(
        &self,
        area: Area,
        way: DVec3,
        limit: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        let Some(assembly) = self.assembly() else {
            visit(0);
            return;
        };
        let (direction, pace) = (self.inverse() * way).normalize_and_length();
        let local =
            |limit: f32| if pace > 0.0 { limit * pace as f32 * (1.0 + FLUSH as f32) } else { 0.0 };
        let probe = MovingBox::new(self.local(area, assembly), direction.as_vec3());
        assembly.tree.search(probe, local(limit), |index| local(visit(index)));
    }

    /// Whether a piece holds `point`.
    pub(crate) fn contains(&self, point: DVec3) -> bool {
        !self.visit([point, DVec3::ZERO], |index| !holds(&self.piece(index), point, 0.0))
    }

    /// Whether `outwards` is a normal of the whole shape at `point` of the piece `own`.
    pub(super) fn is_exposed(&self, own: usize, point: DVec3, outwards: DVec3) -> bool {
        if self.len() == 1 {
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
        let (tolerance, mut cover) = (self.tolerance(own), None);
        self.visit([point, DVec3::splat(margin)], |index| {
            let covers = |other: Core| {
                other.reach(outwards) > point.dot(outwards) + 2.0 * tolerance
                    && holds(&other, point, margin)
            };
            cover = Some(index).filter(|&index| index != own && covers(self.piece(index)));
            cover.is_none()
        });
        cover
    }

    fn inverse(&self) -> glam::DMat3 {
        let matrix = self.shape.map.matrix();
        cofactors(&matrix).transpose() / matrix.determinant()
    }

    /// A box around `area` in the compound's own space.
    fn local(&self, [middle, half]: Area, assembly: &Assembly) -> Bounds {
        let inverse = self.inverse();
        let (middle, half) = (inverse * (middle - self.center), inverse.abs() * half);
        let half =
            half + ROUNDING * (half + middle.abs() + assembly.half_size.as_dvec3()).max_element();
        Bounds { min: (middle - half).as_vec3(), max: (middle + half).as_vec3() }
    }
}

/// Whether `point` is within `margin` of `core`.
pub(super) fn holds(core: &Core, point: DVec3, margin: f64) -> bool {
    penetration(core, &Core::point(point), Wanted::within(margin)).is_some()
}
