//! Unit polygons, laid out for the narrow phase.
//!
//! Every box shares one square, and every capsule one segment. The narrow phase therefore reads vertices that are already in
//! the cache, and a collider that moves has only a matrix to update. A hull of up to eight vertices is one small block of memory.

use std::{
    array,
    f64::consts::TAU,
    ops::Deref,
    sync::{Arc, LazyLock, OnceLock},
};

use glam::{DVec2, Vec2};
use graze::prefetch;
use wide::f32x4;

use super::{LANES, Vectors, rings::edges_of};
use crate::{Bounds, Pose};

/// The sides of the polygon that stands in for a distorted circle. Its corners stick out by
/// `1 / cos(π / 48) - 1`, or 0.21% of the radius.
const DISC_SIDES: u32 = 48;

/// The most vertices of a small polygon.
const SMALL: usize = 2 * LANES;

/// The square of an edge shorter than this could underflow, in a shape of the least size.
const SHORT_EDGE: f32 = 1e-6;

/// Up to this many vertices, trying each is quicker than a binary search.
const FEW_VERTICES: usize = 64;

/// A convex polygon of one or more vertices, counter-clockwise, within the square from -1 to 1.
///
/// It holds the points that it was made from. A vertex is such a point, less the centre and divided by the scale.
#[derive(Debug)]
#[repr(C)]
pub(crate) struct Polygon {
    /// How far the vertices reach from the origin along each axis.
    pub(super) half_size: Vec2,
    /// How far they reach in any direction.
    pub(super) circumradius: f32,
    count: u32,
    large: Option<Box<Large>>,
    center: Vec2,
    /// One over the scale, which is a power of two.
    shrink: f32,
    /// The points of a small one. They go round it again, as far as there is room.
    ring: [Vec2; SMALL + 1],
}

/// What a polygon needs that has many vertices, or a very short edge.
#[derive(Debug)]
struct Large {
    points: Box<[Vec2]>,
    edges: Box<[Edges]>,
    /// The pseudo-angle of each edge's direction, ascending from that of `first_edge`.
    angles: Box<[f32]>,
    first_edge: usize,
}

/// [`LANES`] edges. Edge `i` runs from vertex `i` to the next, and spare lanes repeat earlier ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edges {
    pub(crate) starts: Vectors,
    /// In a small polygon, each reaches from the start to the end.
    pub(crate) directions: Vectors,
}

impl Polygon {
    /// From distinct points in counter-clockwise order. The scale is a power of two, so whole coordinates come back exactly.
    pub(super) fn fitted(points: &[Vec2]) -> Self {
        let Bounds { min, max } = Bounds::of_points(points.iter().copied());
        let center = min * 0.5 + max * 0.5;
        let (_, exponent) = libm::frexpf((max - center).max(center - min).max_element());
        Self::new(points, center, libm::ldexpf(1.0, -exponent))
    }

    fn new(points: &[Vec2], center: Vec2, shrink: f32) -> Self {
        let vertices = points.iter().map(|&point| (point - center) * shrink);
        let is_long = |[a, b]: [Vec2; 2]| ((b - a) * shrink).abs().max_element() > SHORT_EDGE;
        let is_small =
            points.len() == 1 || (points.len() <= SMALL && edges_of(points).all(is_long));
        Self {
            half_size: vertices.clone().fold(Vec2::ZERO, |size, vertex| size.max(vertex.abs())),
            circumradius: vertices.clone().map(Vec2::length_squared).fold(0.0, f32::max).sqrt(),
            count: points.len() as u32,
            large: (!is_small).then(|| Box::new(Large::new(points, vertices.collect()))),
            center,
            shrink,
            ring: array::from_fn(|index| points[index % points.len()]),
        }
    }

