//! Colliders from Bevy's primitives.

use std::f32::consts::{PI, TAU};

use glam::Vec2;
use graze::bevy_shapes::{
    Annulus, Arc2d, Capsule2d, Circle, CircularSector, CircularSegment, ConvexPolygon, Ellipse,
    Polygon, Polyline2d, Rectangle, RegularPolygon, Rhombus, Segment2d, Triangle2d,
};

use crate::{Collider, ShapeError, shape::check_size};

/// The sides to a full turn of a primitive with an arc. They lie within 0.13% of its radius.
const SIDES_PER_TURN: f32 = 64.0;

impl From<Circle> for Collider {
    fn from(circle: Circle) -> Self {
        Self::circle(circle.radius)
    }
}

impl From<Ellipse> for Collider {
    fn from(ellipse: Ellipse) -> Self {
        Self::ellipse(ellipse.half_size.x, ellipse.half_size.y)
    }
}

impl From<Rectangle> for Collider {
    fn from(rectangle: Rectangle) -> Self {
        Self::rectangle(2.0 * rectangle.half_size.x, 2.0 * rectangle.half_size.y)
    }
}

impl From<Capsule2d> for Collider {
    fn from(capsule: Capsule2d) -> Self {
        Self::capsule(capsule.radius, 2.0 * capsule.half_length)
    }
}

impl From<Segment2d> for Collider {
    fn from(Segment2d { vertices: [a, b] }: Segment2d) -> Self {
        Self::segment(a, b)
    }
}

impl From<RegularPolygon> for Collider {
    fn from(polygon: RegularPolygon) -> Self {
        Self::regular_polygon(polygon.circumcircle.radius, polygon.sides)
    }
}

impl From<Triangle2d> for Collider {
    fn from(triangle: Triangle2d) -> Self {
        Self::convex_hull(triangle.vertices).unwrap_or_else(invalid)
    }
}

impl From<Rhombus> for Collider {
    fn from(Rhombus { half_diagonals: half }: Rhombus) -> Self {
        if half.min_element() < 0.0 {
            return Self::rectangle(2.0 * half.x, 2.0 * half.y);
        }
        let corners = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| corner * half);
        Self::convex_hull(corners).unwrap_or_else(invalid)
    }
}

impl TryFrom<ConvexPolygon> for Collider {
    type Error = ShapeError;

    fn try_from(polygon: ConvexPolygon) -> Result<Self, ShapeError> {
        Self::convex_hull(polygon.vertices().iter().copied())
    }
}

impl TryFrom<Polygon> for Collider {
    type Error = ShapeError;

    fn try_from(polygon: Polygon) -> Result<Self, ShapeError> {
        Self::polygon(polygon.vertices)
    }
}

impl TryFrom<Polyline2d> for Collider {
    type Error = ShapeError;

    fn try_from(line: Polyline2d) -> Result<Self, ShapeError> {
        Self::polyline(line.vertices)
    }
}

impl TryFrom<Arc2d> for Collider {
    type Error = ShapeError;

    /// A polyline within 0.13% of the radius.
    fn try_from(arc: Arc2d) -> Result<Self, ShapeError> {
        Self::polyline(points_of(arc)?)
    }
}

impl TryFrom<CircularSector> for Collider {
    type Error = ShapeError;

    /// A polygon within 0.13% of the radius.
    fn try_from(sector: CircularSector) -> Result<Self, ShapeError> {
        Self::polygon(points_of(sector.arc)?.chain([Vec2::ZERO]))
    }
}

impl TryFrom<CircularSegment> for Collider {
    type Error = ShapeError;

    /// A convex hull within 0.13% of the radius.
    fn try_from(segment: CircularSegment) -> Result<Self, ShapeError> {
        Self::convex_hull(points_of(segment.arc)?)
    }
}

impl TryFrom<Annulus> for Collider {
    type Error = ShapeError;

    /// A polygon with a hole, each within 0.13% of its radius.
    fn try_from(ring: Annulus) -> Result<Self, ShapeError> {
        let points = |circle: Circle| points_of(Arc2d::new(circle.radius, PI));
        Self::polygon_with_holes(points(ring.outer_circle)?, [points(ring.inner_circle)?])
    }
}

/// Points along an arc, whose middle is at the top. A full turn ends exactly where it began.
fn points_of(arc: Arc2d) -> Result<impl Iterator<Item = Vec2>, ShapeError> {
    let radius = check_size("radius", arc.radius)?;
    let half_angle = check_size("half angle", arc.half_angle)?.min(PI);
    let steps = libm::ceilf(half_angle / TAU * SIDES_PER_TURN).max(1.0);
    Ok((-steps as i32..=steps as i32).map(move |step| {
        let angle = half_angle * (step as f32 / steps);
        let (sin, cos) = if angle.abs() == PI { (0.0, -1.0) } else { libm::sincosf(angle) };
        Vec2::new(-sin, cos) * radius
    }))
}

/// `From` cannot fail, so a primitive that has no hull becomes a collider that is invalid for the
/// same cause, and is skipped as any other does.
fn invalid(cause: ShapeError) -> Collider {
    match cause {
        ShapeError::InvalidSize { value, .. } => Collider::rectangle(value, value),
        _ => Collider::segment(Vec2::NAN, Vec2::NAN),
    }
}
