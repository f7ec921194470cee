//! Fast 3D collision detection with penetration normals and depths, for any engine.
//!
//! For Bevy, use `bevy_graze3d`, which runs all of this as a plugin.
//!
//! Describe a shape with a [`Collider`], place it at a [`Pose`], and test it against another:
//!
//! ```
//! use graze3d::{Collider, Touching, Vec3};
//!
//! let floor = Collider::cuboid(20.0, 2.0, 20.0).at(Vec3::NEG_Y)?;
//! let block = Collider::cuboid(1.0, 1.0, 1.0).at(Vec3::new(3.0, 0.25, 0.0))?;
//!
//! let contact = block.contact(&floor, Touching::Ignored).unwrap();
//! assert_eq!((contact.normal, contact.depth, contact.points().len()), (Vec3::NEG_Y, 0.25, 4));
//! # Ok::<(), graze3d::ShapeError>(())
//! ```
//!
//! A [`CollisionWorld`] does that for many colliders at once, and tells which pairs start and end.
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for shapes, poses, layers, contacts and configuration.
//! - `bevy`: also `Reflect`, `Component` and `Resource`, and conversions from Bevy's types.

pub mod angles;
#[cfg(feature = "bevy")]
mod bevy;
mod declared;
mod dimension;
mod draw;
mod hull;
mod lanes;
mod narrow;
mod pose;
mod shape;

pub use declared::{
    CollisionConfig, CollisionWorld, Impact, MoveOptions, Projectile, ProjectileImpact, Separation,
    Slide, Space, StartedPair,
};
pub use dimension::Dim3;
pub use draw::{AxisSource, TestedAxis};
#[doc(no_inline)]
pub use glam::{Quat, UVec2, Vec2, Vec3};
#[doc(inline)]
pub use graze::{
    BroadPhase, CollisionCounts, CollisionLayer, CollisionLayers, LayerBits, Part, Response,
    Touching, collision_layers,
};
pub use narrow::Contact;
pub use pose::Pose;
pub use shape::{
    Collider, Compound, ConvexHull, Heightfield, PlacedCollider, Shape, ShapeError, TriangleMesh,
};

/// The limits on shapes. A later release may widen them.
pub mod limits {
    pub use graze::limits::{
        MAX_BOUNCES, MAX_GRID_SIDE, MAX_NESTING, MAX_SIZE, MAX_VERTICES, MIN_SIZE,
    };

    /// The most triangles of one mesh. It can have three times as many points.
    pub const MAX_TRIANGLES: usize = 10_000_000;

    /// The most cells of one heightfield, which is 8,192 each way.
    pub const MAX_CELLS: usize = 1 << 26;
}

/// An axis-aligned bounding box, or AABB.
#[doc(alias = "Aabb")]
pub type Bounds = graze::Bounds<Vec3>;
