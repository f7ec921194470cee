//! From a user's file to its text, for scenes and for levels.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use bevy_asset::{AsyncReadExt, io::Reader};

/// The most bytes in a scene file, and in all files of a level together. A scene of a million simple
/// colliders takes about half of it.
pub const MAX_FILE_BYTES: usize = 256 << 20;

/// Reads a file of at most `limit` bytes.
///
/// # Errors
///
/// If it cannot be read. A longer file gives [`io::ErrorKind::FileTooLarge`], and is not read whole.
pub fn read_file(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path)?, Vec::new());
    check_size(file.metadata()?.len(), limit)?;
    // A device or a pipe does not tell its length.
    file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64, limit).map(|()| bytes)
}

/// As [`read_file`], from Bevy's asset system.
///
/// # Errors
///
/// As [`read_file`].
pub async fn read_asset(reader: &mut dyn Reader, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit as u64 + 1).read_to_end(&mut bytes).await?;
    check_size(bytes.len() as u64, limit).map(|()| bytes)
}

fn check_size(bytes: u64, limit: usize) -> io::Result<()> {
    if bytes > limit as u64 {
        let cause = format!("a file may have at most {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(())
}

/// The bytes of a file are not text.
#[derive(Debug, thiserror::Error)]
#[error("this is not UTF-8 text: save the file as UTF-8")]
pub struct NotText {
    /// The text up to the first bad byte.
    pub before: String,
}

/// The text of UTF-8, or of UTF-16 with a byte-order mark. The mark is dropped.
///
/// # Errors
///
/// If some bytes are no character.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, ..) => {
            let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
            Err(NotText { before: before.into() })
        }
    }
}
