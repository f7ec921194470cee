//! 2D collision detection for Bevy games that do not want a physics engine.
//!
//! Add the [`CollisionPlugin`], put a [`Collider`] on an entity, and hear of its collisions, each
//! with a normal and a depth. There are no bodies, and nothing to opt in to.
//!
//! # Shapes and events
//!
//! A collider is placed, turned, scaled and mirrored by its `Transform` and those of its ancestors.
//! Sizes are full sizes, in any unit. [`Collisions`] tells which pairs have started, overlap now, and
//! have ended. Its two filters choose the pairs, and which side is `entity`.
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
//! fn collect(collisions: Collisions<With<Player>, With<Coin>>, mut commands: Commands) {
//!     for hit in collisions.started() {
//!         // The normal points from `entity`, the player, to `other`, the coin.
//!         assert_eq!((hit.contact.normal, hit.contact.depth), (Vec2::X, 2.0));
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
//! app.update(); // The step in `PostUpdate` finds the pair,
//! app.update(); // and `collect` reads it in the next `Update`.
//! assert!(app.world().get_entity(coin).is_err());
//! ```
//!
//! [`CollisionStarted`] and [`CollisionEnded`] can also be observed on an entity, or read as messages.
//! Every start has exactly one end, also after a despawn. To react in the same frame, use an observer,
//! or run in `PostUpdate` after [`CollisionSystems`].
//!
//! # Layers and walls
//!
//! Two colliders meet if each accepts a layer that the other is on. They only report, and push
//! nothing. For a character that walls stop, add a [`Mover`] and set its velocity.
//!
//! ```
//! # use bevy::{prelude::*, time::TimeUpdateStrategy};
//! # use bevy_graze2d::prelude::*;
//! # let mut app = App::new();
//! # app.add_plugins((MinimalPlugins, CollisionPlugin));
//! # app.insert_resource(TimeUpdateStrategy::ManualDuration(std::time::Duration::from_millis(20)));
//! # let world = app.world_mut();
//! collision_layers! {
//!     enum Layer { Wall, Player }
//! }
//!
//! let walls = CollisionLayers::on(Layer::Wall).ignoring(Layer::Wall);
//! world.spawn((Collider::rectangle(20.0, 200.0), walls, Transform::from_xyz(100.0, 0.0, 0.0)));
//! let mover = Mover::new(Layer::Wall).with_velocity(vec2(300.0, 0.0));
//! let player = world.spawn((Collider::circle(10.0), CollisionLayers::on(Layer::Player), mover)).id();
//!
//! (0..50).for_each(|_| app.update());
//! assert_eq!(app.world().get::<Transform>(player).unwrap().translation.x.round(), 80.0);
//! ```
//!
//! # Rays and bullets
//!
//! A [`Projectile`] is moved by the plugin, and stops at, bounces off or pierces what it meets, with an
//! [`Impact`](projectiles::Impact) for each. A collider that you move yourself, such as a sword, is tested along
//! its whole path if it has [`Swept`]. [`SpatialQuery`] asks what is at a place or along a ray.
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_graze2d::prelude::*;
//! # #[derive(Component)] struct Player;
//! fn aim(spatial: SpatialQuery, player: Single<(Entity, &Transform), With<Player>>) {
//!     let (entity, transform) = *player;
//!     let not_its_own = SpatialFilter::for_entity(entity);
//!     if let Some(hit) = spatial.cast_ray(transform.translation.xy(), Dir2::X, 500.0, &not_its_own) {
//!         println!("{} is {} away", hit.entity, hit.distance);
//!     }
//! }
//! # App::new().add_plugins(CollisionPlugin).add_systems(Update, aim).update();
//! ```
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | Give an entity a shape | [`Collider`] |
//! | Make a level of tiles | [`TileGrid`] |
//! | Trace an image, or blow holes in the ground | [`Collider::from_mask`], [`Collider::subtract`] |
//! | Give shapes to a navmesh or to shadows | [`PlacedCollider::outlines`], [`PlacedCollider::triangles`] |
//! | Ask what collides, by component | [`Collisions`] |
//! | Read or observe events | [`CollisionStarted`], [`CollisionEnded`] |
//! | Choose what meets what | [`CollisionLayers`], [`CollisionOwner`], [`PairFilter`] |
//! | Keep floors of a building, or matches on a server, apart | [`CollisionSpace`] |
//! | Cast rays and shapes, or ask what is at a place | [`SpatialQuery`] |
//! | Walk without going through walls | [`Mover`], [`SpatialQuery::move_and_slide`], [`OneWay`] |
//! | Push crates | [`Pushable`] |
//! | Let a mover through by a rule of your own | [`MoverFilter`] |
//! | Keep a crowd from overlapping | [`Crowd`] |
//! | Fire bullets and arrows, or bounce balls | [`Projectile`], [`Impact`](projectiles::Impact) |
//! | Keep a fast sword from passing through others | [`Swept`], [`SweptFrom`] |
//! | Switch a collider off | [`ColliderDisabled`] |
//! | Step on a fixed timestep | [`CollisionPlugin::in_schedule`] |
//! | Play over a network, or roll back | [`CollisionKey`], [`CollisionState`] |
//! | Order your systems | [`CollisionSystems`], [`CollisionPhase`] |
//! | Find out why a pair does not collide | [`explain_pair`] |
//! | Tune and measure | [`CollisionConfig`], [`CollisionStats`], [`CandidatePairs`] |
//!
//! # Features
//!
//! None is on by default, and the plugin then needs no renderer, window or assets.
//!
//! - `debug`: `CollisionDebugPlugin`, which draws shapes, contacts and the broad phase with gizmos.
//! - `interpolation`: jumps, and writes in `Update`, work with `bevy_transform_interpolation`.
//! - `mesh`: a collider from the outline of a 2D `Mesh`.
//! - `picking`: a `bevy_picking` backend, so that pointer observers work on colliders.
//! - `scene`: `.collision.ron` files, and an asset loader for them.
//! - `sprite`: `SpriteCollider`, which makes a collider from the pixels of a `Sprite`.
//!
//! The crate `bevy_graze2d_levels` reads Tiled and LDtk, and `bevy_graze2d_inspector` is an egui inspector.

