//! Whether the engines did the same work. A fast wrong answer is easy.

use crate::{
    engines::Engine,
    measure::{Measured, Row},
    queries::{Answers, Kind},
};

/// The most by which an engine's contacts, hits or distances may differ from graze's.
const COUNT_TOLERANCE: f64 = 0.005;

/// That for contacts in 3D, where the peers differ from each other by over 1%.
const CONTACTS_3D_TOLERANCE: f64 = 0.015;

/// In the 3D level, Avian finds about 1.5% fewer than both of the others.
const AVIAN_3D_TOLERANCE: f64 = 0.02;

/// That for the distance of moves, where each engine keeps its own gap and has its own way round a corner.
const MOVE_TOLERANCE: f64 = 0.1;

/// Says which engines did not do the same work as the first that detects collisions.
pub fn faults(row: &Row) -> Vec<String> {
    let mut results = row.results.iter().filter(|result| result.engine != Engine::Floor).peekable();
    let of_distance =
        if row.case.queries == Some(Kind::Moves) { MOVE_TOLERANCE } else { COUNT_TOLERANCE };
    let totals = |result: &Measured| {
        let Answers { hits, distance } = result.answers;
        [
            (
                "contacts",
                result.contacts as f64,
                match (row.case.scene.is_3d(), result.engine) {
                    (true, Engine::Avian) => AVIAN_3D_TOLERANCE,
                    (true, _) => CONTACTS_3D_TOLERANCE,
                    (false, _) => COUNT_TOLERANCE,
                },
            ),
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
            if !(0.0..=tolerance * expected).contains(&(found - expected).abs()) {
                faults.push(format!("{case}: {engine} has {what} of {found}, and not {expected}"));
            }
        }
        if result.contacts > 0 && result.messages == 0 {
            faults.push(format!("{case}: {engine} wrote no messages"));
        }
    }
    faults
}
