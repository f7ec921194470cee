//! A packed bounding volume hierarchy, or BVH, with four children to a node, which are tested at once.
//!
//! It is built in one go and never gains or loses an item, unlike an R-tree. Each collision space has a root of its own.

mod growing;
mod moving;
mod probe;
mod rtree;

pub(crate) use growing::GrowingBvh;
pub(crate) use moving::MovingBvh;
pub use probe::{Around, MovingBox, Probe};
pub(crate) use rtree::RTrees;
use wide::f32x4;

use crate::{
    Bounds, Vector,
    math::{ones, ordered},
    prefetch,
};

pub(crate) const WIDTH: usize = 4;

/// A limit that ends a search, since no distance is negative.
pub const STOP: f32 = -1.0;

/// A packed tree of 2³² items has so many.
const MOST_LEVELS: usize = 16;

/// Each level leaves at most three children waiting.
const MOST_WAITING: usize = 3 * MOST_LEVELS + 1;

/// A child with this bit is an item, and one without it a node.
pub(crate) const LEAF: u32 = 1 << 31;

/// What a tree knows of an item.
pub struct Leaf<V: Vector> {
    pub(crate) bounds: Bounds<V>,
    pub(crate) layers: u32,
    /// With `None` it is found in every space.
    pub(crate) space: Option<u32>,
}

impl<V: Vector> From<Bounds<V>> for Leaf<V> {
    #[inline]
    fn from(bounds: Bounds<V>) -> Self {
        Self { bounds, layers: u32::MAX, space: Some(0) }
    }
}

/// The bounds of four children. Aligned, it lies in as few cache lines as it can.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub struct Node<V: Vector> {
    /// For each axis, each child's least and greatest coordinate. An empty lane is inside out.
    sides: V::Array<[f32x4; 2]>,
    children: [u32; WIDTH],
    /// The union of the memberships below each child.
    layers: [u32; WIDTH],
}

impl<V: Vector> Node<V> {
    #[inline]
    fn empty() -> Self {
        let sides = V::array(|_| [f32x4::splat(f32::INFINITY), f32x4::splat(f32::NEG_INFINITY)]);
        Self { sides, children: [0; WIDTH], layers: [0; WIDTH] }
    }

    /// A node over up to four items.
    #[inline]
    pub fn over(items: impl Iterator<Item = u32>, leaf_of: impl Fn(u32) -> Leaf<V>) -> Self {
        let mut node = Self::empty();
        for (lane, item) in (0..WIDTH).zip(items) {
            let Leaf { bounds, layers, .. } = leaf_of(item);
            node.set(lane, item | LEAF, [bounds.min, bounds.max], layers);
        }
        node
    }

    /// A node that is only there to be probed, from the least and the greatest coordinates on each axis.
    #[inline]
    pub fn of_sides(sides: V::Array<[f32x4; 2]>) -> Self {
        Self { sides, ..Self::empty() }
    }

    /// The bounds of all its children.
    #[inline]
    pub fn bounds(&self) -> Bounds<V> {
        let [min, max] = self.corners();
        Bounds { min, max }
    }

    /// Those of one child. An empty lane is inside out.
    #[inline]
    pub fn bounds_of(&self, lane: usize) -> Bounds<V> {
        let [min, max] =
            [0, 1].map(|side| V::from_fn(|axis| self.sides[axis][side].as_array()[lane]));
        Bounds { min, max }
    }

    /// Gives one child other bounds.
    pub fn set_bounds(&mut self, lane: usize, Bounds { min, max }: Bounds<V>) {
        self.set(lane, self.children[lane], [min, max], self.layers[lane]);
    }

    #[inline]
    fn set(&mut self, lane: usize, child: u32, corners: [V; 2], layers: u32) {
        for (side, corner) in corners.into_iter().enumerate() {
            for axis in 0..V::AXES {
                self.sides[axis][side].as_mut_array()[lane] = corner[axis];
            }
        }
        (self.children[lane], self.layers[lane]) = (child, layers);
    }

    /// One bit for each lane that has a child.
    #[inline]
    pub(crate) fn used_lanes(&self) -> u32 {
        self.sides[0][0].simd_le(self.sides[0][1]).to_bitmask()
    }

    #[inline]
    pub(crate) fn children(&self) -> &[u32; WIDTH] {
        &self.children
    }

    #[inline]
    fn all_layers(&self) -> u32 {
        self.layers.iter().fold(0, |all, layers| all | layers)
    }

    #[inline]
    pub(crate) fn fetch(&self) {
        prefetch(&self.sides);
        prefetch(&self.children);
        if V::AXES > 2 {
            prefetch(&self.sides[1][1]);
        }
    }

    #[inline]
    fn corners(&self) -> [V; 2] {
        let min = V::from_fn(|axis| self.sides[axis][0].fast_reduce_min());
        [min, V::from_fn(|axis| self.sides[axis][1].fast_reduce_max())]
    }

