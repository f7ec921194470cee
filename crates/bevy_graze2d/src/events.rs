//! What users are told of a pair.

bevy_graze::declare_events! {
    "bevy_graze2d";

    CollisionStarted {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # let mut world = World::new();
        /// world.spawn(Collider::circle(2.0)).observe(|hit: On<CollisionStarted>, mut commands: Commands| {
        ///     println!("a coin was taken by {} at {}", hit.other_owner, hit.contact.points()[0]);
        ///     commands.entity(hit.entity).despawn();
        /// });
        /// ```
    }

    CollisionEnded {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// let mut app = App::new();
        /// app.add_plugins(CollisionPlugin);
        /// let pond = app.world_mut().spawn(Collider::circle(50.0)).id();
        /// let duck = app.world_mut().spawn(Collider::circle(2.0)).id();
        /// app.update();
        ///
        /// app.world_mut().despawn(duck);
        /// app.update();
        /// let ended = app.world_mut().resource_mut::<Messages<CollisionEnded>>().drain().next().unwrap();
        /// assert_eq!((ended.entity, ended.other), (pond, duck));
        /// ```
    }
}
