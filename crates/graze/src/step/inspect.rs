//! What tools may see of the last step.

use super::Pipeline;
use crate::{
    Bounds, CollisionLayers, Dimension, PlacedShape, StepConfig,
    broad::{Slot, flag},
    pairs::Overlap,
};

/// A collider that took part in the last step.
pub struct ColliderView<'a, D: Dimension> {
    /// Where it is stored.
    pub slot: Slot,
    /// The geometry that was tested.
    pub shape: &'a D::Shape,
    /// Its bounds in the broad phase.
    pub bounds: Bounds<D::Vector>,
    /// Its layers.
    pub layers: CollisionLayers,
    /// Its space.
    pub space: u32,
    /// Whether it has been still for long enough to go into the R-tree.
    pub is_resting: bool,
}

impl<D: Dimension> Pipeline<D> {
    /// The settings that the colliders were last placed with.
    pub fn config(&self) -> &StepConfig {
        &self.config
    }

    /// The collider in `slot`, if it took part.
    pub fn collider(&self, slot: Slot) -> Option<ColliderView<'_, D>> {
        let (shape, proxy) = (self.store.shape(slot)?, self.store.proxies().get(slot));
        let is_resting = self.broad.is_resting(slot);
        Some(ColliderView {
            slot,
            shape,
            bounds: proxy.bounds,
            layers: proxy.layers,
            space: self.store.space(slot),
            is_resting,
        })
    }

    /// Every contact of an overlap. Shapes with parts are tested again, as they were last placed.
    pub fn contacts(
        &self,
        overlap: &Overlap<D::Contact>,
    ) -> impl Iterator<Item = D::Contact> + use<D> {
        let [a, b] = overlap.pair.slots.map(|slot| self.store.shape(slot));
        let shapes = a.zip(b).filter(|(a, b)| !(a.is_convex() && b.is_convex()));
        let mut all =
            shapes.map(|(a, b)| a.contacts(b, self.config.touching)).into_iter().flatten();
        [all.next().unwrap_or(overlap.contact)].into_iter().chain(all)
    }

    /// The parts of the collider in `slot` that collide with that in `other`, as they were last placed.
    pub fn parts(&self, slot: Slot, other: Slot) -> impl Iterator<Item = D::Part> + use<D> {
        let shapes = self.store.shape(slot).zip(self.store.shape(other));
        shapes
            .map(|(shape, other)| shape.parts_overlapping(other, self.config.touching))
            .into_iter()
            .flatten()
    }

    /// The colliders whose bounds reach into `view`, by looking at all.
    pub fn colliders_in(
        &self,
        view: Bounds<D::Vector>,
    ) -> impl Iterator<Item = ColliderView<'_, D>> {
        let proxies = (0..).zip(self.store.proxies().proxies);
        let in_view = proxies.filter(move |(_, proxy)| proxy.bounds.intersects(&view));
        in_view.filter_map(|(slot, _)| self.collider(slot))
    }

    /// The slots of the colliders that are invalid, and so skipped.
    pub fn faulty(&self) -> impl Iterator<Item = Slot> {
        let flags = (0..).zip(self.store.proxies().flags);
        flags.filter(|(_, flags)| *flags & flag::FAULTY != 0).map(|(slot, _)| slot)
    }

    /// From one edge between sweep-and-prune's strips to the next, if it is in use. The edges are at its
    /// multiples, but for 0.
    pub fn strip_spacing(&self) -> Option<D::Vector> {
        self.broad.strip_spacing()
    }

    /// Visits the bounds and depth of each R-tree node that reaches into `view`, in the trees that
    /// hold colliders on one of `layers`, and are of `space` if that is given.
    pub fn visit_tree_nodes(
        &self,
        view: &Bounds<D::Vector>,
        (layers, space): (u32, Option<u32>),
        mut visit: impl FnMut(Bounds<D::Vector>, usize),
    ) {
        self.broad.visit_branches(view, (layers, space), &mut visit);
    }
}
