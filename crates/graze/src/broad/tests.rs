//! Every broad phase finds exactly the pairs that comparing all with all does.

use std::thread;

use fastrand::Rng;
use glam::{Vec2, Vec3};

use super::{Broad, Pair, Proxies, Proxy, flag};
use crate::{Bounds, BroadPhase, CollisionLayers, Vector, threads::Threads};

struct RealThreads(usize);

impl Threads for RealThreads {
    fn count(&self) -> usize {
        self.0
    }

    fn run(&self, copies: usize, work: &(dyn Fn() + Sync)) {
        thread::scope(|scope| (0..copies).for_each(|_| drop(scope.spawn(work))));
    }
}

/// The centre and half size of a box in a world that is `side` long on each axis.
type Layout<V> = fn(&mut Rng, f32) -> (V, V);

fn within<V: Vector>(rng: &mut Rng, side: f32) -> V {
    V::from_fn(|_| (rng.f32() - 0.5) * side)
}

fn on_grid<V: Vector>(rng: &mut Rng, side: f32) -> V {
    V::from_fn(|_| ((rng.f32() - 0.5) * side).round())
}

fn layouts<V: Vector>() -> [Layout<V>; 8] {
    [
        |rng, side| (within(rng, side), V::from_fn(|_| rng.f32())),
        // Flush tiles.
        |rng, side| (on_grid(rng, side), V::splat(0.5)),
        // A row, and a column.
        |rng, side| (V::X * (rng.f32() * side * side), V::ONE),
        |rng, side| (V::Y * (rng.f32() * side * side), V::ONE),
        // Clusters and strays at any distance.
        |rng, side| {
            let far = [0.0, 0.0, 1e4, -1e6, 1e30, -f32::MAX][rng.usize(..6)];
            let is_stray = far.abs() > 1e20;
            let cluster = if is_stray && rng.u8(..20) > 0 { 0.0 } else { far };
            (within::<V>(rng, side) + V::splat(cluster), V::ONE)
        },
        // Sizes of every order.
        |rng, side| {
            (within(rng, side), V::splat([1e-6, 0.01, 1.0, 1.0, 1e9][rng.usize(..401) / 100]))
        },
        // Points among tall, thin walls.
        |rng, side| (on_grid(rng, side), V::Y * if rng.u8(..12) == 0 { 1e6 } else { 0.0 }),
        // Long, flat floors.
        |rng, side| {
            (within(rng, side), V::from_fn(|axis| if axis == 1 { 0.01 } else { side * rng.f32() }))
        },
    ]
}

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

fn brute_force<V: Vector>(all: Proxies<V>) -> Vec<[u32; 2]> {
    let active = || (0..).zip(all.flags).filter(|(_, flags)| *flags & flag::ACTIVE != 0);
    let mut pairs = Vec::new();
    for (i, _) in active().filter(|&(slot, _)| all.has_changed(slot)) {
        for (j, _) in active().filter(|&(j, _)| i < j || !all.has_changed(j)) {
            let (a, b) = (all.get(i), all.get(j));
            let overlap = a.bounds.min.max(b.bounds.min).all_le(a.bounds.max.min(b.bounds.max));
            let accepts = |a: &Proxy<V>, b: &Proxy<V>| a.layers.filters & b.layers.memberships != 0;
            if overlap
                && all.space(i) == all.space(j)
                && accepts(a, b)
                && accepts(b, a)
                && a.owner != b.owner
            {
                pairs.push([a.id.min(b.id), a.id.max(b.id)]);
            }
        }
    }
    pairs.sort_unstable();
    pairs
}

/// Steps a world of `count` boxes through spells of calm and of unrest, and returns the most that
/// `Auto` had in its trees.
fn check<V: Vector>(
    seed: u64,
    count: usize,
    layout: Layout<V>,
    steps: usize,
    threads: usize,
) -> usize {
    let mut rng = Rng::with_seed(seed);
    let (side, style) = (2.0 * libm::powf(count as f32, 1.0 / V::AXES as f32), (seed % 4) as u8);
    let (mut proxies, mut flags) = (vec![Proxy::default(); count], vec![0; count]);
    // One world in three has spaces, of which some come and go.
    let mut spaces = vec![0; if seed % 3 == 1 { count } else { 0 }];
    let kinds = [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree];
    let mut broads: [Broad<V>; 4] = Default::default();
    let mut most_in_tree = 0;
    for step in 0..steps {
        let unrest = [[0.0, 0.003, 0.01][rng.usize(..3)], 0.8][usize::from(step % 90 == 0)];
        for (slot, (proxy, flags)) in (0_u32..).zip(proxies.iter_mut().zip(&mut flags)) {
            *flags &= flag::ACTIVE;
            if rng.f32() < unrest {
                let (center, half) = layout(&mut rng, side);
                let bounds = Bounds { min: center - half, max: center + half };
                let (id, owner) = (slot.wrapping_mul(0x0101_0107), rng.u32(..50));
                *proxy = Proxy {
                    bounds,
                    layers: layers(&mut rng, style),
                    owner,
                    id,
                    ..Proxy::default()
                };
                if let Some(space) = spaces.get_mut(slot as usize) {
                    *space = [0, 0, 1, 1, 1 << 20, u32::MAX, rng.u32(..300)][rng.usize(..7)];
                }
                *flags = flag::CHANGED | if rng.u8(..8) == 0 { 0 } else { flag::ACTIVE };
            }
        }
        let all = Proxies { proxies: &proxies, flags: &flags, spaces: &spaces };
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
        most_in_tree = most_in_tree.max(broads[0].in_tree());
    }
    most_in_tree
}

