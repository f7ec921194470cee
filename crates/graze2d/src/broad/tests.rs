//! Every broad phase finds exactly the pairs that comparing all with all does.

use std::thread;

use fastrand::Rng;
use glam::Vec2;

use super::{Broad, Pair, Proxies, Proxy, flag};
use crate::{Bounds, BroadPhase, CollisionLayers, threads::Threads};

struct RealThreads(usize);

impl Threads for RealThreads {
    fn count(&self) -> usize {
        self.0
    }

    fn run(&self, copies: usize, work: &(dyn Fn() + Sync)) {
        thread::scope(|scope| (0..copies).for_each(|_| drop(scope.spawn(work))));
    }
}

/// The centre and half size of a box in a world of `side` by `side`.
type Layout = fn(&mut Rng, f32) -> (Vec2, Vec2);

fn within(rng: &mut Rng, side: f32) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * side
}

const LAYOUTS: [Layout; 8] = [
    |rng, side| (within(rng, side), Vec2::new(rng.f32(), rng.f32())),
    // Flush tiles.
    |rng, side| (within(rng, side).round(), Vec2::splat(0.5)),
    // A row, and a column.
    |rng, side| (within(rng, side) * Vec2::new(side, 0.0), Vec2::ONE),
    |rng, side| (within(rng, side) * Vec2::new(0.0, side), Vec2::ONE),
    // Clusters and strays at any distance.
    |rng, side| {
        let far = [0.0, 0.0, 1e4, -1e6, 1e30, -f32::MAX][rng.usize(..6)];
        let is_stray = far.abs() > 1e20;
        let cluster = if is_stray && rng.u8(..20) > 0 { 0.0 } else { far };
        (within(rng, side) + cluster, Vec2::ONE)
    },
    // Sizes of every order.
    |rng, side| {
        (within(rng, side), Vec2::splat([1e-6, 0.01, 1.0, 1.0, 1e9][rng.usize(..401) / 100]))
    },
    // Points among tall, thin walls.
    |rng, side| {
        (within(rng, side).round(), Vec2::new(0.0, if rng.u8(..12) == 0 { 1e6 } else { 0.0 }))
    },
    // Long, flat floors.
    |rng, side| (within(rng, side), Vec2::new(side * rng.f32(), 0.01)),
];

fn layers(rng: &mut Rng, style: u8) -> CollisionLayers {
    let bit = 1 << rng.u8(..6);
    match style {
        0 => CollisionLayers::DEFAULT,
        1 if rng.u8(..10) > 0 => CollisionLayers::new(1, 2),
        1 => CollisionLayers::new(2, 1),
        2 => CollisionLayers::new(bit, !bit),
        _ => CollisionLayers::new(rng.u32(..16), rng.u32(..16)),
    }
}

