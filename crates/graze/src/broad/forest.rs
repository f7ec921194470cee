//! R-trees over a set of colliders, one for each collision space and [class](super::classes) of layers.

use std::collections::BTreeMap;

use super::{
    classes::{CLASSES, Classes},
    proxy::{Proxies, Slot},
    sample::Sample,
};
use crate::{
    Bounds, CollisionLayers, Vector,
    bvh::{LEAF, Node, Probe, RTrees, Search, WIDTH},
    math::ones,
};

/// How many colliders search together. Their ways down the tree do not wait for each other's memory.
pub(super) const SEARCHERS: usize = 32;

#[derive(Clone, Copy)]
struct Tree {
    root: u32,
    /// The union of the layers of all that has been in it.
    layers: CollisionLayers,
}

/// The trees of one space.
type Grove = [Option<Tree>; CLASSES];

#[derive(Default)]
pub(crate) struct Forest<V: Vector> {
    classes: Classes,
    trees: RTrees<V>,
    groves: BTreeMap<u32, Grove>,
}

impl<V: Vector> Forest<V> {
    /// Builds packed trees over `members`.
    pub(super) fn load(members: &[Slot], proxies: Proxies<V>) -> Self {
        let classes = Classes::plan(&Sample::new(members, proxies));
        let tree_of =
            |&slot: &Slot| (proxies.space(slot), classes.class_of(proxies.get(slot).layers));
        let mut lists = BTreeMap::<_, Vec<Slot>>::new();
        for run in members.chunk_by(|a, b| tree_of(a) == tree_of(b)) {
            lists.entry(tree_of(&run[0])).or_default().extend(run);
        }
        let mut forest = Self { classes, ..Self::default() };
        for ((space, class), slots) in lists {
            let root = forest.trees.load(&slots, &|slot| proxies.leaf(slot));
            let layers = slots.iter().map(|&slot| proxies.get(slot).layers);
            let layers = layers.fold(CollisionLayers::NONE, CollisionLayers::union);
            forest.groves.entry(space).or_default()[class] = Some(Tree { root, layers });
        }
        forest
    }

    /// Prepares classes for those of `newcomers` that will be inserted.
    pub(super) fn expect(&mut self, newcomers: &[Slot], proxies: Proxies<V>) {
        self.classes.learn(&Sample::new(newcomers, proxies));
    }

    pub(crate) fn insert(&mut self, slot: Slot, proxies: Proxies<V>) {
        let (layers, grove) = (proxies.get(slot).layers, self.groves.entry(proxies.space(slot)));
        let leaf_of = |slot| proxies.leaf(slot);
        let tree = grove.or_default()[self.classes.class_of(layers)]
            .get_or_insert_with(|| Tree { root: self.trees.load(&[], &leaf_of), layers });
        tree.layers = tree.layers.union(layers);
        self.trees.insert(tree.root, slot, leaf_of(slot));
    }