    fn adopt(&mut self, lane: usize, index: u32, child: &Self) {
        self.set(lane, index, child.corners(), child.all_layers());
    }
}

/// One search. `visit` gets each item that the probe reaches within `limit`, with the distance to
/// its bounds, and returns the limit from then on.
pub struct Search<P, F> {
    /// What is looked for.
    pub probe: P,
    /// Unless it is `None`, only items on one of these layers are wanted.
    pub layers: Option<u32>,
    /// How far the probe reaches.
    pub limit: f32,
    /// What is done with each item.
    pub visit: F,
}

impl<V: Vector, P: Probe<Vector = V>, F: FnMut(u32, f32) -> f32> Search<P, F> {
    /// Searches the part of `tree` that is in `space`, or with `None` all of it.
    #[inline]
    pub(crate) fn run_in(
        &mut self,
        tree: &Bvh<V>,
        space: Option<u32>,
        is_current: impl Fn(u32) -> bool,
    ) {
        if tree.roots.is_empty() {
            if let Some(root) = tree.nodes.last().filter(|_| space.unwrap_or(0) == 0) {
                self.run(root, &tree.nodes, is_current);
            }
        } else {
            self.run_in_spaces(tree, space, is_current);
        }
    }

    #[inline(never)]
    fn run_in_spaces(
        &mut self,
        tree: &Bvh<V>,
        space: Option<u32>,
        is_current: impl Fn(u32) -> bool,
    ) {
        let of = |space| {
            let place = tree.roots.binary_search_by_key(&space, |&(space, _)| space);
            place.map_or(0..0, |place| place..place + 1)
        };
        let places = if space.is_some() {
            of(None).chain(of(space))
        } else {
            (0..tree.roots.len()).chain(0..0)
        };
        for place in places {
            self.run(&tree.nodes[tree.roots[place].1 as usize], &tree.nodes, &is_current);
        }
    }

    /// Searches below `root`, nearer children first, and passes over items that are not `is_current`.
    #[inline]
    pub fn run(&mut self, root: &Node<V>, nodes: &[Node<V>], is_current: impl Fn(u32) -> bool) {
        let (mut waiting, mut count) = ([(0.0, 0); MOST_WAITING], 0);
        let mut node = root;
        loop {
            let (distances, mut lanes) = self.probe.reach(node, self.limit);
            if let Some(layers) = self.layers {
                lanes &= (0..WIDTH)
                    .fold(0, |on, lane| on | u32::from(layers & node.layers[lane] != 0) << lane);
            }
            let bottom = count;
            // Where each child is over four nodes of items, those lie just before it, and can be asked for with it.
            let are_near_bottom =
                node.children[1].wrapping_sub(node.children[0]) == WIDTH as u32 + 1;
            for lane in ones(lanes.into()) {
                let (distance, child) =
                    (distances.as_array()[lane % WIDTH], node.children[lane % WIDTH]);
                // In a large tree a child is seldom in the cache. Asking for it now lets the misses overlap.
                nodes.get(child as usize).inspect(|child| child.fetch());
                if are_near_bottom
                    && let Some(lowest) =
                        nodes.get((child as usize).wrapping_sub(WIDTH)..child as usize)
                {
                    lowest.iter().for_each(Node::fetch);
                }
                let mut place = count;
                while P::IS_ORDERED && place > bottom && waiting[place - 1].0 < distance {
                    waiting[place] = waiting[place - 1];
                    place -= 1;
                }
                waiting[place] = (distance, child);
                count += 1;
            }
            node = loop {
                let Some(last) = count.checked_sub(1) else { return };
                count = last;
                match waiting[last] {
                    (distance, _) if distance > self.limit => {}
                    (_, child) if child & LEAF == 0 => break &nodes[child as usize],
                    (distance, child) if is_current(child ^ LEAF) => {
                        self.limit = (self.visit)(child ^ LEAF, distance);
                    }
                    _ => {}
                }
            };
        }
    }
}

/// A tree over numbered items.
#[derive(Default)]
pub struct Bvh<V: Vector> {
    /// Children come before their parents.
    nodes: Vec<Node<V>>,
    /// The root of each space, in order. It is empty if all items are in space 0, whose root is then the last node.
    roots: Vec<(Option<u32>, u32)>,
    items: Vec<Item<V>>,
}

#[derive(Clone, Copy)]
struct Item<V: Vector> {
    /// Through [`ordered`], since whole numbers compare sooner.
    center: V::Array<i32>,
    item: u32,
}

impl<V: Vector> Item<V> {
    #[inline]
    fn new(item: u32, center: V) -> Self {
        Self { center: V::array(|axis| ordered(center[axis])), item }
    }

    fn center(&self) -> V {
        let restore = |key: i32| ordered(f32::from_bits(key.cast_unsigned())).cast_unsigned();
        V::from_fn(|axis| f32::from_bits(restore(self.center[axis])))
    }
}

