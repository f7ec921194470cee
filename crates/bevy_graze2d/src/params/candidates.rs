//! What the broad phase hands to the narrow phase.

use bevy_ecs::{prelude::*, system::SystemParam};

use crate::types::Step;

/// The pairs that the broad phase has found, and that the narrow phase tests.
///
/// A candidate's bounds overlap, its spaces, layers and owners allow it, and at least one side has changed
/// since the last step. Two colliders at rest are not a candidate: they keep the contact they had.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// fn print_candidates(candidates: CandidatePairs) {
///     for (a, b) in candidates.iter() {
///         println!("{a} is near {b}");
///     }
/// }
///
/// # let mut app = App::new();
/// let between = print_candidates.after(CollisionPhase::Broad).before(CollisionPhase::Narrow);
/// app.add_plugins(CollisionPlugin).add_systems(PostUpdate, between);
/// # app.update();
/// ```
#[derive(SystemParam)]
pub struct CandidatePairs<'w> {
    step: Res<'w, Step>,
}

impl CandidatePairs<'_> {
    /// Each candidate once, the lower key or index first, from the broad phase until the next step begins.
    ///
    /// The set is the same for every broad phase and thread count, but its order is not.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, Entity)> {
        let entity = |slot| self.step.registry.get(slot).entity;
        self.step.pipeline.candidates().map(move |pair| pair.slots.map(entity).into())
    }
}
