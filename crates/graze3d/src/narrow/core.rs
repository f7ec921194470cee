//! A convex shape as the tests see it.

use arrayvec::ArrayVec;
use glam::{DMat3, DVec3};

use crate::{
    hull::{Edge, Hull},
    pose::normal_matrix,
    shape::POINT,
};

/// Two facets with a cosine below this meet in a knife's edge. The way from one normal to the other is then
/// uncertain, and is taken in two halves.
const KNIFE_COSINE: f32 = -0.5;

/// All points within a radius of a hull, in some frame.
#[derive(Clone, Copy)]
pub struct Core<'a> {
    pub(crate) hull: &'a Hull,
    /// These two take the hull's unit space into the frame.
    pub(crate) axes: DMat3,
    pub(crate) center: DVec3,
    pub(crate) radius: f64,
    /// About the radius of a ball that holds it, for tolerances.
    pub(crate) size: f64,
}

impl<'a> Core<'a> {
    pub(crate) fn new(hull: &'a Hull, axes: DMat3, center: DVec3, radius: f64) -> Self {
        let size = (axes.abs() * DVec3::ONE).max_element() + radius;
        Self { hull, axes, center, radius, size }
    }

    pub(crate) fn point(center: DVec3) -> Self {
        Self { hull: &POINT, axes: DMat3::ZERO, center, radius: 0.0, size: 0.0 }
    }

    #[inline(always)]
    pub(crate) fn moved(self, offset: DVec3) -> Self {
        Self { center: self.center + offset, ..self }
    }

    #[inline(always)]
    pub(crate) fn vertex(&self, index: u32) -> DVec3 {
        self.axes * self.hull.vertex(index) + self.center
    }

    #[inline(always)]
    pub(crate) fn inner_point(&self) -> DVec3 {
        self.axes * self.hull.inner_point.as_dvec3() + self.center
    }

    /// A vertex that is furthest along `direction`.
    #[inline(always)]
    pub(crate) fn support(&self, direction: DVec3) -> u32 {
        self.hull.support(self.axes.mul_transpose_vec3(direction))
    }

    /// The greatest `point.dot(direction)`, with the radius, for a direction of unit length.
    #[inline]
    pub(crate) fn reach(&self, direction: DVec3) -> f64 {
        self.vertex(self.support(direction)).dot(direction) + self.radius
    }

    /// The outward unit normal of each facet.
    #[inline]
    pub(crate) fn facet_normals(&self) -> impl Iterator<Item = DVec3> + use<'a> {
        let matrix = normal_matrix(&self.axes);
        self.hull.facets.iter().map(move |facet| (matrix * facet.normal.as_dvec3()).normalize())
    }

    /// Whether the facets of `edge` are nearly back to back.
    #[inline(always)]
    pub(crate) fn is_knife(&self, Edge { facets: [left, right], .. }: Edge) -> bool {
        self.hull.facets[left as usize].normal.dot(self.hull.facets[right as usize].normal)
            < KNIFE_COSINE
    }

    /// The normals that an edge has, as the corners of a path over the unit sphere: its arc on the Gauss map.
    /// `matrix` is the [`normal_matrix`] of its axes.
    #[inline(always)]
    pub(crate) fn arc(&self, edge: Edge, matrix: &DMat3) -> ArrayVec<DVec3, 5> {
        let along = self.hull.vertex(edge.ends[1]) - self.hull.vertex(edge.ends[0]);
        if self.hull.facets.is_empty() {
            let along = (self.axes * along).normalize_or(DVec3::X);
            let (up, side) =
                (most_vertical_across(along), along.cross(most_vertical_across(along)));
            return [up, side, -up, -side, up].into();
        }
        let (left, right) = (self.hull.normal(edge.facets[0]), self.hull.normal(edge.facets[1]));
        let mut arc = ArrayVec::new();
        arc.push((*matrix * left).normalize());
        if self.is_knife(edge) {
            arc.push((*matrix * along.cross(left - right)).normalize());
        }
        arc.push((*matrix * right).normalize());
        arc
    }
}

/// Of the unit vectors at right angles to this one, the one that points most nearly up.
pub(crate) fn most_vertical_across(along: DVec3) -> DVec3 {
    let side = DVec3::new(-along.z, 0.0, along.x).normalize_or(DVec3::Z);
    side.cross(along)
}

/// A direction from one core to another, of unit length, and how far their hulls are apart along it. That is
/// negative where they overlap.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub(crate) normal: DVec3,
    pub(crate) separation: f64,
}
