//! Scene files: reading them, spawning them, and saving edits into their own text.

mod entities;
mod error;
mod file;
mod format;
mod node;
mod open;
mod patch;
mod room;
mod text;
mod types;

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use bevy_ecs::prelude::*;
pub use error::SceneError;
pub use file::{Existing, write_scene};
pub use node::{Node, differ};
pub use open::{Deleted, OpenScene, OpenScenes, SceneEdit, SceneMember};
pub use patch::Draft;
pub use types::{Placement, SceneTypes};

use crate::{
    LayerNames,
    files::{MAX_FILE_BYTES, read_file},
};

/// The most levels of parents and children in a scene.
const MAX_DEPTH: usize = 64;

/// Colliders with their names, poses, parents and layers, and the configuration.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene<P: SceneTypes> {
    config: Option<P::Config>,
    layer_names: LayerNames,
    roots: Vec<Node<P>>,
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

impl<P: SceneTypes> Scene<P> {
    /// Every collider of `world`, disabled and invalid ones too, with its ancestors. Entities that a
    /// scene spawned without a collider are kept too.
    ///
    /// # Errors
    ///
    /// If ancestors form a loop, or are nested more than 64 deep.
    pub fn capture(world: &World) -> Result<Self, SceneError> {
        entities::capture(world)
    }

    /// Spawns the scene under `root`, and returns its top entities. Its configuration and layer names, where it
    /// has them, replace the world's.
    pub fn spawn(&self, world: &mut World, root: Option<Entity>) -> Vec<Entity> {
        entities::spawn(self, world, root)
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
    pub fn load(path: &Path) -> Result<Self, SceneError> {
        Self::from_bytes(read_file(path, MAX_FILE_BYTES), path, Some(path.into()))
    }

    /// Reads what has been read of the file `name`. An editor can save it to `path`.
    ///
    /// # Errors
    ///
    /// As [`Self::load`].
    pub fn from_bytes(
        bytes: io::Result<Vec<u8>>,
        name: &Path,
        path: Option<PathBuf>,
    ) -> Result<Self, SceneError> {
        file::decode(bytes)
            .and_then(|text| Self::from_source(text, path))
            .map_err(|error| error.in_file(name))
    }

    /// Writes a scene file. It is replaced in one step, so a failure leaves the old one whole.
    ///
    /// # Errors
    ///
    /// If the file cannot be written, or as [`Self::to_text`]. The error names the file.
    pub fn save(&self, path: &Path) -> Result<(), SceneError> {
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
            new.config.take_if(|config| old.config.is_none() && *config == P::Config::default());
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
fn give_ids<P: SceneTypes>(nodes: &mut [Node<P>], next: u32) -> u32 {
    nodes.iter_mut().fold(next, |id, node| {
        node.id.0 = Some(id);
        give_ids(&mut node.children, id + 1)
    })
}

fn forget_ids<P: SceneTypes>(nodes: &mut [Node<P>]) {
    for node in nodes {
        node.id.0 = None;
        forget_ids(&mut node.children);
    }
}
