//! How the shapes of this crate meet the pipeline of `graze`.

use glam::Vec2;
use graze::{
    Affine, ConvexCore, ConvexPiece, Dimension, Flip, Gap, Grazing, Manifold, Penetration,
    PlacedShape,
};
use smallvec::SmallVec;

use crate::{
    Bounds, Collider, Contact, PlacedCollider, Pose, Separation, ShapeError, Touching,
    narrow::{
        cast::{self, CastHit, Path},
        composite::pieces::{self, Convex},
        convex::Core,
        sat,
    },
    shape::{Kind, PartId},
};

/// The plane, as a [`Dimension`] of `graze`. It is for building a plugin for an engine, and no game needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dim2;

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

    const NO_PART: PartId = PartId::NONE;

    #[inline]
    fn point_core(point: Vec2) -> Core<'static> {
        Core::point(point)
    }
}

impl PlacedShape<Dim2> for PlacedCollider {
    fn unplaced(collider: &Collider) -> Self {
        Self::unplaced(collider).unwrap_or_else(|fault| Self::placeholder(Some(fault)))
    }

    fn vacant() -> Self {
        Self::placeholder(None)
    }

    fn point(point: Vec2) -> Option<Self> {
        Collider::circle(0.0).at(point).ok()
    }

    fn aabb(center: Vec2, size: Vec2) -> Option<Self> {
        Collider::rectangle(size.x, size.y).at(center).ok()
    }

    #[inline(always)]
    fn move_to(&mut self, pose: &Pose) -> Result<bool, ShapeError> {
        self.move_to(pose)
    }

    #[inline]
    fn fetch(&self) {
        std::hint::black_box(self.radius);
    }

    #[inline]
    fn bounds(&self) -> Bounds {
        self.bounds()
    }

    #[inline]
    fn center(&self) -> Vec2 {
        self.map.translation
    }

    #[inline]
    fn local_center(&self) -> Vec2 {
        self.local_center()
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
    fn is_convex(&self) -> bool {
        self.is_convex()
    }

    #[inline(always)]
    fn contact(&self, other: &Self, touching: Touching) -> Option<Contact> {
        self.contact(other, touching)
    }

    fn contacts(&self, other: &Self, touching: Touching) -> Vec<Contact> {
        self.contacts(other, touching).collect()
    }

    #[inline]
    fn overlaps(&self, other: &Self, touching: Touching) -> bool {
        self.overlaps(other, touching)
    }

    fn parts_overlapping(&self, other: &Self, touching: Touching) -> Vec<PartId> {
        self.part_ids_overlapping(other, touching)
    }

    #[inline]
    fn gap(&self, other: &Self) -> Gap<Dim2> {
        let Separation { distance, normal, point, part, .. } = self.separation(other);
        Gap { distance, normal, point, part: part.into() }
    }

    #[inline]
    fn contains_point(&self, point: Vec2) -> bool {
        self.contains_point(point)
    }

    #[inline]
    fn hit_by_ray(&self, origin: Vec2, path: Path) -> Option<CastHit> {
        self.hit_by_ray(origin, path)
    }

    #[inline]
    fn cast_along(&self, path: Path, shift: Vec2, target: &Self) -> Option<CastHit> {
        self.cast_along(path, shift, target)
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
        let contact = sat::between(self, other, Touching::Counted, margin)?;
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

impl Flip for Contact {
    #[inline]
    fn flipped(self) -> Self {
        self.flipped()
    }
}

impl Manifold<Dim2> for Contact {
    #[inline]
    fn at_impact(normal: Vec2, point: Vec2, parts: [PartId; 2]) -> Self {
        Self::new(normal, 0.0, point).with_part_ids(parts)
    }

    #[inline]
    fn normal(&self) -> Vec2 {
        self.normal
    }

    #[inline]
    fn depth(&self) -> f32 {
        self.depth
    }
}
