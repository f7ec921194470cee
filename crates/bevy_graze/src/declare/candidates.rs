//! What the broad phase hands to the narrow phase.

/// Declares `CandidatePairs`.
#[macro_export]
macro_rules! declare_candidates {
    ($(CandidatePairs { $(#[$candidate_pairs:meta])* })?) => {
        use bevy_ecs::{prelude::*, system::SystemParam};

        use crate::types::Step;

        /// The pairs that the broad phase has found, and that the narrow phase tests.
        ///
        /// A candidate's bounds overlap, its spaces, layers and owners allow it, and at least one side has changed
        /// since the last step. Two colliders at rest are not a candidate: they keep the contact they had.
        ///
        $($(#[$candidate_pairs])*)?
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
    };
}
