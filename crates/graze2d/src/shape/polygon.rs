//! Unit polygons, laid out for the narrow phase.
//!
//! Every box shares one square, every capsule one segment, and every hexagon one hexagon. The
//! narrow phase therefore reads vertices that are already in the cache, and a collider that moves
//! has only a matrix to update.

use std::{
    array,
    f64::consts::TAU,
    ops::Deref,
    sync::{Arc, LazyLock, OnceLock},
};

use glam::{DVec2, Vec2};
use wide::f32x4;

use super::Symmetric;
use crate::Pose;

/// How many edges are tested at once.
pub(crate) const LANES: usize = 4;

/// The sides of the polygon that stands in for a distorted circle. Its corners stick out by
/// `1 / cos(π / 48) - 1`, or 0.21% of the radius.
const DISC_SIDES: u32 = 48;

/// Rounding its vertices can turn an edge shorter than this by over 1e-6 radians.
const SHORT_EDGE: f32 = 0.1;

/// Up to this many vertices, trying each is quicker than a binary search.
const FEW_VERTICES: usize = 16;

/// A convex polygon of one or more vertices, counter-clockwise, within the square from -1 to 1.
#[derive(Debug)]
pub(crate) struct Polygon {
    pub(crate) vertices: Box<[Vec2]>,
    /// Edge `i` runs from vertex `i` to the next. A single point has none.
    pub(crate) edges: Box<[Edges]>,
    /// Whether every edge is long enough for its two vertices to tell its direction.
    pub(crate) is_plain: bool,
    pub(super) symmetric: Option<Symmetric>,
    /// How far the vertices reach from the origin along each axis.
    pub(super) half_size: Vec2,
    /// How far they reach in any direction.
    pub(super) circumradius: f32,
    /// The pseudo-angle of each edge's direction, ascending from that of `first_edge`.
    angles: Box<[f32]>,
    first_edge: usize,
}

/// [`LANES`] edges. Spare lanes repeat the last edge.
#[derive(Debug)]
pub(crate) struct Edges {
    pub(crate) start_x: f32x4,
    pub(crate) start_y: f32x4,
    pub(crate) direction_x: f32x4,
    pub(crate) direction_y: f32x4,
}

impl Polygon {
    /// The polygon `(vertex - center) / scale`, from distinct vertices in counter-clockwise order.
    pub(super) fn new(vertices: &[Vec2], center: Vec2, scale: f32) -> Self {
        let count = vertices.len();
        // Directions come from the original vertices, in `f64`, so that an edge too short to
        // survive recentring or squaring still has its true normal.
        let directions: Vec<Vec2> = (0..if count > 1 { count } else { 0 })
            .map(|edge| vertices[(edge + 1) % count].as_dvec2() - vertices[edge].as_dvec2())
            .map(|along| (along / along.length()).as_vec2())
            .collect();
        let vertices: Box<[Vec2]> =
            vertices.iter().map(|&vertex| (vertex - center) / scale).collect();
        let edges = (0..directions.len())
            .step_by(LANES)
            .map(|first| {
                let lanes = |values: &[Vec2], axis: usize| {
                    f32x4::from_array(array::from_fn(|lane| {
                        values[(first + lane).min(count - 1)][axis]
                    }))
                };
                Edges {
                    start_x: lanes(&vertices, 0),
                    start_y: lanes(&vertices, 1),
                    direction_x: lanes(&directions, 0),
                    direction_y: lanes(&directions, 1),
                }
            })
            .collect();
        let mut angles: Box<[f32]> = directions.into_iter().map(pseudo_angle).collect();
        let drop_before = |edge: usize| angles[(edge + count - 1) % count] - angles[edge];
        let first_edge = (0..angles.len())
            .max_by(|&a, &b| drop_before(a).total_cmp(&drop_before(b)))
            .unwrap_or(0);
        angles.rotate_left(first_edge);
        let length = |edge: usize| vertices[edge].distance(vertices[(edge + 1) % count]);
        Self {
            is_plain: (0..count).all(|edge| length(edge) > SHORT_EDGE),
            half_size: vertices.iter().fold(Vec2::ZERO, |size, vertex| size.max(vertex.abs())),
            circumradius: vertices.iter().fold(0.0, |radius, vertex| vertex.length().max(radius)),
            symmetric: None,
            vertices,
            edges,
            angles,
            first_edge,
        }
    }

    /// The origin alone.
    #[inline]
    pub(crate) fn point() -> &'static Self {
        static POINT: LazyLock<Polygon> = LazyLock::new(|| unit(&[Vec2::ZERO], None));
        &POINT
    }

    /// The segment from -1 to 1 along X.
    #[inline]
    pub(crate) fn segment() -> &'static Self {
        static SEGMENT: LazyLock<Polygon> =
            LazyLock::new(|| unit(&[Vec2::NEG_X, Vec2::X], Some(Symmetric::Segment)));
        &SEGMENT
    }

    /// The index of a vertex that lies lowest along `axis`.
    #[inline]
    pub(crate) fn lowest_vertex(&self, axis: Vec2) -> usize {
        if self.vertices.len() > FEW_VERTICES {
            return self.search_lowest_vertex(axis);
        }
        let mut lowest = (0, f32::INFINITY);
        for (index, vertex) in self.vertices.iter().enumerate() {
            let height = vertex.dot(axis);
            lowest = std::hint::select_unpredictable(height < lowest.1, (index, height), lowest);
        }
        lowest.0
    }

    /// The least projection of any vertex on each of [`LANES`] axes.
    #[inline]
    pub(crate) fn lowest(&self, axis_x: f32x4, axis_y: f32x4) -> f32x4 {
        if self.vertices.len() > FEW_VERTICES {
            return self.search_lowest(axis_x, axis_y);
        }
        self.vertices.iter().fold(f32x4::splat(f32::INFINITY), |lowest, vertex| {
            lowest.fast_min(axis_x * vertex.x + axis_y * vertex.y)
        })
    }

    fn search_lowest(&self, axis_x: f32x4, axis_y: f32x4) -> f32x4 {
        f32x4::from_array(array::from_fn(|lane| {
            let axis = Vec2::new(axis_x.as_array()[lane], axis_y.as_array()[lane]);
            self.vertices[self.search_lowest_vertex(axis)].dot(axis)
        }))
    }

    /// At the lowest vertex, the boundary turns through the direction a quarter turn before `axis`.
    fn search_lowest_vertex(&self, axis: Vec2) -> usize {
        let level = pseudo_angle(-axis.perp());
        let index = self.first_edge + self.angles.partition_point(|&angle| angle < level);
        if index < self.vertices.len() { index } else { index - self.vertices.len() }
    }
}

