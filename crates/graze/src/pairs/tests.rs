//! The finder and the tracker against sets, and the sort against the standard one.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::Vec2;

use super::{Overlap, OverlapFinder, OverlapList, Tester, Tracker, list::page_of, sort::IdSorter};
use crate::{
    Flip,
    broad::{Pair, Proxies, Proxy, flag},
    threads::{OneThread, Threads},
};

/// It stands for a contact: a depth, whose sign tells the side.
impl Flip for i32 {
    fn flipped(self) -> Self {
        -self
    }
}

#[test]
fn ids_of_any_size_are_sorted() {
    let (mut rng, mut sorter) = (Rng::with_seed(1), IdSorter::default());
    for (count, bits) in
        [0, 9, 255, 256, 3000].into_iter().flat_map(|n| [(n, 6), (n, 9), (n, 11), (n, 32)])
    {
        // With 9 bits, all but a few ids crowd at the low end.
        let mut id = || rng.u32(..) >> if bits == 9 && rng.u8(..) == 0 { 0 } else { 32 - bits };
        let mut ids: Vec<[u32; 2]> = (0..count).map(|_| [id() >> 3, id()]).collect();
        sorter.sort(ids.iter().map(|&ids| (Pair { ids, slots: ids }.key(), ids)));
        ids.sort_unstable();
        assert!(sorter.sorted().iter().map(|&(_, ids)| ids).eq(ids));
    }
}

const SLOTS: u32 = 12;

/// Breaks `list` at random, into pages of which some are empty.
fn paged(list: Vec<Overlap<i32>>, rng: &mut Rng) -> OverlapList<i32> {
    let mut breaks = Vec::from_iter((0..rng.u8(..6)).map(|_| rng.u64(..12) << 32 | rng.u64(..12)));
    breaks.sort_unstable();
    let mut pages = vec![Vec::new(); breaks.len() + 1];
    list.into_iter().for_each(|overlap| pages[page_of(overlap.pair.key(), &breaks)].push(overlap));
    OverlapList { pages, breaks }
}

/// A record is its pair's slots, and a contact is positive from the lower slot.
#[test]
fn the_tracker_follows_random_pairs_as_their_ids_change() {
    let (mut rng, mut tracker) = (Rng::with_seed(2), Tracker::<i32, [u32; 2]>::default());
    let (mut ids, mut open) = (Vec::from_iter(0..SLOTS), BTreeMap::<[u32; 2], bool>::new());
    let all_pairs = || (0..SLOTS).flat_map(|b| (0..b).map(move |a| [a, b]));
    for step in 1..300 {
        // A shift keeps the pairs in order, and moves them across the breaks between pages.
        let (least, shift) = (*ids.iter().min().unwrap(), rng.u32(..4));
        ids.iter_mut().for_each(|id| *id = *id - least + shift);
        if rng.bool() {
            rng.shuffle(&mut ids);
        }
        let proxies: Vec<_> =
            ids.iter().map(|&id| Proxy { id, ..Proxy::<Vec2>::default() }).collect();
        let proxies = Proxies { proxies: &proxies, flags: &[], spaces: &[] };
        let listed = |pairs: &BTreeMap<[u32; 2], bool>| {
            let mut list = Vec::from_iter(pairs.iter().map(|(&slots, &is_refused)| {
                let pair = proxies.pair(slots);
                let contact = if pair.slots == slots { 1 } else { -1 };
                Overlap { pair, contact, has_crossed: false, is_refused }
            }));
            list.sort_by_key(|overlap| overlap.pair.ids);
            list
        };
        let accepted = |pairs: &BTreeMap<[u32; 2], bool>, unless_in: &BTreeMap<[u32; 2], bool>| {
            let mut pairs = pairs.clone();
            pairs.retain(|slots, is_refused| !*is_refused && unless_in.get(slots) != Some(&false));
            Vec::from_iter(listed(&pairs).iter().map(|overlap| overlap.pair.slots))
        };

        if step % 5 == 0 {
            let had = tracker.all().count();
            let backwards = listed(&open).into_iter().rev();
            let saved = backwards.map(|it| (it, (!it.is_refused).then_some(it.pair.slots)));
            assert_eq!(tracker.replace(step - 1, saved, proxies).count(), had);
        } else {
            tracker.renumber(proxies);
        }
        let now = accepted(&open, &BTreeMap::new());
        assert!(tracker.iter().map(|(_, &record)| record).eq(now.clone()));
        assert!(tracker.records_mut().map(|(pair, _)| pair.slots).eq(now.clone()));
        assert!(
            tracker.all().map(|(it, _)| it.contact).eq(listed(&open).iter().map(|it| it.contact))
        );
        for slots in all_pairs() {
            let pair = proxies.pair(slots);
            assert_eq!(
                tracker.get(&pair).map(|(_, &it)| it),
                now.contains(&pair.slots).then_some(pair.slots)
            );
            assert_eq!(tracker.is_refused(&pair), open.get(&slots) == Some(&true));
        }
        for slot in 0..SLOTS {
            let its_own = now.iter().filter(|slots| slots.contains(&slot));
            assert!(tracker.with(ids[slot as usize]).map(|(_, record)| record).eq(its_own));
        }

        let next = BTreeMap::from_iter(all_pairs().filter_map(|slots| match rng.u8(..5) {
            kind @ ..3 => Some((slots, kind == 0)),
            _ => None,
        }));
        let mut list = paged(listed(&next), &mut rng);
        tracker.advance(&mut list, &OneThread, |pair| Some(pair.slots), |_, _| None);
        assert!(tracker.started().map(|(_, &record)| record).eq(accepted(&next, &open)));
        assert!(tracker.ended().copied().eq(accepted(&open, &next)));
        assert_eq!(
            (tracker.step(), tracker.len()),
            (step, accepted(&next, &BTreeMap::new()).len())
        );
        open = next;
    }
}

