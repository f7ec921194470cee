//! The description of a shape.

use glam::Vec2;
#[cfg(feature = "bevy")]
use {bevy_ecs::prelude::*, bevy_reflect::prelude::*, bevy_transform::components::Transform};

use super::{Compound, ConcavePolygon, ConvexHull, PlacedCollider, Polyline, ShapeError, TileGrid};
use crate::Pose;

/// A shape that collides. In Bevy it is a component, placed by the entity's `Transform`.
///
/// Sizes are full sizes, in any unit. Cloning never allocates.
///
/// A collider is checked when it is placed, not when it is built or edited. One with a negative
/// size, or a size other than zero outside [`MIN_SIZE`](crate::limits::MIN_SIZE) to
/// [`MAX_SIZE`](crate::limits::MAX_SIZE), collides with nothing until it is fixed.
///
/// ```
/// # use graze2d::{Collider, Touching, Vec2};
/// let floor = Collider::rectangle(100.0, 10.0).at(Vec2::ZERO)?;
/// let ball = Collider::circle(4.0).at(Vec2::new(20.0, 8.0))?;
///
/// let contact = ball.contact(&floor, Touching::Ignored).unwrap();
/// assert_eq!(contact.push_out(), Vec2::new(0.0, 1.0));
/// # Ok::<(), graze2d::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, Reflect),
    require(Transform),
    reflect(Component, Clone, Debug, Default, PartialEq),
    type_path = "graze2d"
)]
#[non_exhaustive]
pub struct Collider {
    /// The shape before it is rounded and offset.
    pub shape: Shape,
    /// How far the shape is grown outwards, which rounds its corners.
    #[cfg_attr(feature = "serde", serde(default))]
    pub rounding: f32,
    /// Where the shape's origin is in local space.
    #[cfg_attr(feature = "serde", serde(default))]
    pub offset: Vec2,
}

/// The kind and sizes of a [`Collider`].
///
/// ```
/// # use graze2d::{Collider, Shape};
/// let mut blast = Collider::circle(8.0);
/// if let Shape::Circle { radius } = &mut blast.shape {
///     *radius *= 2.0;
/// }
/// assert_eq!(blast, Collider::circle(16.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, PartialEq),
    type_path = "graze2d"
)]
#[non_exhaustive]
pub enum Shape {
    /// A disc around the origin.
    Circle {
        /// Its radius.
        radius: f32,
    },
    /// A box around the origin.
    Rectangle {
        /// Its full size along X.
        width: f32,
        /// Its full size along Y.
        height: f32,
    },
    /// A capsule along Y, around the origin.
    Capsule {
        /// The radius of its ends.
        radius: f32,
        /// The distance between the centres of its ends.
        length: f32,
    },
    /// A line segment.
    Segment {
        /// One end.
        a: Vec2,
        /// The other end.
        b: Vec2,
    },
    /// An ellipse around the origin, tested as a polygon that lies within 0.25% of the longer radius.
    Ellipse {
        /// Its radius along X.
        half_width: f32,
        /// Its radius along Y.
        half_height: f32,
    },
    /// A regular polygon around the origin, with a vertex at the top.
    RegularPolygon {
        /// The distance from the origin to each vertex.
        circumradius: f32,
        /// The number of sides, at least 3.
        sides: u32,
    },
    /// Any convex polygon.
    ConvexHull(ConvexHull),
    /// Any polygon, with or without holes.
    Polygon(ConcavePolygon),
    /// A chain of segments, open or closed, with no inside.
    Polyline(Polyline),
    /// Several shapes as one.
    Compound(Compound),
    /// A grid of tiles, whose lower left corner is at the origin.
    Grid(TileGrid),
}

impl Collider {
    /// A disc around the origin.
    pub fn circle(radius: f32) -> Self {
        Shape::Circle { radius }.into()
    }

    /// A box around the origin, from its full size.
    pub fn rectangle(width: f32, height: f32) -> Self {
        Shape::Rectangle { width, height }.into()
    }

