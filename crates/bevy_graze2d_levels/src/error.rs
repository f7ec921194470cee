//! What is said of a level, or of a thing in it, that cannot be read.

use std::{
    collections::BTreeSet,
    fmt,
    path::{Path, PathBuf},
};

use serde_json::error::Category;

/// A level lists no more.
const MAX_WARNINGS: usize = 10_000;

/// Why a level, or one thing in it, cannot be read. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[non_exhaustive]
pub struct LevelError {
    /// The file that is at fault, which may be a tileset or a template.
    pub path: PathBuf,
    /// The line, counted from 1, if it is known.
    pub line: Option<usize>,
    /// What is wrong, and how to fix it.
    pub cause: String,
}

impl LevelError {
    pub(crate) fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), line: None, cause: cause.to_string() }
    }

    pub(crate) fn of_json(path: &Path, error: &serde_json::Error) -> Self {
        let cause = match error.classify() {
            Category::Data => format!("{error}. Open it in its editor, and save it again"),
            Category::Eof => "the file ends too early: restore it from a copy".into(),
            _ => format!("the JSON is broken ({error}): fix it, or restore it from a copy"),
        };
        Self::new(path, cause).at_line(error.line())
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(formatter, "{}{line}: {}", self.path.display(), self.cause)
    }
}

/// Each warning once, by file and line. A tile's bad shape is met for each use of it.
#[derive(Clone, Default)]
pub(crate) struct Warnings(BTreeSet<LevelError>);

impl Warnings {
    pub(crate) fn add(&mut self, warning: LevelError) {
        if self.0.len() < MAX_WARNINGS {
            self.0.insert(warning);
        }
    }

    pub(crate) fn into_list(self) -> Vec<LevelError> {
        self.0.into_iter().collect()
    }
}

/// The start of a user's text, for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", &text[..text.floor_char_boundary(80)])
}
