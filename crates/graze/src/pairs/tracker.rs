//! Started and ended, from the difference between two sorted lists of pairs.

use std::{
    mem,
    sync::{Mutex, OnceLock, PoisonError},
};

use super::{
    Overlap, OverlapList, Start,
    changes::Changes,
    list::{Place, keys_of},
    sort::IdSorter,
};
use crate::{
    Vector,
    broad::{Pair, Proxies},
    threads::{Threads, share, useful_threads},
};

/// Comparing this many overlaps with the last step's takes about as long as waking a thread.
const OVERLAPS_PER_THREAD: usize = 2000;

/// Something that is known of a pair, from one of its sides.
pub trait Flip: Copy + Send + Sync {
    /// The same, with the two sides swapped.
    #[must_use]
    fn flipped(self) -> Self;
}

/// The pairs that collided in the last step, each with a record that the caller made when it
/// started, and the changes that the step brought.
pub struct Tracker<C: Flip, R> {
    /// In the order of their ids. Refused overlaps are here too, since they keep their contact.
    overlaps: OverlapList<C>,
    /// For each overlap, page by page, its record, unless it is refused.
    records: Vec<Vec<Option<R>>>,
    spare_records: Vec<Vec<Option<R>>>,
    changes: Vec<Changes<C, R>>,
    /// The page of each start and its place there, in the order of time and then of their ids.
    starts: Vec<[u32; 2]>,
    /// Places in `overlaps`, in the order of the second id. It is built when first needed.
    by_second_id: OnceLock<IdSorter>,
    spare_sorter: Mutex<IdSorter>,
    /// How many overlaps have a record.
    len: usize,
    step: u64,
}

impl<C: Flip, R> Default for Tracker<C, R> {
    fn default() -> Self {
        Self {
            overlaps: OverlapList::default(),
            records: Vec::new(),
            spare_records: Vec::new(),
            changes: Vec::new(),
            starts: Vec::new(),
            by_second_id: OnceLock::new(),
            spare_sorter: Mutex::default(),
            len: 0,
            step: 0,
        }
    }
}

impl<C: Flip, R: Flip> Tracker<C, R> {
    /// Takes `next` as the new list, and leaves the old one there to be reused.
    ///
    /// `start` makes the record of a pair that starts, or refuses it. `impact` tells when and
    /// how it met, if that was before the end of the step, given the old list.
    pub(crate) fn advance(
        &mut self,
        next: &mut OverlapList<C>,
        threads: &dyn Threads,
        start: impl Fn(&Pair) -> Option<R> + Sync,
        impact: impl Fn(&Pair, &OverlapList<C>) -> Option<(f32, C)> + Sync,
    ) {
        let Self { overlaps: last, records: last_records, spare_records, changes, .. } = self;
        spare_records.resize_with(next.pages.len(), Vec::new);
        changes.resize_with(next.pages.len(), Changes::default);
        let workers = useful_threads(threads, next.count(), OVERLAPS_PER_THREAD);
        let tasks = spare_records.iter_mut().zip(changes.iter_mut()).enumerate();
        share(threads, 0..workers, tasks, |_, (page, (records, changes))| {
            let old = last
                .within(keys_of(page, &next.breaks))
                .map(|(page, run)| (&last.pages[page][run.clone()], &last_records[page][run]));
            let impact = |pair: &Pair| {
                impact(pair, last).map(|(fraction, contact)| Start { fraction, contact })
            };
            // Neighbouring pages share a cache line, so the lists are filled where they have their own.
            let mut own = (mem::take(records), mem::take(changes));
            own.1.compare(old, &next.pages[page], &mut own.0);
            own.1.begin(&next.pages[page], &mut own.0, &start, impact);
            (*records, *changes) = own;
        });

        self.put_starts_in_order_of_time();
        mem::swap(&mut self.overlaps, next);
        mem::swap(&mut self.records, &mut self.spare_records);
        self.forget_index();
        self.len = self.len + self.started_count() - self.ended_count();
        self.step = self.step.wrapping_add(1);
    }

    fn put_starts_in_order_of_time(&mut self) {
        let Self { changes, starts, .. } = self;
        starts.clear();
        for (page, changes) in (0..).zip(&*changes) {
            starts.extend((0..changes.started.len() as u32).map(|place| [page, place]));
        }
        if changes.iter().any(|page| !page.impacts.is_empty()) {
            starts.sort_unstable_by_key(|&[page, place]| {
                let impact = changes[page as usize].start(place).1;
                (impact.map_or(1.0, |start| start.fraction).to_bits(), page, place)
            });
        }
    }

    /// Gives each pair the ids that its colliders now have, and puts sides and pairs back in order.
    pub(crate) fn renumber<V: Vector>(&mut self, proxies: Proxies<V>) {
        for (overlap, record) in self.overlaps.iter_mut().zip(self.records.iter_mut().flatten()) {
            let pair = proxies.pair(overlap.pair.slots);
            if mem::replace(&mut overlap.pair, pair).slots != pair.slots {
                overlap.contact = overlap.contact.flipped();
                *record = record.map(R::flipped);
            }
        }
        if self.overlaps.iter().is_sorted_by(|a, b| a.pair.key() < b.pair.key()) {
            self.overlaps.fix_breaks();
        } else {
            let mut all: Vec<_> = self.all().map(|(&it, record)| (it, record.copied())).collect();
            all.sort_by_key(|(overlap, _)| (overlap.pair.key(), overlap.pair.slots));
            // A state that was read from a file can list a pair twice.
            all.dedup_by_key(|(overlap, _)| overlap.pair);
            self.set_pairs(all);
        }
        self.forget_index();
    }

