//! R-trees: the same nodes as a [`Bvh`](super::Bvh), but items come and go one by one.
//!
//! An item goes down to the node that it enlarges least. A full node splits in two, and that can pass up to the root.
//! Removing an item clears its lane, and drops the nodes that are then empty. Many trees share one list of nodes, and a
//! root keeps its place there.

use wide::f32x4;

use super::{Item, LEAF, Leaf, MOST_LEVELS, Node, WIDTH, add_node};
use crate::{Bounds, Vector, math::ones};

/// In place of a [`Seat`].
const NOWHERE: Seat = u32::MAX;

/// Of two children that an item enlarges as much, it goes into the smaller. This is what their size weighs.
const SIZE_WEIGHT: f32 = 1.0 / 16.0;

/// A node's index times [`WIDTH`], plus a lane.
type Seat = u32;

/// What a lane holds.
#[derive(Clone, Copy)]
struct Entry<V: Vector> {
    child: u32,
    bounds: Bounds<V>,
    layers: u32,
}

#[derive(Default)]
pub(crate) struct RTrees<V: Vector> {
    nodes: Vec<Node<V>>,
    /// Where each node is in its parent, and how many levels of nodes lie below it.
    parents: Vec<(Seat, u8)>,
    /// Where each item is.
    seats: Vec<Seat>,
    free: Vec<u32>,
    len: usize,
    is_too_deep: bool,
}

