//! How the shapes of this crate meet the pipeline of `graze`.

use glam::Vec2;
pub(crate) use glam::Vec2 as Vector;
use graze::{Affine, ConvexCore, ConvexPiece, Dimension, Grazing, Penetration, PlacedShape};
use smallvec::SmallVec;

use crate::{
    Bounds, Collider, Contact, PlacedCollider, Pose, ShapeError, Touching,
    narrow::{
        cast::{self, CastHit, Path},
        composite::pieces::{self, Convex},
        convex::Core,
        fast,
    },
    shape::{Kind, PartId},
};

/// The plane, as a [`Dimension`] of `graze`. It is for building a plugin for an engine, and no game needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dim2;

pub(crate) use Dim2 as Dim;

impl Dimension for Dim2 {
    type Vector = Vec2;
    type Pose = Pose;
    type Collider = Collider;
    type Fault = ShapeError;
    type Shape = PlacedCollider;
    type Contact = Contact;
    type Part = PartId;
    type Core<'a> = Core<'a>;
    type Piece<'a> = Convex<'a>;

    const TEST_COST: usize = 1;
    const NO_PART: PartId = PartId::NONE;

    #[inline]
    fn point_core(point: Vec2) -> Core<'static> {
        Core::point(point)
    }
}

impl PlacedShape<Dim2> for PlacedCollider {
    graze::forward_placed_shape!();

    #[inline(always)]
    fn fetch(&self, reach: graze::Reach) {
        match reach {
            graze::Reach::Own => self.fetch_own(),
            graze::Reach::Shared => self.polygon().fetch(),
            graze::Reach::Lists => {}
        }
    }

    fn point(point: Vec2) -> Option<Self> {
        Collider::circle(0.0).at(point).ok()
    }

    fn aabb(center: Vec2, size: Vec2) -> Option<Self> {
        Collider::rectangle(size.x, size.y).at(center).ok()
    }

    #[inline]
    fn only_spins(&self, start: &Pose, end: &Pose) -> bool {
        let [from, to] =
            [start, end].map(|pose| pose.x_axis.length_squared() + pose.y_axis.length_squared());
        self.kind == Kind::Circle
            && self.local_center() == Vec2::ZERO
            && (from - to).abs() <= 1e-4 * to
    }

    #[inline]
    fn convex_pieces(&self, origin: Vec2) -> SmallVec<[Convex<'_>; 1]> {
        pieces::convex_pieces(self, origin)
    }

    #[inline]
    fn visit_boundary<'a>(
        &'a self,
        origin: Vec2,
        area: Bounds,
        visit: impl FnMut(Convex<'a>, PartId, Option<Vec2>),
    ) {
        pieces::visit_boundary(self, origin, area, visit);
    }

    #[inline]
    fn visit_boundary_along<'a>(
        &'a self,
        origin: Vec2,
        start: Bounds,
        way: Vec2,
        visit: impl FnMut(Convex<'a>, PartId, Option<Vec2>) -> f32,
    ) {
        pieces::visit_boundary_along(self, origin, start, way, visit);
    }

    #[inline]
    fn encloses(&self, origin: Vec2, point: Vec2) -> bool {
        self.parts().is_some_and(|parts| parts.encloses(origin, point))
    }

    #[inline]
    fn blocks_at(&self, origin: Vec2, point: Vec2) -> bool {
        self.parts().is_some_and(|parts| parts.blocks_at(origin, point))
    }

    #[inline]
    fn one_way(&self, part: PartId) -> Option<Vec2> {
        self.parts()?.one_way(part)
    }
}

impl ConvexPiece<Dim2> for Convex<'_> {
    #[inline]
    fn core(&self) -> Core<'_> {
        self.core()
    }
}

impl ConvexCore<Dim2> for Core<'_> {
    #[inline]
    fn form(&self) -> (Pose, f32) {
        (self.map, self.radius)
    }

    #[inline]
    fn moved(mut self, offset: Vec2) -> Self {
        self.map.translation += offset;
        self
    }

    #[inline]
    fn grown(self, margin: f32) -> Self {
        Self { radius: self.radius + margin, ..self }
    }

    #[inline]
    fn mapped(self, map: &Pose) -> Self {
        let scale = (0.5 * (map.x_axis.length_squared() + map.y_axis.length_squared())).sqrt();
        Self { map: map.compose(&self.map), radius: self.radius * scale, ..self }
    }

    #[inline]
    fn projection(&self, axis: Vec2) -> [f32; 2] {
        self.projection(axis)
    }

    #[inline]
    fn side_range(&self, outwards: Vec2, along: Vec2, tolerance: f32) -> [f32; 2] {
        self.side_facing(outwards, along, tolerance).1
    }

    #[inline]
    fn face_normals(&self) -> impl Iterator<Item = Vec2> {
        self.edge_normals()
    }

    #[inline]
    fn inner_point(&self) -> Vec2 {
        self.inner_point()
    }

    #[inline]
    fn contact_within(&self, other: &Core, margin: f32) -> Option<Penetration<Vec2>> {
        let contact = fast::between(self, other, Touching::Counted, margin)?;
        Some(Penetration {
            normal: contact.normal,
            depth: contact.depth,
            point: contact.points()[0],
        })
    }

    #[inline]
    fn cast(
        self,
        path: Path,
        target: Core,
        coordinates: Vec2,
        grazing: Grazing,
    ) -> Option<CastHit> {
        cast::between(path, self, target, coordinates, grazing)
    }
}