mod components;
#[cfg(feature = "debug")]
pub mod debug;
mod diagnostics;
mod events;
mod explain;
mod frame;
mod hits;
#[cfg(feature = "mesh")]
pub mod mesh;
mod movers;
mod params;
#[cfg(feature = "picking")]
pub mod picking;
mod plugin;
pub mod projectiles;
mod refresh;
#[cfg(feature = "scene")]
pub mod scene;
#[cfg(feature = "sprite")]
pub mod sprite;
mod state;
mod types;

#[doc(inline)]
pub use bevy_graze::{LayerNames, movers::Blocking, params::SpatialFilter};
pub use components::{
    ColliderDisabled, CollisionKey, CollisionOwner, CollisionSpace, OneWay, Swept, SweptFrom,
    Teleported,
};
pub use diagnostics::CollisionStats;
pub use events::{Collision, CollisionEnded, CollisionStarted};
pub use explain::{Explanation, Reason, explain_pair};
pub use graze2d::{
    Bounds, BroadPhase, Collider, CollisionConfig, CollisionCounts, CollisionLayer,
    CollisionLayers, Compound, ConcavePolygon, Contact, ConvexHull, Impact, LayerBits, MoveOptions,
    MultiPolygon, Outline, OutlineKind, Part, PlacedCollider, Polyline, Pose, Separation, Shape,
    ShapeError, TestedAxis, Tile, TileGrid, Touching, collision_layers, limits,
};
pub use hits::{Hit, ShapeOverlap};

pub use movers::{Crowd, MoveSystems, Moved, Mover, MoverFilter, MoverFilterSystems, Pushable};
pub use params::{CandidatePairs, Collisions, PairFilter, SpatialQuery};
pub use plugin::{
    CollisionPhase, CollisionPlugin, CollisionSystems, PairFilterSystems, ScheduledCollisionPlugin,
};
#[doc(no_inline)]
pub use projectiles::{Projectile, Response};
pub use refresh::refresh_spatial_query;
pub use state::CollisionState;
pub use types::Types2d;

/// The names that most games need.
pub mod prelude {
    #[cfg(feature = "debug")]
    #[doc(no_inline)]
    pub use crate::debug::{
        ColliderDebug, CollisionDebug, CollisionDebugPlugin, DebugElement, DebugSpace,
    };
    #[cfg(feature = "mesh")]
    #[doc(no_inline)]
    pub use crate::mesh::ColliderFromMesh;
    #[cfg(feature = "picking")]
    #[doc(no_inline)]
    pub use crate::picking::{CollisionPicking, CollisionPickingPlugin};
    #[doc(no_inline)]
    pub use crate::projectiles::{Impact, Projectile, Response};
    #[cfg(feature = "scene")]
    #[doc(no_inline)]
    pub use crate::scene::{CollisionScene, CollisionScenePlugin, CollisionSceneRoot};
    #[cfg(feature = "sprite")]
    #[doc(no_inline)]
    pub use crate::sprite::SpriteCollider;
    #[doc(no_inline)]
    pub use crate::{
        BroadPhase, CandidatePairs, Collider, ColliderDisabled, Collision, CollisionConfig,
        CollisionEnded, CollisionKey, CollisionLayer, CollisionLayers, CollisionOwner,
        CollisionPhase, CollisionPlugin, CollisionSpace, CollisionStarted, CollisionState,
        CollisionStats, CollisionSystems, Collisions, Contact, Crowd, Hit, LayerBits, LayerNames,
        MoveOptions, MoveSystems, Moved, Mover, MoverFilter, MoverFilterSystems, OneWay,
        PairFilter, PairFilterSystems, Part, Pose, Pushable, ShapeError, SpatialFilter,
        SpatialQuery, Swept, SweptFrom, Teleported, Tile, TileGrid, Touching, collision_layers,
        refresh_spatial_query,
    };
}
