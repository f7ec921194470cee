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
//! also casts rays and shapes, and moves characters.
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for shapes, poses, layers, contacts and configuration.
//! - `bevy`: also `Reflect`, `Component` and `Resource`, and conversions from Bevy's types.

#[cfg(feature = "bevy")]
mod bevy;
mod bits;
mod bounds;
mod broad;
mod config;
#[cfg(feature = "serde")]
mod grown;
mod layers;
pub mod limits;
mod motion;
mod mover;
mod narrow;
mod pairs;
mod pose;
mod projectile;
mod query;
mod shape;
#[cfg(feature = "serde")]
mod small_list;
mod step;
mod store;
mod threads;
mod tree;
mod world;

pub use bounds::Bounds;
pub use config::{BroadPhase, CollisionConfig, Touching};
#[doc(no_inline)]
pub use glam::{UVec2, Vec2};
pub use layers::{CollisionLayer, CollisionLayers, LayerBits};
pub use mover::MoveOptions;
pub use narrow::{Contact, Impact, Separation, TestedAxis};
pub use pose::Pose;
pub use projectile::Response;
pub use shape::{
    Collider, Compound, ConcavePolygon, ConvexHull, Part, PlacedCollider, Polyline, Shape,
    ShapeError, Tile, TileGrid,
};
pub use step::CollisionCounts;
pub use world::{CollisionWorld, Slide, StartedPair};

/// What graze2d's other crates are built on. It may change in any release.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "bevy")]
    pub use crate::bevy::{Frame, degrees_of, turn_of};
    #[cfg(feature = "serde")]
    pub use crate::small_list::{deserialize as read_small_list, serialize as write_small_list};
    pub use crate::{
        bits::ones,
        broad::{Pair, Slot},
        motion::Motion,
        mover::{Body, Crowding, Momentum, Move, Movers, Past, Planes},
        pairs::{Overlap, OverlapList, Record, Start, Tracker},
        projectile::{Flight, Launch, Strike, Traffic},
        query::{Overlapping, Query, Traveller},
        step::{ColliderView, Pipeline},
        store::{LastPose, Store},
        threads::{OneThread, Threads, share, useful_threads},
    };
    #[cfg(feature = "serde")]
    pub use crate::{grown::Grown, mover::OldPlanes};
}
