//! A tree whose items' bounds can grow, for the short time in which they are moved one by one.

use super::{Bvh, LEAF, Leaf};
use crate::{Bounds, Vector, math::ones};

#[derive(Default)]
pub(crate) struct GrowingBvh<V: Vector> {
    pub(crate) tree: Bvh<V>,
    /// The node and the lane that hold each item, and each node but a root.
    items: Vec<Option<(usize, usize)>>,
    nodes: Vec<Option<(usize, usize)>>,
}

impl<V: Vector> GrowingBvh<V> {
    /// Makes it a tree over items that are numbered from 0.
    pub(crate) fn build(&mut self, count: usize, leaf_of: &impl Fn(u32) -> Leaf<V>) {
        self.tree.build(0..count as u32, leaf_of);
        self.items.resize(count, None);
        self.nodes.clear();
        self.nodes.resize(self.tree.nodes.len(), None);
        for (index, node) in self.tree.nodes.iter().enumerate() {
            for lane in ones(node.used_lanes().into()) {
                let child = node.children[lane];
                let places = if child & LEAF == 0 { &mut self.nodes } else { &mut self.items };
                places[(child & !LEAF) as usize] = Some((index, lane));
            }
        }
    }

    /// Makes the bounds of `item` hold `bounds` too.
    pub(crate) fn grow(&mut self, item: usize, bounds: Bounds<V>) {
        let mut place = self.items[item];
        while let Some((index, lane)) = place {
            let mut has_grown = false;
            for axis in 0..V::AXES {
                let [low, high] = &mut self.tree.nodes[index].sides[axis];
                let (low, high) = (&mut low.as_mut_array()[lane], &mut high.as_mut_array()[lane]);
                has_grown |= bounds.min[axis] < *low || bounds.max[axis] > *high;
                (*low, *high) = (low.min(bounds.min[axis]), high.max(bounds.max[axis]));
            }
            place = self.nodes[index].filter(|_| has_grown);
        }
    }
}
