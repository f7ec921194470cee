//! A game's own rules for which pairs collide.

/// Declares `PairFilter`.
#[macro_export]
macro_rules! declare_pair_filter {
    ($(PairFilter { $(#[$pair_filter:meta])* })?) => {
        use bevy_ecs::system::SystemParam;
        use bevy_graze::params::PairRefuser;

        use crate::{Collision, types::Types};

        /// Refuses pairs by a rule of your own, from a system in
        /// [`PairFilterSystems`](crate::PairFilterSystems).
        ///
        /// The rule sees every pair that overlaps, resting ones included, in every step. So a pair ends as
        /// soon as the rule refuses it, and starts as soon as it no longer does. Where
        /// [layers](crate::CollisionLayers) can say the same they are quicker, since no shapes are tested.
        /// Queries do not heed it, and movers have a [`MoverFilter`](crate::MoverFilter).
        ///
        $($(#[$pair_filter])*)?
        #[derive(SystemParam)]
        pub struct PairFilter<'w, 's>(PairRefuser<'w, 's, Types>);

        impl PairFilter<'_, '_> {
            /// Refuses, for this step, each pair for which `keep` is false.
            ///
            /// It sees each pair once, with the lower key or index as `entity`, but not those that another filter
            /// has refused. A [`Swept`](crate::Swept) pair that has just met has its contact at impact.
            /// Outside [`PairFilterSystems`](crate::PairFilterSystems) it only warns.
            pub fn retain(&mut self, mut keep: impl FnMut(&Collision) -> bool) {
                self.retain_erased(&mut keep);
            }

            fn retain_erased(&mut self, keep: &mut dyn FnMut(&Collision) -> bool) {
                self.0.retain(&mut |[a, b], contact| {
                    keep(&Collision::new(a.entity, b.entity, contact).with_owners(a.owner, b.owner))
                });
            }
        }
    };
}