    /// A box from any two opposite corners, in either order.
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        let size = (b - a).abs();
        Self::rectangle(size.x, size.y).offset(a * 0.5 + b * 0.5)
    }

    /// A box from its lower left corner and its full size.
    pub fn from_corner_size(min_corner: Vec2, size: Vec2) -> Self {
        Self::rectangle(size.x, size.y).offset(min_corner + size * 0.5)
    }

    /// A capsule along Y, with `length` between the centres of its two ends.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Shape::Capsule { radius, length }.into()
    }

    /// A line segment. Round it to get a capsule in any direction.
    pub fn segment(a: Vec2, b: Vec2) -> Self {
        Shape::Segment { a, b }.into()
    }

    /// An ellipse around the origin, from its two radii.
    pub fn ellipse(half_width: f32, half_height: f32) -> Self {
        Shape::Ellipse { half_width, half_height }.into()
    }

    /// A regular polygon of at least 3 sides around the origin, with a vertex at the top.
    pub fn regular_polygon(circumradius: f32, sides: u32) -> Self {
        Shape::RegularPolygon { circumradius, sides }.into()
    }

    /// The smallest convex shape that holds all the points, which may come in any order.
    ///
    /// # Errors
    ///
    /// As [`ConvexHull::new`].
    pub fn convex_hull(points: impl IntoIterator<Item = Vec2>) -> Result<Self, ShapeError> {
        Ok(Shape::ConvexHull(ConvexHull::new(points)?).into())
    }

    /// The inside of an outline, which may be concave.
    ///
    /// # Errors
    ///
    /// As [`ConcavePolygon::new`].
    pub fn polygon(outline: impl IntoIterator<Item = Vec2>) -> Result<Self, ShapeError> {
        Self::polygon_with_holes(outline, [[]; 0])
    }

    /// The inside of an outline, less the insides of `holes`.
    ///
    /// # Errors
    ///
    /// As [`ConcavePolygon::new`].
    pub fn polygon_with_holes(
        outline: impl IntoIterator<Item = Vec2>,
        holes: impl IntoIterator<Item = impl IntoIterator<Item = Vec2>>,
    ) -> Result<Self, ShapeError> {
        Ok(Shape::Polygon(ConcavePolygon::new(outline, holes)?).into())
    }

    /// A chain of segments that collides on both sides. Round it to give it a thickness.
    ///
    /// # Errors
    ///
    /// As [`Polyline::new`].
    pub fn polyline(points: impl IntoIterator<Item = Vec2>) -> Result<Self, ShapeError> {
        Ok(Shape::Polyline(Polyline::new(points)?).into())
    }

    /// A polyline that returns to its first point. It is hollow, as the fence around an arena is.
    ///
    /// # Errors
    ///
    /// As [`Polyline::new`].
    pub fn closed_polyline(points: impl IntoIterator<Item = Vec2>) -> Result<Self, ShapeError> {
        let mut points = points.into_iter().peekable();
        let first = points.peek().copied();
        Self::polyline(points.chain(first))
    }

    /// Several colliders, each at its own pose, as one.
    ///
    /// # Errors
    ///
    /// As [`Compound::new`].
    pub fn compound(
        parts: impl IntoIterator<Item = (Self, impl Into<Pose>)>,
    ) -> Result<Self, ShapeError> {
        Ok(Shape::Compound(Compound::new(parts)?).into())
    }

    /// A grid of tiles, whose lower left corner is at the origin.
    pub fn grid(grid: TileGrid) -> Self {
        Shape::Grid(grid).into()
    }

    /// The grid, if this is one.
    pub fn as_grid(&self) -> Option<&TileGrid> {
        if let Shape::Grid(grid) = &self.shape { Some(grid) } else { None }
    }

    /// The grid, if this is one, so that its cells can be changed.
    pub fn as_grid_mut(&mut self) -> Option<&mut TileGrid> {
        if let Shape::Grid(grid) = &mut self.shape { Some(grid) } else { None }
    }

    /// Grows the shape outwards by `radius`, which rounds its corners. Repeated calls add up.
    #[must_use]
    pub fn rounded(mut self, radius: f32) -> Self {
        self.rounding += radius;
        self
    }

    /// Moves the shape in local space. Repeated calls add up.
    #[must_use]
    pub fn offset(mut self, offset: Vec2) -> Self {
        self.offset += offset;
        self
    }

    /// Checks the collider and places it, ready to be tested against another.
    ///
    /// # Errors
    ///
    /// If the shape is invalid, or the pose is not finite, is collapsed, or scales a size out of
    /// range.
    pub fn at(&self, pose: impl Into<Pose>) -> Result<PlacedCollider, ShapeError> {
        let mut placed = PlacedCollider::unplaced(self)?;
        placed.set_pose(pose)?;
        Ok(placed)
    }
}

impl Default for Collider {
    /// A square of side 1, as Bevy's default `Rectangle` is.
    fn default() -> Self {
        Self::rectangle(1.0, 1.0)
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self { shape, rounding: 0.0, offset: Vec2::ZERO }
    }
}
