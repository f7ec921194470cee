//! A shape's convex core, as one pair's test sees it.

use glam::Vec2;
use wide::f32x4;

use crate::{
    PlacedCollider, Pose,
    shape::{Edges, LANES, Polygon, Vectors},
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
        let count = self.polygon.len();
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
        let [low, high] =
            self.polygon.range(Vec2::new(self.map.x_axis.dot(axis), self.map.y_axis.dot(axis)));
        let center = self.map.translation.dot(axis);
        [center + (low - self.radius), center + (high + self.radius)]
    }

    #[inline]
    pub(crate) fn vertex(&self, index: usize) -> Vec2 {
        self.map.transform_point(self.polygon.vertex(index))
    }

    #[inline]
    pub(crate) fn next(&self, index: usize) -> usize {
        std::hint::select_unpredictable(index + 1 < self.polygon.len(), index + 1, 0)
    }

    #[inline]
    pub(crate) fn previous(&self, index: usize) -> usize {
        index.wrapping_sub(1).min(self.polygon.len() - 1)
    }

    /// The index of a vertex that lies lowest along `axis`.
    #[inline]
    pub(crate) fn lowest_vertex(&self, axis: Vec2) -> usize {
        self.polygon.lowest_vertex(Vec2::new(self.map.x_axis.dot(axis), self.map.y_axis.dot(axis)))
    }

    /// The outward unit normals of `edges`.
    #[inline]
    pub(crate) fn normals(&self, edges: &Edges) -> Vectors {
        edges.directions.mapped(&self.map).normals(self.winding)
    }

    /// The outward unit normal of each edge, in order.
    pub(crate) fn edge_normals(&self) -> impl Iterator<Item = Vec2> + use<'a> {
        let core = *self;
        let blocks = self.polygon.edges().map(move |edges| core.normals(&edges));
        let normals = blocks.flat_map(|normals| (0..LANES).map(move |lane| normals.lane(lane)));
        normals.take(self.polygon.len())
    }

    /// How far all of `other` lies outside each of `edges`, whose normals are `normals`.
    #[inline]
    pub(crate) fn separations(&self, edges: &Edges, normals: Vectors, other: &Self) -> f32x4 {
        let between = other.map.translation - self.map.translation;
        let start = edges.starts.mapped(&self.map);
        let to_center = normals.x * (between.x - start.x) + normals.y * (between.y - start.y);
        to_center
            + other.polygon.lowest(Vectors {
                x: normals.dot(other.map.x_axis),
                y: normals.dot(other.map.y_axis),
            })
    }

    /// A bound on the coordinates of the vertices, and so on their rounding.
    #[inline]
    pub(crate) fn extent(&self) -> Vec2 {
        self.map.x_axis.abs() + self.map.y_axis.abs() + self.map.translation.abs()
    }
}
