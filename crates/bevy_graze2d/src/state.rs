//! What a step remembers, as a value that can be saved and put back.

bevy_graze::declare_state! {
    "bevy_graze2d";

    CollisionState {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// let mut app = App::new();
        /// app.add_plugins(CollisionPlugin).init_resource::<CollisionState>();
        /// app.world_mut().spawn_batch([Collider::circle(1.0), Collider::circle(2.0)]);
        /// let saved = app.world().resource::<CollisionState>().clone();
        ///
        /// for _ in 0..2 {
        ///     app.insert_resource(saved.clone());
        ///     app.update();
        ///     let stats = app.world().resource::<CollisionStats>();
        ///     assert_eq!((stats.step, stats.counts.started), (1, 1));
        /// }
        /// ```
    }
}