fn brute_force(all: Proxies) -> Vec<[u32; 2]> {
    let active = || (0..).zip(all.flags).filter(|(_, flags)| *flags & flag::ACTIVE != 0);
    let mut pairs = Vec::new();
    for (i, _) in active().filter(|&(slot, _)| all.has_changed(slot)) {
        for (j, _) in active().filter(|&(j, _)| i < j || !all.has_changed(j)) {
            let (a, b) = (all.get(i), all.get(j));
            let overlap = a.bounds.min.max(b.bounds.min).cmple(a.bounds.max.min(b.bounds.max));
            let accepts = |a: &Proxy, b: &Proxy| a.layers.filters & b.layers.memberships != 0;
            if overlap.all() && accepts(a, b) && accepts(b, a) && a.owner != b.owner {
                pairs.push([a.id.min(b.id), a.id.max(b.id)]);
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

/// Steps a world of `count` boxes through spells of calm and of unrest, and returns the most that
/// `Auto` had in its trees.
fn check(seed: u64, count: usize, layout: Layout, steps: usize, threads: usize) -> usize {
    let mut rng = Rng::with_seed(seed);
    let (side, style) = (2.0 * (count as f32).sqrt(), (seed % 4) as u8);
    let (mut proxies, mut flags) = (vec![Proxy::default(); count], vec![0; count]);
    let kinds = [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree];
    let mut broads: [Broad; 4] = Default::default();
    let mut most_filed = 0;
    for step in 0..steps {
        let unrest = [[0.0, 0.003, 0.01][rng.usize(..3)], 0.8][usize::from(step % 90 == 0)];
        for (slot, (proxy, flags)) in (0_u32..).zip(proxies.iter_mut().zip(&mut flags)) {
            *flags &= flag::ACTIVE;
            if rng.f32() < unrest {
                let (center, half) = layout(&mut rng, side);
                let bounds = Bounds { min: center - half, max: center + half };
                let (id, owner) = (slot.wrapping_mul(0x0101_0107), rng.u32(..50));
                *proxy = Proxy { bounds, layers: layers(&mut rng, style), owner, id };
                *flags = flag::CHANGED | if rng.u8(..8) == 0 { 0 } else { flag::ACTIVE };
            }
        }
        let all = Proxies { proxies: &proxies, flags: &flags };
        let expected = brute_force(all);
        // The last one changes its kind as it goes.
        for (broad, kind) in broads.iter_mut().zip(kinds.into_iter().chain([kinds[step / 9 % 3]])) {
            broad.search(kind, all, usize::MAX, &RealThreads(threads));
            let pairs: Vec<&Pair> = broad.candidates().iter().flatten().collect();
            assert!(pairs.iter().all(|pair| pair.slots.map(|slot| all.get(slot).id) == pair.ids));
            let mut found: Vec<[u32; 2]> = pairs.iter().map(|pair| pair.ids).collect();
            found.sort_unstable();
            assert!(found == expected, "{kind:?}, seed {seed}, step {step}");
            assert_eq!(broad.active(), flags.iter().filter(|&&f| f & flag::ACTIVE != 0).count());
        }
        most_filed = most_filed.max(broads[0].filed());
    }
    most_filed
}

#[test]
fn every_broad_phase_equals_brute_force() {
    for (seed, layout) in (0..32).zip(LAYOUTS.iter().flat_map(|layout| [layout; 4])) {
        let most_filed = check(seed, 700, *layout, 200, 1);
        assert!(most_filed > 300, "the tree was hardly used: {most_filed}");
    }
}

#[test]
fn tiny_worlds_equal_brute_force() {
    for seed in 0..64 {
        check(seed, seed as usize / 8, LAYOUTS[seed as usize % 8], 100, 1);
    }
}

#[test]
fn threads_find_the_same_pairs() {
    for (seed, layout) in (0..).zip(LAYOUTS) {
        check(seed, 7_000, layout, 12, 2 + seed as usize % 3);
    }
}

/// Searches a world in which all has changed, and returns how many overlaps of bounds that saw.
fn search_all(broad: &mut Broad, boxes: impl Iterator<Item = (Vec2, CollisionLayers)>) -> usize {
    let proxies = Vec::from_iter((0..).zip(boxes).map(|(id, (center, layers))| Proxy {
        bounds: Bounds::of_point(center).grown(Vec2::ONE),
        layers,
        owner: id,
        id,
    }));
    let flags = &vec![flag::ACTIVE | flag::CHANGED; proxies.len()];
    broad.search(
        BroadPhase::Auto,
        Proxies { proxies: &proxies, flags },
        usize::MAX,
        &RealThreads(1),
    )
}

#[test]
fn strips_lie_across_a_row_and_across_a_column() {
    for way in [Vec2::X, Vec2::Y] {
        let broad = &mut Broad::default();
        search_all(broad, (0..2000).map(|step| (way * step as f32, CollisionLayers::DEFAULT)));
        assert_eq!(broad.strip_spacing().map(Vec2::normalize), Some(way));
    }
}

#[test]
fn a_small_pile_that_ignores_itself_is_not_compared_within_a_large_one() {
    let layers =
        |index| if index < 400 { CollisionLayers::new(1, 2) } else { CollisionLayers::new(2, 1) };
    let piles = (0..4000).map(|index| (Vec2::X * f32::from(index < 400) * 9.0, layers(index)));
    assert_eq!(search_all(&mut Broad::default(), piles), 0);
}

#[test]
fn a_quiet_pile_that_is_filed_little_by_little_is_kept_apart_too() {
    let bounds = Bounds::of_point(Vec2::ZERO).grown(Vec2::ONE);
    let layers = |id| if id == 0 { CollisionLayers::new(2, 1) } else { CollisionLayers::new(1, 2) };
    let proxies =
        Vec::from_iter((0..2500).map(|id| Proxy { bounds, layers: layers(id), owner: id, id }));
    let (mut broad, mut flags) = (Broad::default(), vec![0; 2500]);
    let mut step = |moving: usize| {
        flags.fill(flag::ACTIVE);
        flags[2500 - moving..].fill(flag::ACTIVE | flag::CHANGED);
        let all = Proxies { proxies: &proxies, flags: &flags };
        (broad.search(BroadPhase::Auto, all, usize::MAX, &RealThreads(1)), broad.filed())
    };
    let steps = [2500, 2500].into_iter().chain([1; 500]).map(&mut step);
    assert_eq!(steps.last(), Some((1, 2499)));
}