#[test]
fn every_broad_phase_equals_brute_force() {
    for (seed, layout) in (0..32).zip(layouts::<Vec2>().iter().flat_map(|layout| [layout; 4])) {
        let most_in_tree = check(seed, 700, *layout, 200, 1);
        assert!(most_in_tree > 300, "the tree was hardly used: {most_in_tree}");
    }
}

#[test]
fn every_broad_phase_equals_brute_force_in_3d() {
    for (seed, layout) in (0..).zip(layouts::<Vec3>().iter().flat_map(|layout| [layout; 2])) {
        assert!(check(seed, 700, *layout, 120, 1) > 300);
    }
    for (seed, layout) in (0..).zip(layouts::<Vec3>()) {
        check(seed, 3_000, layout, 3, 2);
    }
}

#[test]
fn tiny_worlds_equal_brute_force() {
    for seed in 0..64 {
        check(seed, seed as usize / 8, layouts::<Vec2>()[seed as usize % 8], 100, 1);
    }
}

#[test]
fn threads_find_the_same_pairs() {
    for (seed, layout) in (0..).zip(layouts::<Vec2>()) {
        check(seed, 7_000, layout, 12, 2 + seed as usize % 3);
    }
}

#[test]
fn a_proxy_wastes_no_memory() {
    assert_eq!([size_of::<Proxy<Vec2>>(), size_of::<Proxy<Vec3>>()], [32, 40]);
}

#[test]
fn spaces_on_the_same_coordinates_are_hardly_compared() {
    // Each space is a row of 100 in which only neighbours overlap.
    let proxy = |id: u32| Proxy {
        bounds: Bounds::of_point(Vec2::new((id % 100) as f32 * 1.5, 3.0)).grown(Vec2::ONE),
        owner: id,
        id,
        ..Proxy::default()
    };
    let proxies = Vec::from_iter((0..20_000).map(proxy));
    let (flags, spaces) =
        (&[flag::ACTIVE | flag::CHANGED; 20_000], &Vec::from_iter((0..20_000).map(|id| id / 100)));
    for kind in [BroadPhase::Auto, BroadPhase::RTree] {
        let mut broad = Broad::default();
        let seen = broad.search(
            kind,
            Proxies { proxies: &proxies, flags, spaces },
            usize::MAX,
            &RealThreads(1),
        );
        assert_eq!(broad.candidates().iter().flatten().count(), 200 * 99);
        assert!(seen < 2 * 200 * 99, "{kind:?} saw {seen}");
    }
}

/// Searches a world in which all has changed, and returns how many overlaps of bounds that saw.
fn search_all(
    broad: &mut Broad<Vec2>,
    boxes: impl Iterator<Item = (Vec2, CollisionLayers)>,
) -> usize {
    let proxies = Vec::from_iter((0..).zip(boxes).map(|(id, (center, layers))| Proxy {
        bounds: Bounds::of_point(center).grown(Vec2::ONE),
        layers,
        owner: id,
        id,
        ..Proxy::default()
    }));
    let flags = &vec![flag::ACTIVE | flag::CHANGED; proxies.len()];
    broad.search(
        BroadPhase::Auto,
        Proxies { proxies: &proxies, flags, spaces: &[] },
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
fn a_quiet_pile_that_enters_the_tree_little_by_little_is_kept_apart_too() {
    let bounds = Bounds::of_point(Vec2::ZERO).grown(Vec2::ONE);
    let layers = |id| if id == 0 { CollisionLayers::new(2, 1) } else { CollisionLayers::new(1, 2) };
    let proxies = Vec::from_iter((0..2500).map(|id| Proxy {
        bounds,
        layers: layers(id),
        owner: id,
        id,
        ..Proxy::default()
    }));
    let (mut broad, mut flags) = (Broad::default(), vec![0; 2500]);
    let mut step = |moving: usize| {
        flags.fill(flag::ACTIVE);
        flags[2500 - moving..].fill(flag::ACTIVE | flag::CHANGED);
        let all = Proxies { proxies: &proxies, flags: &flags, spaces: &[] };
        (broad.search(BroadPhase::Auto, all, usize::MAX, &RealThreads(1)), broad.in_tree())
    };
    let steps = [2500, 2500].into_iter().chain([1; 500]).map(&mut step);
    assert_eq!(steps.last(), Some((1, 2499)));
}
