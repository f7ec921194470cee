//! Opens a scene with the inspector, or prints its contacts where there is no display.

mod camera;
mod content;
mod picture;
#[path = "../common/printing.rs"]
mod printing;
#[path = "../common/report.rs"]
mod report;
mod scenery;
mod toolbar;
mod window;

use std::{path::PathBuf, process::ExitCode};

use bevy_graze2d::prelude as plugin;
use clap::Parser;
use content::{Choice, Content};

/// The folder of the scenes and levels that come with the project.
const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");

/// Opens a scene, a level or an image with the inspector: drag, turn, mirror, add and delete shapes, and see
/// why they collide. Where there is no display, it prints the scene's contacts instead.
#[derive(Parser)]
#[command(name = "playground")]
struct Arguments {
    /// A .collision.ron scene, a Tiled map or world, an LDtk project, or a PNG to trace, anywhere. By default, the showcase scene.
    file: Option<PathBuf>,
    /// Of a level, leave out the layer, group, class, tag or object of this name, or what has PROPERTY=VALUE.
    #[arg(long, value_name = "NAME")]
    skip: Vec<String>,
    /// Of a level, make solid the tiles with no shape and the LDtk entities that have this name, as for --skip.
    #[arg(long, value_name = "NAME")]
    solid: Vec<String>,
    /// Of an image, how many pixels the collider may be off.
    #[arg(long, value_name = "PIXELS", default_value_t = 1.0)]
    tolerance: f32,
    #[command(flatten)]
    output: printing::Output,
}

fn main() -> ExitCode {
    let Arguments { file, skip, solid, tolerance, output } = Arguments::parse();
    let path = file.unwrap_or_else(|| PathBuf::from(ASSETS).join("scenes/showcase.collision.ron"));
    let choice = Choice {
        skipped: skip,
        solid,
        tracing: plugin::SpriteCollider::outline().with_tolerance(tolerance),
    };
    let content = match Content::load(&path) {
        Ok(content) => content,
        Err(error) => {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    };

    if !output.is_window() {
        return output.print(&report::of(|app| content.spawn(app.world_mut(), &choice)));
    }
    if window::run(path, &content, choice).is_success() {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}
