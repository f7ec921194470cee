//! What the pipeline asks of a dimension's shapes.

use std::fmt::Debug;

use smallvec::SmallVec;

use crate::{Affine, Bounds, CastHit, Flip, Grazing, Part, Path, Touching, Vector};

/// The types of one dimension. It is implemented by an empty struct.
pub trait Dimension: 'static + Copy + Default + PartialEq + Debug + Send + Sync {
    /// A point or a direction.
    type Vector: Vector;
    /// Where a shape is.
    type Pose: Affine<Vector = Self::Vector>;
    /// A shape as a user describes it, which may be invalid.
    type Collider: Clone + Default + Send + Sync;
    /// Why a collider or a pose is invalid.
    type Fault: std::error::Error + Copy + Send + Sync;
    /// A valid collider at a valid pose.
    type Shape: PlacedShape<Self>;
    /// How two shapes overlap.
    type Contact: Manifold<Self>;
    /// Which part of a shape is meant, if any. Ties between parts go by its order.
    type Part: Copy + Ord + Debug + Send + Sync;
    /// A convex shape that is cheap to copy and to move.
    type Core<'a>: ConvexCore<Self>;
    /// What a core is borrowed from.
    type Piece<'a>: ConvexPiece<Self>;

    /// About what the test of a pair costs, as a multiple of one in 2D. It says when threads pay.
    const TEST_COST: usize;

    /// The part of a shape that has none.
    const NO_PART: Self::Part;

    /// The core that is only `point`.
    fn point_core(point: Self::Vector) -> Self::Core<'static>;
}

/// A valid collider at a valid pose: one convex shape, or several parts.
///
/// A method with an `origin` works in the *frame* whose zero is at that point of the world. Near it, nothing is
/// lost to the rounding of large coordinates.
pub trait PlacedShape<D: Dimension>: Clone + Send + Sync {
    /// A shape that must be [moved](Self::move_to) before it is tested. That of an invalid collider refuses every
    /// pose with the cause.
    fn unplaced(collider: &D::Collider) -> Self;

    /// What an empty slot holds.
    fn vacant() -> Self;

    /// The shape that is only `point`, if that is finite.
    fn point(point: D::Vector) -> Option<Self>;

    /// An axis-aligned box, if it is valid.
    fn aabb(center: D::Vector, size: D::Vector) -> Option<Self>;

    /// Moves it, and tells whether it now covers other points than before.
    ///
    /// # Errors
    ///
    /// If the collider or the pose is invalid. It then stays where it was.
    fn move_to(&mut self, pose: &D::Pose) -> Result<bool, D::Fault>;

    /// Begins to bring some of it into the cache.
    fn fetch(&self, reach: crate::Reach);

    /// A box that holds it, with room for the narrow phase's rounding.
    fn bounds(&self) -> Bounds<D::Vector>;

    /// The point of the world about which it is measured.
    fn center(&self) -> D::Vector;

    /// That point in local space.
    fn local_center(&self) -> D::Vector;

    /// Whether it covers the same at both poses but for their translations, as a ball does.
    fn only_spins(&self, start: &D::Pose, end: &D::Pose) -> bool;

    /// Whether it is one convex shape, and so has no parts.
    fn is_convex(&self) -> bool;

    /// The deepest contact with `other`, whose normal points at that.
    fn contact(&self, other: &Self, touching: Touching) -> Option<D::Contact>;

    /// One contact for each exposed surface at which the two collide, deepest first.
    fn contacts(&self, other: &Self, touching: Touching) -> Vec<D::Contact>;

    /// Whether they have a contact.
    fn overlaps(&self, other: &Self, touching: Touching) -> bool;

    /// Its parts that collide with `other`, buried ones too, in order.
    fn parts_overlapping(&self, other: &Self, touching: Touching) -> Vec<D::Part>;

    /// How far it is from `other`.
    fn gap(&self, other: &Self) -> Gap<D>;

    /// Whether `point` is inside it or on it.
    fn contains_point(&self, point: D::Vector) -> bool;

    /// Where a ray from `origin` first meets it.
    fn hit_by_ray(&self, origin: D::Vector, path: Path<D::Vector>) -> Option<CastHit<D>>;

    /// Where it first meets `target`, if it starts `shift` away from where it is placed.
    fn cast_along(
        &self,
        path: Path<D::Vector>,
        shift: D::Vector,
        target: &Self,
    ) -> Option<CastHit<D>>;

