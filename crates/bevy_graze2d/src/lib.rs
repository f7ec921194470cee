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
//! | Ask what collides, by component | [`Collisions`] |
//! | Read or observe events | [`CollisionStarted`], [`CollisionEnded`] |
//! | Choose what meets what | [`CollisionLayers`], [`CollisionOwner`], [`PairFilter`] |
//! | Switch a collider off | [`ColliderDisabled`] |
//! | Step on a fixed timestep | [`CollisionPlugin::in_schedule`] |
//! | Order your systems | [`CollisionSystems`], [`CollisionPhase`] |
//! | Tune and measure | [`CollisionConfig`], [`CollisionStats`], [`CandidatePairs`] |

mod components;
mod diagnostics;
mod events;
mod params;
mod plugin;
mod step;

pub use components::{ColliderDisabled, CollisionOwner};
pub use diagnostics::CollisionStats;
pub use events::{Collision, CollisionEnded, CollisionStarted};
pub use graze2d::{
    Bounds, BroadPhase, Collider, CollisionConfig, CollisionCounts, CollisionLayer,
    CollisionLayers, Contact, ConvexHull, LayerBits, MAX_SIZE, MAX_VERTICES, MIN_SIZE,
    PlacedCollider, Pose, Shape, ShapeError, Touching, collision_layers,
};
pub use params::{CandidatePairs, Collisions, PairFilter};
pub use plugin::{
    CollisionPhase, CollisionPlugin, CollisionSystems, PairFilterSystems, ScheduledCollisionPlugin,
};

/// The names that most games need.
pub mod prelude {
    #[doc(no_inline)]
    pub use crate::{
        BroadPhase, CandidatePairs, Collider, ColliderDisabled, Collision, CollisionConfig,
        CollisionEnded, CollisionLayer, CollisionLayers, CollisionOwner, CollisionPhase,
        CollisionPlugin, CollisionStarted, CollisionStats, CollisionSystems, Collisions, Contact,
        PairFilter, PairFilterSystems, Pose, ShapeError, Touching, collision_layers,
    };
}
