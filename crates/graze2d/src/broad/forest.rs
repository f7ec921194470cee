//! R-trees over a set of colliders, one for each [class](super::classes) of layers.

use glam::Vec4;
use rstar::{AABB, ParentNode, RStarInsertionStrategy, RTree, RTreeNode, RTreeObject, RTreeParams};

use super::{
    classes::{CLASSES, Classes},
    proxy::{Proxies, Proxy, Slot},
    sample::Sample,
};
use crate::{Bounds, CollisionLayers};

/// Bounds are clamped to this in a tree, which multiplies widths by heights to choose a subtree.
/// Clamping keeps every overlap, and whatever is found is checked against its true bounds.
const MAX_COORDINATE: f32 = 1e17;

/// How many colliders search together. Their ways down the tree do not wait for each other's memory.
pub(super) const SEARCHERS: usize = 32;

/// A collider as a tree holds it. Removing it takes the bounds under which it went in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leaf {
    envelope: AABB<[f32; 2]>,
    pub(super) slot: Slot,
    class: u8,
}

impl RTreeObject for Leaf {
    type Envelope = AABB<[f32; 2]>;

    #[inline]
    fn envelope(&self) -> Self::Envelope {
        self.envelope
    }
}

struct NodeSizes;

impl RTreeParams for NodeSizes {
    const MIN_SIZE: usize = 2;
    const MAX_SIZE: usize = 6;
    const REINSERTION_COUNT: usize = 1;
    type DefaultInsertionStrategy = RStarInsertionStrategy;
}

struct Tree {
    leaves: RTree<Leaf, NodeSizes>,
    /// The union of the layers of all that has been in it.
    layers: CollisionLayers,
}

impl Default for Tree {
    fn default() -> Self {
        Self { leaves: RTree::new_with_params(), layers: CollisionLayers::NONE }
    }
}

#[derive(Default)]
pub(super) struct Forest {
    classes: Classes,
    trees: [Tree; CLASSES],
}

impl Forest {
    /// Builds packed trees over `members`, and shows each leaf to `on_leaf`.
    pub(super) fn load(members: &[Slot], proxies: Proxies, mut on_leaf: impl FnMut(Leaf)) -> Self {
        let classes = Classes::plan(&Sample::new(members, proxies));
        let mut forest = Self { classes, ..Self::default() };
        let mut leaves: [Vec<Leaf>; CLASSES] = Default::default();
        for &slot in members {
            let leaf = forest.admit(slot, proxies.get(slot));
            leaves[usize::from(leaf.class)].push(leaf);
            on_leaf(leaf);
        }
        for (tree, leaves) in forest.trees.iter_mut().zip(leaves) {
            tree.leaves = RTree::bulk_load_with_params(leaves);
        }
        forest
    }

    /// Prepares classes for those of `newcomers` that will be inserted.
    pub(super) fn expect(&mut self, newcomers: &[Slot], proxies: Proxies) {
        self.classes.learn(&Sample::new(newcomers, proxies));
    }

    pub(super) fn insert(&mut self, slot: Slot, proxy: &Proxy) -> Leaf {
        let leaf = self.admit(slot, proxy);
        self.trees[usize::from(leaf.class)].leaves.insert(leaf);
        leaf
    }

    pub(super) fn remove(&mut self, leaf: &Leaf) {
        let removed = self.trees[usize::from(leaf.class)].leaves.remove(leaf);
        debug_assert!(removed.is_some(), "slot {} was not in its tree", leaf.slot);
    }

    pub(super) fn len(&self) -> usize {
        self.trees.iter().map(|tree| tree.leaves.size()).sum()
    }

    /// Visits each of up to [`SEARCHERS`] with each slot whose leaf may overlap it, in the classes that
    /// it can meet.
    #[inline]
    pub(super) fn search(
        &self,
        searchers: &[Slot],
        proxies: Proxies,
        mut visit: impl FnMut(Slot, Slot),
    ) {
        for tree in self.trees.iter().filter(|tree| tree.leaves.size() > 0) {
            let mut areas = [Vec4::ZERO; SEARCHERS];
            let mut level = Batch::new((0, tree.leaves.root()));
            for (index, (&slot, area)) in searchers.iter().zip(&mut areas).enumerate() {
                let (proxy, root) = (proxies.get(slot), tree.leaves.root());
                let envelope = envelope(&proxy.bounds);
                let ([left, bottom], [right, top]) = (envelope.lower(), envelope.upper());
                *area = Vec4::new(right, top, -left, -bottom);
                level.push_if(tree.layers.meets(proxy.layers), (index, root));
            }
            descend(level.take(), &areas, &mut |index, slot| visit(searchers[index], slot));
        }
    }

