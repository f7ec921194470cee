//! The points of a shape that can be dragged.

use bevy_graze2d::{Compound, ConcavePolygon, ConvexHull, Polyline, Pose, Shape};
use bevy_math::Vec2;

/// A shape with more vertices or parts than this would be hidden by its handles.
const MOST_VERTICES: usize = 128;

/// The corners of a box, from its centre.
const CORNERS: [Vec2; 4] = [Vec2::ONE, Vec2::new(-1.0, 1.0), Vec2::NEG_ONE, Vec2::new(1.0, -1.0)];

/// Half the size of a shape that is resized by the corners of its box.
fn half_size(shape: &Shape) -> Option<Vec2> {
    match *shape {
        Shape::Rectangle { width, height } => Some(Vec2::new(width, height) / 2.0),
        Shape::Capsule { radius, length } => Some(Vec2::new(radius, length / 2.0 + radius)),
        Shape::Ellipse { half_width, half_height } => Some(Vec2::new(half_width, half_height)),
        _ => None,
    }
}

/// The handles of `shape`, in its own space. An outline has one at each vertex, and then one in the
/// middle of each edge, which adds a vertex. A compound has one for each part.
pub(super) fn handles(shape: &Shape) -> Vec<Vec2> {
    if let Some(half) = half_size(shape) {
        return CORNERS.map(|corner| corner * half).to_vec();
    }
    match *shape {
        Shape::Circle { radius } => vec![Vec2::X * radius],
        Shape::Segment { a, b } => vec![a, b],
        Shape::RegularPolygon { circumradius, .. } => vec![Vec2::Y * circumradius],
        Shape::Compound(ref compound) if compound.parts().len() <= MOST_VERTICES => {
            compound.parts().map(|(part, pose)| pose.transform_point(part.offset)).collect()
        }
        _ => {
            let rings = rings_of(shape);
            let middles = edges(shape, &rings).map(|(ring, start)| {
                rings[ring][start].midpoint(rings[ring][(start + 1) % rings[ring].len()])
            });
            rings.concat().into_iter().chain(middles).collect()
        }
    }
}

/// The vertices of a hull, a polygon or a polyline, unless they are too many.
fn rings_of(shape: &Shape) -> Vec<&[Vec2]> {
    let rings = match shape {
        Shape::ConvexHull(hull) => vec![hull.vertices()],
        Shape::Polygon(polygon) => [polygon.outline()].into_iter().chain(polygon.holes()).collect(),
        Shape::Polyline(line) => vec![line.points()],
        _ => Vec::new(),
    };
    if rings.iter().map(|ring| ring.len()).sum::<usize>() <= MOST_VERTICES {
        rings
    } else {
        Vec::new()
    }
}

/// The ring of each edge, and the vertex that it starts at.
fn edges(shape: &Shape, rings: &[&[Vec2]]) -> impl Iterator<Item = (usize, usize)> {
    let missing = usize::from(matches!(shape, Shape::Polyline(_)));
    let of_ring = move |(ring, points): (usize, &&[Vec2])| {
        (0..points.len() - missing).map(move |start| (ring, start))
    };
    rings.iter().enumerate().flat_map(of_ring)
}

/// Whether a handle adds a vertex, and does not move one.
pub(super) fn adds_vertex(shape: &Shape, handle: usize) -> bool {
    (1..=handle).contains(&rings_of(shape).concat().len())
}

/// The rings of `shape` with one handle at `to`. Vertices that are on top of each other, such as the
/// two ends of a loop, move together.
fn rings_with_handle_at(shape: &Shape, handle: usize, to: Vec2) -> Vec<Vec<Vec2>> {
    let old = rings_of(shape);
    let (vertices, mut rings) =
        (old.concat(), old.iter().map(|ring| ring.to_vec()).collect::<Vec<_>>());
    if let Some(from) = vertices.get(handle) {
        rings.iter_mut().flatten().filter(|vertex| *vertex == from).for_each(|vertex| *vertex = to);
    } else if let Some((ring, start)) = edges(shape, &old).nth(handle - vertices.len()) {
        rings[ring].insert(start + 1, to);
    }
    rings
}

/// `shape` with one handle moved to `to`, and where its centre then is. A box keeps its opposite corner,
/// unless it `keeps_center`.
pub(super) fn with_handle_at(
    shape: &Shape,
    handle: usize,
    to: Vec2,
    keeps_center: bool,
) -> (Shape, Vec2) {
    let Some(half) = half_size(shape) else {
        return (with_point_at(shape, handle, to), Vec2::ZERO);
    };
    let opposite = if keeps_center { -to } else { -CORNERS[handle] * half };
    let size = (to - opposite).abs();
    let resized = match shape {
        Shape::Capsule { .. } => {
            Shape::Capsule { radius: size.x / 2.0, length: (size.y - size.x).max(0.0) }
        }
        Shape::Ellipse { .. } => {
            Shape::Ellipse { half_width: size.x / 2.0, half_height: size.y / 2.0 }
        }
        _ => Shape::Rectangle { width: size.x, height: size.y },
    };
    let center = opposite + (to - opposite).signum() * half_size(&resized).unwrap_or_default();
    (resized, if keeps_center { Vec2::ZERO } else { center })
}

/// A vertex that is dragged inside a hull leaves it. A move that would make no shape changes nothing.
fn with_point_at(shape: &Shape, handle: usize, to: Vec2) -> Shape {
    let (rings, mut shape) = (rings_with_handle_at(shape, handle, to), shape.clone());
    match (&mut shape, handle) {
        (Shape::Circle { radius } | Shape::RegularPolygon { circumradius: radius, .. }, _) => {
            *radius = to.length()
        }
        (Shape::Segment { a: end, .. }, 0) | (Shape::Segment { b: end, .. }, _) => *end = to,
        (Shape::ConvexHull(hull), _) => replace(hull, ConvexHull::new(rings.concat())),
        (Shape::Polygon(polygon), _) => replace(polygon, ConcavePolygon::try_from(rings)),
        (Shape::Polyline(line), _) => replace(line, Polyline::new(rings.concat())),
        (Shape::Compound(compound), _) => {
            let parts = compound.parts().enumerate().map(|(index, (part, pose))| {
                let moved = Pose { translation: to - pose.transform_vector(part.offset), ..pose };
                (part.clone(), if index == handle { moved } else { pose })
            });
            let moved = Compound::new(parts);
            replace(compound, moved);
        }
        _ => {}
    }
    shape
}

fn replace<T, E>(old: &mut T, new: Result<T, E>) {
    if let Ok(new) = new {
        *old = new;
    }
}
