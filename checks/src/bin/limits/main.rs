//! Tries each stated limit from both sides, each trial in a process of its own under a cap on memory and
//! on time. It needs Linux and `--release`.

mod files;
mod shapes;
mod solids;
mod worlds;

use std::{
    process::{Command, ExitCode},
    time::Instant,
};

use clap::Parser;

const MOST_MEGABYTES: u64 = 2000;

/// A name, the most seconds, and the work. That panics if its outcome is wrong, and else describes it.
type Trial = (&'static str, u32, fn() -> String);

/// Tries each stated limit from both sides.
#[derive(Parser)]
struct Arguments {
    /// Only the trials whose names contain this.
    #[arg(default_value = "")]
    wanted: String,
    /// Runs the trial of exactly that name, in this process.
    #[arg(long, hide = true)]
    child: bool,
}

fn main() -> ExitCode {
    let Arguments { wanted, child } = Arguments::parse();
    let trials =
        worlds::TRIALS.iter().chain(shapes::TRIALS).chain(solids::TRIALS).chain(files::TRIALS);
    if child {
        for (.., work) in trials.filter(|trial| trial.0 == wanted) {
            let start = Instant::now();
            let (outcome, seconds) = (work(), start.elapsed().as_secs_f32());
            println!("{seconds:7.2} | {:7} | {outcome:.70}", kilobytes("VmHWM") / 1000);
        }
        return ExitCode::SUCCESS;
    }

    println!("| {:44} | Seconds | Peak MB | Outcome |\n|---|---:|---:|---|", "Trial");
    let program = std::env::current_exe().expect("this program should have a path");
    let (mut ran, mut failed) = (0, 0);
    for (name, seconds, _) in trials.filter(|trial| trial.0.contains(&wanted)) {
        let output = Command::new("timeout")
            .args([&seconds.to_string(), "prlimit", &format!("--data={MOST_MEGABYTES}000000")])
            .arg(&program)
            .args(["--child", name])
            .env("RUST_BACKTRACE", "0")
            .output()
            .expect("`timeout` and `prlimit` should be installed");
        let [said, error] = [output.stdout, output.stderr].map(String::from_utf8);
        match output.status.code() {
            Some(0) => println!("| {name:44} | {} |", said.unwrap_or_default().trim_end()),
            Some(124) => println!("| {name:44} | FAILED: over {seconds} seconds"),
            _ => println!("| {name:44} | FAILED: {}", error.unwrap_or_default().trim()),
        }
        (ran, failed) = (ran + 1, failed + u32::from(!output.status.success()));
    }
    if ran > 0 && failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// A figure that Linux keeps of this process's memory.
fn kilobytes(field: &str) -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").expect("this should be Linux");
    let line = status.lines().find(|line| line.starts_with(field));
    line.and_then(|line| line.split_whitespace().nth(1)?.parse().ok()).expect("it has that field")
}

/// The error, which must name this `cause`.
fn refused<T>(result: Result<T, impl ToString>, cause: &str) -> String {
    let error = result.err().expect("it should be refused").to_string();
    assert!(error.contains(cause), "{error}");
    format!("refused: {cause}")
}
