//! The tables of the studies in which all engines share one process.

use std::time::Duration;

use super::Plan;
use crate::{
    engines::Engine,
    markdown::{cell, milliseconds, print_table, with_commas},
    measure::{Measured, Row, median, percentile},
};

pub fn times(rows: &[Row], plan: &Plan) {
    let (queries, frames): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| row.case.queries.is_some());
    against_peers("a whole frame", "Contacts", &frames, plan, |result| result.contacts);
    against_peers("10,000 queries", "Hits", &queries, plan, |result| result.answers.hits);

    let lines = frames.iter().filter_map(|row| {
        let stats = &row.result(Engine::Graze)?.stats;
        let phase = |phase| median(stats.iter().map(|stats| stats.times[phase]));
        let candidates = with_commas(stats.last()?.counts.candidates);
        Some(line(row, [candidates].into_iter().chain((0..4).map(phase).map(milliseconds))))
    });
    let titles = ["Scene", "Candidates", "Update", "Broad", "Narrow", "Report"];
    print_table("Median milliseconds for each of graze's phases", &titles, lines);
}

pub fn broad_phases(rows: &[Row], _: &Plan) {
    let lines = rows.iter().filter_map(|row| {
        let step = |engine| Some(median(row.result(engine)?.steps()));
        let times = [step(Engine::Graze)?, step(Engine::Sweep)?, step(Engine::Tree)?];
        let ratio = ratio(times[0], times[1].min(times[2]));
        Some(line(row, times.map(milliseconds).into_iter().chain([ratio])))
    });
    let titles = ["Scene", "Auto", "Sweep only", "Tree only", "Auto / best"];
    print_table("Median milliseconds for graze's step", &titles, lines);
}

/// Every round plays the same steps. A hitch of graze's is in all of them, and one of the
/// machine's is not, so each step counts with its median over the rounds. The worst is that of all steps but the first,
/// which spawns the scene.
pub fn hitches(rows: &[Row], plan: &Plan) {
    let lines = rows.iter().filter_map(|row| {
        let all: Vec<Duration> = row.result(Engine::Graze)?.steps().collect();
        let steps = plan.steps as usize;
        let usual = |step| median(all.iter().skip(step).step_by(steps).copied());
        let times = [50, 99, 100].map(|percent| percentile((0..steps).map(usual), percent));
        let raw = [50, 99].map(|percent| percentile(all.iter().copied(), percent));
        let early = &row.result(Engine::Graze)?.early_steps;
        let early_steps = early.len() / plan.rounds as usize;
        let usual = |step| median(early.iter().skip(step).step_by(early_steps).copied());
        let worst = (0..early_steps).map(usual).fold(times[2], Duration::max);
        let ratios = [ratio(times[1], times[0]), ratio(worst, times[0]), ratio(raw[1], raw[0])];
        Some(line(row, [milliseconds(times[0])].into_iter().chain(ratios)))
 });
 let titles = ["Scene", "Median", "99th / median", "Worst / median", "99th, unfiltered"];
    print_table("Milliseconds for graze's step", &titles, lines);
}

pub fn loading(rows: &[Row], plan: &Plan) {
    let titles = titles(&["Scene"], &plan.engines);
    let table = |frames: &str, times: fn(&Measured) -> &[Duration]| {
        let time = |result: &Measured| milliseconds(median(times(result).iter().copied()));
        let cells =
            |row| line(row, plan.engines.iter().map(|&engine| cell(row.result(engine), time)));
        let caption = format!("Median milliseconds to spawn a scene and run {frames}");
        print_table(&caption, &titles, rows.iter().map(cells));
    };
    table("its first frame", |result| &result.loads);
    table("its first ten frames", |result| &result.warm_ups);
}

/// `first`, and then the name of each engine.
pub fn titles(first: &[&'static str], engines: &[Engine]) -> Vec<&'static str> {
    first.iter().copied().chain(engines.iter().map(|engine| engine.title())).collect()
}

fn against_peers(
    what: &str,
    counted: &'static str,
    rows: &[&Row],
    plan: &Plan,
    count: fn(&Measured) -> usize,
) {
    let has_run = |engine: &Engine| rows.iter().any(|row| row.result(*engine).is_some());
    let engines: Vec<Engine> = plan.engines.iter().copied().filter(has_run).collect();
    let lines = rows.iter().map(|row| {
        let first = row.results.iter().find(|result| result.engine != Engine::Floor);
        let time = |&engine| cell(row.result(engine).map(Measured::frame), milliseconds);
        let speed_up = cell(row.speed_up(), |ratio| format!("{ratio:.1}×"));
        let count = with_commas(first.map_or(0, count));
        line(row, [count].into_iter().chain(engines.iter().map(time)).chain([speed_up]))
    });
    let titles = [titles(&["Scene", counted], &engines), vec!["Speed-up"]].concat();
    print_table(&format!("Median milliseconds for {what}"), &titles, lines);
}

fn line(row: &Row, cells: impl Iterator<Item = String>) -> Vec<String> {
    [row.case.to_string()].into_iter().chain(cells).collect()
}

fn ratio(time: Duration, other: Duration) -> String {
    format!("{:.2}", time.div_duration_f64(other))
}
