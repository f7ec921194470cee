//! What started and what ended, on one page of a step's list.

use std::num::NonZeroU32;

use super::{Flip, Overlap};
use crate::{broad::Pair, buffer::clear_for};

/// How a pair began.
#[derive(Clone, Copy)]
pub struct Start<C: Flip> {
    /// When in the step, from 0 to 1. Only a swept collider meets anything before the end.
    pub fraction: f32,
    /// The contact at that time.
    pub contact: C,
}

/// What a step brought to one page of its list.
pub(super) struct Changes<C: Flip, R> {
    /// The index of each overlap that started, and the number of its impact, from 1, if it had one.
    pub(super) started: Vec<(u32, Option<NonZeroU32>)>,
    pub(super) impacts: Vec<Start<C>>,
    pub(super) ended: Vec<R>,
}

impl<C: Flip, R> Default for Changes<C, R> {
    fn default() -> Self {
        Self { started: Vec::new(), impacts: Vec::new(), ended: Vec::new() }
    }
}

impl<C: Flip, R: Flip> Changes<C, R> {
    /// Merges a page with the `old` overlaps among its keys, and lists the records that go on.
    #[inline]
    pub(super) fn compare<'a>(
        &mut self,
        old: impl Iterator<Item = (&'a [Overlap<C>], &'a [Option<R>])>,
        page: &[Overlap<C>],
        records: &mut Vec<Option<R>>,
    ) where
        C: 'a,
        R: 'a,
    {
        self.ended.clear();
        clear_for(records, page.len());
        records.resize(page.len(), None);
        let mut next = 0;
        for (old, old_records) in old {
            for (old, record) in old.iter().zip(old_records) {
                while page.get(next).is_some_and(|new| new.pair.key() < old.pair.key()) {
                    next += 1;
                }
                // The slots tell a collider from an earlier one that had its id. A crossing was over when
                // its step ended, so whatever follows it is a new collision.
                let goes_on =
                    |new: &Overlap<C>| (new.pair == old.pair) & !(old.has_crossed | new.is_refused);
                if page.get(next).is_some_and(goes_on) {
                    records[next] = *record;
                    next += 1;
                } else {
                    self.ended.extend(*record);
                }
            }
        }
    }

    /// Starts each overlap that has no record, unless it is refused.
    #[inline]
    pub(super) fn begin(
        &mut self,
        page: &[Overlap<C>],
        records: &mut [Option<R>],
        start: impl Fn(&Pair) -> Option<R>,
        impact: impl Fn(&Pair) -> Option<Start<C>>,
    ) {
        let Self { started, impacts, .. } = self;
        impacts.clear();
        // They are listed with no branch, so that the misses of the cache in `start` can overlap.
        let mut count = 0;
        clear_for(started, page.len());
        started.resize(page.len(), (0, None));
        for (index, (overlap, record)) in (0..).zip(page.iter().zip(&*records)) {
            started[count] = (index, None);
            count += usize::from(record.is_none() & !overlap.is_refused);
        }
        started.truncate(count);
        started.retain_mut(|(index, own_impact)| {
            let (pair, record) = (&page[*index as usize].pair, &mut records[*index as usize]);
            *record = start(pair);
            if let Some(impact) = impact(pair) {
                impacts.push(impact);
                *own_impact = NonZeroU32::new(impacts.len() as u32);
            }
            record.is_some()
        });
    }

    /// The index of an overlap that started, and its impact.
    #[inline]
    pub(super) fn start(&self, place: u32) -> (usize, Option<&Start<C>>) {
        let (index, impact) = self.started[place as usize];
        (index as usize, impact.map(|impact| &self.impacts[impact.get() as usize - 1]))
    }
}
