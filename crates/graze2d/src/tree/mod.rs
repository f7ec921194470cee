//! A packed tree of bounds with four children to a node, which are tested at once.
//!
//! It is built in one go and never gains or loses an item, which makes it several times quicker than
//! an R-tree both to build and to search.

mod growing;
mod moving;
mod probe;

use glam::Vec2;
pub(crate) use growing::GrowingBvh;
pub(crate) use moving::MovingBvh;
pub(crate) use probe::{Around, MovingBox, Probe};
use wide::f32x4;

use crate::{
    Bounds,
    bits::{ones, ordered},
};

pub(crate) const WIDTH: usize = 4;

/// A limit that ends a search, since no distance is negative.
pub(crate) const STOP: f32 = -1.0;

/// Each level leaves at most three children waiting, and 2³² items make 16 levels.
const MOST_WAITING: usize = 3 * 16 + 1;

/// A child with this bit is an item, and one without it a node.
const LEAF: u32 = 1 << 31;

/// What a tree knows of an item.
pub(crate) struct Leaf {
    pub(crate) bounds: Bounds,
    pub(crate) layers: u32,
}

impl From<Bounds> for Leaf {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self { bounds, layers: u32::MAX }
    }
}

/// Aligned, it lies in two cache lines and never in three.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Node {
    /// For X and for Y, each child's least and greatest coordinate. An empty lane is inside out.
    sides: [[f32x4; 2]; 2],
    children: [u32; WIDTH],
    /// The union of the memberships below each child.
    layers: [u32; WIDTH],
}

impl Node {
    const EMPTY: Self = Self {
        sides: [[f32x4::splat(f32::INFINITY), f32x4::splat(f32::NEG_INFINITY)]; 2],
        children: [0; WIDTH],
        layers: [0; WIDTH],
    };

    /// A node over up to [`WIDTH`] items.
    #[inline]
    pub(crate) fn over(items: impl Iterator<Item = u32>, leaf_of: impl Fn(u32) -> Leaf) -> Self {
        let mut node = Self::EMPTY;
        for (lane, item) in (0..WIDTH).zip(items) {
            let Leaf { bounds, layers } = leaf_of(item);
            node.set(lane, item | LEAF, [bounds.min, bounds.max], layers);
        }
        node
    }

    #[inline]
    fn set(&mut self, lane: usize, child: u32, corners: [Vec2; 2], layers: u32) {
        for (axis, side) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            self.sides[axis][side].as_mut_array()[lane] = corners[side][axis];
        }
        (self.children[lane], self.layers[lane]) = (child, layers);
    }

    #[inline]
    fn fetch(&self) {
        std::hint::black_box(self.sides[0][0].as_array()[0].to_bits() | self.children[0]);
    }

    #[inline]
    fn corners(&self) -> [Vec2; 2] {
        let [[left, right], [bottom, top]] = self.sides;
        let min = Vec2::new(left.fast_reduce_min(), bottom.fast_reduce_min());
        [min, Vec2::new(right.fast_reduce_max(), top.fast_reduce_max())]
    }

    fn adopt(&mut self, lane: usize, index: u32, child: &Self) {
        self.set(
            lane,
            index,
            child.corners(),
            child.layers.iter().fold(0, |all, layers| all | layers),
        );
    }
}

/// One search. `visit` gets each item that the probe reaches within `limit`, with the distance to
/// its bounds, and returns the limit from then on.
pub(crate) struct Search<P, V> {
    pub(crate) probe: P,
    /// Unless it is `None`, only items on one of these layers are wanted.
    pub(crate) layers: Option<u32>,
    pub(crate) limit: f32,
    pub(crate) visit: V,
}

