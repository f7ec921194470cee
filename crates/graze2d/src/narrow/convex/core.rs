//! A shape's convex core, as one pair's test sees it.

use glam::Vec2;
use wide::f32x4;

use crate::{
    PlacedCollider, Pose,
    shape::{Edges, LANES, Polygon},
};

/// A unit polygon, mapped to a frame whose origin is the centre of the pair's first shape. A pair
/// far from the world's origin therefore loses nothing beyond the rounding of its two centres.
#[derive(Clone, Copy)]
pub struct Core<'a> {
    pub(crate) polygon: &'a Polygon,
    pub(crate) map: Pose,
    pub(crate) radius: f32,
    /// 1 if the vertices run counter-clockwise in the world, and -1 if the pose mirrors them.
    pub(crate) winding: f32,
}

/// Several vectors, one in each lane.
#[derive(Clone, Copy)]
pub(crate) struct Vectors {
    pub(crate) x: f32x4,
    pub(crate) y: f32x4,
}

impl Vectors {
    #[inline]
    pub(crate) fn of([a, b, c, d]: [Vec2; LANES]) -> Self {
        Self {
            x: f32x4::from_array([a.x, b.x, c.x, d.x]),
            y: f32x4::from_array([a.y, b.y, c.y, d.y]),
        }
    }

    #[inline]
    pub(crate) fn dot(&self, vector: Vec2) -> f32x4 {
        self.x * vector.x + self.y * vector.y
    }

    /// Negated in each lane in which `signs` is negative.
    #[inline]
    pub(crate) fn flipped_by(&self, signs: f32x4) -> Self {
        Self { x: self.x.flipsign(signs), y: self.y.flipsign(signs) }
    }

    /// Turned and scaled by `map`, and not moved.
    #[inline]
    pub(crate) fn mapped(&self, map: &Pose) -> Self {
        let Pose { x_axis, y_axis, .. } = *map;
        Self {
            x: self.dot(Vec2::new(x_axis.x, y_axis.x)),
            y: self.dot(Vec2::new(x_axis.y, y_axis.y)),
        }
    }

    #[inline]
    pub(crate) fn lane(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane])
    }
}

impl<'a> Core<'a> {
    #[inline]
    pub(crate) fn new(shape: &'a PlacedCollider, origin: Vec2) -> Self {
        let map = Pose { translation: shape.map.translation - origin, ..shape.map };
        Self { polygon: shape.polygon(), map, radius: shape.radius, winding: map.winding() }
    }

    #[inline]
    pub(crate) fn point(point: Vec2) -> Self {
        let map = Pose { x_axis: Vec2::ZERO, y_axis: Vec2::ZERO, translation: point };
        Self { polygon: Polygon::point(), map, radius: 0.0, winding: 1.0 }
    }

    /// A point that is not on its surface, unless it is all surface.
    #[inline]
    pub(crate) fn inner_point(&self) -> Vec2 {
        let count = self.polygon.vertices.len();
        let [a, b, c] = [0, count / 3, 2 * count / 3].map(|index| self.vertex(index));
        a + ((b - a) + (c - a)) / 3.0
    }

    /// The segment from `center - half` to `center + half`.
    #[inline]
    pub(crate) fn segment(center: Vec2, half: Vec2) -> Self {
        let map = Pose { x_axis: half, y_axis: Vec2::ZERO, translation: center };
        Self { polygon: Polygon::segment(), map, radius: 0.0, winding: 1.0 }
    }

    /// How far the shape reaches `outwards`, and the range `along` of the corner or the edge that
    /// comes within `tolerance` of that.
    #[inline]
    pub(crate) fn side_facing(
        &self,
        outwards: Vec2,
        along: Vec2,
        tolerance: f32,
    ) -> (f32, [f32; 2]) {
        let outermost = self.lowest_vertex(-outwards);
        let corner = self.vertex(outermost);
        let mut range = [corner.dot(along); 2];
        for neighbour in
            [self.previous(outermost), self.next(outermost)].map(|index| self.vertex(index))
        {
            if (corner - neighbour).dot(outwards) <= tolerance {
                range = [range[0].min(neighbour.dot(along)), range[1].max(neighbour.dot(along))];
            }
        }
        (corner.dot(outwards) + self.radius, range)
    }

    /// The least and greatest `point.dot(axis)` of the shape, for an axis of unit length.
    #[inline]
    pub(crate) fn projection(&self, axis: Vec2) -> [f32; 2] {
        let signs = f32x4::from_array([1.0, -1.0, 1.0, -1.0]);
        let lowest = self
            .polygon
            .lowest(signs * self.map.x_axis.dot(axis), signs * self.map.y_axis.dot(axis));
        let ([low, high, ..], center) = (lowest.to_array(), self.map.translation.dot(axis));
        [center + (low - self.radius), center - (high - self.radius)]
    }

    #[inline]
    pub(crate) fn vertex(&self, index: usize) -> Vec2 {
        self.map.transform_point(self.polygon.vertices[index])
    }

    #[inline]
    pub(crate) fn next(&self, index: usize) -> usize {
        std::hint::select_unpredictable(index + 1 < self.polygon.vertices.len(), index + 1, 0)
    }

    #[inline]
    pub(crate) fn previous(&self, index: usize) -> usize {
        index.wrapping_sub(1).min(self.polygon.vertices.len() - 1)
    }

    /// The index of a vertex that lies lowest along `axis`.
    #[inline]
    pub(crate) fn lowest_vertex(&self, axis: Vec2) -> usize {
        self.polygon.lowest_vertex(Vec2::new(self.map.x_axis.dot(axis), self.map.y_axis.dot(axis)))
    }

    /// The outward unit normals of `edges`.
    #[inline]
    pub(crate) fn normals(&self, edges: &Edges) -> Vectors {
        let along = Vectors { x: edges.direction_x, y: edges.direction_y }.mapped(&self.map);
        // Dividing, unlike multiplying by a reciprocal, gives an axis-aligned edge an exact normal.
        let length = (along.x * along.x + along.y * along.y).sqrt() * self.winding;
        Vectors { x: along.y / length, y: -along.x / length }
    }

    /// The outward unit normal of each edge, in order.
    pub(crate) fn edge_normals(&self) -> impl Iterator<Item = Vec2> + use<'a> {
        let core = *self;
        let blocks = self.polygon.edges.iter().map(move |edges| core.normals(edges));
        let normals = blocks.flat_map(|normals| (0..LANES).map(move |lane| normals.lane(lane)));
        normals.take(self.polygon.vertices.len())
    }

    /// How far all of `other` lies outside each of `edges`, whose normals are `normals`.
    #[inline]
    pub(crate) fn separations(&self, edges: &Edges, normals: Vectors, other: &Self) -> f32x4 {
        let between = other.map.translation - self.map.translation;
        let start = Vectors { x: edges.start_x, y: edges.start_y }.mapped(&self.map);
        let to_center = normals.x * (between.x - start.x) + normals.y * (between.y - start.y);
        to_center
            + other.polygon.lowest(normals.dot(other.map.x_axis), normals.dot(other.map.y_axis))
    }

    /// A bound on the coordinates of the vertices, and so on their rounding.
    #[inline]
    pub(crate) fn extent(&self) -> Vec2 {
        self.map.x_axis.abs() + self.map.y_axis.abs() + self.map.translation.abs()
    }
}
