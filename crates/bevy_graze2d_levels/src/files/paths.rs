//! How the files of a level refer to each other.

use std::path::{Component, Path, PathBuf};

/// The file that `reference` in the file at `path` means.
pub(crate) fn beside(path: &Path, reference: &str) -> PathBuf {
    path.with_file_name(reference.replace('\\', "/"))
}

/// One spelling for all ways to write `path`.
pub(crate) fn key_of(path: &Path) -> PathBuf {
    let mut key = PathBuf::new();
    for component in Path::new(&path.to_string_lossy().replace('\\', "/")).components() {
        match (component, key.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(key.pop()),
            _ => key.push(component),
        }
    }
    key
}