impl<P: Probe, V: FnMut(u32, f32) -> f32> Search<P, V> {
    /// Searches below `root`, nearer children first, and passes over items that are not `is_current`.
    #[inline]
    pub(crate) fn run(&mut self, root: &Node, nodes: &[Node], is_current: impl Fn(u32) -> bool) {
        let (mut waiting, mut count) = ([(0.0, 0); MOST_WAITING], 0);
        let mut node = root;
        loop {
            let (distances, mut lanes) = self.probe.reach(node, self.limit);
            if let Some(layers) = self.layers {
                lanes &= (0..WIDTH)
                    .fold(0, |on, lane| on | u32::from(layers & node.layers[lane] != 0) << lane);
            }
            let bottom = count;
            for lane in ones(lanes.into()) {
                let (distance, child) =
                    (distances.as_array()[lane % WIDTH], node.children[lane % WIDTH]);
                // In a large tree a child is seldom in the cache. Reading it now lets the misses overlap.
                nodes.get(child as usize).inspect(|child| child.fetch());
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

#[derive(Default)]
pub(crate) struct Bvh {
    /// The root is the last.
    pub(crate) nodes: Vec<Node>,
    items: Vec<Item>,
}

#[derive(Clone, Copy)]
struct Item {
    /// Through [`ordered`], since whole numbers compare sooner.
    center: [i32; 2],
    item: u32,
}

impl Item {
    fn center(&self) -> Vec2 {
        let restore = |key: i32| ordered(f32::from_bits(key.cast_unsigned())).cast_unsigned();
        self.center.map(|key| f32::from_bits(restore(key))).into()
    }
}

impl Bvh {
    /// A tree that is never built again, over items numbered from 0.
    pub(crate) fn over(count: usize, bounds_of: impl Fn(usize) -> Bounds) -> Self {
        let mut tree = Self::default();
        tree.build(0..count as u32, &|item| bounds_of(item as usize).into());
        Self { items: Vec::new(), ..tree }
    }

    pub(crate) fn build(
        &mut self,
        items: impl Iterator<Item = u32>,
        leaf_of: &impl Fn(u32) -> Leaf,
    ) {
        self.nodes.clear();
        self.items.clear();
        self.items.extend(items.map(|item| Item {
            center: leaf_of(item).bounds.center().to_array().map(ordered),
            item,
        }));
        if !self.items.is_empty() {
            add_node(&mut self.items, leaf_of, &mut self.nodes);
        }
    }

    /// Visits what `probe` reaches within `limit`. `visit` returns the limit from then on.
    #[inline]
    pub(crate) fn search(
        &self,
        probe: impl Probe,
        limit: f32,
        mut visit: impl FnMut(usize) -> f32,
    ) {
        if let Some(root) = self.nodes.last() {
            let visit = |item, _| visit(item as usize);
            Search { probe, layers: None, limit, visit }.run(root, &self.nodes, |_| true);
        }
    }

    /// Visits the items on one of `layers` whose bounds reach into `area`.
    #[inline]
    pub(crate) fn visit(&self, area: Bounds, layers: u32, mut visit: impl FnMut(usize)) {
        if let Some(root) = self.nodes.last() {
            let visit = |item, _| {
                visit(item as usize);
                0.0
            };
            let mut search = Search { probe: area, layers: Some(layers), limit: 0.0, visit };
            search.run(root, &self.nodes, |_| true);
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }
}

/// Adds the nodes over `items`, their root last.
///
/// Splits are by count and not by place, so no stray or cluster can unbalance the tree.
fn add_node(items: &mut [Item], leaf_of: &impl Fn(u32) -> Leaf, nodes: &mut Vec<Node>) {
    if items.len() <= WIDTH {
        return nodes.push(Node::over(items.iter().map(|item| item.item), leaf_of));
    }
    let mut node = Node::EMPTY;
    let quarters = halve(items).into_iter().flat_map(halve);
    for (lane, quarter) in quarters.filter(|quarter| !quarter.is_empty()).enumerate() {
        add_node(quarter, leaf_of, nodes);
        node.adopt(lane, nodes.len() as u32 - 1, &nodes[nodes.len() - 1]);
    }
    nodes.push(node);
}

/// Splits across the longer side, at a multiple of [`WIDTH`] so that the lowest nodes are full.
fn halve(items: &mut [Item]) -> [&mut [Item]; 2] {
    let middle = (items.len() / 2).next_multiple_of(WIDTH).min(items.len());
    if middle < items.len() {
        let spread = items.iter().step_by(items.len().div_ceil(16));
        let empty = (Vec2::INFINITY, Vec2::NEG_INFINITY);
        let (min, max) =
            spread.map(Item::center).fold(empty, |(min, max), at| (min.min(at), max.max(at)));
        if max.y - min.y > max.x - min.x {
            items.select_nth_unstable_by_key(middle, |item| item.center[1]);
        } else {
            items.select_nth_unstable_by_key(middle, |item| item.center[0]);
        }
    }
    items.split_at_mut(middle).into()
}
