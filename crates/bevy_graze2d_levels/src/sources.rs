//! The files of a level. The caller fetches each that is wanted, so this works with and without
//! Bevy's asset system.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::{
    Level, LevelError, ldtk,
    paths::{Files, beside, key_of},
    tiled,
};

/// The most bytes in a level's file and all that it refers to, together.
pub(crate) const MAX_FILE_BYTES: usize = 256 << 20;

/// The most tilesets, templates and level files that a level refers to.
const MAX_FILES: usize = 10_000;

impl Level {
    /// Reads a `.tmx` or `.ldtk` file and those that it refers to, at once and without Bevy's asset
    /// system. It needs none of their images.
    ///
    /// # Errors
    ///
    /// If the file, a tileset or a level's own file is missing or broken, or if they are over a limit,
    /// such as 256 MiB in all. A bad object is only one of the [`warnings`](Self::warnings).
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LevelError> {
        Self::load_with(path, read_file)
    }

    /// As [`Self::load`], but asks `read` for each file, so that they can come from memory or an archive.
    ///
    /// # Errors
    ///
    /// As [`Self::load`].
    pub fn load_with(
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, LevelError> {
        let mut sources = Sources::new(path.as_ref());
        while let Some(wanted) = sources.wanted() {
            sources.add(read(&wanted).map_err(|error| error.to_string()))?;
        }
        sources.into_level()
    }
}

pub(crate) struct Sources {
    main: PathBuf,
    format: Format,
    /// The last is wanted next.
    queue: Vec<PathBuf>,
    seen: BTreeSet<PathBuf>,
    bytes: usize,
}

enum Format {
    Tiled(tiled::Documents),
    Ldtk(Files<ldtk::Document>),
}

impl Sources {
    pub(crate) fn new(main: &Path) -> Self {
        let extension = main.extension().unwrap_or_default().to_ascii_lowercase();
        let is_ldtk = extension == "ldtk" || extension == "ldtkl";
        let format =
            if is_ldtk { Format::Ldtk(Files::new()) } else { Format::Tiled(Default::default()) };
        let (queue, seen) = (vec![main.to_owned()], [key_of(main)].into());
        Self { main: main.to_owned(), format, queue, seen, bytes: 0 }
    }

    /// The file to fetch next, until there is none.
    pub(crate) fn wanted(&self) -> Option<PathBuf> {
        self.queue.last().cloned()
    }

    /// Takes the file that was wanted, or the reason why it cannot be had.
    pub(crate) fn add(&mut self, bytes: Result<Vec<u8>, String>) -> Result<(), LevelError> {
        let Some(path) = self.queue.pop() else { return Ok(()) };
        self.bytes += bytes.as_ref().map_or(0, Vec::len);
        if self.bytes > MAX_FILE_BYTES || self.seen.len() > MAX_FILES + 1 {
            let limits = format!("{} MiB in {MAX_FILES} files", MAX_FILE_BYTES >> 20);
            return Err(LevelError::new(
                &self.main,
                format!("a level may have at most {limits}: split it"),
            ));
        }
        let is_main = self.seen.len() == 1;
        let unread = |cause| match is_main {
            true => format!("it cannot be read: {cause}"),
            false => format!(
                "it cannot be read: {cause}. Put it there, or open {} in its editor and point to it",
                self.main.display()
            ),
        };
        let text =
            bytes.map_err(unread).and_then(decode).map_err(|cause| LevelError::new(&path, cause));
        let references = match &mut self.format {
            Format::Tiled(documents) => documents.add(&path, text),
            Format::Ldtk(files) => {
                let document = text.and_then(|text| ldtk::Document::read(&path, &text, is_main));
                let references =
                    document.as_ref().map(ldtk::Document::references).unwrap_or_default();
                files.insert(key_of(&path), document);
                references
            }
        };
        let wanted = references.iter().map(|reference| beside(&path, reference));
        self.queue.extend(wanted.filter(|path| self.seen.insert(key_of(path))));
        Ok(())
    }

    pub(crate) fn into_level(self) -> Result<Level, LevelError> {
        match self.format {
            Format::Tiled(documents) => documents.into_level(&self.main),
            Format::Ldtk(files) => ldtk::into_level(&self.main, files),
        }
    }
}

/// Reads one byte more than a level may have, so that a huge or endless file is refused quickly.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn decode(bytes: Vec<u8>) -> Result<String, String> {
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    let mut text =
        text.ok_or("this is not UTF-8 text: save it from its editor again, or as UTF-8")?;
    text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
    if text.trim().is_empty() { Err("the file is empty".into()) } else { Ok(text) }
}
