//! Which rows of a table have been edited or moved since the last scan.

use std::ops::Range;

use bevy_ecs::{change_detection::Tick, prelude::*};
use graze::{share, useful_threads};

use super::ComputeThreads;

/// Rows are checked in runs of this many, so that those at rest are passed over with SIMD.
pub(super) const RUN: usize = 64;

const RUNS_PER_TASK: usize = 64;

/// So many runs are first looked at together, for any change at all.
const RUNS_PER_GLANCE: usize = 8;

/// Checking this many rows takes about as long as waking a thread.
const ROWS_PER_THREAD: usize = 40_000;

/// Tells which ticks are later than the last scan, in a form that compiles to SIMD.
#[derive(Clone, Copy)]
pub(super) struct Changes {
    now: u32,
    since: u32,
}

/// One table, as it is and as it was. A column that it lacks is empty.
pub(super) struct Rows<'a> {
    pub(super) changes: Changes,
    pub(super) entities: &'a [Entity],
    pub(super) pose_ticks: &'a [Tick],
    /// Those of every other column that is read.
    pub(super) edit_ticks: [&'a [Tick]; 5],
}

/// What has happened in one run, as a bit for each row.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// It has another entity than it had, or a new value other than a pose.
    pub(super) edited: u64,
    pub(super) moved: u64,
}

impl Changes {
    /// With no last scan, all has changed.
    pub(super) fn new(last_scan: Option<Tick>, now: Tick) -> Self {
        let since = last_scan.map_or(u32::MAX, |last| now.get().wrapping_sub(last.get()));
        Self { now: now.get(), since }
    }

    #[inline]
    pub(super) fn has(self, tick: Tick) -> bool {
        self.now.wrapping_sub(tick.get()) < self.since
    }

    /// Whether it may have any of `ticks`. That takes two instructions for four, and errs only for very old ticks.
    #[inline(always)]
    fn may_have(self, ticks: &[Tick]) -> bool {
        let last_scan = self.now.wrapping_sub(self.since);
        let ages =
            ticks.iter().fold(self.since, |ages, tick| ages | last_scan.wrapping_sub(tick.get()));
        ages.cast_signed() < 0
    }
}

impl Rows<'_> {
    /// Replaces `runs`. `known` is the entity that each row last had.
    #[inline]
    pub(super) fn check(&self, known: &[Entity], runs: &mut Vec<Run>) {
        runs.resize(self.entities.len().div_ceil(RUN), Run::default());
        let workers = 0..useful_threads(&ComputeThreads, self.entities.len(), ROWS_PER_THREAD);
        share(
            &ComputeThreads,
            workers,
            runs.chunks_mut(RUNS_PER_TASK).enumerate(),
            |_, (task, runs)| {
                for (first, runs) in (task * RUNS_PER_TASK * RUN..)
                    .step_by(RUNS_PER_GLANCE * RUN)
                    .zip(runs.chunks_mut(RUNS_PER_GLANCE))
                {
                    if self.are_as_they_were(
                        known,
                        first..self.entities.len().min(first + RUNS_PER_GLANCE * RUN),
                    ) {
                        runs.fill(Run::default());
                        continue;
                    }
                    for (first, run) in (first..).step_by(RUN).zip(runs) {
                        let rows = first..self.entities.len().min(first + RUN);
                        let mut edited = self.replaced(known, rows.clone());
                        for ticks in self.edit_ticks {
                            edited |= self.changed(ticks, rows.clone());
                        }
                        *run = Run { edited, moved: self.changed(self.pose_ticks, rows) };
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn are_as_they_were(&self, known: &[Entity], rows: Range<usize>) -> bool {
        let may_have = |ticks: &[Tick]| {
            ticks.get(rows.clone()).is_some_and(|ticks| self.changes.may_have(ticks))
        };
        !(may_have(self.pose_ticks) || self.edit_ticks.into_iter().any(may_have))
            && self.differences(known, rows).fold(0, |all, bits| all | bits) == 0
    }

    /// For each row, a number that is 0 if it has the entity that it had.
    #[inline(always)]
    fn differences(
        &self,
        known: &[Entity],
        rows: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = u64> + Clone {
        known[rows.clone()].iter().zip(&self.entities[rows]).map(|(a, b)| a.to_bits() ^ b.to_bits())
    }

    #[inline(always)]
    fn replaced(&self, known: &[Entity], rows: Range<usize>) -> u64 {
        let differences = self.differences(known, rows);
        match differences.clone().fold(0, |all, bits| all | bits) {
            0 => 0,
            _ => bits_of(differences.map(|bits| bits != 0)),
        }
    }

    #[inline(always)]
    fn changed(&self, ticks: &[Tick], rows: Range<usize>) -> u64 {
        let changed =
            ticks.get(rows).unwrap_or_default().iter().map(|&tick| self.changes.has(tick));
        match changed.clone().map(u32::from).sum() {
            0 => 0,
            u64::BITS => u64::MAX,
            _ => bits_of(changed),
        }
    }
}

/// Forgets a scan that is too old to compare. Ticks wrap around, in hours, while detection may be paused, and Bevy
/// ages only its own.
pub(super) fn aged(last_scan: Option<Tick>, now: Tick) -> Option<Tick> {
    last_scan.filter(|last| now.get().wrapping_sub(last.get()) <= Tick::MAX.get() / 2)
}

#[inline]
fn bits_of(rows: impl DoubleEndedIterator<Item = bool>) -> u64 {
    rows.rev().fold(0, |bits, is_set| bits << 1 | u64::from(is_set))
}

#[cfg(test)]
mod tests {
    use super::{Changes, Tick, aged};

    #[test]
    fn an_edit_early_in_a_pause_is_seen_after_the_ticks_have_wrapped() {
        let (edit, now) = (Tick::new(900), Tick::new(500));
        let last_scan = aged(Some(Tick::new(100)), Tick::new(1 << 29));
        assert!(!Changes::new(last_scan, now).has(edit));
        let last_scan = aged(last_scan, Tick::new(1 << 31));
        assert!(Changes::new(last_scan, now).has(edit));
    }
}
