//! How the shapes of this crate meet the pipeline of `graze`.

pub(crate) use Dim3 as Dim;
pub(crate) use glam::Vec3 as Vector;
use glam::{DVec3, Vec3};
use graze::{
    Affine, ConvexCore, ConvexPiece, Dimension, Grazing, PartId, Penetration, PlacedShape,
};
use smallvec::SmallVec;

use crate::{
    Bounds, Collider, Contact, PlacedCollider, Pose, ShapeError,
    narrow::{
        cast::{self, CastHit, Path},
        composite::Solid,
        convex::{self, Wanted},
        core::Core,
        outline,
    },
    shape::{Body, Kind, Surface},
};

/// Space, as a [`Dimension`] of `graze`. It is for building a plugin for an engine, and no game needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dim3;

impl Dimension for Dim3 {
    type Vector = Vec3;
    type Pose = Pose;
    type Collider = Collider;
    type Fault = ShapeError;
    type Shape = PlacedCollider;
    type Contact = Contact;
    type Part = PartId;
    type Core<'a> = Core<'a>;
    type Piece<'a> = Core<'a>;

    const TEST_COST: usize = 6;
    const NO_PART: PartId = PartId::NONE;

    fn point_core(point: Vec3) -> Core<'static> {
        Core::point(point.as_dvec3())
    }
}

impl PlacedShape<Dim3> for PlacedCollider {
    graze::forward_placed_shape!();

    #[inline(always)]
    fn fetch(&self, reach: graze::Reach) {
        self.prefetch(reach);
    }

    fn point(point: Vec3) -> Option<Self> {
        Self::point(point)
    }

    fn aabb(center: Vec3, size: Vec3) -> Option<Self> {
        Collider::cuboid(size.x, size.y, size.z).at(center).ok()
    }

    #[inline]
    fn only_spins(&self, start: &Pose, end: &Pose) -> bool {
        let [from, to] =
            [start, end].map(|pose| pose.columns().map(Vec3::length_squared).sum::<f32>());
        self.kind == Kind::Sphere
            && self.local_center() == Vec3::ZERO
            && (from - to).abs() <= 1e-4 * to
    }

    fn convex_pieces(&self, origin: Vec3) -> SmallVec<[Core<'_>; 1]> {
        let (solid, mut pieces) = (Solid::new(self, origin), SmallVec::new());
        if self.is_convex() {
            pieces.push(solid.piece(0));
        } else {
            solid.visit_all(|index| pieces.push(solid.piece(index)));
        }
        pieces
    }

    fn visit_boundary<'a>(
        &'a self,
        origin: Vec3,
        area: Bounds,
        mut visit: impl FnMut(Core<'a>, PartId, Option<Vec3>),
    ) {
        let solid = Solid::new(self, origin);
        solid.visit([area.center(), area.half_size()].map(|it| it.as_dvec3()), |index| {
            visit(solid.piece(index), solid.part(index), None);
            true
        });
    }

    fn visit_boundary_along<'a>(
        &'a self,
        origin: Vec3,
        start: Bounds,
        way: Vec3,
        mut visit: impl FnMut(Core<'a>, PartId, Option<Vec3>) -> f32,
    ) {
        let (solid, area) =
            (Solid::new(self, origin), [start.center(), start.half_size()].map(|it| it.as_dvec3()));
        solid.visit_along(area, way.as_dvec3(), 1.0, |index| {
            visit(solid.piece(index), solid.part(index), None)
        });
    }

    fn encloses(&self, origin: Vec3, point: Vec3) -> bool {
        self.kind == Kind::Parts && Solid::new(self, origin).contains(point.as_dvec3())
    }

    #[inline]
    fn is_back_face(&self, part: PartId, normal: Vec3) -> bool {
        self.is_back_face(part, normal)
    }

