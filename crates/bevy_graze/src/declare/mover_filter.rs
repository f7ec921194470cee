//! A game's own rules for what blocks a mover.

/// Declares `MoverFilter`.
#[macro_export]
macro_rules! declare_mover_filter {
    ($(MoverFilter { $(#[$mover_filter:meta])* })?) => {
        use bevy_ecs::{prelude::*, system::SystemParam};
        use bevy_graze::movers::{BlockRefuser, Blocking};

        use crate::types::Types;

        /// Where systems that use a [`MoverFilter`] go: within [`MoveSystems`](crate::MoveSystems), just before
        /// anything is moved, in the plugin's schedule.
        #[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct MoverFilterSystems;

        /// Lets [`Mover`](crate::Mover)s through colliders by a rule of your own, from a system in
        /// [`MoverFilterSystems`].
        ///
        /// What the rule refuses does not block, push or carry that mover. Where `Mover::blocked_by` can say the
        /// same, it is quicker. Events do not heed it: that is what a [`PairFilter`](crate::PairFilter) is for.
        ///
        $($(#[$mover_filter])*)?
        #[derive(SystemParam)]
        pub struct MoverFilter<'w, 's>(BlockRefuser<'w, 's, Types>);

        impl MoverFilter<'_, '_> {
            /// Lets each mover through the colliders for which `blocks` is false, for this step.
            ///
            /// It is asked once about each collider that a mover could reach in this step, and so also about some
            /// that it does not. Those that another filter has refused are left out. Outside [`MoverFilterSystems`]
            /// it only warns.
            pub fn retain(&mut self, mut blocks: impl FnMut(&Blocking) -> bool) {
                self.retain_erased(&mut blocks);
            }

            fn retain_erased(&mut self, blocks: &mut dyn FnMut(&Blocking) -> bool) {
                self.0.retain(blocks);
            }
        }
    };
}
