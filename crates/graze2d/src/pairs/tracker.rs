//! Started and ended, from the difference between two sorted lists of pairs.

use std::{
    mem,
    sync::{Mutex, OnceLock, PoisonError},
};

use super::{Overlap, sort::IdSorter};
use crate::{
    Contact,
    broad::{Pair, Proxies},
};

/// What a caller remembers of a pair.
pub trait Record: Copy {
    /// The same, with the two sides swapped.
    #[must_use]
    fn flipped(self) -> Self;
}

/// How a pair began.
pub struct Start {
    /// When in the step, from 0 to 1. Only a swept collider meets anything before the end.
    pub fraction: f32,
    /// The contact at that time.
    pub contact: Contact,
    /// The pair's place in the list of overlaps.
    place: u32,
}

/// The pairs that collided in the last step, each with a record that the caller made when it
/// started, and the changes that the step brought.
pub struct Tracker<R> {
    /// In the order of their ids. Refused overlaps are here too, since they keep their contact.
    overlaps: Vec<Overlap>,
    /// For each overlap, its record, unless it is refused.
    records: Vec<Option<R>>,
    spare_records: Vec<Option<R>>,
    started: Vec<(Start, R)>,
    ended: Vec<R>,
    /// Places in `overlaps`, in the order of the second id. It is built when first needed.
    by_second_id: OnceLock<IdSorter<u32>>,
    spare_sorter: Mutex<IdSorter<u32>>,
    /// How many overlaps have a record.
    len: usize,
    step: u64,
}

impl<R> Default for Tracker<R> {
    fn default() -> Self {
        Self {
            overlaps: Vec::new(),
            records: Vec::new(),
            spare_records: Vec::new(),
            started: Vec::new(),
            ended: Vec::new(),
            by_second_id: OnceLock::new(),
            spare_sorter: Mutex::default(),
            len: 0,
            step: 0,
        }
    }
}

impl<R: Record> Tracker<R> {
    /// Takes `next` as the new list, and leaves the old one there to be reused.
    ///
    /// `start` makes the record of a pair that starts, or refuses it. `impact` tells when and
    /// how it met, if that was before the end of the step, given the old list.
    pub(crate) fn advance(
        &mut self,
        next: &mut Vec<Overlap>,
        mut start: impl FnMut(&Pair) -> Option<R>,
        impact: impl Fn(&Pair, &[Overlap]) -> Option<(f32, Contact)>,
    ) {
        self.started.clear();
        self.ended.clear();
        self.spare_records.clear();
        let mut last = self.overlaps.iter().zip(&self.records).peekable();
        for (place, overlap) in (0..).zip(next.iter()) {
            let mut record = None;
            let key = overlap.pair.key();
            while let Some((old, &old_record)) = last.next_if(|(old, _)| old.pair.key() <= key) {
                // The slots tell a collider from an earlier one that had its id. A crossing was
                // over when its step ended, so whatever follows it is a new collision.
                if old.pair == overlap.pair && !old.has_crossed && !overlap.is_refused {
                    record = old_record;
                } else {
                    self.ended.extend(old_record);
                }
            }
            if record.is_none() && !overlap.is_refused {
                record = start(&overlap.pair);
                self.started.extend(record.map(|record| {
                    let (fraction, contact) =
                        impact(&overlap.pair, &self.overlaps).unwrap_or((1.0, overlap.contact));
                    (Start { fraction, contact, place }, record)
                }));
            }
            self.spare_records.push(record);
        }
        self.ended.extend(last.filter_map(|(_, &record)| record));
        self.started.sort_unstable_by_key(|(start, _)| (start.fraction.to_bits(), start.place));

        mem::swap(&mut self.overlaps, next);
        mem::swap(&mut self.records, &mut self.spare_records);
        self.forget_index();
        self.len = self.len + self.started.len() - self.ended.len();
        self.step = self.step.wrapping_add(1);
    }

