//! Prints the results as Markdown.

use std::{fmt::Display, time::Duration};

use crate::{
    engines::Engine,
    measure::{Measured, Row},
};

pub fn print(rows: &[Row], engines: &[Engine]) {
    let (queries, rows): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| row.case.queries.is_some());
    print_times("a whole frame", "Contacts", &rows, engines, |result| result.contacts);
    print_times("10,000 queries", "Hits", &queries, engines, |result| result.answers.hits);

    if engines.contains(&Engine::Graze2d) && !rows.is_empty() {
        println!("\nMedian milliseconds for each of graze2d's phases:\n");
        print_header(&["Scene", "Candidates", "Update", "Broad", "Narrow", "Report"]);
    }
    for (row, result) in rows.iter().filter_map(|row| Some((row, row.result(Engine::Graze2d)?))) {
        let candidates = result.stats.last().map_or(0, |stats| stats.counts.candidates);
        let mut cells = vec![row.case.to_string(), with_commas(candidates)];
        cells.extend((0..4).map(|phase| {
            let times = result.stats.iter().map(|stats| {
                [stats.update_time, stats.broad_time, stats.narrow_time, stats.report_time][phase]
            });
            rounded(median(times))
        }));
        print_cells(&cells);
    }
}

fn print_times(
    what: &str,
    counted: &str,
    rows: &[&Row],
    engines: &[Engine],
    count: fn(&Measured) -> usize,
) {
    let has_run = |engine: &Engine| rows.iter().any(|row| row.result(*engine).is_some());
    let engines: Vec<Engine> = engines.iter().copied().filter(has_run).collect();
    if engines.is_empty() {
        return;
    }
    println!("\nMedian milliseconds for {what}:\n");
    let titles: Vec<&str> = engines.iter().map(|engine| engine.title()).collect();
    print_header(&[&["Scene", counted], &titles[..], &["Speed-up"]].concat());
    for row in rows {
        let first = row.results.iter().find(|result| result.engine != Engine::Floor);
        let mut cells = vec![row.case.to_string(), with_commas(first.map_or(0, count))];
        let time = |result: &Measured| rounded(median(result.frames.iter().copied()));
        cells.extend(engines.iter().map(|&engine| row.result(engine).map_or("-".into(), time)));
        cells.push(speed_up(row).map_or("-".into(), |ratio| format!("{ratio:.1}×")));
        print_cells(&cells);
    }
}

/// The time of the faster peer that gives normals, over graze2d's.
fn speed_up(row: &Row) -> Option<f64> {
    let frame = |engine| Some(median(row.result(engine)?.frames.iter().copied()));
    let peer = [Engine::Rapier, Engine::Avian].into_iter().filter_map(frame).min()?;
    Some(peer.div_duration_f64(frame(Engine::Graze2d)?))
}

fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<Duration> = times.collect();
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

fn rounded(time: Duration) -> String {
    let milliseconds = time.as_secs_f64() * 1000.0;
    let decimals = [100.0, 10.0, 0.1].iter().filter(|&&limit| milliseconds < limit).count();
    format!("{milliseconds:.decimals$}")
}

pub fn with_commas(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

fn print_header(titles: &[&str]) {
    print_cells(titles);
    println!("|{}|{}", "-".repeat(25), "-----------:|".repeat(titles.len() - 1));
}

fn print_cells(cells: &[impl Display]) {
    let numbers: String = cells[1..].iter().map(|cell| format!(" {cell:>10} |")).collect();
    println!("| {:23} |{numbers}", cells[0]);
}
