//! R-trees over a set of colliders, one for each collision space and [class](super::classes) of layers.

use std::collections::BTreeMap;

use rstar::{AABB, ParentNode, RStarInsertionStrategy, RTree, RTreeNode, RTreeObject, RTreeParams};
use wide::f32x4;

use super::{
    classes::{CLASSES, Classes},
    proxy::{Proxies, Slot},
    sample::Sample,
};
use crate::{Bounds, CollisionLayers, Vector};

/// Bounds are clamped to this in a tree, which multiplies the sides of a box to choose a subtree.
/// Clamping keeps every overlap, and whatever is found is checked against its true bounds.
const fn max_coordinate(axes: usize) -> f32 {
    if axes == 2 { 1e17 } else { 1e11 }
}

/// How many colliders search together. Their ways down the tree do not wait for each other's memory.
pub(super) const SEARCHERS: usize = 32;

/// A collider as a tree holds it. Removing it takes the bounds under which it went in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TreeLeaf<V: Vector> {
    envelope: AABB<V::Point>,
    pub(super) slot: Slot,
    /// Its grove times [`CLASSES`], plus its class.
    tree: u32,
}

impl<V: Vector> RTreeObject for TreeLeaf<V> {
    type Envelope = AABB<V::Point>;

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

struct Tree<V: Vector> {
    leaves: RTree<TreeLeaf<V>, NodeSizes>,
    /// The union of the layers of all that has been in it.
    layers: CollisionLayers,
}

impl<V: Vector> Default for Tree<V> {
    fn default() -> Self {
        Self { leaves: RTree::new_with_params(), layers: CollisionLayers::NONE }
    }
}

/// The trees of one space.
#[derive(Default)]
struct Grove<V: Vector> {
    space: u32,
    trees: [Tree<V>; CLASSES],
}

#[derive(Default)]
pub(super) struct Forest<V: Vector> {
    classes: Classes,
    groves: Vec<Grove<V>>,
    /// The grove of each space that has a leaf.
    by_space: BTreeMap<u32, usize>,
    /// The groves that have become empty.
    free: Vec<usize>,
    len: usize,
}

impl<V: Vector> Forest<V> {
    /// Builds packed trees over `members`, and shows each leaf to `on_leaf`.
    pub(super) fn load(
        members: &[Slot],
        proxies: Proxies<V>,
        mut on_leaf: impl FnMut(TreeLeaf<V>),
    ) -> Self {
        let classes = Classes::plan(&Sample::new(members, proxies));
        let mut forest = Self { classes, ..Self::default() };
        let mut leaves: Vec<Vec<TreeLeaf<V>>> = Vec::new();
        for &slot in members {
            let leaf = forest.admit(slot, proxies);
            leaves.resize_with(forest.groves.len() * CLASSES, Vec::new);
            leaves[leaf.tree as usize].push(leaf);
            on_leaf(leaf);
        }
        for (tree, leaves) in
            forest.groves.iter_mut().flat_map(|grove| &mut grove.trees).zip(leaves)
        {
            tree.leaves = RTree::bulk_load_with_params(leaves);
        }
        forest
    }

    /// Prepares classes for those of `newcomers` that will be inserted.
    pub(super) fn expect(&mut self, newcomers: &[Slot], proxies: Proxies<V>) {
        self.classes.learn(&Sample::new(newcomers, proxies));
    }

    pub(super) fn insert(&mut self, slot: Slot, proxies: Proxies<V>) -> TreeLeaf<V> {
        let leaf = self.admit(slot, proxies);
        self.groves[leaf.tree as usize / CLASSES].trees[leaf.tree as usize % CLASSES]
            .leaves
            .insert(leaf);
        leaf
    }

