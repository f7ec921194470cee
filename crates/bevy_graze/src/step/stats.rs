//! The time and counts of a step.

use std::time::Duration;

use graze::CollisionCounts;

/// The time and counts of a step.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepStats {
    /// Its number, counted from 1.
    pub step: u64,
    /// How many colliders and pairs passed through each phase.
    pub counts: CollisionCounts,
    /// The time taken by the update, the broad phase, the narrow phase and the report.
    pub times: [Duration; 4],
}

impl StepStats {
    /// The unit and value of each diagnostic: the four times, and then the colliders, those that changed, the
    /// candidates, the contacts, the starts and the ends.
    pub fn values(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let CollisionCounts { colliders, changed, candidates, contacts, started, ended, .. } =
            self.counts;
        let counts = [colliders, changed, candidates, contacts, started, ended]
            .map(|count| ("", count as f64));
        self.times.map(|time| ("ms", time.as_secs_f64() * 1000.0)).into_iter().chain(counts)
    }
}