    /// The origin alone.
    #[inline]
    pub(crate) fn point() -> &'static Self {
        static POINT: LazyLock<Polygon> = LazyLock::new(|| unit(&[Vec2::ZERO]));
        &POINT
    }

    /// The segment from -1 to 1 along X.
    #[inline]
    pub(crate) fn segment() -> &'static Self {
        static SEGMENT: LazyLock<Polygon> = LazyLock::new(|| unit(&[Vec2::NEG_X, Vec2::X]));
        &SEGMENT
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.count as usize
    }

    /// A single point has none.
    #[inline(always)]
    pub(crate) fn has_edges(&self) -> bool {
        self.count > 1
    }

    #[inline(always)]
    pub(crate) fn is_small(&self) -> bool {
        self.large.is_none()
    }

    /// Those that it was made from.
    #[inline]
    pub(super) fn points(&self) -> &[Vec2] {
        self.large.as_ref().map_or_else(|| &self.ring[..self.len()], |large| &large.points)
    }

    #[inline]
    pub(crate) fn vertex(&self, index: usize) -> Vec2 {
        (self.points()[index] - self.center) * self.shrink
    }

    pub(crate) fn vertices(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone {
        (0..self.len()).map(|index| self.vertex(index))
    }

    /// Begins to bring it into the cache.
    #[inline(always)]
    pub(crate) fn fetch(&self) {
        prefetch(&self.half_size);
        prefetch(&self.ring[SMALL / 2]);
        prefetch(&self.ring[SMALL]);
    }

    /// The first or the second [`LANES`] edges of a small one.
    #[inline(always)]
    pub(crate) fn small_block(&self, block: usize) -> Edges {
        let lanes = |first: usize| Vectors::of(graze::unrolled!(4, |lane| self.ring[first + lane]));
        let (starts, ends) = (lanes(block % 2 * LANES), lanes(block % 2 * LANES + 1));
        let unit = |x: f32x4, y: f32x4| Vectors { x: x * self.shrink, y: y * self.shrink };
        Edges {
            starts: unit(starts.x - self.center.x, starts.y - self.center.y),
            directions: unit(ends.x - starts.x, ends.y - starts.y),
        }
    }

    /// A point has one block too, whose directions are zero.
    #[inline(always)]
    fn blocks(&self) -> impl Iterator<Item = Edges> {
        (0..self.len().div_ceil(LANES)).map(|block| match &self.large {
            Some(large) => large.edges[block],
            None => self.small_block(block),
        })
    }

    #[inline(always)]
    pub(crate) fn edges(&self) -> impl Iterator<Item = Edges> {
        self.blocks().take_while(|_| self.has_edges())
    }

    /// The index of a vertex that lies lowest along `axis`.
    #[inline]
    pub(crate) fn lowest_vertex(&self, axis: Vec2) -> usize {
        if let Some(large) = self.large.as_ref().filter(|_| self.len() > FEW_VERTICES / LANES) {
            return large.lowest_vertex(axis);
        }
        let mut lowest = (0, f32::INFINITY);
        for (first, edges) in (0..).step_by(LANES).zip(self.blocks()) {
            let heights = edges.starts.dot(axis);
            let least = heights.fast_reduce_min();
            let lane = heights.simd_eq(least).to_bitmask().trailing_zeros() as usize % LANES;
            lowest =
                std::hint::select_unpredictable(least < lowest.1, (first + lane, least), lowest);
        }
        lowest.0
    }

    /// The least and the greatest projection of a vertex on `axis`.
    #[inline]
    pub(crate) fn range(&self, axis: Vec2) -> [f32; 2] {
        if self.len() > FEW_VERTICES {
            return [axis, -axis].map(|way| self.vertex(self.lowest_vertex(way)).dot(axis));
        }
        let none = [f32x4::splat(f32::INFINITY), f32x4::splat(f32::NEG_INFINITY)];
        let heights = self.blocks().map(|edges| edges.starts.dot(axis));
        let [low, high] =
            heights.fold(none, |[low, high], it| [low.fast_min(it), high.fast_max(it)]);
        [low.fast_reduce_min(), high.fast_reduce_max()]
    }

    /// The least projection of any vertex on each of [`LANES`] axes.
    #[inline]
    pub(crate) fn lowest(&self, axes: Vectors) -> f32x4 {
        if self.len() > FEW_VERTICES {
            return self.search_lowest(axes);
        }
        let lowest = self.blocks().map(|edges| edges.starts.lowest_along(axes));
        lowest.fold(f32x4::splat(f32::INFINITY), f32x4::fast_min)
    }

    fn search_lowest(&self, axes: Vectors) -> f32x4 {
        let lowest = |axis: Vec2| self.vertex(self.lowest_vertex(axis)).dot(axis);
        f32x4::from_array(array::from_fn(|lane| lowest(axes.lane(lane))))
    }
}

impl Large {
    fn new(points: &[Vec2], vertices: Vec<Vec2>) -> Self {
        let count = points.len();
        // In `f64`, an edge that is too short to survive recentring or squaring still has its true normal.
        let along = edges_of(points).map(|[start, end]| end.as_dvec2() - start.as_dvec2());
        let directions: Vec<Vec2> = along.map(|along| (along / along.length()).as_vec2()).collect();
        let block = |first: usize| {
            let lanes = |all: &[Vec2]| {
                Vectors::of(array::from_fn(|lane| all[(first + lane).min(count - 1)]))
            };
            Edges { starts: lanes(&vertices), directions: lanes(&directions) }
        };
        let edges = (0..count).step_by(LANES).map(block).collect();
        let mut angles: Box<[f32]> = directions.into_iter().map(pseudo_angle).collect();
        let drop_before = |edge: usize| angles[(edge + count - 1) % count] - angles[edge];
        let first_edge =
            (0..count).max_by(|&a, &b| drop_before(a).total_cmp(&drop_before(b))).unwrap_or(0);
        angles.rotate_left(first_edge);
        Self { points: points.into(), edges, angles, first_edge }
    }

    /// At the lowest vertex, the boundary turns through the direction a quarter turn before `axis`.
    fn lowest_vertex(&self, axis: Vec2) -> usize {
        let level = pseudo_angle(-axis.perp());
        let index = self.first_edge + self.angles.partition_point(|&angle| angle < level);
        if index < self.points.len() { index } else { index - self.points.len() }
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
        unit(&corners.collect::<Vec<_>>())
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

fn unit(vertices: &[Vec2]) -> Polygon {
    Polygon::new(vertices, Vec2::ZERO, 1.0)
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

    /// A [fitted](Polygon::fitted) polygon, where its points are.
    pub(super) fn restored(polygon: Arc<Polygon>) -> Self {
        let (scale, center) = (Vec2::splat(1.0 / polygon.shrink), polygon.center);
        if polygon.has_edges() {
            Self::new(PolygonRef::Shared(polygon), scale, center)
        } else {
            Self::point(polygon.ring[0])
        }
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
            unit(&[Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)])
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
        let build = || unit(&(0..sides).map(corner).collect::<Vec<_>>());
        let polygon = match REGULAR.get(sides as usize) {
            Some(built_in) => PolygonRef::BuiltIn(built_in.get_or_init(build)),
            None => PolygonRef::Shared(Arc::new(build())),
        };
        Self::new(polygon, Vec2::splat(radius), Vec2::ZERO)
    }
}
