//! A game's own rules for which pairs collide.

bevy_graze::declare_pair_filter! {
    PairFilter {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// #[derive(Component, PartialEq)]
        /// struct Team(u8);
        ///
        /// fn no_friendly_fire(mut filter: PairFilter, teams: Query<&Team>) {
        ///     filter.retain(|pair| match teams.get_many([pair.owner, pair.other_owner]) {
        ///         Ok([a, b]) => a != b,
        ///         Err(_) => true,
        ///     });
        /// }
        ///
        /// # let mut app = App::new();
        /// app.add_plugins(CollisionPlugin);
        /// app.add_systems(PostUpdate, no_friendly_fire.in_set(PairFilterSystems));
        /// # app.update();
        /// ```
    }
}