    /// Gives each pair the ids that its colliders now have, and puts sides and pairs back in order.
    pub(crate) fn renumber(&mut self, proxies: Proxies) {
        for (overlap, record) in self.overlaps.iter_mut().zip(&mut self.records) {
            let pair = proxies.pair(overlap.pair.slots);
            if mem::replace(&mut overlap.pair, pair).slots != pair.slots {
                overlap.contact = overlap.contact.flipped();
                *record = record.map(R::flipped);
            }
        }
        if !self.overlaps.is_sorted_by(|a, b| a.pair.key() < b.pair.key()) {
            let mut all: Vec<_> = self.overlaps.drain(..).zip(self.records.drain(..)).collect();
            all.sort_by_key(|(overlap, _)| (overlap.pair.key(), overlap.pair.slots));
            // A state that was read from a file can list a pair twice.
            all.dedup_by_key(|(overlap, _)| overlap.pair);
            (self.overlaps, self.records) = all.into_iter().unzip();
        }
        self.forget_index();
    }

    /// Takes `pairs` for those of the last step, whose number is `step`. Returns what it had instead.
    pub(crate) fn replace(
        &mut self,
        step: u64,
        pairs: impl IntoIterator<Item = (Overlap, Option<R>)>,
        proxies: Proxies,
    ) -> Vec<Overlap> {
        let old = mem::take(&mut self.overlaps);
        (self.overlaps, self.records) = pairs.into_iter().unzip();
        self.renumber(proxies);
        (self.len, self.step) = (self.records.iter().flatten().count(), step);
        old
    }

    /// How many steps have been taken, which is also the number of the last.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The pairs that collide, in the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = (&Overlap, &R)> {
        (0..self.overlaps.len()).filter_map(|place| self.at(place))
    }

    /// Every overlap, with its record unless it was refused.
    pub fn all(&self) -> impl Iterator<Item = (&Overlap, Option<&R>)> {
        self.overlaps.iter().zip(self.records.iter().map(Option::as_ref))
    }

    /// The pairs that collide, with their records open to change.
    pub fn records_mut(&mut self) -> impl Iterator<Item = (&Pair, &mut R)> {
        let pairs = self.overlaps.iter().zip(&mut self.records);
        pairs.filter_map(|(overlap, record)| Some((&overlap.pair, record.as_mut()?)))
    }

    /// The pairs that started in the last step, in the order of time and then of their ids.
    pub fn started(&self) -> impl Iterator<Item = (&Start, &R)> {
        self.started.iter().map(|(start, record)| (start, record))
    }

    /// The records of the pairs that ended in the last step, in the order of their ids.
    pub fn ended(&self) -> &[R] {
        &self.ended
    }

    /// Whether a filter refused `pair` in the last step.
    pub fn is_refused(&self, pair: &Pair) -> bool {
        Overlap::place_of(pair, &self.overlaps).is_some_and(|at| self.overlaps[at].is_refused)
    }

    /// What is known of `pair`, if it collides, by a binary search.
    pub fn get(&self, pair: &Pair) -> Option<(&Overlap, &R)> {
        self.at(Overlap::place_of(pair, &self.overlaps)?)
    }

    /// The pairs of one id, in the order of the other's, by binary searches.
    pub fn with(&self, id: u32) -> impl Iterator<Item = (&Overlap, &R)> {
        let by_second = self.by_second_id.get_or_init(|| self.index_by_second_id()).sorted();
        let second_id = |&(key, _): &(u64, u32)| (key >> 32) as u32;
        let as_second = by_second[by_second.partition_point(|item| second_id(item) < id)..]
            .iter()
            .take_while(move |item| second_id(item) == id)
            .map(|&(_, place)| place as usize);
        let first = self.overlaps.partition_point(|overlap| overlap.pair.ids[0] < id);
        let as_first = (first..self.overlaps.len())
            .take_while(move |&place| self.overlaps[place].pair.ids[0] == id);
        as_second.chain(as_first).filter_map(|place| self.at(place))
    }

    pub(crate) fn overlaps(&self) -> &[Overlap] {
        &self.overlaps
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn started_count(&self) -> usize {
        self.started.len()
    }

    fn forget_index(&mut self) {
        if let Some(sorter) = self.by_second_id.take() {
            self.spare_sorter = Mutex::new(sorter);
        }
    }

    #[inline]
    fn at(&self, place: usize) -> Option<(&Overlap, &R)> {
        Some((&self.overlaps[place], self.records[place].as_ref()?))
    }

    fn index_by_second_id(&self) -> IdSorter<u32> {
        let mut spare = self.spare_sorter.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sorter = mem::take(&mut *spare);
        let ids = self.overlaps.iter().map(|overlap| [overlap.pair.ids[1], overlap.pair.ids[0]]);
        sorter.sort(ids.zip(0..));
        sorter
    }
}
