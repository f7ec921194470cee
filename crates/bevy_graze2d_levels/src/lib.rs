//! Colliders for `bevy_graze2d` from Tiled's maps and worlds, in XML or JSON, and from LDtk's projects.
//!
//! ```
//! use bevy::prelude::*;
//! use bevy_graze2d::prelude::*;
//! use bevy_graze2d_levels::prelude::*;
//!
//! collision_layers! {
//!     enum Layer { Level, Pickup }
//! }
//!
//! fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
//!     let rules = LevelRules::new(|item| match item.class() {
//!         _ if item.is_in("Decoration") => None,
//!         "coin" => Some(Collides::new(CollisionLayers::on(Layer::Pickup))),
//!         _ => Some(Collides::default()),
//!     });
//!     commands.spawn((LevelRoot(assets.load("cave.tmx")), rules));
//! }
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, AssetPlugin::default(), CollisionPlugin, LevelPlugin));
//! app.add_systems(Startup, spawn);
//! ```
//!
//! Each object becomes an entity with a `Name`, a [`LevelItem`] and, unless it is a point, a `Collider`.
//! Tiles become grids or compounds with [`LevelTiles`]. No image is read, and nothing is drawn.
//!
//! # Features
//!
//! - `visibility`, by default: the entities that hold a level pass `Visibility` on to sprites added to it.
//! - `bevy_ecs_tiled`: `TiledCollisionPlugin`, for the maps that that crate spawns.
//! - `bevy_ecs_ldtk`: `LdtkCollisionPlugin`, for the levels that that crate spawns.

mod asset;
mod contents;
mod error;
mod files;
mod integrations;
mod item;
mod lattice;
mod ldtk;
mod level;
mod rules;
mod tiled;
mod tiles;

pub use asset::{LevelPlugin, LevelRoot};
pub use error::LevelError;
#[cfg(feature = "bevy_ecs_ldtk")]
pub use integrations::ldtk::LdtkCollisionPlugin;
#[cfg(feature = "bevy_ecs_tiled")]
pub use integrations::tiled::TiledCollisionPlugin;
pub use item::LevelItem;
pub use level::Level;
pub use rules::{Collides, LevelRules};
pub use tiles::LevelTiles;

/// The names that most games need.
pub mod prelude {
    #[cfg(feature = "bevy_ecs_ldtk")]
    #[doc(no_inline)]
    pub use crate::LdtkCollisionPlugin;
    #[cfg(feature = "bevy_ecs_tiled")]
    #[doc(no_inline)]
    pub use crate::TiledCollisionPlugin;
    #[doc(no_inline)]
    pub use crate::{Collides, Level, LevelItem, LevelPlugin, LevelRoot, LevelRules, LevelTiles};
}