    /// Visits the bounds and the depth of each branch that reaches into `view`, in the trees that
    /// have held a collider on one of `layers`.
    pub(super) fn visit_branches(
        &self,
        view: &Bounds,
        layers: u32,
        visit: &mut dyn FnMut(Bounds, usize),
    ) {
        let trees = self.trees.iter().filter(|tree| tree.layers.memberships & layers != 0);
        let mut branches: Vec<_> = trees.map(|tree| (tree.leaves.root(), 0)).collect();
        while let Some((branch, depth)) = branches.pop() {
            let (min, max) = (branch.envelope().lower().into(), branch.envelope().upper().into());
            if view.intersects(&Bounds { min, max }) {
                visit(Bounds { min, max }, depth);
                branches.extend(branch.children().iter().filter_map(|child| match child {
                    RTreeNode::Parent(branch) => Some((branch, depth + 1)),
                    RTreeNode::Leaf(_) => None,
                }));
            }
        }
    }

    fn admit(&mut self, slot: Slot, proxy: &Proxy) -> Leaf {
        let class = self.classes.class_of(proxy.layers);
        self.trees[class].layers = self.trees[class].layers.union(proxy.layers);
        Leaf { envelope: envelope(&proxy.bounds), slot, class: class as u8 }
    }
}

#[inline]
fn envelope(bounds: &Bounds) -> AABB<[f32; 2]> {
    let [min, max] = [bounds.min, bounds.max]
        .map(|corner| corner.to_array().map(|value| value.clamp(-MAX_COORDINATE, MAX_COORDINATE)));
    AABB::from_bounds(min, max)
}

/// Takes each searcher one level down from its branch, and then those that went on.
fn descend(
    level: &[(usize, &ParentNode<Leaf>)],
    areas: &[Vec4; SEARCHERS],
    visit: &mut impl FnMut(usize, Slot),
) {
    let Some(&first) = level.first() else { return };
    // In one short loop, the misses of the cache overlap.
    let ends =
        level.iter().flat_map(|(_, branch)| [0, 2, 4].map(|child| branch.children().get(child)));
    std::hint::black_box(
        ends.flatten().filter(|child| matches!(child, RTreeNode::Leaf(_))).count(),
    );
    let (mut branches, mut leaves) = (Batch::new(first), Batch::new((0, 0)));
    for &(index, branch) in level {
        let area = areas[index % SEARCHERS];
        let meets = |envelope: AABB<[f32; 2]>| {
            let ([left, bottom], [right, top]) = (envelope.lower(), envelope.upper());
            (Vec4::new(left, bottom, right, top) * Vec4::new(1.0, 1.0, -1.0, -1.0))
                .cmple(area)
                .all()
        };
        for child in branch.children() {
            match child {
                RTreeNode::Parent(child) => {
                    if branches.push_if(meets(child.envelope()), (index, child)) {
                        descend(branches.take(), areas, visit);
                    }
                }
                RTreeNode::Leaf(leaf) => {
                    if leaves.push_if(meets(leaf.envelope), (index, leaf.slot)) {
                        leaves.take().iter().for_each(|&(index, slot)| visit(index, slot));
                    }
                }
            }
        }
    }
    leaves.take().iter().for_each(|&(index, slot)| visit(index, slot));
    descend(branches.take(), areas, visit);
}

/// A short list that is added to without a branch, since which child meets cannot be predicted.
struct Batch<T> {
    items: [T; 2 * SEARCHERS],
    len: usize,
}

impl<T: Copy> Batch<T> {
    #[inline]
    fn new(filler: T) -> Self {
        Self { items: [filler; _], len: 0 }
    }

    /// Returns whether the list is then full.
    #[inline]
    fn push_if(&mut self, is_wanted: bool, item: T) -> bool {
        self.items[self.len % self.items.len()] = item;
        self.len += usize::from(is_wanted);
        self.len == self.items.len()
    }

    #[inline]
    fn take(&mut self) -> &[T] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}