    pub(super) fn remove(&mut self, leaf: &TreeLeaf<V>) {
        let index = leaf.tree as usize / CLASSES;
        let grove = &mut self.groves[index];
        let removed = grove.trees[leaf.tree as usize % CLASSES].leaves.remove(leaf);
        debug_assert!(removed.is_some(), "slot {} was not in its tree", leaf.slot);
        self.len -= 1;
        if grove.trees.iter().all(|tree| tree.leaves.size() == 0) {
            self.by_space.remove(&std::mem::take(grove).space);
            self.free.push(index);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Visits each of up to [`SEARCHERS`] with each slot whose leaf may overlap it, in its space and in the classes
    /// that it can meet.
    #[inline]
    pub(super) fn search(
        &self,
        searchers: &[Slot],
        proxies: Proxies<V>,
        mut visit: impl FnMut(Slot, Slot),
    ) {
        let mut areas = [[f32x4::ZERO; 2]; SEARCHERS];
        for (&slot, area) in searchers.iter().zip(&mut areas) {
            *area = corners::<V>(envelope(&proxies.get(slot).bounds));
        }
        let mut first = 0;
        for run in searchers.chunk_by(|&a, &b| proxies.space(a) == proxies.space(b)) {
            let trees = self
                .by_space
                .get(&proxies.space(run[0]))
                .map_or(&[][..], |&grove| &self.groves[grove].trees);
            for tree in trees.iter().filter(|tree| tree.leaves.size() > 0) {
                let mut level = Batch::new((0, tree.leaves.root()));
                for (index, &slot) in (first..).zip(run) {
                    level.push_if(
                        tree.layers.meets(proxies.get(slot).layers),
                        (index, tree.leaves.root()),
                    );
                }
                descend(level.take(), &areas, &mut |index, slot| visit(searchers[index], slot));
            }
            first += run.len();
        }
    }

    /// Visits the bounds and the depth of each branch that reaches into `view`, in the trees that have held a
    /// collider on one of `layers`, and are of `space` if that is given.
    pub(super) fn visit_branches(
        &self,
        view: &Bounds<V>,
        (layers, space): (u32, Option<u32>),
        visit: &mut dyn FnMut(Bounds<V>, usize),
    ) {
        let groves =
            self.groves.iter().filter(|grove| space.is_none_or(|space| space == grove.space));
        let trees = groves
            .flat_map(|grove| &grove.trees)
            .filter(|tree| tree.layers.memberships & layers != 0);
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

    fn admit(&mut self, slot: Slot, proxies: Proxies<V>) -> TreeLeaf<V> {
        let (proxy, space) = (proxies.get(slot), proxies.space(slot));
        let index = *self.by_space.entry(space).or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.groves.push(Grove::default());
                self.groves.len() - 1
            })
        });
        let (grove, class) = (&mut self.groves[index], self.classes.class_of(proxy.layers));
        grove.space = space;
        grove.trees[class].layers = grove.trees[class].layers.union(proxy.layers);
        self.len += 1;
        TreeLeaf { envelope: envelope(&proxy.bounds), slot, tree: (index * CLASSES + class) as u32 }
    }
}

#[inline]
fn envelope<V: Vector>(bounds: &Bounds<V>) -> AABB<V::Point> {
    let most = max_coordinate(V::AXES);
    let clamped = |corner: V| V::from_fn(|axis| corner[axis].clamp(-most, most)).into();
    AABB::from_bounds(clamped(bounds.min), clamped(bounds.max))
}

/// The least and the greatest corner, with zeros in the spare lanes.
#[inline(always)]
fn corners<V: Vector>(envelope: AABB<V::Point>) -> [f32x4; 2] {
    let lanes = |corner: V| {
        f32x4::from_array([corner[0], corner[1], if V::AXES > 2 { corner[2] } else { 0.0 }, 0.0])
    };
    [lanes(envelope.lower().into()), lanes(envelope.upper().into())]
}

/// Takes each searcher one level down from its branch, and then those that went on.
fn descend<V: Vector>(
    level: &[(usize, &ParentNode<TreeLeaf<V>>)],
    areas: &[[f32x4; 2]; SEARCHERS],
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
        let meets = |envelope: AABB<V::Point>| {
            let [min, max] = corners::<V>(envelope);
            (min.simd_le(area[1]) & area[0].simd_le(max)).all()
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
