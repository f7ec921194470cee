//! What the broad phase hands to the narrow phase.

bevy_graze::declare_candidates! {
    CandidatePairs {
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
    }
}
