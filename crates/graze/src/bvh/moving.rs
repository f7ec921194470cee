//! A tree over things that move, which is built again only once that has worn it.

use super::{Bvh, LEAF, Leaf, Node, WIDTH};
use crate::Vector;

/// A search meets a node in proportion to its area. The tree is worn once nodes have, on average, this
/// many times the area that they were built with.
const MOST_GROWTH: f32 = 1.4;

/// A crowd that draws together wears it with no growth, so it lasts for no more steps than this.
const MOST_REFITS: u32 = 15;

#[derive(Default)]
pub(crate) struct MovingBvh<V: Vector> {
    pub(crate) tree: Bvh<V>,
    /// The items, as they were given.
    items: Vec<u32>,
    /// The [`half_perimeter`] of each node when it was built.
    half_perimeters: Vec<f32>,
    refits: u32,
}

impl<V: Vector> MovingBvh<V> {
    /// Makes it a tree over `items`. If they are those that it has, in the same spaces, fitting it to them is far quicker.
    pub(crate) fn update(
        &mut self,
        items: impl Iterator<Item = u32>,
        leaf_of: &impl Fn(u32) -> Leaf<V>,
    ) {
        let known = self.items.len();
        items.for_each(|item| self.items.push(item));
        let is_same = self.items[..known] == self.items[known..];
        self.items.drain(..known);
        self.refits += 1;
        if !(is_same && self.refits <= MOST_REFITS && self.refit(leaf_of)) {
            self.refits = 0;
            self.tree.build(self.items.iter().copied(), leaf_of);
            self.half_perimeters.clear();
            self.half_perimeters.extend(self.tree.nodes.iter().map(half_perimeter));
        }
    }

    /// Returns whether the tree is still good. Children come before their parents.
    fn refit(&mut self, leaf_of: &impl Fn(u32) -> Leaf<V>) -> bool {
        let (nodes, mut growth) = (&mut self.tree.nodes, 0.0);
        for (index, &built) in self.half_perimeters.iter().enumerate() {
            let (before, [node, ..]) = nodes.split_at_mut(index) else { break };
            let children = node.children.into_iter().take(node.used_lanes().count_ones() as usize);
            if node.children[0] & LEAF != 0 {
                *node = Node::over(children.map(|child| child ^ LEAF), leaf_of);
            } else {
                (0..WIDTH)
                    .zip(children)
                    .for_each(|(lane, child)| node.adopt(lane, child, &before[child as usize]));
            }
            let ratio = half_perimeter(node) / built;
            growth += ratio * ratio;
        }
        // A node that is infinite gives a NaN, and so a new tree.
        growth <= MOST_GROWTH * nodes.len() as f32
    }
}

/// The sum of its sides, which unlike an area is seldom zero.
fn half_perimeter<V: Vector>(node: &Node<V>) -> f32 {
    let [min, max] = node.corners();
    (max - min).element_sum() + f32::MIN_POSITIVE
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use glam::Vec2;

    use super::MovingBvh;
    use crate::Bounds;

    #[test]
    fn it_finds_what_drifts_or_jumps_and_is_built_again_only_when_worn() {
        let (mut rng, mut moving, mut builds) =
            (Rng::with_seed(1), MovingBvh::default(), Vec::new());
        let mut anywhere = |side: f32| Vec2::new(rng.f32(), rng.f32()) * side;
        let mut centers = Vec::from_iter((0..301).map(|_| anywhere(400.0)));
        for step in 0..26 {
            centers.iter_mut().for_each(|center| *center += anywhere(0.5));
            match step {
                4 => centers[7].x += 1e4,
                8 => centers.truncate(290),
                _ => {}
            }
            let bounds = |item: u32| Bounds::of_point(centers[item as usize]).grown(Vec2::ONE);
            let (items, before) = (0..centers.len() as u32, moving.half_perimeters.clone());
            moving.update(items.clone(), &|item| bounds(item).into());
            builds.extend((moving.half_perimeters != before).then_some(step));
            for &center in &centers {
                let (area, mut found) =
                    (Bounds::of_point(center).grown(Vec2::splat(20.0)), Vec::new());
                moving.tree.search(area, 0.0, |item| {
                    found.push(item as u32);
                    0.0
                });
                found.sort_unstable();
                assert!(items.clone().filter(|&item| bounds(item).intersects(&area)).eq(found));
            }
        }
        assert_eq!(builds, [0, 4, 8, 24]);
    }
}
