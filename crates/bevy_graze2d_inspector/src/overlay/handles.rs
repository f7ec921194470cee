//! The points of a shape that can be dragged.

use bevy_graze2d::{ConvexHull, Shape};
use bevy_math::Vec2;

/// A hull with more vertices than this would be hidden by its handles.
const MOST_VERTICES: usize = 128;

/// The handles of `shape`, in its own space. A hull has one at each vertex, and then one in the
/// middle of each edge, which adds a vertex.
pub(super) fn handles(shape: &Shape) -> Vec<Vec2> {
    match *shape {
        Shape::Circle { radius } => vec![Vec2::X * radius],
        Shape::Rectangle { width, height } => {
            let corners = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];
            corners.map(|corner| corner * Vec2::new(width, height) / 2.0).to_vec()
        }
        Shape::Capsule { radius, length } => {
            vec![Vec2::X * radius, Vec2::Y * (length / 2.0 + radius)]
        }
        Shape::Segment { a, b } => vec![a, b],
        Shape::Ellipse { half_width, half_height } => {
            vec![Vec2::X * half_width, Vec2::Y * half_height]
        }
        Shape::RegularPolygon { circumradius, .. } => vec![Vec2::Y * circumradius],
        Shape::ConvexHull(ref hull) if hull.vertices().len() <= MOST_VERTICES => {
            let vertices = hull.vertices();
            let middles =
                vertices.iter().zip(vertices.iter().cycle().skip(1)).map(|(a, &b)| a.midpoint(b));
            vertices.iter().copied().chain(middles).collect()
        }
        _ => Vec::new(),
    }
}

/// Whether a handle adds a vertex, and does not move one.
pub(super) fn adds_vertex(shape: &Shape, handle: usize) -> bool {
    matches!(shape, Shape::ConvexHull(hull) if handle >= hull.vertices().len())
}

/// `shape` with one handle moved to `to`. A vertex that is dragged inside a hull leaves it.
pub(super) fn with_handle_at(shape: &Shape, handle: usize, to: Vec2) -> Shape {
    let mut shape = shape.clone();
    match (&mut shape, handle) {
        (Shape::Circle { radius } | Shape::RegularPolygon { circumradius: radius, .. }, _) => {
            *radius = to.length()
        }
        (Shape::Rectangle { width, height }, _) => (*width, *height) = (2.0 * to.abs()).into(),
        (Shape::Capsule { radius, .. } | Shape::Ellipse { half_width: radius, .. }, 0) => {
            *radius = to.x.abs()
        }
        (Shape::Capsule { radius, length }, _) => *length = 2.0 * (to.y.abs() - *radius).max(0.0),
        (Shape::Ellipse { half_height, .. }, _) => *half_height = to.y.abs(),
        (Shape::Segment { a: end, .. }, 0) | (Shape::Segment { b: end, .. }, _) => *end = to,
        (Shape::ConvexHull(hull), _) => {
            let others = hull.vertices().iter().enumerate().filter(|&(index, _)| index != handle);
            if let Ok(moved) = ConvexHull::new(others.map(|(_, &vertex)| vertex).chain([to])) {
                *hull = moved;
            }
        }
        _ => {}
    }
    shape
}
