//! Colliders from Bevy's `Mesh`, and from glTF scenes. It needs the `mesh` feature.

mod build;
mod convert;
mod rules;

pub use build::MeshCollidersBuilt;
pub(crate) use build::register;
pub use convert::{ColliderFromMesh, MeshError};
pub use rules::{MeshColliders, MeshRule};