#[test]
fn a_pair_is_told_from_earlier_ones_that_had_its_ids() {
    let list = [[4, 5], [6, 5], [7, 5]].map(|slots| Overlap {
        pair: Pair { ids: [1, 2], slots },
        contact: 1,
        has_crossed: false,
        is_refused: false,
    });
    let list = OverlapList { pages: vec![list.to_vec()], breaks: Vec::new() };
    let places = [4, 6, 7, 8].map(|slot| list.place_of(&Pair { ids: [1, 2], slots: [slot, 5] }));
    assert_eq!(places, [Some([0, 0]), Some([0, 1]), Some([0, 2]), None]);
}

/// Takes the place of so many threads, and runs their work in turn.
struct Turns(usize);

impl Threads for Turns {
    fn count(&self) -> usize {
        self.0
    }

    fn run(&self, copies: usize, work: &(dyn Fn() + Sync)) {
        OneThread.run(copies, work);
    }
}

/// Two in three pairs collide, as deep as the number of the step.
struct Depth(u32);

impl Tester<i32> for Depth {
    fn fetch(&self, _: [u32; 2], _: crate::Reach) {}

    fn contact(&self, pair: &Pair) -> Option<i32> {
        (!pair.ids[1].is_multiple_of(3)).then_some(self.0.cast_signed())
    }

    fn crossing(&self, _: Pair) -> Option<i32> {
        None
    }
}

#[test]
fn any_number_of_pages_holds_what_was_found_and_what_was_kept() {
    let (mut rng, mut finder) = (Rng::with_seed(3), OverlapFinder::default());
    let proxies = Vec::from_iter((0..3000).map(|id| Proxy { id, ..Proxy::<Vec2>::default() }));
    let (mut last, mut expected) = (OverlapList::default(), BTreeMap::new());
    for (step, count) in (0..).zip([30_000, 0, 40, 2_000, 9_000, 0, 25_000, 600]) {
        let flags = Vec::from_iter((0..3000).map(|_| flag::CHANGED * u8::from(rng.u8(..8) == 0)));
        let proxies = Proxies { proxies: &proxies, flags: &flags, spaces: &[] };
        // In some steps, most pairs are those of one collider.
        let mut slots = || [rng.u32(..[3000, 2][step as usize / 3 % 2]), rng.u32(..3000)];
        let pairs = (0..4 * count).map(|_| proxies.pair(slots()));
        let pairs = pairs.filter(|pair| pair.ids[0] != pair.ids[1] && !proxies.is_still(pair));
        let mut pairs =
            Vec::from_iter(BTreeMap::from_iter(pairs.map(|it| (it.ids, it))).into_values());
        rng.shuffle(&mut pairs);

        expected.retain(|&ids, _| proxies.is_still(&proxies.pair(ids)));
        expected
            .extend(pairs.iter().filter_map(|pair| Some((pair.ids, Depth(step).contact(pair)?))));
        let batches = Vec::from_iter(pairs.chunks(700).map(<[Pair]>::to_vec));
        let lists = [1, 2, 7].map(|threads| {
            let mut list = OverlapList::default();
            finder.find(&batches, (Some(&last), proxies), &Depth(step), &Turns(threads), &mut list);
            assert!(list.iter().map(|it| (&it.pair.ids, &it.contact)).eq(&expected), "step {step}");
            assert!(list.iter().all(|it| list.get(&it.pair).is_some()));
            list
        });
        assert!(count < 2_000 || lists[2].pages.len() > 1, "step {step} is no test of pages");
        last = lists.into_iter().nth(step as usize % 3).unwrap();
    }
}
