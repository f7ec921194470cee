//! A collider from the outline of a 2D `Mesh`. It needs the `mesh` feature.

use bevy_math::Vec2;
use bevy_mesh::{Mesh, PrimitiveTopology, VertexAttributeValues};
use graze2d::{Collider, ShapeError};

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

mod sealed {
    pub trait Sealed {}

    impl Sealed for graze2d::Collider {}
}

/// Why a mesh gives no collider.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// It is made of points or lines.
    #[error("the mesh is not made of triangles; for lines, use `Collider::polyline`")]
    NotTriangles,
    /// It has no positions, or has given them to the renderer.
    #[error("the mesh has no positions to read; keep them with `RenderAssetUsages::MAIN_WORLD`")]
    NoPositions,
    /// This index names no vertex.
    #[error("the mesh has the index {0}, but no such vertex")]
    BadIndex(usize),
    /// Its triangles make no valid shape.
    #[error("the mesh makes no collider: {0}")]
    Shape(#[from] ShapeError),
}

impl ColliderFromMesh for Collider {
    fn from_mesh(mesh: &Mesh) -> Result<Collider, MeshError> {
        let stride = match mesh.primitive_topology() {
            PrimitiveTopology::TriangleList => 3,
            PrimitiveTopology::TriangleStrip => 1,
            _ => return Err(MeshError::NotTriangles),
        };
        let points: Vec<Vec2> = match mesh.try_attribute(Mesh::ATTRIBUTE_POSITION) {
            Ok(VertexAttributeValues::Float32x3(list)) => {
                list.iter().map(|&[x, y, _]| Vec2::new(x, y)).collect()
            }
            _ => return Err(MeshError::NoPositions),
        };
        let corners = match mesh.try_indices_option() {
            Ok(Some(indices)) => {
                let corner = |index| points.get(index).copied().ok_or(MeshError::BadIndex(index));
                indices.iter().map(corner).collect::<Result<_, _>>()?
            }
            _ => points,
        };
        Ok(Self::from_triangles(corners.array_windows().step_by(stride).copied())?)
    }
}
