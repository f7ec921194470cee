//! Scene files on disk.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use super::SceneError;
use crate::files::{self, MAX_FILE_BYTES};

const BYTE_ORDER_MARK: [u8; 3] = [0xef, 0xbb, 0xbf];

/// What a save would replace.
pub enum Existing {
    /// There is no file, or an empty one.
    Nothing,
    /// It may or may not be a scene.
    Text(String),
    /// It is no text, or cannot be read.
    Other,
}

impl Existing {
    /// Looks at the file.
    pub fn at(path: &Path) -> Self {
        match files::read_file(path, MAX_FILE_BYTES) {
            Ok(bytes) if bytes.is_empty() => Self::Nothing,
            Ok(bytes) => files::decode(&bytes).map_or(Self::Other, Self::Text),
            Err(error) if error.kind() == ErrorKind::NotFound => Self::Nothing,
            Err(_) => Self::Other,
        }
    }
}

pub(super) fn check_size(bytes: usize) -> Result<(), SceneError> {
    if bytes > MAX_FILE_BYTES {
        return Err(SceneError::new(format!(
            "a scene may have at most {} MiB",
            MAX_FILE_BYTES >> 20
        )));
    }
    Ok(())
}

pub(super) fn decode(bytes: io::Result<Vec<u8>>) -> Result<String, SceneError> {
    files::decode(&bytes.map_err(SceneError::new)?)
        .map_err(|error| SceneError::new(&error).after(&error.before))
}

/// Writes a scene file in one step. If it `keeps_old`, what was there is first copied beside it, and
/// the path of the copy is returned.
///
/// # Errors
///
/// If either cannot be written. The old file is then as it was.
pub fn write_scene(
    path: &Path,
    text: &str,
    keeps_old: bool,
) -> Result<Option<PathBuf>, SceneError> {
    write_atomically(path, text, keeps_old).map_err(|error| SceneError::new(error).in_file(path))
}

/// Copies a file to the first of `.bak`, `.2.bak` and so on that is free.
fn back_up(path: &Path) -> io::Result<PathBuf> {
    let (mut old, mut count) = (File::open(path)?, 1);
    loop {
        let copy = path.with_added_extension(if count == 1 {
            "bak".into()
        } else {
            format!("{count}.bak")
        });
        match File::create_new(&copy) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => count += 1,
            Err(error) => return Err(error),
            Ok(mut file) => {
                return io::copy(&mut old, &mut file).and(file.sync_all()).map(|()| copy);
            }
        }
    }
}

/// Writes beside `path` and then renames, so that the file is always either whole or as it was.
fn write_atomically(path: &Path, text: &str, keeps_old: bool) -> io::Result<Option<PathBuf>> {
    // A link is followed, and not replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut options = File::options();
    options.write(true).create_new(true);
    let folder = path.parent().unwrap_or(&path);
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| options.open(path))?;
    let old = fs::metadata(&path).ok();
    if let Some(old) = &old {
        if !old.is_file() {
            return Err(io::Error::other("it is not a file"));
        } else if old.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        temporary.as_file().set_permissions(old.permissions())?;
        let mut start = [0; 3];
        if File::open(&path)?.read_exact(&mut start).is_ok() && start == BYTE_ORDER_MARK {
            temporary.write_all(&start)?;
        }
    }
    temporary.write_all(text.trim_start_matches('\u{feff}').as_bytes())?;
    temporary.as_file().sync_all()?;
    let copy = old.filter(|_| keeps_old).map(|_| back_up(&path)).transpose()?;
    temporary.persist(path).map(|_| copy).map_err(|failure| failure.error)
}
