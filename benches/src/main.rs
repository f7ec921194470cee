//! Measures graze, `bevy_rapier` and Avian on the same scenes, and prints tables.

mod cases;
mod chart;
mod engines;
mod equal_work;
mod markdown;
mod measure;
mod queries;
mod scenes;
mod studies;
mod three_d;

use std::{path::PathBuf, process::ExitCode};

use cases::Case;
use clap::Parser;
use engines::Engine;
use studies::Study;

/// Measures graze, bevy_rapier and Avian on the same scenes.
#[derive(Parser)]
struct Arguments {
    /// Scenes to run, as NAME or NAME:COUNT, with /rays, /overlaps, /casts or /moves to time queries.
    /// This, the engines and the steps default to those of the study.
    cases: Vec<Case>,
    /// What to measure.
    #[arg(long, default_value = "frames")]
    study: Study,
    /// Engines to run.
    #[arg(long, value_delimiter = ',')]
    engines: Vec<Engine>,
    /// How many times each engine takes its turn.
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Timed steps in each turn.
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    steps: Option<u32>,
    /// Draws the study of frames into this SVG file.
    #[arg(long)]
    chart: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Arguments { cases, study, engines, rounds, steps, chart } = Arguments::parse();
    if cfg!(debug_assertions) {
        eprintln!("An unoptimised build measures nothing. Run it with --release.");
        return ExitCode::FAILURE;
    }
    let mut plan = study.plan(rounds);
    if !cases.is_empty() {
        plan.cases = cases;
    }
    if !engines.is_empty() {
        plan.engines = engines;
    }
    plan.steps = steps.unwrap_or(plan.steps);
    match study.run(&plan, chart.as_deref()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