    /// Removes those of `slots` that it has.
    pub(crate) fn remove(&mut self, slots: &[Slot]) {
        let Self { trees, groves, .. } = self;
        let mut has_emptied = false;
        for &slot in slots {
            has_emptied |= trees.contains(slot) && trees.remove(slot);
        }
        if has_emptied {
            groves.retain(|_, grove| {
                for tree in grove.iter_mut() {
                    tree.take_if(|tree| trees.is_empty(tree.root))
                        .inspect(|tree| trees.release(tree.root));
                }
                grove.iter().any(Option::is_some)
            });
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.trees.len()
    }

    #[inline]
    pub(crate) fn contains(&self, slot: Slot) -> bool {
        self.trees.contains(slot)
    }

    /// As [`RTrees::is_too_deep`].
    pub(crate) fn is_too_deep(&self) -> bool {
        self.trees.is_too_deep()
    }

    /// The trees of `space`, or with `None` all.
    #[inline]
    fn trees_in(&self, space: Option<u32>) -> impl Iterator<Item = &Tree> {
        let one = space.and_then(|space| self.groves.get(&space));
        let all = space.is_none().then(|| self.groves.values());
        one.into_iter().chain(all.into_iter().flatten()).flatten().flatten()
    }

    /// Runs a query's search in `space`, or with `None` in all, and passes over what is not `is_current`.
    #[inline]
    pub(crate) fn query<P: Probe<Vector = V>>(
        &self,
        search: &mut Search<P, impl FnMut(Slot, f32) -> f32>,
        space: Option<u32>,
        is_current: impl Fn(Slot) -> bool,
    ) {
        let nodes = self.trees.nodes();
        if self.len() > 0 {
            self.trees_in(space)
                .for_each(|tree| search.run(&nodes[tree.root as usize], nodes, &is_current));
        }
    }

    /// Visits each of up to [`SEARCHERS`] with each slot whose bounds overlap its own, in its space and in the classes
    /// that it can meet.
    #[inline]
    pub(super) fn search(
        &self,
        searchers: &[Slot],
        proxies: Proxies<V>,
        mut visit: impl FnMut(Slot, Slot),
    ) {
        let mut areas = [Bounds::NOWHERE; SEARCHERS];
        for (&slot, area) in searchers.iter().zip(&mut areas) {
            *area = proxies.get(slot).bounds;
        }
        let mut first = 0;
        for run in searchers.chunk_by(|&a, &b| proxies.space(a) == proxies.space(b)) {
            for tree in self.trees_in(Some(proxies.space(run[0]))) {
                let mut level = Batch::new();
                for (index, &slot) in (first..).zip(run) {
                    level.push_if(tree.layers.meets(proxies.get(slot).layers), [index, tree.root]);
                }
                let visit = &mut |[index, slot]: [u32; 2]| visit(searchers[index as usize], slot);
                descend(level.take(), (self.trees.nodes(), &areas), visit);
            }
            first += run.len() as u32;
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
        let trees = self.trees_in(space).filter(|tree| tree.layers.memberships & layers != 0);
        let mut branches: Vec<_> = trees.map(|tree| (tree.root, 0)).collect();
        while let Some((branch, depth)) = branches.pop() {
            let node = &self.trees.nodes()[branch as usize];
            if view.intersects(&node.bounds()) {
                visit(node.bounds(), depth);
                let children = ones(node.used_lanes().into()).map(|lane| node.children()[lane]);
                branches.extend(
                    children.filter(|child| child & LEAF == 0).map(|child| (child, depth + 1)),
                );
            }
        }
    }
}

/// Takes each searcher one level down from its node, and then those that went on.
fn descend<V: Vector>(
    level: &[[u32; 2]],
    (nodes, areas): (&[Node<V>], &[Bounds<V>; SEARCHERS]),
    visit: &mut impl FnMut([u32; 2]),
) {
    if level.is_empty() {
        return;
    }
    // In one short loop, the misses of the cache overlap.
    level.iter().for_each(|&[_, node]| nodes[node as usize].fetch());
    let mut found = Batch::new();
    let mut go_on = |found: &mut Batch| {
        let (mut branches, mut leaves) = (Batch::new(), Batch::new());
        for &[index, child] in found.take() {
            branches.push_if(child & LEAF == 0, [index, child]);
            leaves.push_if(child & LEAF != 0, [index, child ^ LEAF]);
        }
        leaves.take().iter().for_each(|&leaf| visit(leaf));
        descend(branches.take(), (nodes, areas), visit);
    };
    for &[index, node] in level {
        let node = &nodes[node as usize];
        let (_, lanes) = areas[index as usize % SEARCHERS].reach(node, 0.0);
        (0..WIDTH)
            .for_each(|lane| found.push_if(lanes >> lane & 1 != 0, [index, node.children()[lane]]));
        if found.len + WIDTH >= found.items.len() {
            go_on(&mut found);
        }
    }
    go_on(&mut found);
}

/// Searchers, each with a node or a slot. It is added to without a branch, since which child meets cannot be predicted.
struct Batch {
    items: [[u32; 2]; 2 * SEARCHERS],
    len: usize,
}

impl Batch {
    #[inline]
    fn new() -> Self {
        Self { items: [[0; 2]; _], len: 0 }
    }

    #[inline]
    fn push_if(&mut self, is_wanted: bool, item: [u32; 2]) {
        self.items[self.len % self.items.len()] = item;
        self.len += usize::from(is_wanted);
    }

    #[inline]
    fn take(&mut self) -> &[[u32; 2]] {
        &self.items[..std::mem::take(&mut self.len)]
    }
}
