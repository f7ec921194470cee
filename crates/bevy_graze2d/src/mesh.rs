//! A collider from the outline of a 2D `Mesh`. It needs the `mesh` feature.

use bevy_graze::mesh::{positions, triangles};
use bevy_math::Vec2;
use bevy_mesh::Mesh;
use graze2d::Collider;

bevy_graze::declare_mesh_error!(
    "the mesh is not made of triangles; for lines, use `Collider::polyline`"
);

/// Adds `Collider::from_mesh`.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # use bevy_mesh::Mesh;
/// let ring = Collider::from_mesh(&Mesh::from(Annulus::new(20.0, 30.0)))?.at(Vec2::ZERO)?;
/// assert!(ring.contains_point(Vec2::new(25.0, 0.0)) && !ring.contains_point(Vec2::ZERO));
/// # Ok::<(), BevyError>(())
/// ```
pub trait ColliderFromMesh: sealed::Sealed {
    /// What the triangles of `mesh` cover in the XY plane, with its holes and islands.
    ///
    /// # Errors
    ///
    /// If the mesh is not of triangles, if its positions cannot be read, or as
    /// [`Collider::from_triangles`].
    fn from_mesh(mesh: &Mesh) -> Result<Collider, MeshError>;
}

impl ColliderFromMesh for Collider {
    fn from_mesh(mesh: &Mesh) -> Result<Collider, MeshError> {
        let (triangles, points) = (triangles(mesh)?, positions(mesh)?);
        let corner = |index: u32| Vec2::from_slice(&points[index as usize]);
        Ok(Self::from_triangles(triangles.into_iter().map(|corners| corners.map(corner)))?)
    }
}
