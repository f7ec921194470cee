//! Times whole frames of graze2d, `bevy_rapier2d` and Avian on the same scenes, and prints a table.

mod engines;
mod measure;
mod queries;
mod scenes;
mod table;

use std::process::ExitCode;

use clap::Parser;
use engines::Engine;
use measure::{Measured, Row};
use queries::{Answers, Kind};
use scenes::{Case, Scene};

/// The most by which an engine's contacts, hits or distances may differ from graze2d's.
const COUNT_TOLERANCE: f64 = 0.005;

/// The same for the distance of moves, where each engine keeps its own gap and has its own way round a corner.
const MOVE_TOLERANCE: f64 = 0.1;

/// Times whole frames of graze2d, bevy_rapier2d and Avian on the same scenes.
#[derive(Parser)]
struct Arguments {
    /// Scenes to run, as NAME or NAME:COUNT, with /rays, /overlaps, /casts or /moves to time queries.
    /// By default, the whole table.
    cases: Vec<Case>,
    /// Engines to run. By default, all but graze2d's two fixed broad phases.
    #[arg(long, value_delimiter = ',')]
    engines: Vec<Engine>,
    /// How many times each engine takes its turn.
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Timed steps in each turn.
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..))]
    steps: u32,
}

fn main() -> ExitCode {
    let Arguments { mut cases, mut engines, rounds, steps } = Arguments::parse();
    if cfg!(debug_assertions) {
        eprintln!("An unoptimised build measures nothing. Run it with --release.");
        return ExitCode::FAILURE;
    }
    if cases.is_empty() {
        cases = Scene::table();
    }
    if engines.is_empty() {
        engines = Engine::TABLE.to_vec();
    }

    let mut rows = Vec::new();
    for (index, &case) in cases.iter().enumerate() {
        eprint!("[{}/{}] {case} ", index + 1, cases.len());
        rows.push(measure::compare(case, &engines, rounds, steps));
        eprintln!();
    }
    table::print(&rows, &engines);

    let faults: Vec<String> = rows.iter().flat_map(unequal_work).collect();
    faults.iter().for_each(|fault| eprintln!("error: {fault}"));
    if faults.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Says which engines did not do the same work as the first that detects collisions.
fn unequal_work(row: &Row) -> Vec<String> {
    let mut results = row.results.iter().filter(|result| result.engine != Engine::Floor).peekable();
    let of_distance =
        if row.case.queries == Some(Kind::Moves) { MOVE_TOLERANCE } else { COUNT_TOLERANCE };
    let totals = |result: &Measured| {
        let Answers { hits, distance } = result.answers;
        [
            ("contacts", result.contacts as f64, COUNT_TOLERANCE),
            ("hits", hits as f64, COUNT_TOLERANCE),
            ("total distance", distance, of_distance),
        ]
    };
    let Some(expected) = results.peek().copied().map(totals) else { return Vec::new() };
    let mut faults = Vec::new();
    for result in results {
        let (case, engine) = (row.case, result.engine.title());
        for ((what, found, tolerance), (_, expected, _)) in totals(result).into_iter().zip(expected)
        {
            if (found - expected).abs() > tolerance * expected {
                faults.push(format!("{case}: {engine} has {what} of {found}, and not {expected}"));
            }
        }
        if result.contacts > 0 && result.messages == 0 {
            faults.push(format!("{case}: {engine} wrote no messages"));
        }
    }
    faults
}
