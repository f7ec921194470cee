//! Bevy's primitives, bounding volumes and rays. Only this module names their crate, which differs between versions of Bevy.

pub use bevy_math::{Ray3d, bounding::*, primitives::*};