impl<V: Vector> RTrees<V> {
    #[inline]
    pub(crate) fn nodes(&self) -> &[Node<V>] {
        &self.nodes
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn contains(&self, item: u32) -> bool {
        self.seats.get(item as usize).is_some_and(|&seat| seat != NOWHERE)
    }

    /// Whether a tree has more levels than a search allows for. It must then be loaded afresh.
    pub(crate) fn is_too_deep(&self) -> bool {
        self.is_too_deep
    }

    /// Adds a packed tree over `items`, which may be none, and returns its root.
    pub(crate) fn load(&mut self, items: &[u32], leaf_of: &impl Fn(u32) -> Leaf<V>) -> u32 {
        let Some(&last) = items.iter().max() else { return self.allocate(Node::empty(), 0) };
        let mut items = Vec::from_iter(
            items.iter().map(|&item| Item::new(item, leaf_of(item).bounds.center())),
        );
        let first = self.nodes.len();
        self.nodes.reserve(items.len() / (WIDTH - 1) + MOST_LEVELS);
        add_node(&mut items, leaf_of, &mut self.nodes);
        self.parents.resize(self.nodes.len(), (NOWHERE, 0));
        self.seats.resize(self.seats.len().max(last as usize + 1), NOWHERE);
        (first..self.nodes.len()).for_each(|node| self.claim_children(node as u32));
        self.len += items.len();
        self.nodes.len() as u32 - 1
    }

    pub(crate) fn insert(&mut self, root: u32, item: u32, Leaf { bounds, layers, .. }: Leaf<V>) {
        self.seats.resize(self.seats.len().max(item as usize + 1), NOWHERE);
        self.len += 1;
        let mut node = root;
        while self.parents[node as usize].1 > 0 {
            let own = &self.nodes[node as usize];
            node = own.children[own.best_lane(bounds)];
        }
        let mut entry = Entry { child: item | LEAF, bounds, layers };
        while self.nodes[node as usize].is_full() {
            if node == root {
                node = self.push_down(root);
            }
            let sibling = self.split(node, entry);
            let seat = self.parents[node as usize].0;
            self.put(seat, self.entry_of(node));
            (node, entry) = (seat / WIDTH as u32, self.entry_of(sibling));
        }
        let lane = self.nodes[node as usize].used_lanes().trailing_ones();
        self.put(node * WIDTH as u32 + lane, entry);
        self.refit_above(node);
    }

    /// Returns whether that has left its tree empty.
    pub(crate) fn remove(&mut self, item: u32) -> bool {
        let mut seat = std::mem::replace(&mut self.seats[item as usize], NOWHERE);
        self.len -= 1;
        loop {
            let node = seat / WIDTH as u32;
            self.nodes[node as usize].set(seat as usize % WIDTH, 0, [V::INFINITY, -V::INFINITY], 0);
            if !self.is_empty(node) {
                self.refit_above(node);
                return false;
            }
            (seat, self.parents[node as usize].1) = (self.parents[node as usize].0, 0);
            if seat == NOWHERE {
                return true;
            }
            self.release(node);
        }
    }

    pub(crate) fn is_empty(&self, node: u32) -> bool {
        self.nodes[node as usize].used_lanes() == 0
    }

    /// Gives up an empty node.
    pub(crate) fn release(&mut self, node: u32) {
        self.free.push(node);
    }

    fn allocate(&mut self, node: Node<V>, height: u8) -> u32 {
        let index = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(node);
            self.parents.push((NOWHERE, 0));
            self.nodes.len() as u32 - 1
        });
        (self.nodes[index as usize], self.parents[index as usize]) = (node, (NOWHERE, height));
        index
    }

    fn entry_of(&self, index: u32) -> Entry<V> {
        let node = &self.nodes[index as usize];
        Entry { child: index, bounds: node.bounds(), layers: node.all_layers() }
    }

    fn put(&mut self, seat: Seat, Entry { child, bounds, layers }: Entry<V>) {
        let node = seat as usize / WIDTH;
        self.nodes[node].set(seat as usize % WIDTH, child, [bounds.min, bounds.max], layers);
        self.claim(seat, child);
    }

    fn claim(&mut self, seat: Seat, child: u32) {
        if child & LEAF == 0 {
            self.parents[child as usize].0 = seat;
            let (above, height) =
                (self.parents[child as usize].1 + 1, &mut self.parents[seat as usize / WIDTH].1);
            *height = above.max(*height);
            self.is_too_deep |= usize::from(above) >= MOST_LEVELS;
        } else {
            self.seats[(child ^ LEAF) as usize] = seat;
        }
    }

    fn claim_children(&mut self, node: u32) {
        for lane in ones(self.nodes[node as usize].used_lanes().into()) {
            self.claim(node * WIDTH as u32 + lane as u32, self.nodes[node as usize].children[lane]);
        }
    }

    /// Moves all that `root` holds into a new node below it.
    fn push_down(&mut self, root: u32) -> u32 {
        let content = std::mem::replace(&mut self.nodes[root as usize], Node::empty());
        let node = self.allocate(content, 0);
        self.claim_children(node);
        self.put(root * WIDTH as u32, self.entry_of(node));
        node
    }

    /// Shares a full node's entries and one more with a new sibling, where that leaves the two smallest.
    fn split(&mut self, node: u32, extra: Entry<V>) -> u32 {
        let full = std::mem::replace(&mut self.nodes[node as usize], Node::empty());
        let entries: [Entry<V>; WIDTH + 1] = std::array::from_fn(|lane| match lane {
            WIDTH => extra,
            _ => Entry {
                child: full.children[lane],
                bounds: full.bounds_of(lane),
                layers: full.layers[lane],
            },
        });
        let size = |entries: &[Entry<V>]| {
            let bounds = entries.iter().fold(Bounds::NOWHERE, |all, it| all.union(it.bounds));
            (bounds.max - bounds.min).element_sum()
        };
        let mut best = (f32::INFINITY, entries, WIDTH / 2);
        for axis in 0..V::AXES {
            let mut sorted = entries;
            sorted.sort_unstable_by(|a, b| {
                a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis])
            });
            for count in [WIDTH / 2 + 1, WIDTH / 2] {
                let cost = size(&sorted[..count]) + size(&sorted[count..]);
                best = if cost < best.0 { (cost, sorted, count) } else { best };
            }
        }
        let sibling = self.allocate(Node::empty(), 0);
        for (node, entries) in [(node, &best.1[..best.2]), (sibling, &best.1[best.2..])] {
            (node * WIDTH as u32..).zip(entries).for_each(|(seat, &entry)| self.put(seat, entry));
        }
        sibling
    }

    /// Makes the ancestors of `node` fit it, as far up as that changes them.
    fn refit_above(&mut self, mut node: u32) {
        while let (seat, height) = self.parents[node as usize]
            && seat != NOWHERE
        {
            let (entry, lane) = (self.entry_of(node), seat as usize % WIDTH);
            node = seat / WIDTH as u32;
            let parent = &self.nodes[node as usize];
            let is_same =
                (parent.bounds_of(lane), parent.layers[lane]) == (entry.bounds, entry.layers);
            if is_same && height < self.parents[node as usize].1 {
                return;
            }
            self.put(seat, entry);
        }
    }
}

impl<V: Vector> Node<V> {
    fn is_full(&self) -> bool {
        self.used_lanes() == (1 << WIDTH) - 1
    }

    /// The child that `bounds` enlarge least.
    fn best_lane(&self, bounds: Bounds<V>) -> usize {
        let cost = (0..V::AXES).fold(f32x4::ZERO, |cost, axis| {
            let [low, high] = self.sides[axis];
            let beyond = (low - bounds.min[axis]).fast_max(f32x4::ZERO)
                + (f32x4::splat(bounds.max[axis]) - high).fast_max(f32x4::ZERO);
            cost + beyond + (high - low) * SIZE_WEIGHT
        });
        let cheaper = |best: usize, lane: usize| {
            std::hint::select_unpredictable(
                cost.as_array()[lane] < cost.as_array()[best],
                lane,
                best,
            )
        };
        ones(self.used_lanes().into()).reduce(cheaper).unwrap_or(0)
    }
}
