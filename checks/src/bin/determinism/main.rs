//! Plays some scenes for 1,000 steps each, and prints a hash of all contacts, events, query results
//! and moves. However and wherever it runs, it must print what `hashes.txt` holds.

mod digest;
mod scenes;
mod stage;

use std::process::ExitCode;

use bevy_graze2d::BroadPhase;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use stage::Stage;

const USAGE: &str = "usage: determinism auto|sweep|tree THREADS forwards|backwards";

const STEPS: u32 = 1000;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match hashes(&arguments.join(" ")) {
        Some(hashes) => print!("{hashes}"),
        // In a browser or Node, `main` runs as the module loads.
        None if cfg!(target_family = "wasm") => {}
        None => {
            eprintln!("{USAGE}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// A line for each scene, or nothing if `arguments` do not follow the usage.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn hashes(arguments: &str) -> Option<String> {
    let [broad_phase, threads, order] = *arguments.split(' ').collect::<Vec<_>>() else {
        return None;
    };
    let broad_phase = match broad_phase {
        "auto" => BroadPhase::Auto,
        "sweep" => BroadPhase::SweepAndPrune,
        "tree" => BroadPhase::RTree,
        _ => return None,
    };
    let spawns_backwards = ["forwards", "backwards"].iter().position(|&word| word == order)? == 1;
    // A step uses its own thread and the pool's.
    let helpers = threads.parse::<usize>().ok()?.checked_sub(1)?;
    if helpers > 0 {
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(helpers).build());
    }

    let lines = scenes::ALL.map(|(name, direct)| {
        let mut stage = Stage::new(broad_phase, spawns_backwards);
        for step in 0..STEPS {
            direct(&mut stage, step);
            stage.step();
        }
        format!("{name:5}  {}\n", stage.digest())
    });
    assert_eq!(ComputeTaskPool::try_get().map_or(0, |pool| pool.thread_num()), helpers);
    Some(lines.concat())
}
