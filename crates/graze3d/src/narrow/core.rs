//! A convex shape as the tests see it.

use arrayvec::ArrayVec;
use glam::{DMat3, DVec3};

use crate::{
    hull::{Edge, Hull},
    pose::{inverse_transpose, normal_matrix},
    shape::{Kind, POINT, SQUARE_COSINE, TRIANGLE, triangle_map},
};

/// Two facets with a cosine below this meet in a knife's edge. The way from one normal to the other is then
/// uncertain, and is taken in two halves.
const KNIFE_COSINE: f32 = -0.5;

/// Hulls within this fraction of their size are too close for the way between them to be a direction.
const TOO_CLOSE: f64 = 1e-11;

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
    pub(crate) kind: Kind,
}

impl<'a> Core<'a> {
    pub(crate) fn new(hull: &'a Hull, axes: DMat3, center: DVec3, radius: f64) -> Self {
        let size = (axes.abs() * DVec3::ONE).max_element() + radius;
        let is_square = || {
            let [x, y, z] = [0, 1, 2].map(|axis| axes.col(axis));
            let most = f64::from(SQUARE_COSINE) * f64::from(SQUARE_COSINE);
            [(x, y), (y, z), (z, x)].iter().all(|(a, b)| {
                a.dot(*b) * a.dot(*b) <= most * a.length_squared() * b.length_squared()
            })
        };
        let kind = match hull.vertices.len() {
            1 => Kind::Sphere,
            2 => Kind::Capsule,
            3 if std::ptr::eq(hull, &**TRIANGLE) => Kind::Triangle,
            8 if hull.is_box && is_square() => Kind::Cuboid,
            _ => Kind::Hull,
        };
        Self { hull, axes, center, radius, size, kind }
    }

    #[inline(always)]
    pub(crate) fn triangle(corners: [DVec3; 3], radius: f64) -> Self {
        let (axes, center) = triangle_map(corners);
        let size = (axes.x_axis.abs() + axes.z_axis.abs()).max_element() + radius;
        Self { hull: &TRIANGLE, axes, center, radius, size, kind: Kind::Triangle }
    }

    /// Those of a [triangle](Self::triangle), in the same order.
    #[inline(always)]
    pub(crate) fn corners(&self) -> [DVec3; 3] {
        let (x, z) = (self.axes.x_axis, self.axes.z_axis);
        [self.center - x - z, self.center + x - z, self.center - x + z]
    }

    /// Its half size, if it is a box with sharp edges along X, Y and Z.
    #[inline]
    pub(crate) fn aligned_half_size(&self) -> Option<DVec3> {
        let half = DVec3::new(self.axes.x_axis.x, self.axes.y_axis.y, self.axes.z_axis.z);
        (self.kind == Kind::Cuboid && self.radius == 0.0 && self.axes == DMat3::from_diagonal(half))
            .then(|| half.abs())
    }

    /// What takes normals from unit space to the frame. Its transpose takes points the other way.
    #[inline(always)]
    pub(crate) fn inverse_transpose(&self) -> DMat3 {
        inverse_transpose(&self.axes)
    }

    pub(crate) fn point(center: DVec3) -> Self {
        Self { hull: &POINT, axes: DMat3::ZERO, center, radius: 0.0, size: 0.0, kind: Kind::Sphere }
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

/// What a test has found of two cores.
pub(super) enum Closest {
    /// They are further apart than was asked.
    Far,
    Found(Axis),
    /// They overlap or are too close for a direction, and it takes another test to say more.
    Together,
}

impl Closest {
    /// Of cores whose closest points are `offset` apart.
    #[inline(always)]
    pub(super) fn along(offset: DVec3, a: &Core, b: &Core) -> Self {
        let separation = offset.length();
        if separation > too_close(a, b) {
            Self::Found(Axis { normal: offset / separation, separation })
        } else {
            Self::Together
        }
    }
}

#[inline(always)]
pub(super) fn too_close(a: &Core, b: &Core) -> f64 {
    TOO_CLOSE * (a.size + b.size)
}
