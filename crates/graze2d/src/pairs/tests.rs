//! The tracker against sets, and the sort against the standard one.

use std::collections::BTreeMap;

use fastrand::Rng;
use glam::Vec2;

use super::{Overlap, OverlapList, Tracker, list::page_of, sort::IdSorter};
use crate::{
    Contact,
    broad::{Pair, Proxies, Proxy},
    threads::OneThread,
};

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
fn paged(list: Vec<Overlap>, rng: &mut Rng) -> OverlapList {
    let mut breaks = Vec::from_iter((0..rng.u8(..6)).map(|_| rng.u64(..12) << 32 | rng.u64(..12)));
    breaks.sort_unstable();
    let mut pages = vec![Vec::new(); breaks.len() + 1];
    list.into_iter().for_each(|overlap| pages[page_of(overlap.pair.key(), &breaks)].push(overlap));
    OverlapList { pages, breaks }
}

/// A record is its pair's slots, and a contact's normal points at the higher slot.
#[test]
fn the_tracker_follows_random_pairs_as_their_ids_change() {
    let (mut rng, mut tracker) = (Rng::with_seed(2), Tracker::<[u32; 2]>::default());
    let (mut ids, mut open) = (Vec::from_iter(0..SLOTS), BTreeMap::<[u32; 2], bool>::new());
    let all_pairs = || (0..SLOTS).flat_map(|b| (0..b).map(move |a| [a, b]));
    for step in 1..300 {
        if rng.bool() {
            rng.shuffle(&mut ids);
        }
        let proxies: Vec<_> = ids.iter().map(|&id| Proxy { id, ..Proxy::default() }).collect();
        let proxies = Proxies { proxies: &proxies, flags: &[] };
        let listed = |pairs: &BTreeMap<[u32; 2], bool>| {
            let mut list = Vec::from_iter(pairs.iter().map(|(&slots, &is_refused)| {
                let pair = proxies.pair(slots);
                let normal = if pair.slots == slots { Vec2::X } else { Vec2::NEG_X };
                let contact = Contact::new(normal, 1.0, Vec2::ZERO);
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
        contact: Contact::new(Vec2::X, 1.0, Vec2::ZERO),
        has_crossed: false,
        is_refused: false,
    });
    let list = OverlapList { pages: vec![list.to_vec()], breaks: Vec::new() };
    let places = [4, 6, 7, 8].map(|slot| list.place_of(&Pair { ids: [1, 2], slots: [slot, 5] }));
    assert_eq!(places, [Some([0, 0]), Some([0, 1]), Some([0, 2]), None]);
}
