//! Opens a scene with the inspector, or prints its contacts where there is no display.

mod camera;
mod report;
mod scenery;
mod toolbar;
mod window;

use std::{
    io::{self, ErrorKind},
    path::PathBuf,
    process::ExitCode,
};

use bevy_graze2d::prelude::*;
use clap::Parser;

/// The folder of the scenes that come with the project.
const SCENES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/scenes");

/// Opens a collision scene with the inspector: drag, turn, mirror, add and delete shapes, and see
/// why they collide. Where there is no display, it prints the scene's contacts instead.
#[derive(Parser)]
#[command(name = "playground")]
struct Arguments {
    /// A .collision.ron file, anywhere. By default, the showcase scene.
    file: Option<PathBuf>,
    /// Open no window: print the contacts, and exit.
    #[arg(long)]
    headless: bool,
    /// As --headless, with only JSON on standard output.
    #[arg(long)]
    json: bool,
}

fn main() -> ExitCode {
    let Arguments { file, headless, json } = Arguments::parse();
    let path = file.unwrap_or_else(|| PathBuf::from(SCENES).join("showcase.collision.ron"));
    let scene = match CollisionScene::load(&path) {
        Ok(scene) => scene,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    };

    if headless || json {
        eprintln!("Running headless.");
    } else if has_display() {
        return if window::run(path, &scene).is_success() {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        };
    } else {
        eprintln!("There is no display, so running headless.");
    }
    let report = report::Report::of(&scene);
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
