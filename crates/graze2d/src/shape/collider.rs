//! The description of a shape.

use glam::Vec2;
#[cfg(feature = "bevy")]
use {bevy_ecs::prelude::*, bevy_reflect::prelude::*, bevy_transform::components::Transform};

use super::{
    Compound, ConcavePolygon, ConvexHull, MultiPolygon, PlacedCollider, Polyline, ShapeError,
    TileGrid,
};
use crate::Pose;

graze::declare_collider! {
    "graze2d";

    Collider {
        /// ```
        /// # use graze2d::{Collider, Touching, Vec2};
        /// let floor = Collider::rectangle(100.0, 10.0).at(Vec2::ZERO)?;
        /// let ball = Collider::circle(4.0).at(Vec2::new(20.0, 8.0))?;
        ///
        /// let contact = ball.contact(&floor, Touching::Ignored).unwrap();
        /// assert_eq!(contact.push_out(), Vec2::new(0.0, 1.0));
        /// # Ok::<(), graze2d::ShapeError>(())
        /// ```
    }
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
    /// Any number of islands and holes.
    MultiPolygon(MultiPolygon),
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

    /// An ellipse around the origin, from its two radii.
    pub fn ellipse(half_width: f32, half_height: f32) -> Self {
        Shape::Ellipse { half_width, half_height }.into()
    }

    /// A regular polygon of at least 3 sides around the origin, with a vertex at the top.
    pub fn regular_polygon(circumradius: f32, sides: u32) -> Self {
        Shape::RegularPolygon { circumradius, sides }.into()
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

    /// A grid of tiles, whose lower left corner is at the origin.
    pub fn grid(grid: TileGrid) -> Self {
        Shape::Grid(grid).into()
    }

    fn of_size(size: Vec2) -> Self {
        Self::rectangle(size.x, size.y)
    }

    /// The grid, if this is one.
    pub fn as_grid(&self) -> Option<&TileGrid> {
        if let Shape::Grid(grid) = &self.shape { Some(grid) } else { None }
    }

    /// The grid, if this is one, so that its cells can be changed.
    pub fn as_grid_mut(&mut self) -> Option<&mut TileGrid> {
        if let Shape::Grid(grid) = &mut self.shape { Some(grid) } else { None }
    }
}
