//! Any bytes are refused, or are a Tiled map or an LDtk project that can be stepped.

#![no_main]

use std::sync::LazyLock;

use bevy_graze2d_levels::{Level, LevelRules};
use tempfile::TempDir;

mod play;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A level names other files, and must not be led out of the folder.
    let leads_out = |part: &[u8]| match part {
        [b'"' | b'\'', b'/', next] => *next != b'>',
        _ => part.starts_with(b"..") || part.starts_with(b"&#") || part.contains(&b'\\'),
    };
    if bytes.windows(3).any(leads_out) {
        return;
    }
    let path = FOLDER.path().join(if bytes.starts_with(b"{") { "it.ldtk" } else { "it.tmx" });
    std::fs::write(&path, bytes).unwrap();
    if let Ok(level) = Level::load(path) {
        play::play(|world| _ = level.spawn(world, &LevelRules::default()));
    }
});
