//! Plays some scenes, and prints a hash of all contacts, events, query results
//! and moves. However and wherever it runs, it must print what `hashes.txt` holds.

mod digest;
mod scenes;
mod solids;
mod stage;

use bevy_graze2d::BroadPhase;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use clap::{Parser, ValueEnum};
use stage::Stage;

const STEPS: u32 = 1000;

/// Prints a hash of all results of each scene.
#[derive(Parser)]
struct Arguments {
    /// How candidate pairs are found.
    #[arg(long, default_value = "auto")]
    broad_phase: Phase,
    /// How many threads a step may use.
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    threads: u16,
    /// Spawns the entities in the opposite order.
    #[arg(long)]
    backwards: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Phase {
    Auto,
    Sweep,
    Tree,
}

fn main() {
    // In a browser or Node, `main` runs as the module loads.
    if cfg!(not(target_family = "wasm")) {
        print!("{}", play(&Arguments::parse()));
    }
}

/// What the program prints for these `arguments`, or why they are wrong.
#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hashes(arguments: Vec<String>) -> String {
    let arguments = Arguments::try_parse_from(["determinism".into()].into_iter().chain(arguments));
    arguments.map_or_else(|error| error.to_string(), |arguments| play(&arguments))
}

/// A line for each scene.
fn play(arguments: &Arguments) -> String {
    let broad_phase = match arguments.broad_phase {
        Phase::Auto => BroadPhase::Auto,
        Phase::Sweep => BroadPhase::SweepAndPrune,
        Phase::Tree => BroadPhase::RTree,
    };
    // A step uses its own thread and the pool's.
    let helpers = usize::from(arguments.threads) - 1;
    if helpers > 0 {
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(helpers).build());
    }

    let lines = scenes::ALL.map(|(name, direct)| {
        let mut stage = Stage::new(broad_phase, arguments.backwards);
        for step in 0..STEPS {
            direct(&mut stage, step);
            stage.step();
        }
        format!("{name:5}  {}\n", stage.digest())
    });
    let solids = solids::play(broad_phase, arguments.backwards);
    assert_eq!(ComputeTaskPool::try_get().map_or(0, |pool| pool.thread_num()), helpers);
    lines.concat() + &solids
}
