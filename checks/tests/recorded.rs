//! Each broad phase, thread count and order of spawning gives the recorded hashes. `checks/determinism` tries all
//! their combinations, and other CPUs.

use std::process::Command;

#[track_caller]
fn gives_the_recorded_hashes(arguments: &[&str]) {
    let output = Command::new(env!("CARGO_BIN_EXE_determinism")).args(arguments).output();
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.lines().eq(include_str!("../hashes.txt").lines()), "it printed\n{printed}");
}

#[test]
fn auto_on_eight_threads() {
    gives_the_recorded_hashes(&["--threads=8"]);
}

#[test]
fn sweep_and_prune_on_two_threads_spawning_backwards() {
    gives_the_recorded_hashes(&["--broad-phase=sweep", "--threads=2", "--backwards"]);
}

#[test]
fn the_tree_on_one_thread() {
    gives_the_recorded_hashes(&["--broad-phase=tree"]);
}
