//! The tables of the studies in which all engines share one process.

use std::time::Duration;

use super::{HEADLINES, Plan};
use crate::{
    cases::Case,
    engines::Engine,
    markdown::{self, cell, milliseconds, print_table, spread, with_commas},
    measure::{Measured, Row, median, percentile},
};

pub fn times(rows: &[Row], plan: &Plan) {
    let (queries, frames): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| row.case.queries.is_some());
    against_peers("a whole frame", "Contacts", &frames, plan, |result| result.contacts);
    against_peers("10,000 queries", "Hits", &queries, plan, |result| result.answers.hits);

    HEADLINES.iter().for_each(|cases| _ = print_mean(cases, rows, plan));

    let lines = frames.iter().filter_map(|row| {
        let stats = &row.result(Engine::Graze)?.stats;
        let phase = |phase| median(stats.iter().map(|stats| stats.times[phase]));
        let candidates = with_commas(stats.last()?.counts.candidates);
        Some(line(row, [candidates].into_iter().chain((0..4).map(phase).map(milliseconds))))
    });
    let titles = ["Scene", "Candidates", "Update", "Broad", "Narrow", "Report"];
    print_table("Median milliseconds for each of graze's phases", &titles, lines);
}

/// The geometric mean of the speed-ups in `cases`, if they have all been run.
fn print_mean(cases: &str, rows: &[Row], plan: &Plan) -> Option<()> {
    let speed_ups = |case: &str| {
        let case = case.parse::<Case>().ok()?.argument();
        Some(rows.iter().find(|row| row.case.argument() == case)?.speed_ups())
            .filter(|all| !all.is_empty())
    };
    let all = cases.split_whitespace().map(speed_ups).collect::<Option<Vec<_>>>()?;
    let mean = |round: usize| {
        let product = all.iter().map(|case| case[round] as f32).product();
        f64::from(bevy::math::ops::powf(product, 1.0 / all.len() as f32))
    };
    println!(
        "\nGeometric mean of {cases}: {}",
        spread((0..plan.rounds as usize).map(mean), markdown::ratio)
    );
    Some(())
}

pub fn broad_phases(rows: &[Row], _: &Plan) {
    let lines = rows.iter().map(|row| {
        let step =
            |engine| cell(row.result(engine), |it| spread(it.by_turn(it.steps()), milliseconds));
        line(row, [Engine::Graze, Engine::Sweep, Engine::Tree].into_iter().map(step))
    });
    let titles = ["Scene", "`Auto`", "`SweepAndPrune`", "`RTree`"];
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
        let raw = |turn: &[Duration]| {
            percentile(turn.iter().copied(), 99).div_duration_f64(median(turn.iter().copied()))
        };
        let early = &row.result(Engine::Graze)?.early_steps;
        let early_steps = early.len() / plan.rounds as usize;
        let usual = |step| median(early.iter().skip(step).step_by(early_steps).copied());
        let worst = (0..early_steps).map(usual).fold(times[2], Duration::max);
        let ratios = [
            ratio(times[1], times[0]),
            ratio(worst, times[0]),
            spread(all.chunks(steps).map(raw), |ratio| format!("{ratio:.2}")),
        ];
        Some(line(row, [milliseconds(times[0])].into_iter().chain(ratios)))
    });
    let titles = ["Scene", "Median", "99th / median", "Worst / median", "99th, unfiltered"];
    print_table("Milliseconds for graze's step", &titles, lines);
}

pub fn loading(rows: &[Row], plan: &Plan) {
    let line = |row: &Row, frames: &str, times: fn(&Measured) -> &[Duration]| {
        let time = |result: &Measured| spread(times(result).iter().copied(), milliseconds);
        let cells = plan.engines.iter().map(|&engine| cell(row.result(engine), time));
        [format!("{}, {frames}", row.case)].into_iter().chain(cells).collect()
    };
    let lines = rows.iter().flat_map(|row| {
        [line(row, "first frame", |it| &it.loads), line(row, "first ten frames", |it| &it.warm_ups)]
    });
    print_table(
        "Median milliseconds to spawn a scene and run it",
        &titles(&["Scene"], &plan.engines),
        lines,
    );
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
        let time = |&engine: &Engine| {
            cell(row.result(engine), |result| match engine {
                Engine::Graze => spread(result.turns(), milliseconds),
                _ => milliseconds(result.frame()),
            })
        };
        let speed_up = spread(row.speed_ups(), markdown::ratio);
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
