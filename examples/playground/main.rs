//! Opens a scene with the inspector, or prints its contacts where there is no display.

mod camera;
mod content;
mod report;
mod scenery;
mod toolbar;
mod window;

use std::{
    io::{self, ErrorKind},
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;
use content::{Choice, Content};

/// The folder of the scenes and levels that come with the project.
const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

/// Opens a scene or a level with the inspector: drag, turn, mirror, add and delete shapes, and see
/// why they collide. Where there is no display, it prints the scene's contacts instead.
#[derive(Parser)]
#[command(name = "playground")]
struct Arguments {
    /// A .collision.ron scene, a Tiled map or world, or an LDtk project, anywhere. By default, the showcase scene.
    file: Option<PathBuf>,
    /// Of a level, leave out the layer, group, class, tag or object of this name, or what has PROPERTY=VALUE.
    #[arg(long, value_name = "NAME")]
    skip: Vec<String>,
    /// Of a level, make solid the tiles with no shape and the LDtk entities that have this name, as for --skip.
    #[arg(long, value_name = "NAME")]
    solid: Vec<String>,
    /// Open no window: print the contacts, and exit.
    #[arg(long)]
    headless: bool,
    /// As --headless, with only JSON on standard output.
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    let Arguments { file, skip, solid, headless, json } = Arguments::parse();
    let path = file.unwrap_or_else(|| PathBuf::from(ASSETS).join("scenes/showcase.collision.ron"));
    let choice = Choice { skipped: skip, solid };
    let content = match Content::load(&path) {
        Ok(content) => content,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    };

    if headless || json {
        eprintln!("Running headless.");
    } else if has_display() {
        return if window::run(path, &content, choice).is_success() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        };
    } else {
        eprintln!("There is no display, so running headless.");
    }
    let report = report::Report::of(&content, &choice);
    let mut out = io::BufWriter::new(io::stdout().lock());
    let written = if json { report.write_json(&mut out) } else { report.write_table(&mut out) };
    match written.and_then(|()| io::Write::flush(&mut out)) {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            eprintln!("error: cannot print the contacts: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// `DISPLAY` may be set and lead nowhere, so this connects to it.
#[cfg(target_os = "linux")]
fn has_display() -> bool {
    x11rb::connect(None).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn has_display() -> bool {
    true
}
