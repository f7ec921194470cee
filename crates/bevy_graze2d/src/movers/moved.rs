//! What a move did.

bevy_graze::declare_moved! {
    "bevy_graze2d";

    Moved {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// fn drop_a_ball(spatial: SpatialQuery) -> Moved {
        ///     let (ball, options) = (Collider::circle(4.0), MoveOptions::platformer());
        ///     spatial.move_and_slide(&ball, vec2(0.0, 50.0), vec2(0.0, -100.0), &options, &SpatialFilter::default())
        /// }
        ///
        /// # let mut app = App::new();
        /// # app.add_plugins(CollisionPlugin);
        /// let ground = app.world_mut().spawn(Collider::rectangle(200.0, 20.0)).id();
        /// app.update();
        ///
        /// let moved = app.world_mut().run_system_cached(drop_a_ball)?;
        /// assert_eq!(moved.position.round(), vec2(0.0, 14.0));
        /// assert_eq!(moved.floor.map(|hit| hit.entity), Some(ground));
        /// assert_eq!(moved.clip_velocity(vec2(3.0, -9.0)), vec2(3.0, 0.0));
        /// # Ok::<(), BevyError>(())
        /// ```
    }
}
