//! What is said of a `Mesh` that gives no collider.

/// Declares `MeshError`, and the module `sealed` for a trait that only `Collider` has.
#[macro_export]
macro_rules! declare_mesh_error {
    ($not_triangles:literal) => {
        mod sealed {
            pub trait Sealed {}

            impl Sealed for crate::Collider {}
        }

        /// Why a mesh gives no collider.
        #[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
        #[non_exhaustive]
        pub enum MeshError {
            /// It is made of points or lines.
            #[error($not_triangles)]
            NotTriangles,
            /// It has no positions, or has given them to the renderer.
            #[error(
                "the mesh has no positions to read; keep them with `RenderAssetUsages::MAIN_WORLD`"
            )]
            NoPositions,
            /// This index names no vertex.
            #[error("the mesh has the index {0}, but no such vertex")]
            BadIndex(usize),
            /// Its triangles make no valid shape.
            #[error("the mesh makes no collider: {0}")]
            Shape(#[from] crate::ShapeError),
        }

        #[doc(hidden)]
        impl From<bevy_graze::mesh::Unreadable> for MeshError {
            fn from(cause: bevy_graze::mesh::Unreadable) -> Self {
                use bevy_graze::mesh::Unreadable;
                match cause {
                    Unreadable::NotTriangles => Self::NotTriangles,
                    Unreadable::NoPositions => Self::NoPositions,
                    Unreadable::BadIndex(index) => Self::BadIndex(index),
                }
            }
        }
    };
}