    /// Takes `pairs` for those of the last step, whose number is `step`. Returns what it had instead.
    pub(crate) fn replace<V: Vector>(
        &mut self,
        step: u64,
        pairs: impl IntoIterator<Item = (Overlap<C>, Option<R>)>,
        proxies: Proxies<V>,
    ) -> OverlapList<C> {
        let old = self.set_pairs(pairs);
        self.renumber(proxies);
        (self.len, self.step) = (self.iter().count(), step);
        old
    }

    /// Puts `pairs` on one page, forgets the last step's changes, and returns the old list.
    fn set_pairs(
        &mut self,
        pairs: impl IntoIterator<Item = (Overlap<C>, Option<R>)>,
    ) -> OverlapList<C> {
        let (page, records) = pairs.into_iter().unzip();
        self.records = vec![records];
        self.starts.clear();
        self.changes.clear();
        mem::replace(&mut self.overlaps, OverlapList { pages: vec![page], breaks: Vec::new() })
    }

    /// How many steps have been taken, which is also the number of the last.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The pairs that collide, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (&Overlap<C>, &R)> {
        self.all().filter_map(|(overlap, record)| Some((overlap, record?)))
    }

    /// Every overlap, with its record unless it was refused.
    pub fn all(&self) -> impl Iterator<Item = (&Overlap<C>, Option<&R>)> {
        let pages = self.overlaps.pages.iter().zip(&self.records);
        pages.flat_map(|(page, records)| page.iter().zip(records.iter().map(Option::as_ref)))
    }

    /// The pairs that collide, with their records open to change.
    pub fn records_mut(&mut self) -> impl Iterator<Item = (&Pair, &mut R)> {
        let pairs = self.overlaps.iter().zip(self.records.iter_mut().flatten());
        pairs.filter_map(|(overlap, record)| Some((&overlap.pair, record.as_mut()?)))
    }

    /// The pairs that started in the last step, in the order of time and then of their ids.
    pub fn started(&self) -> impl Iterator<Item = (Start<C>, &R)> {
        self.starts.iter().map(|&[page, place]| {
            let (index, impact) = self.changes[page as usize].start(place);
            let (overlap, record) = self.at([page as usize, index]).expect("a start has a record");
            (impact.copied().unwrap_or(Start { fraction: 1.0, contact: overlap.contact }), record)
        })
    }

    /// The records of the pairs that ended in the last step, in the order of their ids.
    pub fn ended(&self) -> impl Iterator<Item = &R> {
        self.changes.iter().flat_map(|page| &page.ended)
    }

    /// Whether a filter refused `pair` in the last step.
    pub fn is_refused(&self, pair: &Pair) -> bool {
        self.overlaps.get(pair).is_some_and(|overlap| overlap.is_refused)
    }

    /// What is known of `pair`, if it collides, by a binary search.
    pub fn get(&self, pair: &Pair) -> Option<(&Overlap<C>, &R)> {
        self.at(self.overlaps.place_of(pair)?)
    }

    /// The pairs of one id, in the order of the other's, by binary searches.
    pub fn with(&self, id: u32) -> impl Iterator<Item = (&Overlap<C>, &R)> {
        let by_second = self.by_second_id.get_or_init(|| self.index_by_second_id()).sorted();
        let second_id = |&(key, _): &(u64, _)| (key >> 32) as u32;
        let as_second = by_second[by_second.partition_point(|item| second_id(item) < id)..]
            .iter()
            .take_while(move |item| second_id(item) == id)
            .map(|&(_, place)| place.map(|part| part as usize));
        let first = u64::from(id) << 32;
        let as_first = self.overlaps.within(first..first.saturating_add(1 << 32));
        let as_first = as_first.flat_map(|(page, run)| run.map(move |index| [page, index]));
        as_second.chain(as_first).filter_map(|place| self.at(place))
    }

    pub(crate) fn overlaps(&self) -> &OverlapList<C> {
        &self.overlaps
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn started_count(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn ended_count(&self) -> usize {
        self.changes.iter().map(|page| page.ended.len()).sum()
    }

    fn forget_index(&mut self) {
        if let Some(sorter) = self.by_second_id.take() {
            self.spare_sorter = Mutex::new(sorter);
        }
    }

    #[inline]
    fn at(&self, [page, index]: Place) -> Option<(&Overlap<C>, &R)> {
        Some((&self.overlaps.pages[page][index], self.records[page][index].as_ref()?))
    }

    fn index_by_second_id(&self) -> IdSorter {
        let mut spare = self.spare_sorter.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sorter = mem::take(&mut *spare);
        sorter.sort((0..).zip(&self.overlaps.pages).flat_map(|(page, list)| {
            (0..).zip(list).map(move |(index, it)| (it.pair.key().rotate_left(32), [page, index]))
        }));
        sorter
    }
}
