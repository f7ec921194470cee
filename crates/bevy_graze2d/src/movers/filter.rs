//! A game's own rules for what blocks a mover.

bevy_graze::declare_mover_filter! {
    MoverFilter {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// #[derive(Component, PartialEq)]
        /// struct Team(u8);
        ///
        /// fn open_own_gates(mut filter: MoverFilter, teams: Query<&Team>) {
        ///     filter.retain(|pair| !teams.get_many([pair.entity, pair.other]).is_ok_and(|[a, b]| a == b));
        /// }
        ///
        /// # let mut app = App::new();
        /// app.add_plugins(CollisionPlugin);
        /// app.add_systems(PostUpdate, open_own_gates.in_set(MoverFilterSystems));
        /// # app.update();
        /// ```
    }
}
