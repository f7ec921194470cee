//! The places that files come from.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use bevy_asset::{AssetPath, AssetServer, AssetServerMode, LoadContext, io::ErasedAssetReader};
use bevy_graze::files::{read_asset, read_file};
use bevy_tasks::futures_lite::StreamExt;

use super::key_of;

pub(crate) trait Storage {
    /// Reads a file, unless it can tell early that it has over `limit` bytes.
    async fn read(&mut self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;

    /// The paths of all that is in a folder, in any order.
    async fn list(&mut self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// `path`, spelt so that its ancestors are all the folders around it.
    fn locate(&self, path: &Path) -> PathBuf {
        key_of(path)
    }
}

pub(super) struct Disk;

impl Storage for Disk {
    async fn read(&mut self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        read_file(path, limit)
    }

    async fn list(&mut self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let entries = fs::read_dir(Path::new(".").join(folder))?;
        entries.map(|entry| Ok(folder.join(entry?.file_name()))).collect()
    }

    fn locate(&self, path: &Path) -> PathBuf {
        key_of(&std::path::absolute(path).unwrap_or_else(|_| path.to_owned()))
    }
}

pub(super) struct Callback<'a>(pub(super) &'a mut dyn FnMut(&Path) -> io::Result<Vec<u8>>);

impl Storage for Callback<'_> {
    async fn read(&mut self, path: &Path, _: usize) -> io::Result<Vec<u8>> {
        self.0(path)
    }

    async fn list(&mut self, _: &Path) -> io::Result<Vec<PathBuf>> {
        Err(io::Error::other("`load_with` cannot list a folder"))
    }
}

/// The asset source that holds `asset`.
pub(crate) struct AssetFolder<'a, 'c> {
    pub(crate) server: &'a AssetServer,
    pub(crate) asset: AssetPath<'static>,
    /// While an asset loads: it learns of each file, for hot reload.
    pub(crate) context: Option<&'a mut LoadContext<'c>>,
}

impl<'a> AssetFolder<'a, '_> {
    fn reader(&self) -> io::Result<&'a dyn ErasedAssetReader> {
        let source = self.server.get_source(self.asset.source()).map_err(io::Error::other)?;
        match self.server.mode() {
            AssetServerMode::Unprocessed => Ok(source.reader()),
            AssetServerMode::Processed => source.processed_reader().map_err(io::Error::other),
        }
    }
}

impl Storage for AssetFolder<'_, '_> {
    async fn read(&mut self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let path = AssetPath::from(key_of(path)).with_source(self.asset.source().clone_owned());
        // Bevy keeps `load` within the asset folder, but not its readers.
        if path.is_unapproved() && !self.asset.is_unapproved() {
            return Err(io::Error::other("it is outside the asset folder"));
        }
        let mut file = self.reader()?.read(path.path()).await.map_err(io::Error::other)?;
        let bytes = read_asset(&mut *file, limit).await?;
        drop(file);
        // Only this call records the dependency, and it has no limit, so it comes second.
        if let Some(context) = &mut self.context {
            context.read_asset_bytes(path).await.map_err(io::Error::other)?;
        }
        Ok(bytes)
    }

    async fn list(&mut self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if cfg!(target_family = "wasm") {
            return Err(io::Error::other("a web page cannot list a folder"));
        }
        let entries = self.reader()?.read_directory(folder).await.map_err(io::Error::other)?;
        Ok(entries.collect().await)
    }
}
