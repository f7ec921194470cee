//! What is said of a scene that cannot be read or written.

use std::{
    fmt,
    path::{Path, PathBuf},
};

/// Why a scene cannot be read or written. It prints as `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct SceneError {
    /// The file, if the scene has one.
    pub path: Option<PathBuf>,
    /// The line and the column, counted from 1, if the fault is at one place in the text.
    pub position: Option<(usize, usize)>,
    /// What is wrong.
    pub cause: String,
}

impl SceneError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { path: None, position: None, cause: cause.to_string() }
    }

    pub(super) fn of_ron(error: ron::error::SpannedError) -> Self {
        Self { position: Some((error.span.end.line, error.span.end.col)), ..Self::new(error.code) }
    }

    /// Says that the fault follows the text `before`.
    pub(super) fn after(self, before: &str) -> Self {
        let line_so_far = before.rsplit('\n').next().unwrap_or_default();
        let position = (before.matches('\n').count() + 1, line_so_far.chars().count() + 1);
        Self { position: Some(position), ..self }
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }
}

impl fmt::Display for SceneError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path = self.path.iter().map(|path| path.display().to_string());
        let position = self.position.iter().map(|(line, column)| format!("{line}:{column}"));
        let place = path.chain(position).collect::<Vec<_>>().join(":");
        let separator = if place.is_empty() { "" } else { ": " };
        write!(formatter, "{place}{separator}{}", self.cause)
    }
}
