//! The axes of the separating axis test, laid out to be shown.

use glam::Vec2;

use crate::PlacedCollider;
use crate::narrow::convex::Core;

/// Two directions are one axis if they are within this many radians of parallel.
const SAME_AXIS: f32 = 1e-5;

/// One axis of the separating axis test, and the projection of each shape on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TestedAxis {
    /// The axis, of unit length. It points the way in which the second shape is nearer to escaping.
    pub direction: Vec2,
    /// The least and greatest `point.dot(direction)` of the first shape.
    pub projection: [f32; 2],
    /// The same of the second shape.
    pub other_projection: [f32; 2],
    /// Whether this axis gave the answer: it separates the shapes most, or they overlap least on it.
    pub is_decisive: bool,
}

impl TestedAxis {
    /// The space between the two projections. It is negative where they overlap.
    pub fn gap(&self) -> f32 {
        self.other_projection[0] - self.projection[1]
    }
}

impl PlacedCollider {
    /// The axes on which this shape and `other` are compared, in the order of their slopes.
    ///
    /// They are the edge normals of both and, where two rounded corners face each other, the line
    /// through those. Exactly one is decisive. This is for explaining a result, and is not quick.
    /// There are none unless both shapes [are convex](Self::is_convex).
    pub fn tested_axes(&self, other: &Self) -> Vec<TestedAxis> {
        if !(self.is_convex() && other.is_convex()) {
            return Vec::new();
        }
        let decisive = self.separation(other).normal;
        let is_same = |a: Vec2, b: Vec2| a.perp_dot(b).abs() <= SAME_AXIS;
        let cores = [self, other].map(|shape| Core::new(shape, Vec2::ZERO));
        let normals = cores.iter().flat_map(Core::edge_normals);
        let mut directions: Vec<Vec2> =
            normals.filter(|&normal| !is_same(normal, decisive)).collect();
        directions.push(decisive);
        // Both ways along the vertical have one slope, so that they end up side by side.
        let slope =
            |axis: &Vec2| if is_same(*axis, Vec2::Y) { f32::INFINITY } else { axis.y / axis.x };
        directions.sort_by(|a, b| slope(a).total_cmp(&slope(b)));
        directions.dedup_by(|a, b| is_same(*a, *b));

        let tested = |direction: Vec2| {
            let [projection, other_projection] = cores.map(|core| core.projection(direction));
            TestedAxis {
                direction,
                projection,
                other_projection,
                is_decisive: direction == decisive,
            }
        };
        let better_way = |direction: Vec2| {
            let (forward, backward) = (tested(direction), tested(-direction));
            if forward.is_decisive || forward.gap() >= backward.gap() { forward } else { backward }
        };
        directions.into_iter().map(better_way).collect()
    }
}
