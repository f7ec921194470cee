//! How much work a step did.

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;

/// How many colliders and pairs passed through each phase of one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, Default, PartialEq),
    type_path = "graze2d"
)]
#[non_exhaustive]
pub struct CollisionCounts {
    /// The colliders that took part. Disabled and invalid ones did not.
    pub colliders: usize,
    /// Those that were new, or had a new pose, shape, owner, space or layers.
    pub changed: usize,
    /// Those that rest in the R-tree.
    pub in_tree: usize,
    /// The entries put into that tree or taken out of it.
    pub tree_edits: usize,
    /// Those that did not pair with each other, because the step was over its limit of `max_pairs`.
    pub piled: usize,
    /// The pairs that the narrow phase tested.
    pub candidates: usize,
    /// The pairs that collide, resting ones included.
    pub contacts: usize,
    /// The pairs that began to collide.
    pub started: usize,
    /// The pairs that ceased to.
    pub ended: usize,
}
