//! The studies that need a process for each turn: peak memory never falls, and Bevy counts
//! the cores once.

use std::{path::Path, process::Command, time::Duration};

use clap::ValueEnum;

use super::{Outcome, Plan, tables::titles};
use crate::{
    cases::Case,
    engines::Engine,
    markdown::{milliseconds, print_table, spread, with_commas},
    measure::{Row, median},
};

/// What a process tells of its turn.
#[derive(Clone, Copy)]
struct Turn {
    frame: Duration,
    step: Duration,
    /// Zero where the system does not tell.
    peak_bytes: u64,
}

/// Prints each result for the process that started this one.
pub fn report(rows: &[Row], _: &Plan) {
    let peak = own_status("VmHWM:");
    for result in rows.iter().flat_map(|row| &row.results) {
        let [frame, step] = [result.frame(), median(result.steps())].map(|time| time.as_nanos());
        println!("{frame} {step} {}", peak.unwrap_or(0));
    }
}

pub fn memory(plan: &Plan) -> Outcome {
    let engines: Vec<Engine> =
        plan.engines.iter().copied().filter(|&engine| engine != Engine::Floor).collect();
    let mut lines = Vec::new();
    for &case in &plan.cases {
        let floor = take_turn(case, Engine::Floor, plan, false)?.peak_bytes;
        if floor == 0 {
            return Err("peak memory is read from /proc, which this system does not have".into());
        }
        let mut line = vec![case.to_string(), (floor / 1_000_000).to_string()];
        for &engine in &engines {
            let above = |_| {
                Ok(take_turn(case, engine, plan, false)?.peak_bytes.saturating_sub(floor) as usize
                    / case.count)
            };
            line.push(spread(
                (0..plan.rounds).map(above).collect::<Outcome<Vec<_>>>()?,
                with_commas,
            ));
        }
        lines.push(line);
    }
    let caption = "Peak memory above the floor, in bytes for each collider";
    print_table(caption, &titles(&["Scene", "Floor, MB"], &engines), lines.into_iter());
    Ok(())
}

pub fn threads(plan: &Plan) -> Outcome {
    let cores = std::thread::available_parallelism()?.get();
    let mut lines = Vec::new();
    for &case in &plan.cases {
        let turn = |on_one_core| take_turn(case, Engine::Graze, plan, on_one_core);
        let rounds = (0..plan.rounds).map(|_| Ok([turn(true)?, turn(false)?]));
        let rounds: Vec<[Turn; 2]> = rounds.collect::<Outcome<_>>()?;
        let both = |time: fn(Turn) -> Duration| {
            [0, 1].map(|side| median(rounds.iter().map(|round| time(round[side]))))
        };
        let (frames, steps) = (both(|turn| turn.frame), both(|turn| turn.step));
        let times = frames.into_iter().chain(steps).map(milliseconds);
        let gains = rounds.iter().map(|[one, all]| one.step.div_duration_f64(all.step));
        let gain = spread(gains, |gain| format!("{gain:.2}×"));
        lines.push([case.to_string()].into_iter().chain(times).chain([gain]).collect());
    }
    let [frame, step] = ["Frame", "Step"].map(|what| format!("{what}, {cores}"));
    let titles = ["Scene", "Frame, 1", &frame, "Step, 1", &step, "Step's gain"];
    print_table("Median milliseconds, by the number of cores", &titles, lines.into_iter());
    Ok(())
}

fn take_turn(case: Case, engine: Engine, plan: &Plan, on_one_core: bool) -> Outcome<Turn> {
    let name = engine.to_possible_value().ok_or("the engine has no name")?;
    let program = std::env::current_exe()?;
    let mut command = Command::new(if on_one_core { Path::new("taskset") } else { &program });
    if on_one_core {
        let core = own_status("Cpus_allowed_list:").unwrap_or(0);
        command.args(["--cpu-list", &core.to_string()]).arg(program);
    }
    let output = command
        .args(["--study=alone", "--rounds=1", "--engines", name.get_name(), &case.argument()])
        .arg(format!("--steps={}", plan.steps))
        .output()
        .map_err(|error| format!("cannot run {}: {error}", command.get_program().display()))?;
    let words = str::from_utf8(&output.stdout)?.split_whitespace();
    let [frame, step, kilobytes] = words.map(str::parse).collect::<Result<Vec<u64>, _>>()?[..]
    else {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{} gave no result for {case}: {said}", engine.title()).into());
    };
    eprint!(".");
    let [frame, step] = [frame, step].map(Duration::from_nanos);
    Ok(Turn { frame, step, peak_bytes: 1024 * kilobytes })
}

/// The first number in a field of what Linux tells of this process.
fn own_status(field: &str) -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let value = status.split_once(field)?.1.trim_start();
    value.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}