/// A number from -2 to 2 that grows with the angle of `direction`, without trigonometry.
pub(super) fn pseudo_angle(direction: Vec2) -> f32 {
    (1.0 - direction.x / (direction.x.abs() + direction.y.abs())).copysign(direction.y)
}

/// The point of the unit circle that is `turns` counter-clockwise from the top.
fn on_circle(turns: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(TAU * turns);
    // What is left of the rounding of π would keep a vertex just off its axis.
    let on_axis = |value: f64| if value.abs() < 1e-12 { 0.0 } else { value };
    DVec2::new(on_axis(-sin), on_axis(cos))
}

/// A polygon around the unit circle. A side faces each axis, so shapes that meet head-on are pushed
/// straight apart, and by the exact depth.
pub(super) fn disc() -> &'static Polygon {
    static DISC: LazyLock<Polygon> = LazyLock::new(|| {
        let corner = |side: u32| on_circle((f64::from(side) + 0.5) / f64::from(DISC_SIDES));
        let corners = (0..DISC_SIDES).map(|side| (corner(side) / corner(0).y).as_vec2());
        unit(&corners.collect::<Vec<_>>(), None)
    });
    &DISC
}

/// A polygon that is built in, and so costs no reference count, or one that clones share.
#[derive(Clone, Debug)]
pub(super) enum PolygonRef {
    BuiltIn(&'static Polygon),
    Shared(Arc<Polygon>),
}

impl Deref for PolygonRef {
    type Target = Polygon;

    #[inline]
    fn deref(&self) -> &Polygon {
        match self {
            Self::BuiltIn(polygon) => polygon,
            Self::Shared(polygon) => polygon,
        }
    }
}

fn unit(vertices: &[Vec2], symmetric: Option<Symmetric>) -> Polygon {
    Polygon { symmetric, ..Polygon::new(vertices, Vec2::ZERO, 1.0) }
}

/// A unit polygon, and the map that makes it the core of one shape.
#[derive(Clone, Debug)]
pub(super) struct Stretched {
    pub(super) polygon: PolygonRef,
    pub(super) map: Pose,
}

impl Stretched {
    pub(super) fn new(polygon: PolygonRef, scale: Vec2, center: Vec2) -> Self {
        let (x_axis, y_axis) = (Vec2::new(scale.x, 0.0), Vec2::new(0.0, scale.y));
        Self { polygon, map: Pose { x_axis, y_axis, translation: center } }
    }

    pub(super) fn point(point: Vec2) -> Self {
        Self::new(PolygonRef::BuiltIn(Polygon::point()), Vec2::ZERO, point)
    }

    /// The segment from `center - half` to `center + half`, or a point.
    pub(super) fn segment(center: Vec2, half: Vec2) -> Self {
        if half == Vec2::ZERO {
            return Self::point(center);
        }
        let map = Pose { x_axis: half, y_axis: Vec2::ZERO, translation: center };
        Self { polygon: PolygonRef::BuiltIn(Polygon::segment()), map }
    }

    /// A box, or the segment or point that is left of it.
    pub(super) fn rectangle(half_size: Vec2) -> Self {
        static SQUARE: LazyLock<Polygon> = LazyLock::new(|| {
            unit(
                &[Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)],
                Some(Symmetric::Square),
            )
        });
        if half_size.min_element() == 0.0 {
            return Self::segment(Vec2::ZERO, half_size);
        }
        Self::new(PolygonRef::BuiltIn(&SQUARE), half_size, Vec2::ZERO)
    }

    /// An ellipse, or the segment or point that is left of it.
    pub(super) fn ellipse(radii: Vec2) -> Self {
        if radii.min_element() == 0.0 {
            return Self::segment(Vec2::ZERO, radii);
        }
        Self::new(PolygonRef::BuiltIn(disc()), radii, Vec2::ZERO)
    }

    /// A regular polygon with a vertex at the top, or the point that is left of it.
    pub(super) fn regular(sides: u32, radius: f32) -> Self {
        static REGULAR: [OnceLock<Polygon>; 65] = [const { OnceLock::new() }; 65];
        if radius == 0.0 {
            return Self::point(Vec2::ZERO);
        }
        let corner = |side: u32| on_circle(f64::from(side) / f64::from(sides)).as_vec2();
        let build = || unit(&(0..sides).map(corner).collect::<Vec<_>>(), Symmetric::regular(sides));
        let polygon = match REGULAR.get(sides as usize) {
            Some(built_in) => PolygonRef::BuiltIn(built_in.get_or_init(build)),
            None => PolygonRef::Shared(Arc::new(build())),
        };
        Self::new(polygon, Vec2::splat(radius), Vec2::ZERO)
    }
}
