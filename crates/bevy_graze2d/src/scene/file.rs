//! Scene files on disk.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use super::{MAX_FILE_BYTES, SceneError};

/// Reads one byte more than a scene may have, so that a huge or endless file is refused quickly.
pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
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

pub(super) fn decode(bytes: &[u8]) -> Result<&str, SceneError> {
    check_size(bytes.len())?;
    std::str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        SceneError::new("this is not UTF-8 text: save the file as UTF-8").after(&before)
    })
}

/// Writes beside `path` and then renames, so that the file is always either whole or as it was.
pub(super) fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    // A link is followed, and not replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let mut options = File::options();
    options.write(true).create_new(true);
    let folder = path.parent().unwrap_or(&path);
    let mut temporary = tempfile::Builder::new().make_in(folder, |path| options.open(path))?;
    if let Ok(old) = fs::metadata(&path) {
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        temporary.as_file().set_permissions(old.permissions())?;
    }
    temporary.write_all(text.as_bytes())?;
    temporary.as_file().sync_all()?;
    temporary.persist(path).map(drop).map_err(|failure| failure.error)
}