    /// The convex pieces that fill it.
    fn convex_pieces(&self, origin: D::Vector) -> SmallVec<[D::Piece<'_>; 1]>;

    /// Visits a convex shape, or else each exposed surface near `area`, with its part and, if it is flat, its
    /// normal.
    fn visit_boundary<'a>(
        &'a self,
        origin: D::Vector,
        area: Bounds<D::Vector>,
        visit: impl FnMut(D::Piece<'a>, D::Part, Option<D::Vector>),
    );

    /// The same for each surface near the path of `start` along `way`, roughly in order. `visit` returns the share
    /// of the way that counts from then on.
    fn visit_boundary_along<'a>(
        &'a self,
        origin: D::Vector,
        start: Bounds<D::Vector>,
        way: D::Vector,
        visit: impl FnMut(D::Piece<'a>, D::Part, Option<D::Vector>) -> f32,
    );

    /// Whether it has parts, and one holds `point`.
    fn encloses(&self, origin: D::Vector, point: D::Vector) -> bool;

    /// The same for a part that is not one-way.
    fn blocks_at(&self, origin: D::Vector, point: D::Vector) -> bool;

    /// The outward normal of the only solid side of `part`, if that is one-way.
    fn one_way(&self, part: D::Part) -> Option<D::Vector>;

    /// Whether a hit on `part` with `normal` is on the back of a surface that has two sides.
    #[inline]
    fn is_back_face(&self, _part: D::Part, _normal: D::Vector) -> bool {
        false
    }

    /// If it is terrain, which has one height at each place: the axis of its heights, of any length.
    #[inline]
    fn height_axis(&self) -> Option<D::Vector> {
        None
    }

    /// If it is terrain that reaches over or under `point`: how far the point is over it. Holes and rounding are
    /// ignored.
    #[inline]
    fn altitude(&self, _point: D::Vector) -> Option<f32> {
        None
    }

    /// The longest side of its bounds.
    #[inline]
    fn size(&self) -> f32 {
        2.0 * self.bounds().half_size().max_element()
    }
}

/// A convex piece or one surface of a shape, in a frame.
pub trait ConvexPiece<D: Dimension> {
    /// Its geometry.
    fn core(&self) -> D::Core<'_>;
}

/// All points within a radius of a convex hull. Any two that meet in a test are in one frame.
pub trait ConvexCore<D: Dimension>: Copy {
    /// The map that takes a hull within ±1 on each axis to this one, and the radius.
    fn form(&self) -> (D::Pose, f32);

    /// It, moved by `offset`.
    #[must_use]
    fn moved(self, offset: D::Vector) -> Self;

    /// It, with `margin` more radius.
    #[must_use]
    fn grown(self, margin: f32) -> Self;

    /// It under `map`, which does not mirror it. A radius is scaled by the mean.
    #[must_use]
    fn mapped(self, map: &D::Pose) -> Self;

    /// The least and greatest `point.dot(axis)`, for an axis of unit length.
    fn projection(&self, axis: D::Vector) -> [f32; 2];

    /// The range `along` of the corner, edge or face that comes within `tolerance` of its furthest reach
    /// `outwards`.
    fn side_range(&self, outwards: D::Vector, along: D::Vector, tolerance: f32) -> [f32; 2];

    /// The outward unit normal of each flat side.
    fn face_normals(&self) -> impl Iterator<Item = D::Vector>;

    /// A direction across `ahead` in which it is soon clear of an `obstacle` that it meets with `normal`. In a plane
    /// there is only one, and any answer will do.
    #[inline]
    fn way_past(
        &self,
        _obstacle: &D::Core<'_>,
        _ahead: D::Vector,
        _normal: D::Vector,
    ) -> D::Vector {
        D::Vector::Y
    }

    /// A point that is not on its surface, unless it is all surface.
    fn inner_point(&self) -> D::Vector;

    /// How it overlaps `other`, if they are no more than `margin` apart.
    fn contact_within(&self, other: &D::Core<'_>, margin: f32) -> Option<Penetration<D::Vector>>;

    /// Where it first meets `target`. Both were computed from numbers as large as `coordinates`.
    fn cast(
        self,
        path: Path<D::Vector>,
        target: D::Core<'_>,
        coordinates: D::Vector,
        grazing: Grazing,
    ) -> Option<CastHit<D>>;

    /// The least box that holds it.
    #[inline]
    fn bounds(&self) -> Bounds<D::Vector> {
        let ranges = D::Vector::array(|axis| self.projection(D::Vector::unit(axis)));
        Bounds {
            min: Vector::from_fn(|axis| ranges[axis][0]),
            max: Vector::from_fn(|axis| ranges[axis][1]),
        }
    }

    /// Whether it is a point, a segment or a polygon in space, which rounding can put on either side of a triangle.
    #[inline]
    fn is_thin(&self) -> bool {
        D::Vector::AXES > 2 && self.form().1 == 0.0 && self.face_normals().nth(2).is_none()
    }

    /// Whether it has a flat side that faces along `normal`, to within a thousandth of a radian.
    fn has_face(&self, normal: D::Vector) -> bool {
        self.face_normals().any(|face| face.abs_diff_eq(normal, 1e-3))
    }
}

/// The contact of two shapes, seen from the first.
pub trait Manifold<D: Dimension>: Flip + PartialEq + Debug {
    /// That of two that have just met at `point`, with a part of each.
    fn at_impact(normal: D::Vector, point: D::Vector, parts: [D::Part; 2]) -> Self;

    /// The direction from the first shape to the second.
    fn normal(&self) -> D::Vector;

    /// How far they overlap along that.
    fn depth(&self) -> f32;

    /// Where they touch.
    fn points(&self) -> &[D::Vector];

    /// The part of each there.
    fn parts(&self) -> [Option<Part>; 2];
}

/// How two cores overlap, seen from the first.
#[derive(Clone, Copy, Debug)]
pub struct Penetration<V> {
    /// The direction from the first to the second.
    pub normal: V,
    /// It is negative if they are apart.
    pub depth: f32,
    /// The deepest point, midway between the two surfaces.
    pub point: V,
}

impl<V: Vector> Penetration<V> {
    /// That point on the surface of the first.
    #[inline]
    pub fn surface_point(&self) -> V {
        self.point + self.normal * (0.5 * self.depth)
    }
}

/// How far apart two shapes are, seen from the first.
#[derive(Clone, Copy, Debug)]
pub struct Gap<D: Dimension> {
    /// It is minus the depth where they overlap.
    pub distance: f32,
    /// The direction from the first to the second.
    pub normal: D::Vector,
    /// The closest, or deepest, point on the surface of the first.
    pub point: D::Vector,
    /// Its part there.
    pub part: D::Part,
}
