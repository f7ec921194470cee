//! A packed tree of bounds with four children to a node, which are tested at once.
//!
//! It is built in one go and never edited, which makes it several times quicker than an R-tree both
//! to build and to search.

use arrayvec::ArrayVec;
use glam::Vec2;
use wide::f32x4;

use super::probe::Probe;
use crate::broad::{Proxies, Slot};

pub(super) const WIDTH: usize = 4;

/// Each level leaves at most three children waiting, and 2³² slots make 16 levels.
const MOST_WAITING: usize = 3 * 16 + 1;

/// A child with this bit is a slot, and one without it a node.
const LEAF: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// For X and for Y, each child's least and greatest coordinate. An empty lane is inside out.
    pub(super) sides: [[f32x4; 2]; 2],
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

    /// A node over up to [`WIDTH`] slots.
    #[inline]
    pub(super) fn of_slots(slots: impl Iterator<Item = Slot>, proxies: Proxies) -> Self {
        let mut node = Self::EMPTY;
        for (lane, slot) in (0..WIDTH).zip(slots) {
            let proxy = proxies.get(slot);
            node.set(
                lane,
                slot | LEAF,
                [proxy.bounds.min, proxy.bounds.max],
                proxy.layers.memberships,
            );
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

    fn adopt(&mut self, lane: usize, index: u32, child: &Self) {
        let [[left, right], [bottom, top]] = child.sides;
        let min = Vec2::new(left.fast_reduce_min(), bottom.fast_reduce_min());
        let max = Vec2::new(right.fast_reduce_max(), top.fast_reduce_max());
        self.set(lane, index, [min, max], child.layers.iter().fold(0, |all, layers| all | layers));
    }
}

/// One search. `visit` gets each slot that the probe reaches within `limit`, with the distance to
/// its bounds, and returns the limit from then on.
pub(super) struct Search<P, V> {
    pub(super) probe: P,
    /// Unless it is `None`, only colliders on one of these layers are wanted.
    pub(super) layers: Option<u32>,
    pub(super) limit: f32,
    pub(super) visit: V,
}

impl<P: Probe, V: FnMut(Slot, f32) -> f32> Search<P, V> {
    /// Searches below `root`, nearer children first, and passes over slots that are not `is_current`.
    #[inline]
    pub(super) fn run(&mut self, root: &Node, nodes: &[Node], is_current: impl Fn(Slot) -> bool) {
        let mut waiting = ArrayVec::<(f32, u32), MOST_WAITING>::new();
        let mut node = root;
        loop {
            let (distances, mut lanes) = self.probe.reach(node, self.limit);
            let bottom = waiting.len();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % WIDTH;
                lanes &= lanes - 1;
                if self.layers.is_none_or(|layers| layers & node.layers[lane] != 0) {
                    let mut place = waiting.len();
                    waiting.push((distances.as_array()[lane], node.children[lane]));
                    while P::IS_ORDERED && place > bottom && waiting[place - 1].0 < waiting[place].0
                    {
                        waiting.swap(place - 1, place);
                        place -= 1;
                    }
                }
            }
            node = loop {
                match waiting.pop() {
                    None => return,
                    Some((distance, _)) if distance > self.limit => {}
                    Some((_, child)) if child & LEAF == 0 => break &nodes[child as usize],
                    Some((distance, child)) if is_current(child ^ LEAF) => {
                        self.limit = (self.visit)(child ^ LEAF, distance);
                    }
                    Some(_) => {}
                }
            };
        }
    }
}

#[derive(Default)]
pub(super) struct Bvh {
    /// The root is the last.
    pub(super) nodes: Vec<Node>,
    items: Vec<Item>,
}

#[derive(Clone, Copy)]
struct Item {
    /// Through [`ordered`], since whole numbers compare sooner.
    center: [i32; 2],
    slot: Slot,
}

/// The bits of `value` as a number that sorts as it does. Applied to such bits, it undoes itself.
fn ordered(value: f32) -> i32 {
    let bits = value.to_bits().cast_signed();
    bits ^ ((bits >> 31) & i32::MAX)
}

impl Item {
    fn center(&self) -> Vec2 {
        let restore = |key: i32| ordered(f32::from_bits(key.cast_unsigned())).cast_unsigned();
        self.center.map(|key| f32::from_bits(restore(key))).into()
    }
}

impl Bvh {
    pub(super) fn build(&mut self, slots: impl Iterator<Item = Slot>, proxies: Proxies) {
        self.nodes.clear();
        self.items.clear();
        self.items.extend(slots.map(|slot| {
            let bounds = proxies.get(slot).bounds;
            Item { center: (bounds.min * 0.5 + bounds.max * 0.5).to_array().map(ordered), slot }
        }));
        if !self.items.is_empty() {
            add_node(&mut self.items, proxies, &mut self.nodes);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.items.len()
    }
}

/// Adds the nodes over `items`, their root last.
///
/// Splits are by count and not by place, so no stray or cluster can unbalance the tree.
fn add_node(items: &mut [Item], proxies: Proxies, nodes: &mut Vec<Node>) {
    if items.len() <= WIDTH {
        return nodes.push(Node::of_slots(items.iter().map(|item| item.slot), proxies));
    }
    let mut node = Node::EMPTY;
    let quarters = halve(items).into_iter().flat_map(halve);
    for (lane, quarter) in quarters.filter(|quarter| !quarter.is_empty()).enumerate() {
        add_node(quarter, proxies, nodes);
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