    #[inline]
    fn height_axis(&self) -> Option<Vec3> {
        matches!(self.body(), Body::Surface(Surface::Field(_))).then_some(self.map.y_axis)
    }

    #[inline]
    fn altitude(&self, point: Vec3) -> Option<f32> {
        let Body::Surface(Surface::Field(field)) = self.body() else { return None };
        let local = self.map.inverse_transform_point(point) + field.center();
        Some((local.y - field.height_at(local)?) * self.map.y_axis.length())
    }

    /// No part of a compound is one-way.
    fn blocks_at(&self, origin: Vec3, point: Vec3) -> bool {
        self.encloses(origin, point)
    }

    fn one_way(&self, _: PartId) -> Option<Vec3> {
        None
    }
}

impl ConvexPiece<Dim3> for Core<'_> {
    #[inline]
    fn core(&self) -> Core<'_> {
        *self
    }
}

impl ConvexCore<Dim3> for Core<'_> {
    fn form(&self) -> (Pose, f32) {
        (
            Pose::from_columns(|axis| self.axes.col(axis).as_vec3(), self.center.as_vec3()),
            self.radius as f32,
        )
    }

    #[inline]
    fn moved(self, offset: Vec3) -> Self {
        self.moved(offset.as_dvec3())
    }

    #[inline]
    fn grown(self, margin: f32) -> Self {
        Self {
            radius: self.radius + f64::from(margin),
            size: self.size + f64::from(margin),
            ..self
        }
    }

    fn mapped(self, map: &Pose) -> Self {
        let scale = (map.columns().map(Vec3::length_squared).sum::<f32>() / 3.0).sqrt();
        let center = map.matrix() * self.center + map.translation.as_dvec3();
        Self::new(self.hull, map.matrix() * self.axes, center, self.radius * f64::from(scale))
    }

    fn projection(&self, axis: Vec3) -> [f32; 2] {
        [-self.reach(-axis.as_dvec3()) as f32, self.reach(axis.as_dvec3()) as f32]
    }

    fn side_range(&self, outwards: Vec3, along: Vec3, tolerance: f32) -> [f32; 2] {
        let (outwards, along) = (outwards.as_dvec3(), along.as_dvec3());
        let level = self.reach(outwards) - f64::from(tolerance);
        let points = (0..self.hull.vertices.len() as u32)
            .map(|index| self.vertex(index) + outwards * self.radius);
        let furthest = self.vertex(self.support(outwards)) + outwards * self.radius;
        let places = points
            .filter(|point| point.dot(outwards) >= level)
            .map(|point| point.dot(along) as f32);
        places.fold([furthest.dot(along) as f32; 2], |[low, high], place| {
            [low.min(place), high.max(place)]
        })
    }

    fn face_normals(&self) -> impl Iterator<Item = Vec3> {
        self.facet_normals().map(|normal: DVec3| normal.as_vec3())
    }

    fn way_past(&self, obstacle: &Core, ahead: Vec3, normal: Vec3) -> Vec3 {
        outline::least_overlap_across([self, obstacle], ahead.as_dvec3(), normal.as_dvec3())
            .as_vec3()
    }

    fn inner_point(&self) -> Vec3 {
        self.inner_point().as_vec3()
    }

    fn contact_within(&self, other: &Core, margin: f32) -> Option<Penetration<Vec3>> {
        let overlap = convex::overlap(self, other, Wanted::within(margin.into()))?;
        let (normal, point) =
            (overlap.normal.as_vec3() + Vec3::ZERO, overlap.patch[0].at.as_vec3());
        Some(Penetration { normal, depth: overlap.depth as f32, point })
    }

    fn cast(
        self,
        path: Path,
        target: Core,
        coordinates: Vec3,
        grazing: Grazing,
    ) -> Option<CastHit> {
        let meeting =
            cast::between(path, &self, &target, coordinates.abs().max_element(), grazing)?;
        Some(meeting.hit(path, &self, &target))
    }
}
