//! Makes a step's list of overlaps from its candidates and the last step's list.
//!
//! 1. Choose where the pages break, from a sample, so that each is about as much work.
//! 2. Partition the candidates by page.
//! 3. For each page: sort its candidates, test them, and merge in the last step's pairs of which
//!    neither side has changed.

use super::{
    Overlap, OverlapList,
    list::{keys_of, page_of},
    sort::IdSorter,
};
use crate::{
    Flip, Reach, Vector,
    broad::{Pair, Proxies, Slot},
    buffer::clear_for,
    threads::{Threads, share, useful_threads},
};

/// Testing this many candidates takes about as long as waking a thread. So does partitioning that many.
const TESTED_PER_THREAD: usize = 500;
const PARTITIONED_PER_THREAD: usize = 10_000;

/// Testing a candidate costs about what keeping this many overlaps does.
const KEPT_PER_TEST: usize = 8;

/// Work is cut finer than the threads, so that one that starts late still takes its share.
const PAGES_PER_THREAD: usize = 6;

/// The sample has at least this many for a page, and one in so many of all. Each page keeps the memory
/// of its longest, so large ones must be even.
const SAMPLES_PER_PAGE: usize = 16;
const LONGEST_STRIDE: usize = 32;

/// How many candidates ahead of its test each reach of a shape is asked for.
const LEADS: [(usize, Reach); 3] = [(16, Reach::Own), (8, Reach::Shared), (3, Reach::Lists)];

/// What the finder asks of the shapes.
pub(crate) trait Tester<C>: Sync {
    /// What a test costs, as a multiple of one in 2D.
    const COST: usize = 1;

    /// Begins to bring two shapes into the cache.
    fn fetch(&self, slots: [Slot; 2], reach: Reach);

    fn contact(&self, pair: &Pair) -> Option<C>;

    /// The contact at impact of two that have none now, if they met on the way.
    fn crossing(&self, pair: Pair) -> Option<C>;
}

#[derive(Default)]
pub(crate) struct OverlapFinder {
    sample: Vec<u64>,
    /// For each thread that partitions, a bucket of candidates for each page.
    buckets: Vec<Vec<Vec<Pair>>>,
    sorters: Vec<IdSorter>,
}

impl OverlapFinder {
    /// Replaces `found`. `last` is `None` if every collider has changed, and no overlap is kept.
    pub(crate) fn find<C: Flip, T: Tester<C>>(
        &mut self,
        candidates: &[Vec<Pair>],
        (last, proxies): (Option<&OverlapList<C>>, Proxies<impl Vector>),
        tester: &T,
        threads: &dyn Threads,
        found: &mut OverlapList<C>,
    ) {
        let tests: usize = candidates.iter().map(Vec::len).sum();
        let work = tests + last.map_or(0, OverlapList::count) / KEPT_PER_TEST;
        let workers = useful_threads(threads, work + (T::COST - 1) * tests, TESTED_PER_THREAD);
        let OverlapList { pages, breaks } = found;
        breaks.clear();
        if workers > 1 {
            self.choose_breaks(candidates, last, work, workers * PAGES_PER_THREAD, breaks);
            self.partition(
                candidates,
                breaks,
                useful_threads(threads, tests, PARTITIONED_PER_THREAD),
                threads,
            );
        }

        pages.resize_with(breaks.len() + 1, Vec::new);
        self.sorters.resize_with(workers.max(self.sorters.len()), IdSorter::default);
        let (sorters, tasks) = (self.sorters[..workers].iter_mut(), pages.iter_mut().enumerate());
        share(threads, sorters, tasks, |sorter, (page, overlaps)| {
            let item = |pair: &Pair| (pair.key(), pair.slots);
            if breaks.is_empty() {
                sorter.sort(candidates.iter().flatten().map(item));
            } else {
                sorter.sort(self.buckets.iter().flat_map(|own| &own[page]).map(item));
            }
            let kept = last.into_iter().flat_map(|last| {
                last.within(keys_of(page, breaks)).flat_map(|(page, run)| &last.pages[page][run])
            });
            let kept =
                kept.filter(|overlap| !overlap.has_crossed && proxies.is_still(&overlap.pair));
            // Neighbouring pages share a cache line, so the list is filled where it has its own.
            *overlaps = fill_page(std::mem::take(overlaps), sorter.sorted(), kept, tester);
        });
    }

    fn choose_breaks<C: Flip>(
        &mut self,
        candidates: &[Vec<Pair>],
        last: Option<&OverlapList<C>>,
        work: usize,
        pages: usize,
        breaks: &mut Vec<u64>,
    ) {
        let stride = work.div_ceil(pages * SAMPLES_PER_PAGE).min(LONGEST_STRIDE);
        let sample = &mut self.sample;
        sample.clear();
        for batch in candidates {
            sample.extend(batch.iter().step_by(stride).map(Pair::key));
        }
        for page in last.iter().flat_map(|last| &last.pages) {
            sample.extend(page.iter().step_by(stride * KEPT_PER_TEST).map(|it| it.pair.key()));
        }
        sample.sort_unstable();
        breaks.extend((1..pages).map(|page| sample[sample.len() * page / pages]));
    }

    fn partition(
        &mut self,
        candidates: &[Vec<Pair>],
        breaks: &[u64],
        workers: usize,
        threads: &dyn Threads,
    ) {
        self.buckets.resize_with(workers, Vec::new);
        for own in &mut self.buckets {
            own.resize_with(breaks.len() + 1, Vec::new);
            own.iter_mut().for_each(Vec::clear);
        }
        // Each thread takes the same batches in every step, so that none grows to hold them all.
        let tasks = self
            .buckets
            .iter_mut()
            .zip(candidates.chunks(candidates.len().div_ceil(workers).max(1)));
        share(threads, 0..workers, tasks, |_, (own, batches)| {
            batches.iter().flatten().for_each(|pair| own[page_of(pair.key(), breaks)].push(*pair));
        });
    }
}

fn fill_page<'a, C: Flip + 'a>(
    mut page: Vec<Overlap<C>>,
    candidates: &[(u64, [u32; 2])],
    mut kept: impl Iterator<Item = &'a Overlap<C>>,
    tester: &impl Tester<C>,
) -> Vec<Overlap<C>> {
    let keep = |overlap: &Overlap<C>| Overlap { is_refused: false, ..*overlap };
    let pair = |&(key, slots): &(u64, _)| Pair { ids: [(key >> 32) as u32, key as u32], slots };
    clear_for(&mut page, candidates.len());
    let mut next_kept = kept.next();
    for (index, candidate) in candidates.iter().enumerate() {
        for (lead, reach) in LEADS {
            tester.fetch(candidates[(index + lead).min(candidates.len() - 1)].1, reach);
        }
        while let Some(overlap) = next_kept.filter(|overlap| overlap.pair.key() < candidate.0) {
            page.push(keep(overlap));
            next_kept = kept.next();
        }
        let pair = pair(candidate);
        if let Some(contact) = tester.contact(&pair) {
            page.push(Overlap { pair, contact, has_crossed: false, is_refused: false });
        } else if let Some(contact) = tester.crossing(pair) {
            page.push(Overlap { pair, contact, has_crossed: true, is_refused: false });
        }
    }
    next_kept.into_iter().chain(kept).for_each(|overlap| page.push(keep(overlap)));
    page
}
