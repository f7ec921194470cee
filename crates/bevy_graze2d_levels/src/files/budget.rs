//! What the files of one level have asked for, and the limits on that.

use bevy_graze::files::MAX_FILE_BYTES;
use bevy_graze2d::limits::MAX_CELLS;

use super::MAX_FILES;

const MAX_ELEMENTS: u64 = 4_000_000;

/// Objects repeat the shapes of their tiles and templates, so a small file can ask for much memory.
const MAX_MEMORY: u64 = 1 << 30;

#[derive(Clone, Copy, Default)]
pub(crate) struct Budget {
    pub(super) files: usize,
    pub(super) file_bytes: usize,
    pub(crate) cells: u64,
    /// Those of Tiled's XML, or the same things in its JSON.
    pub(crate) elements: u64,
    /// Roughly the bytes of the shapes and properties that have been made.
    memory: u64,
}

impl Budget {
    /// Counts cells, which may be made only if this succeeds.
    pub(crate) fn add_cells(&mut self, cells: u64) -> Result<(), String> {
        self.cells = self.cells.saturating_add(cells);
        self.check()
    }

    pub(crate) fn add_memory(&mut self, bytes: usize) {
        self.memory = self.memory.saturating_add(bytes as u64);
    }

    /// Counts one entry in a table of properties.
    pub(crate) fn add_property(&mut self, name: &str, text: &str) {
        self.add_memory(100 + name.len() + text.len());
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.check().is_err()
    }

    /// Once this fails, it always does.
    pub(crate) fn check(&self) -> Result<(), String> {
        let limit = if self.file_bytes > MAX_FILE_BYTES || self.files > MAX_FILES + 1 {
            format!("{} MiB in {MAX_FILES} files", MAX_FILE_BYTES >> 20)
        } else if self.cells > MAX_CELLS as u64 {
            format!("{MAX_CELLS} cells in all its layers")
        } else if self.elements > MAX_ELEMENTS {
            format!("{MAX_ELEMENTS} elements, counting four for an object or a layer")
        } else if self.memory > MAX_MEMORY {
            format!("{} GiB of shapes and properties", MAX_MEMORY >> 30)
        } else {
            return Ok(());
        };
        Err(format!("a level may have at most {limit}: split it"))
    }
}
