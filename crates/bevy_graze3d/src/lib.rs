//! 3D collision detection for Bevy games that do not want a physics engine.
//!
//! Add the [`CollisionPlugin`], put a [`Collider`] on an entity, and hear of its collisions, each with a normal, a
//! depth and up to four points. There are no bodies, and nothing to opt in to.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_graze3d::prelude::*;
//!
//! #[derive(Component)]
//! struct Player;
//!
//! #[derive(Component)]
//! struct Coin;
//!
//! fn collect(collisions: Collisions<With<Player>, With<Coin>>, mut commands: Commands) {
//!     for hit in collisions.started() {
//!         // The normal points from `entity`, the player, to `other`, the coin.
//!         assert_eq!((hit.contact.normal, hit.contact.depth), (Vec3::Z, 0.25));
//!         commands.entity(hit.other).try_despawn();
//!     }
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, CollisionPlugin)).add_systems(Update, collect);
//! let world = app.world_mut();
//! world.spawn((Player, Collider::capsule(0.5, 1.0)));
//! let coin = world.spawn((Coin, Collider::sphere(0.25), Transform::from_xyz(0.0, 0.0, 0.5))).id();
//!
//! app.update(); // The step in `PostUpdate` finds the pair,
//! app.update(); // and `collect` reads it in the next `Update`.
//! assert!(app.world().get_entity(coin).is_err());
//! ```
//!
//! Its names and rules are those of [`bevy_graze2d`](https://docs.rs/bevy_graze2d), whose documentation has more
//! examples. One app can run both plugins. They share only layers and the settings of debug drawing.
//!
//! | To | Use |
//! |---|---|
//! | Give an entity a shape | [`Collider`] |
//! | Collide with a level or a terrain | [`TriangleMesh`], [`Heightfield`], the feature `mesh` |
//! | Ask what collides, by component | [`Collisions`] |
//! | Read or observe events | [`CollisionStarted`], [`CollisionEnded`] |
//! | Choose what meets what | [`CollisionLayers`], [`CollisionOwner`], [`CollisionSpace`], [`PairFilter`] |
//! | Cast rays and shapes | [`SpatialQuery`] |
//! | Walk, shoot and swing | [`Mover`], [`Projectile`], [`Swept`] |
//! | Step on a fixed timestep | [`CollisionPlugin::in_schedule`] |
//! | Play over a network, or roll back | [`CollisionKey`], [`CollisionState`] |
//! | Find out why a pair does not collide | [`explain_pair`] |
//! | Tune and measure | [`CollisionConfig`], [`CollisionStats`] |
//!
//! # Features
//!
//! None is on by default, and the plugin then needs no renderer, window or assets.
//!
//! - `debug`: `CollisionDebugPlugin`, which draws shapes, contacts and the broad phase with gizmos.
//! - `interpolation`: jumps, and writes in `Update`, work with `bevy_transform_interpolation`.
//! - `mesh`: colliders from a `Mesh`, and `MeshColliders`, which gives them to a glTF scene.
//! - `picking`: `CollisionPickingPlugin`, a backend for `bevy_picking`.
//! - `scene`: `.collision3d.ron` files, and an asset loader for them.
//!
//! The crate `bevy_graze3d_inspector` is an egui inspector.

#[cfg(feature = "debug")]
pub mod debug;
mod declared;
#[cfg(feature = "mesh")]
pub mod mesh;
#[cfg(feature = "picking")]
pub mod picking;
#[cfg(feature = "scene")]
pub mod scene;
mod types;

#[doc(inline)]
pub use bevy_graze::{LayerNames, movers::Blocking, params::SpatialFilter};
pub use declared::*;
pub use graze3d::{
    AxisSource, Bounds, BroadPhase, Collider, CollisionConfig, CollisionCounts, CollisionLayer,
    CollisionLayers, Compound, Contact, ConvexHull, Heightfield, Impact, LayerBits, MoveOptions,
    Part, PlacedCollider, Pose, Response, Separation, Shape, ShapeError, TestedAxis, Touching,
    TriangleMesh, angles, collision_layers, limits,
};
#[doc(no_inline)]
pub use projectiles::Projectile;
pub use types::Types3d;

/// Bullets, arrows and balls that the plugin moves, and the events of what they meet.
pub mod projectiles {
    pub use component::Projectile;
    #[doc(no_inline)]
    pub use graze3d::Response;
    pub use impact::Impact;

    mod component {
        bevy_graze::declare_projectile!("bevy_graze3d";);
    }

    mod impact {
        bevy_graze::declare_impact!("bevy_graze3d";);
    }
}

/// The names that most games need.
pub mod prelude {
    #[cfg(feature = "debug")]
    #[doc(no_inline)]
    pub use crate::debug::{
        ColliderDebug, CollisionDebug, CollisionDebugPlugin, DebugElement, DebugSpace,
    };
    #[cfg(feature = "mesh")]
    #[doc(no_inline)]
    pub use crate::mesh::{ColliderFromMesh, MeshColliders, MeshCollidersBuilt, MeshRule};
    #[cfg(feature = "picking")]
    #[doc(no_inline)]
    pub use crate::picking::{CollisionPicking, CollisionPickingPlugin};
    #[doc(no_inline)]
    pub use crate::projectiles::{Impact, Projectile, Response};
    #[cfg(feature = "scene")]
    #[doc(no_inline)]
    pub use crate::scene::{CollisionScene, CollisionScenePlugin, CollisionSceneRoot};
    #[doc(no_inline)]
    pub use crate::{
        BroadPhase, CandidatePairs, Collider, ColliderDisabled, Collision, CollisionConfig,
        CollisionEnded, CollisionKey, CollisionLayer, CollisionLayers, CollisionOwner,
        CollisionPhase, CollisionPlugin, CollisionSpace, CollisionStarted, CollisionState,
        CollisionStats, CollisionSystems, Collisions, Contact, Crowd, Heightfield, Hit, LayerBits,
        LayerNames, MoveOptions, MoveSystems, Moved, Mover, MoverFilter, MoverFilterSystems,
        OneWay, PairFilter, PairFilterSystems, Part, Pose, Pushable, ShapeError, SpatialFilter,
        SpatialQuery, Swept, SweptFrom, Teleported, Touching, collision_layers,
        refresh_spatial_query,
    };
}
