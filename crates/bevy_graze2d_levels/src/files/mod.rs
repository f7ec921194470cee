//! The files of a level: where they come from, what kind each is, and how much they may hold.

mod budget;
mod kind;
mod paths;
mod storage;

use std::{io, path::Path};

use bevy_graze::files::{MAX_FILE_BYTES, decode};
use bevy_tasks::futures_lite::future::block_on;
pub(crate) use budget::Budget;
pub(crate) use kind::Kind;
pub(crate) use paths::{beside, key_of};
pub(crate) use storage::{AssetFolder, Storage};
use storage::{Callback, Disk};

use crate::{Level, LevelError, ldtk, tiled};

/// The most tilesets, templates, maps and level files that a level refers to.
const MAX_FILES: usize = 10_000;

impl Level {
    /// Reads a Tiled map or world, or an LDtk project, and the files that it refers to, at once and
    /// without Bevy's asset system. It needs none of their images.
    ///
    /// # Errors
    ///
    /// If the file, a tileset, a map of a world or a level's own file is missing or broken, or if they
    /// are over a limit, such as 256 MiB in all. A bad object is only one of the
    /// [`warnings`](Self::warnings).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        block_on(Sources::new(Disk, path.as_ref()).load())
    }

    /// As [`Self::load`], but asks `read` for each file, so that they can come from memory or an archive.
    ///
    /// It cannot list folders. So a world must list its maps, and a map must name its Tiled project in
    /// a property.
    ///
    /// # Errors
    ///
    /// As [`Self::load`].
    pub fn load_with(
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, LevelError> {
        block_on(Sources::new(Callback(&mut read), path.as_ref()).load())
    }
}

/// Reads the files of one level, within its limits.
pub(crate) struct Sources<'a, S> {
    pub(crate) storage: S,
    /// The file that was opened.
    pub(crate) main: &'a Path,
    pub(crate) budget: Budget,
}

impl<'a, S: Storage> Sources<'a, S> {
    pub(crate) fn new(storage: S, main: &'a Path) -> Self {
        Self { storage, main, budget: Budget::default() }
    }

    async fn load(mut self) -> Result<Level, LevelError> {
        let bytes = self.storage.read(self.main, MAX_FILE_BYTES).await;
        self.load_from(bytes).await
    }

    /// Goes on from the bytes of the main file.
    pub(crate) async fn load_from(
        mut self,
        bytes: io::Result<Vec<u8>>,
    ) -> Result<Level, LevelError> {
        let main = self.main;
        let text = self.text_of(main, bytes)?;
        let level = match Kind::of(main, &text)? {
            Kind::Map => tiled::load_map(&mut self, text).await,
            Kind::World => tiled::load_world(&mut self, &text).await,
            Kind::LdtkProject => ldtk::load(&mut self, text).await,
            Kind::LdtkLevel => {
                Err(LevelError::new(main, "this is one level of a project: open its .ldtk file"))
            }
            other => Err(LevelError::new(main, format!("this is {other}; open a map"))),
        }?;
        self.check_budget()?;
        Ok(Level { path: main.to_owned(), ..level })
    }

    /// The text of a file that the level refers to.
    pub(crate) async fn read(&mut self, path: &Path) -> Result<String, LevelError> {
        self.check_budget()?;
        let bytes = self.storage.read(path, MAX_FILE_BYTES - self.budget.file_bytes).await;
        self.text_of(path, bytes)
    }

    /// As [`Self::read`], for a file that must be of the `wanted` kind.
    pub(crate) async fn read_as(
        &mut self,
        path: &Path,
        wanted: Kind,
    ) -> Result<String, LevelError> {
        let text = self.read(path).await?;
        match Kind::of(path, &text)? {
            kind if kind == wanted => Ok(text),
            kind => Err(LevelError::new(path, format!("this is {kind}, but is used as {wanted}"))),
        }
    }

    pub(crate) fn check_budget(&self) -> Result<(), LevelError> {
        self.budget.check().map_err(|cause| LevelError::new(self.main, cause))
    }

    fn text_of(&mut self, path: &Path, bytes: io::Result<Vec<u8>>) -> Result<String, LevelError> {
        self.budget.file_bytes += match &bytes {
            Ok(bytes) => bytes.len(),
            Err(error) if error.kind() == io::ErrorKind::FileTooLarge => MAX_FILE_BYTES + 1,
            Err(_) => 0,
        };
        self.budget.files += 1;
        self.check_budget()?;
        let bytes = bytes.map_err(|cause| {
            let main = self.main.display();
            let advice = format!(". Put it there, or open {main} in its editor and point to it");
            let advice = if path == self.main { "" } else { &advice };
            LevelError::new(path, format!("it cannot be read: {cause}{advice}"))
        })?;
        let text = decode(&bytes).map_err(|error| {
            LevelError::new(path, &error).at_line(error.before.matches('\n').count() + 1)
        })?;
        if text.trim().is_empty() {
            Err(LevelError::new(path, "the file is empty"))
        } else {
            Ok(text)
        }
    }
}