impl<V: Vector> Bvh<V> {
    /// A tree that is never built again, over items numbered from 0.
    pub fn over(count: usize, bounds_of: impl Fn(usize) -> Bounds<V>) -> Self {
        let mut tree = Self::default();
        tree.build(0..count as u32, &|item| bounds_of(item as usize).into());
        tree.nodes.shrink_to_fit();
        Self { items: Vec::new(), ..tree }
    }

    /// The `items`, each given with its centre, in an order in which each four are close together.
    pub fn in_fours(items: impl Iterator<Item = (u32, V)>) -> impl Iterator<Item = u32> {
        fn sort<V: Vector>(items: &mut [Item<V>]) {
            if items.len() > WIDTH {
                halve(items, WIDTH).into_iter().for_each(sort);
            }
        }

        let mut items: Vec<Item<V>> = items.map(|(item, center)| Item::new(item, center)).collect();
        sort(&mut items);
        items.into_iter().map(|item| item.item)
    }

    /// The bounds of all items of such a tree, if it has any.
    pub fn bounds(&self) -> Option<Bounds<V>> {
        self.nodes.last().map(Node::bounds)
    }

    pub(crate) fn build(
        &mut self,
        items: impl Iterator<Item = u32>,
        leaf_of: &impl Fn(u32) -> Leaf<V>,
    ) {
        self.nodes.clear();
        self.items.clear();
        self.roots.clear();
        let mut has_spaces = false;
        self.items.extend(items.map(|item| {
            let Leaf { bounds, space, .. } = leaf_of(item);

            has_spaces |= space != Some(0);
            Item::new(item, bounds.center())
        }));
        if has_spaces {
            let space_of = |item: &Item<V>| leaf_of(item.item).space;
            self.items.sort_unstable_by_key(space_of);
            for items in self.items.chunk_by_mut(|a, b| space_of(a) == space_of(b)) {
                add_node(items, leaf_of, &mut self.nodes);
                self.roots.push((space_of(&items[0]), self.nodes.len() as u32 - 1));
            }
        } else if !self.items.is_empty() {
            add_node(&mut self.items, leaf_of, &mut self.nodes);
        }
    }

    /// Visits what `probe` reaches, in any space, within `limit`. `visit` returns the limit from then on.
    #[inline]
    pub fn search(
        &self,
        probe: impl Probe<Vector = V>,
        limit: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        let visit = |item, _| visit(item as usize);
        Search { probe, layers: None, limit, visit }.run_in(self, None, |_| true);
    }

    /// Visits the items of `space` that are on one of `layers`, if those are given, and reach into `area`.
    #[inline]
    pub(crate) fn visit(
        &self,
        area: Bounds<V>,
        (layers, space): (Option<u32>, Option<u32>),
        mut visit: impl FnMut(usize),
    ) {
        let visit = |item, _| {
            visit(item as usize);
            0.0
        };
        Search { probe: area, layers, limit: 0.0, visit }.run_in(self, space, |_| true);
    }
}

/// Adds the nodes over `items`, their root last.
///
/// Splits are by count and not by place, so no stray or cluster can unbalance the tree. All children but the last are full.
fn add_node<V: Vector>(
    items: &mut [Item<V>],
    leaf_of: &impl Fn(u32) -> Leaf<V>,
    nodes: &mut Vec<Node<V>>,
) {
    if items.len() <= WIDTH {
        return nodes.push(Node::over(items.iter().map(|item| item.item), leaf_of));
    }
    let mut node = Node::empty();
    let full = WIDTH.pow((items.len() - 1).ilog(WIDTH));
    let quarters = halve(items, full).into_iter().flat_map(|half| halve(half, full));
    for (lane, quarter) in quarters.filter(|quarter| !quarter.is_empty()).enumerate() {
        add_node(quarter, leaf_of, nodes);
        node.adopt(lane, nodes.len() as u32 - 1, &nodes[nodes.len() - 1]);
    }
    nodes.push(node);
}

/// Splits across the longest side, at a multiple of `unit`.
fn halve<V: Vector>(items: &mut [Item<V>], unit: usize) -> [&mut [Item<V>]; 2] {
    let middle = (items.len() / 2).next_multiple_of(unit).min(items.len());
    if middle < items.len() {
        let spread = items.iter().step_by(items.len().div_ceil(16));
        let Bounds { min, max } = Bounds::of_points(spread.map(Item::center));
        let size = max - min;
        // With a constant axis, the comparison is quicker.
        match (1..V::AXES).fold(0, |best, axis| if size[axis] > size[best] { axis } else { best }) {
            0 => items.select_nth_unstable_by_key(middle, |item| item.center[0]),
            axis if axis < V::AXES - 1 => {
                items.select_nth_unstable_by_key(middle, |item| item.center[1])
            }
            _ => items.select_nth_unstable_by_key(middle, |item| item.center[V::AXES - 1]),
        };
    }
    items.split_at_mut(middle).into()
}
