//! Reading the triangles of a `Mesh`. It needs the `mesh` feature.

use bevy_mesh::{Indices, Mesh, PrimitiveTopology, VertexAttributeValues};

/// Why a mesh cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    /// It is made of points or lines.
    NotTriangles,
    /// It has no positions, or has given them to the renderer.
    NoPositions,
    /// This index names no vertex.
    BadIndex(usize),
}

/// The positions of `mesh`.
///
/// # Errors
///
/// If it has none of the usual format.
pub fn positions(mesh: &Mesh) -> Result<&[[f32; 3]], Unreadable> {
    match mesh.try_attribute(Mesh::ATTRIBUTE_POSITION) {
        Ok(VertexAttributeValues::Float32x3(positions)) => Ok(positions),
        _ => Err(Unreadable::NoPositions),
    }
}

/// The triangles that the renderer would draw, in its order and with its winding, as indices of the [`positions`].
///
/// # Errors
///
/// If the mesh is not of triangles, or its positions cannot be read, or an index names none of them.
pub fn triangles(mesh: &Mesh) -> Result<Vec<[u32; 3]>, Unreadable> {
    let is_strip = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => false,
        PrimitiveTopology::TriangleStrip => true,
        _ => return Err(Unreadable::NotTriangles),
    };
    let count = positions(mesh)?.len();
    // In a strip, the greatest index of the format begins another.
    let (indices, restart): (Vec<u32>, _) = match mesh.try_indices_option() {
        Ok(Some(Indices::U16(list))) => {
            (list.iter().map(|&it| it.into()).collect(), u16::MAX.into())
        }
        Ok(Some(Indices::U32(list))) => (list.clone(), u32::MAX),
        _ => ((0..count as u32).collect(), u32::MAX),
    };
    let triangles = if is_strip {
        let strips = indices.split(|&index| index == restart);
        let wound = |(place, &[a, b, c]): (usize, &[u32; 3])| {
            if place % 2 == 0 { [a, b, c] } else { [b, a, c] }
        };
        strips.flat_map(|strip| strip.array_windows().enumerate().map(wound)).collect()
    } else {
        indices.as_chunks().0.to_vec()
    };
    match triangles.as_flattened().iter().find(|&&index| index as usize >= count) {
        Some(&index) => Err(Unreadable::BadIndex(index as usize)),
        None => Ok(triangles),
    }
}
