//! 2D collision detection for Bevy games that do not want a physics engine.
//!
//! Add the [`CollisionPlugin`], put a [`Collider`] on an entity, and hear of its collisions, each
//! with a normal and a depth. There are no bodies, and nothing to opt in to.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_graze2d::prelude::*;
//!
//! #[derive(Component)]
//! struct Player;
//!
//! #[derive(Component)]
//! struct Coin;
//!
//! fn collect(mut collisions: Collisions<With<Player>, With<Coin>>, mut commands: Commands) {
//!     for hit in collisions.started() {
//!         println!("a coin, {} deep along {}", hit.contact.depth, hit.contact.normal);
//!         commands.entity(hit.other).try_despawn();
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, CollisionPlugin)).add_systems(Update, collect);
//! let world = app.world_mut();
//! world.spawn((Player, Collider::capsule(8.0, 16.0)));
//! let coin = world.spawn((Coin, Collider::circle(4.0), Transform::from_xyz(10.0, 0.0, 0.0))).id();
//!
//! app.update();
//! app.update();
//! assert!(app.world().get_entity(coin).is_err());
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Give an entity a shape | [`Collider`] |
//! | Make a level of tiles | [`TileGrid`] |
//! | Ask what collides, by component | [`Collisions`] |
//! | Read or observe events | [`CollisionStarted`], [`CollisionEnded`] |
//! | Choose what meets what | [`CollisionLayers`], [`CollisionOwner`], [`PairFilter`] |
//! | Cast rays and shapes, or ask what is at a place | [`SpatialQuery`] |
//! | Walk without going through walls | [`Mover`], [`SpatialQuery::move_and_slide`], [`OneWay`] |
//! | Keep a crowd from overlapping | [`Crowd`] |
//! | Keep fast things from passing through others | [`Swept`] |
//! | Switch a collider off | [`ColliderDisabled`] |
//! | Step on a fixed timestep | [`CollisionPlugin::in_schedule`] |
//! | Play over a network, or roll back | [`CollisionKey`], [`CollisionState`] |
//! | Order your systems | [`CollisionSystems`], [`CollisionPhase`] |
//! | Find out why a pair does not collide | [`explain_pair`] |
//! | Tune and measure | [`CollisionConfig`], [`CollisionStats`], [`CandidatePairs`] |
//!
//! # Features
//!
//! - `debug`: `CollisionDebugPlugin`, which draws shapes, contacts and the broad phase with gizmos.
//! - `mesh`: a collider from the outline of a 2D `Mesh`.
//! - `picking`: a `bevy_picking` backend, so that pointer observers work on colliders.
//! - `scene`: `.collision.ron` files, and an asset loader for them.

mod components;
#[cfg(feature = "debug")]
pub mod debug;
mod diagnostics;
mod events;
mod explain;
mod layer_names;
mod live;
#[cfg(feature = "mesh")]
pub mod mesh;
mod movers;
mod params;
#[cfg(feature = "picking")]
pub mod picking;
mod plugin;
#[cfg(feature = "scene")]
pub mod scene;
mod step;

pub use components::{ColliderDisabled, CollisionKey, CollisionOwner, OneWay, Swept, Teleported};
pub use diagnostics::CollisionStats;
pub use events::{Collision, CollisionEnded, CollisionStarted};
pub use explain::{Explanation, Reason, explain_pair};
pub use graze2d::{
    Bounds, BroadPhase, Collider, CollisionConfig, CollisionCounts, CollisionLayer,
    CollisionLayers, Compound, ConcavePolygon, Contact, ConvexHull, Impact, LayerBits, MAX_CELLS,
    MAX_GRID_SIDE, MAX_NESTING, MAX_SIZE, MAX_TILES, MAX_VERTICES, MIN_SIZE, MoveOptions, Part,
    PlacedCollider, Polyline, Pose, Separation, Shape, ShapeError, TestedAxis, Tile, TileGrid,
    Touching, collision_layers,
};
pub use layer_names::LayerNames;
pub use movers::{Crowd, MoveSystems, Moved, Mover};
pub use params::{
    CandidatePairs, Collisions, Hit, PairFilter, ShapeOverlap, SpatialFilter, SpatialQuery,
};
pub use plugin::{
    CollisionPhase, CollisionPlugin, CollisionSystems, PairFilterSystems, ScheduledCollisionPlugin,
};
pub use step::{CollisionState, refresh_spatial_query};

/// The names that most games need.
pub mod prelude {
    #[cfg(feature = "debug")]
    #[doc(no_inline)]
    pub use crate::debug::{ColliderDebug, CollisionDebug, CollisionDebugPlugin, DebugPart};
    #[cfg(feature = "mesh")]
    #[doc(no_inline)]
    pub use crate::mesh::ColliderFromMesh;
    #[cfg(feature = "picking")]
    #[doc(no_inline)]
    pub use crate::picking::CollisionPickingPlugin;
    #[cfg(feature = "scene")]
    #[doc(no_inline)]
    pub use crate::scene::{CollisionScene, CollisionScenePlugin, CollisionSceneRoot};
    #[doc(no_inline)]
    pub use crate::{
        BroadPhase, CandidatePairs, Collider, ColliderDisabled, Collision, CollisionConfig,
        CollisionEnded, CollisionKey, CollisionLayer, CollisionLayers, CollisionOwner,
        CollisionPhase, CollisionPlugin, CollisionStarted, CollisionState, CollisionStats,
        CollisionSystems, Collisions, Contact, Crowd, Hit, LayerNames, MoveOptions, MoveSystems,
        Moved, Mover, OneWay, PairFilter, PairFilterSystems, Part, Pose, ShapeError, SpatialFilter,
        SpatialQuery, Swept, Teleported, Tile, TileGrid, Touching, collision_layers,
        refresh_spatial_query,
    };
}

/// What graze2d's other crates are built on. It may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use graze2d::internal::{degrees_of, turn_of};

    pub use crate::{
        explain::short,
        live::{invalid_colliders, is_disabled, name_of, owner_of, placed, pose_of},
        plugin::StepSchedule,
    };
}
