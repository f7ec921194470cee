//! Fast 2D collision detection with penetration normals and depths, for any engine.
//!
//! For Bevy, use `bevy_graze2d`, which runs all of this as a plugin.
//!
//! Describe a shape with a [`Collider`], place it at a [`Pose`], and test it against another:
//!
//! ```
//! use graze2d::{Collider, Pose, Touching, Vec2};
//!
//! let ramp = Collider::convex_hull([Vec2::ZERO, Vec2::new(8.0, 0.0), Vec2::new(8.0, 6.0)])?;
//! let ramp = ramp.at(Pose::IDENTITY)?;
//! let ball = Collider::circle(1.5).at(Vec2::new(3.4, 3.8))?;
//!
//! let contact = ramp.contact(&ball, Touching::Ignored).unwrap();
//! assert!(contact.normal.abs_diff_eq(Vec2::new(-0.6, 0.8), 1e-6));
//! assert!((contact.depth - 0.5).abs() < 1e-6);
//! # Ok::<(), graze2d::ShapeError>(())
//! ```
//!
//! A [`CollisionWorld`] does that for many colliders at once, and tells which pairs start and end. It
//! also casts rays and shapes, moves characters and flies projectiles.
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for shapes, poses, layers, contacts and configuration.
//! - `bevy`: also `Reflect`, `Component` and `Resource`, and conversions from Bevy's types.

#[cfg(feature = "bevy")]
mod bevy;
mod config;
mod dimension;
mod draw;
pub mod limits;
mod move_options;
mod narrow;
mod pose;
mod results;
mod shape;
mod world;

pub use config::CollisionConfig;
pub use dimension::Dim2;
pub use draw::TestedAxis;
#[doc(no_inline)]
pub use glam::{UVec2, Vec2};
#[doc(inline)]
pub use graze::{
    BroadPhase, CollisionCounts, CollisionLayer, CollisionLayers, LayerBits, Part, Response,
    Touching, collision_layers,
};
pub use move_options::MoveOptions;
pub use narrow::Contact;
pub use pose::Pose;
pub use results::{Impact, Separation};
pub use shape::{
    Collider, Compound, ConcavePolygon, ConvexHull, MultiPolygon, Outline, OutlineKind,
    PlacedCollider, Polyline, Shape, ShapeError, Tile, TileGrid,
};
pub use world::{CollisionWorld, Projectile, ProjectileImpact, Slide, Space, StartedPair};

/// An axis-aligned bounding box, or AABB. `min` is its lower left corner, and `max` its upper right.
#[doc(alias = "Aabb")]
pub type Bounds = graze::Bounds<Vec2>;
