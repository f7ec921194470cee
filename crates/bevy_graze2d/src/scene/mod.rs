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
mod entities;
mod error;
mod file;
mod format;
mod room;
mod text;

use std::path::Path;

pub use asset::{CollisionScenePlugin, CollisionSceneRoot};
use bevy_asset::Asset;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use bevy_transform::components::Transform;
pub use error::SceneError;
use graze2d::{Collider, CollisionConfig, CollisionLayers};

use crate::{CollisionKey, LayerNames, OneWay};

/// The largest scene file, in bytes. A million simple colliders take about half of it.
const MAX_FILE_BYTES: usize = 256 << 20;

/// The most levels of parents and children in a scene.
const MAX_DEPTH: usize = 64;

/// Colliders with their names, poses, parents and layers, and the configuration.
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
pub struct CollisionScene {
    config: Option<CollisionConfig>,
    layer_names: LayerNames,
    roots: Vec<Node>,
}

/// An entity of a scene: a collider, or an ancestor of one.
#[derive(Clone, Debug, PartialEq)]
struct Node {
    name: Option<String>,
    collider: Option<Collider>,
    transform: Transform,
    layers: CollisionLayers,
    is_owner: bool,
    is_disabled: bool,
    is_swept: bool,
    one_way: Option<OneWay>,
    key: Option<CollisionKey>,
    children: Vec<Node>,
}

impl CollisionScene {
    /// Every collider of `world`, disabled and invalid ones too, with its ancestors. Entities that a
    /// scene spawned without a collider are kept too.
    ///
    /// # Errors
    ///
    /// If ancestors form a loop, or are nested more than 64 deep.
    pub fn capture(world: &World) -> Result<Self, SceneError> {
        entities::capture(world)
    }

    /// Spawns the scene, and returns its top entities. Its configuration and layer names, where it
    /// has them, replace the world's.
    pub fn spawn(&self, world: &mut World) -> Vec<Entity> {
        entities::spawn(self, world, None)
    }

    /// Reads the text of a scene file. A collider with a bad size loads, and sits out.
    ///
    /// # Errors
    ///
    /// If the text is not a scene, has an unknown field or layer, is from a later release, or is
    /// over a limit.
    pub fn from_text(text: &str) -> Result<Self, SceneError> {
        file::check_size(text.len())?;
        text::read(text)
    }

    /// The text of a scene file, without the fields that have their default value.
    ///
    /// # Errors
    ///
    /// If it is longer than 256 MiB or over another limit, and so could not be read again.
    pub fn to_text(&self) -> Result<String, SceneError> {
        let text = text::write(self)?;
        file::check_size(text.len()).map(|()| text)
    }

    /// Reads a scene file at once, without Bevy's asset system.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or as [`Self::from_text`]. The error names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
        let bytes = file::read(path.as_ref()).map_err(SceneError::new);
        bytes
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|error| error.in_file(path.as_ref()))
    }

    /// Writes a scene file. It is replaced in one step, so a failure leaves the old one whole.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or as [`Self::to_text`]. The error names the file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
        let write =
            |text: String| file::write_atomically(path.as_ref(), &text).map_err(SceneError::new);
        self.to_text().and_then(write).map_err(|error| error.in_file(path.as_ref()))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, SceneError> {
        text::read(file::decode(bytes)?)
    }
}
