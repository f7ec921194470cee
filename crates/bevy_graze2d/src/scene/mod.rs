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
mod node;
mod open;
mod patch;
mod room;
mod text;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use asset::{CollisionScenePlugin, CollisionSceneRoot};
use bevy_asset::Asset;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
pub use error::SceneError;
use graze2d::CollisionConfig;
use {file::Existing, node::Node, patch::Draft};

use crate::{
    LayerNames,
    files::{MAX_FILE_BYTES, read_file},
};

/// What an editor of scenes is built on.
pub(crate) mod editing {
    pub use super::{
        file::{Existing, write_scene},
        node::{Node, differ},
        open::{Deleted, OpenScene, OpenScenes, SceneEdit, SceneMember},
        patch::Draft,
        text::exact_degrees,
    };
}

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
    source: Aside<Option<Arc<Source>>>,
}

/// The text that a scene was read from.
struct Source {
    text: String,
    path: Option<PathBuf>,
    /// How many entities it has.
    nodes: u32,
}

/// A part of a value that makes it no other value, and is not printed with it.
#[derive(Clone, Default)]
struct Aside<T>(T);

impl<T> PartialEq for Aside<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl<T> std::fmt::Debug for Aside<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("_")
    }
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

    /// Reads the text of a scene file. A collider with a bad size loads, and is skipped.
    ///
    /// # Errors
    ///
    /// If the text is not a scene, has an unknown field or layer, is from a later release, or is
    /// over a limit.
    pub fn from_text(text: &str) -> Result<Self, SceneError> {
        file::check_size(text.len())?;
        Self::from_source(text.into(), None)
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
        let path = path.as_ref();
        let text = file::decode(read_file(path, MAX_FILE_BYTES));
        text.and_then(|text| Self::from_source(text, Some(path.into())))
            .map_err(|error| error.in_file(path))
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
        let path = path.as_ref();
        let (old, is_lost) = match Existing::at(path) {
            Existing::Nothing => (None, false),
            Existing::Text(text) => {
                Self::from_source(text, None).map_or((None, true), |old| (Some(old), false))
            }
            Existing::Other => (None, true),
        };
        let mut new = self.clone();
        if let Some(old) = &old {
            // Its ids are those of another text, if of any.
            forget_ids(&mut new.roots);
            new.config
                .take_if(|config| old.config.is_none() && *config == CollisionConfig::default());
        }
        let draft = patch::draft(old.as_ref().unwrap_or(self), &new)
            .map_err(|error| error.in_file(path))?;
        file::write_scene(path, &draft.text, is_lost || !draft.keeps_all).map(drop)
    }

    fn from_source(text: String, path: Option<PathBuf>) -> Result<Self, SceneError> {
        let mut scene = text::read(&text)?;
        let nodes = give_ids(&mut scene.roots, 0);
        Ok(Self { source: Aside(Some(Arc::new(Source { text, path, nodes }))), ..scene })
    }

    fn text(&self) -> Option<&str> {
        Some(&self.source.0.as_ref()?.text)
    }
}

/// Numbers `nodes` and their children from `next` on, and returns the next number.
fn give_ids(nodes: &mut [Node], next: u32) -> u32 {
    nodes.iter_mut().fold(next, |id, node| {
        node.id.0 = Some(id);
        give_ids(&mut node.children, id + 1)
    })
}

fn forget_ids(nodes: &mut [Node]) {
    for node in nodes {
        node.id.0 = None;
        forget_ids(&mut node.children);
    }
}
