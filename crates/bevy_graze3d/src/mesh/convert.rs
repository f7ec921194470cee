//! One collider from the triangles of some meshes.

use bevy_graze::mesh::{positions, triangles};
use bevy_math::Vec3;
use bevy_mesh::Mesh;
use graze3d::Collider;

bevy_graze::declare_mesh_error!("the mesh is not made of triangles");

/// Adds `Collider::from_mesh` and `Collider::hull_from_mesh`. To have that done for an entity or a whole scene, use
/// [`MeshColliders`](super::MeshColliders).
///
/// Both take lists and strips of triangles, with or without indices. Skinning and morphing are ignored.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze3d::prelude::*;
/// # use bevy_mesh::Mesh;
/// let mesh = Mesh::from(Torus::new(1.0, 2.0));
/// let drop = |collider: Collider| collider.at(Vec3::ZERO).ok()?.cast_ray(Vec3::Y, Vec3::NEG_Y, 9.0);
/// assert!(drop(Collider::from_mesh(&mesh)?).is_none() && drop(Collider::hull_from_mesh(&mesh)?).is_some());
/// # Ok::<(), BevyError>(())
/// ```
pub trait ColliderFromMesh: sealed::Sealed {
    /// A triangle mesh, whose triangles have the numbers and the fronts that the renderer gives them.
    ///
    /// # Errors
    ///
    /// If the mesh is not of triangles, if its positions cannot be read, or as [`Collider::triangle_mesh`].
    fn from_mesh(mesh: &Mesh) -> Result<Collider, MeshError>;

    /// The convex hull of its triangles, which is solid, and quicker to test.
    ///
    /// # Errors
    ///
    /// The same, or as [`Collider::convex_hull`].
    fn hull_from_mesh(mesh: &Mesh) -> Result<Collider, MeshError>;
}

impl ColliderFromMesh for Collider {
    fn from_mesh(mesh: &Mesh) -> Result<Collider, MeshError> {
        convert(&[mesh], Form::Triangles)
    }

    fn hull_from_mesh(mesh: &Mesh) -> Result<Collider, MeshError> {
        convert(&[mesh], Form::Hull)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bevy_reflect::Reflect)]
#[type_path = "bevy_graze3d"]
pub(super) enum Form {
    Triangles,
    Hull,
}

/// Meshes of lines or points are passed over, unless there is no other.
pub(super) fn convert(meshes: &[&Mesh], form: Form) -> Result<Collider, MeshError> {
    let (mut points, mut all) = (Vec::new(), None::<Vec<[u32; 3]>>);
    for mesh in meshes {
        let own = match triangles(mesh).map_err(MeshError::from) {
            Err(MeshError::NotTriangles) => continue,
            own => own?,
        };
        let first = points.len() as u32;
        all.get_or_insert_default().extend(
            own.into_iter().map(|corners| corners.map(|index| first.saturating_add(index))),
        );
        points.extend(positions(mesh)?.iter().copied().map(Vec3::from));
    }
    let all = all.ok_or(MeshError::NotTriangles)?;
    if form == Form::Triangles {
        return Ok(Collider::triangle_mesh(points, all)?);
    }
    let mut is_used = vec![false; points.len()];
    all.as_flattened().iter().for_each(|&index| is_used[index as usize] = true);
    Ok(Collider::convex_hull(
        points.into_iter().zip(is_used).filter_map(|(point, is_used)| is_used.then_some(point)),
    )?)
}
