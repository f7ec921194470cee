//! The collision pipeline, for any dimension and with no engine.
//!
//! Games use `bevy_graze2d` or `bevy_graze3d`, or without Bevy `graze2d` or `graze3d`. This crate is what those are
//! built on, and its API may change in any release.
//!
//! A crate of shapes implements [`Dimension`], and gets all that is here:
//!
//! | Part | Start at |
//! |---|---|
//! | The colliders, with their layers, owners, spaces and paths | [`Store`] |
//! | One step: update, broad phase, narrow phase, report | [`Pipeline`] |
//! | The pairs that started and ended | [`Tracker`] |
//! | Rays, shape casts and overlaps | [`Query`] |
//! | The kinematic character controller | [`Movers`], [`Query::move_and_slide`], [`Crowding`] |
//! | Projectiles | [`Pipeline::fly`] |
//! | All of those behind one type, with `u32` ids | [`World`] |
//! | A bounding volume hierarchy, also for the parts of one shape | [`bvh`] |
//!
//! Its `declare_` macros give that crate concrete public types. Each uses the names that the crate exports, and
//! `Vector` and `Dim` from its `dimension` module. It takes the crate's name for reflection if it needs that, and then
//! any examples, each after the name of its item.
//!
//! The broad phase, the BVH and the pair tracking know only a [`Vector`], and never see a shape.
//!
//! Generic code is compiled in the crate that names its types, at that crate's optimisation level. So a crate
//! for games calls this one from functions that are neither generic nor inline.
//!
//! # Features
//!
//! - `serde`: `Serialize` and `Deserialize` for layers, settings and what a step remembers.
//! - `bevy`: also `Reflect` and `Component`.

#[cfg(feature = "bevy")]
pub mod bevy_shapes;
mod broad;
mod buffer;
pub mod bvh;
mod cast;
mod config;
mod declare;
mod dimension;
#[cfg(feature = "serde")]
mod grown;
mod layers;
pub mod limits;
mod math;
mod motion;
mod mover;
mod pairs;
mod part;
mod prefetch;
mod projectile;
mod query;
#[cfg(feature = "serde")]
pub mod small_list;
mod sort;
mod step;
mod store;
mod threads;
mod world;

pub use broad::{Pair, Slot};
pub use cast::{CastHit, Grazing, Path};
pub use config::{BroadPhase, StepConfig, Touching};
pub use dimension::{ConvexCore, ConvexPiece, Dimension, Gap, Manifold, Penetration, PlacedShape};
#[cfg(feature = "serde")]
pub use grown::Grown;
pub use layers::{CollisionLayer, CollisionLayers, LayerBits};
pub use math::{Affine, Bounds, Vector, axes_of, ones};
pub use motion::Motion;
#[cfg(feature = "serde")]
pub use mover::OldPlanes;
pub use mover::{Body, Crowding, Momentum, Move, MoveSettings, Movers, Past, Planes};
pub use pairs::{Flip, Overlap, OverlapList, Start, Tracker};
pub use part::{Part, PartId};
pub use prefetch::{Reach, prefetch};
pub use projectile::{Flight, Launch, Response, Shot, Strike, Traffic};
pub use query::{CastShape, Overlapping, Query};
pub use step::{ColliderView, CollisionCounts, Pipeline};
pub use store::{LastPose, Store};
pub use threads::{OneThread, Threads, share, useful_threads};
pub use world::World;
