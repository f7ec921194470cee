//! Colliders from Bevy's primitives.

use bevy_math::primitives::{
    Capsule2d, Circle, ConvexPolygon, Ellipse, Rectangle, RegularPolygon, Rhombus, Segment2d,
    Triangle2d,
};
use glam::Vec2;

use crate::{Collider, ShapeError};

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

/// `From` cannot fail, so a primitive that has no hull becomes a collider that is invalid for the
/// same cause, and sits out as any other does.
fn invalid(cause: ShapeError) -> Collider {
    match cause {
        ShapeError::InvalidSize { value, .. } => Collider::rectangle(value, value),
        _ => Collider::segment(Vec2::NAN, Vec2::NAN),
    }
}
