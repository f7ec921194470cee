//! The time and counts of the last step.

bevy_graze::declare_stats! {
    "bevy_graze2d", "collision";

    CollisionStats {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// fn report(stats: Res<CollisionStats>) {
        ///     println!("{} pairs tested in {:?}", stats.counts.candidates, stats.narrow_time);
        /// }
        /// # App::new().add_plugins(CollisionPlugin).add_systems(Last, report).update();
        /// ```
    }
}
