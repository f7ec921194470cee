//! Prints tables as Markdown.

use std::{cmp::Ordering, time::Duration};

/// Prints a table under its caption, unless it has no rows.
pub fn print_table(caption: &str, titles: &[&str], rows: impl Iterator<Item = Vec<String>>) {
    let mut rows = rows.peekable();
    if rows.peek().is_none() {
        return;
    }
    println!("\n{caption}:\n");
    print_cells(titles);
    println!("|---|{}", "---:|".repeat(titles.len() - 1));
    rows.for_each(|cells| print_cells(&cells));
}

pub fn milliseconds(time: Duration) -> String {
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

/// The median of one figure from each round, and their range.
pub fn spread<T: Copy + PartialOrd>(
    rounds: impl IntoIterator<Item = T>,
    show: impl Fn(T) -> String,
) -> String {
    let mut all = Vec::from_iter(rounds);
    all.sort_by(|a, b| a.partial_cmp(b).unwrap_or(Ordering::Equal));
    match all[..] {
        [] => "-".into(),
        [only] => show(only),
        [least, .., most] => {
            format!("{} ({}–{})", show(all[all.len() / 2]), show(least), show(most))
        }
    }
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.1}×")
}

/// A cell that is a dash where there is nothing to show.
pub fn cell<T>(value: Option<T>, show: impl Fn(T) -> String) -> String {
    value.map_or("-".into(), show)
}

fn print_cells(cells: &[impl AsRef<str>]) {
    println!("| {} |", Vec::from_iter(cells.iter().map(AsRef::as_ref)).join(" | "));
}
