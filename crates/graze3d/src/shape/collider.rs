//! The description of a shape.

use glam::Vec3;
#[cfg(feature = "bevy")]
use {bevy_ecs::prelude::*, bevy_reflect::prelude::*, bevy_transform::components::Transform};

use super::{Compound, ConvexHull, Heightfield, PlacedCollider, ShapeError, TriangleMesh};
use crate::Pose;

graze::declare_collider! {
    "graze3d";

    Collider {
        /// ```
        /// # use graze3d::{Collider, Touching, Vec3};
        /// let floor = Collider::cuboid(100.0, 2.0, 100.0).at(Vec3::NEG_Y)?;
        /// let ball = Collider::sphere(0.5).at(Vec3::new(20.0, 0.25, 7.0))?;
        ///
        /// let contact = ball.contact(&floor, Touching::Ignored).unwrap();
        /// assert_eq!(contact.push_out(), Vec3::new(0.0, 0.25, 0.0));
        /// # Ok::<(), graze3d::ShapeError>(())
        /// ```
    }
}

/// The kind and sizes of a [`Collider`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, PartialEq),
    type_path = "graze3d"
)]
#[non_exhaustive]
pub enum Shape {
    /// A ball around the origin.
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// A box around the origin.
    Cuboid {
        /// Its full size along each axis.
        size: Vec3,
    },
    /// A capsule along Y, around the origin.
    Capsule {
        /// The radius of its ends.
        radius: f32,
        /// The distance between the centres of its ends.
        length: f32,
    },
    /// A cylinder along Y, around the origin. It is tested as a prism of 48 sides, within 0.22% of the radius.
    Cylinder {
        /// Its radius.
        radius: f32,
        /// Its full size along Y.
        height: f32,
    },
    /// A cone with its tip up and the origin halfway there. It is tested as a pyramid of 48 sides.
    Cone {
        /// The radius of its base.
        radius: f32,
        /// From the base to the tip.
        height: f32,
    },
    /// A line segment.
    Segment {
        /// One end.
        a: Vec3,
        /// The other end.
        b: Vec3,
    },
    /// A triangle, which collides on both sides.
    Triangle {
        /// One corner.
        a: Vec3,
        /// The second.
        b: Vec3,
        /// The third.
        c: Vec3,
    },
    /// Any convex polyhedron.
    ConvexHull(ConvexHull),
    /// Several shapes as one.
    Compound(Compound),
    /// A surface of triangles.
    TriangleMesh(TriangleMesh),
    /// Terrain from a grid of heights.
    Heightfield(Heightfield),
}

impl Collider {
    /// A ball around the origin.
    #[doc(alias = "ball")]
    pub fn sphere(radius: f32) -> Self {
        Shape::Sphere { radius }.into()
    }

    /// A box around the origin, from its full sizes.
    pub fn cuboid(x: f32, y: f32, z: f32) -> Self {
        Shape::Cuboid { size: Vec3::new(x, y, z) }.into()
    }

    /// A cylinder along Y, around the origin.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Shape::Cylinder { radius, height }.into()
    }

    /// A cone with its tip up, and the origin halfway from the base to that.
    pub fn cone(radius: f32, height: f32) -> Self {
        Shape::Cone { radius, height }.into()
    }

    /// A triangle, which collides on both sides.
    pub fn triangle(a: Vec3, b: Vec3, c: Vec3) -> Self {
        Shape::Triangle { a, b, c }.into()
    }

    /// A surface with two sides. Each of `triangles` has the indices of three `points`.
    ///
    /// # Errors
    ///
    /// As [`TriangleMesh::new`].
    #[doc(alias = "trimesh")]
    pub fn triangle_mesh(
        points: impl IntoIterator<Item = Vec3>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, ShapeError> {
        Ok(Shape::TriangleMesh(TriangleMesh::new(points, triangles)?).into())
    }

    /// Terrain, whose corner (0, 0) is at the origin.
    #[doc(alias = "heightmap")]
    pub fn heightfield(field: Heightfield) -> Self {
        Shape::Heightfield(field).into()
    }

    /// Its heightfield, if it is one.
    pub fn as_heightfield(&self) -> Option<&Heightfield> {
        if let Shape::Heightfield(field) = &self.shape { Some(field) } else { None }
    }

    /// The same, to edit.
    pub fn as_heightfield_mut(&mut self) -> Option<&mut Heightfield> {
        if let Shape::Heightfield(field) = &mut self.shape { Some(field) } else { None }
    }

    fn of_size(size: Vec3) -> Self {
        Shape::Cuboid { size }.into()
    }
}
