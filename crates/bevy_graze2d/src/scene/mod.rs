//! Colliders and their configuration as `.collision.ron` files. It needs the `scene` feature.
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_graze2d::scene::CollisionScene;
//! let scene = CollisionScene::from_text(
//!     r#"(
//!         version: 1,
//!         entities: [
//!             (name: "floor", shape: Rectangle(width: 200, height: 20)),
//!             (name: "ball", shape: Circle(radius: 16), position: (0, 20)),
//!         ],
//!     )"#,
//! )?;
//! let mut world = World::new();
//! assert_eq!(scene.spawn(&mut world).len(), 2);
//! assert_eq!(CollisionScene::capture(&world)?, scene);
//! # Ok::<(), bevy_graze2d::scene::SceneError>(())
//! ```

mod asset;
mod format;

use std::path::Path;

pub use asset::{CollisionScenePlugin, CollisionSceneRoot};
use bevy_asset::Asset;
use bevy_ecs::prelude::*;
use bevy_graze::scene::Scene;
#[doc(inline)]
pub use bevy_graze::scene::SceneError;
use bevy_reflect::TypePath;

use crate::Types2d;

/// Colliders with their names, poses, parents, layers and spaces, and the configuration.
///
/// Saving a scene and loading it again gives the same contacts, bit for bit.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// let mut world = World::new();
/// world.spawn((Name::new("ball"), Collider::circle(16.0)));
/// let text = CollisionScene::capture(&world)?.to_text()?;
///
/// let mut other = World::new();
/// let ball = CollisionScene::from_text(&text)?.spawn(&mut other)[0];
/// assert_eq!(other.get(ball), Some(&Collider::circle(16.0)));
/// # Ok::<(), BevyError>(())
/// ```
#[derive(Asset, TypePath, Clone, Debug, Default, PartialEq)]
#[type_path = "bevy_graze2d"]
pub struct CollisionScene(Scene<Types2d>);

impl CollisionScene {
    /// Every collider of `world`, disabled and invalid ones too, with its ancestors. Entities that a
    /// scene spawned without a collider are kept too.
    ///
    /// # Errors
    ///
    /// If ancestors form a loop, or are nested more than 64 deep.
    pub fn capture(world: &World) -> Result<Self, SceneError> {
        Scene::capture(world).map(Self)
    }

    /// Spawns the scene, and returns its top entities. Its configuration and layer names, where it
    /// has them, replace the world's.
    pub fn spawn(&self, world: &mut World) -> Vec<Entity> {
        self.0.spawn(world, None)
    }

    /// Reads the text of a scene file. A collider with a bad size loads, and is skipped.
    ///
    /// # Errors
    ///
    /// If the text is not a scene, has an unknown field or layer, is from a later release, or is
    /// over a limit.
    pub fn from_text(text: &str) -> Result<Self, SceneError> {
        Scene::from_text(text).map(Self)
    }

    /// The text of a scene file, without the fields that have their default value.
    ///
    /// # Errors
    ///
    /// If it is longer than 256 MiB or over another limit, and so could not be read again.
    pub fn to_text(&self) -> Result<String, SceneError> {
        self.0.to_text()
    }

    /// Reads a scene file at once, without Bevy's asset system.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or as [`Self::from_text`]. The error names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        Scene::load(path.as_ref()).map(Self)
    }

    /// Writes a scene file. It is replaced in one step, so a failure leaves the old one whole.
    ///
    /// A scene that is already there keeps its comments, and whatever has not changed as it was spelt.
    /// Where that cannot be done, or the file is no scene, it is first copied to `.bak`.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or as [`Self::to_text`]. The error names the file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
        self.0.save(path.as_ref())
    }
}
