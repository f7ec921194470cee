//! What a game sets to have an entity fly.

bevy_graze::declare_projectile! {
    "bevy_graze2d";

    Projectile {
        /// ```
        /// # use bevy::{prelude::*, time::TimeUpdateStrategy};
        /// # use bevy_graze2d::prelude::*;
        /// collision_layers! {
        ///     enum Layer { Wall, Ball }
        /// }
        ///
        /// # let mut app = App::new();
        /// # app.add_plugins((MinimalPlugins, CollisionPlugin));
        /// # app.insert_resource(TimeUpdateStrategy::ManualDuration(std::time::Duration::from_millis(100))).update();
        /// # let world = app.world_mut();
        /// world.spawn((Collider::rectangle(2.0, 50.0), Transform::from_xyz(33.0, 0.0, 0.0)));
        /// let flight = Projectile::new(vec2(1000.0, 0.0)).with_bounce(Layer::Wall);
        /// let ball = world.spawn((Collider::circle(2.0), CollisionLayers::on(Layer::Ball), flight)).id();
        ///
        /// app.update(); // A tenth of a second: 30 there, and 70 back.
        /// assert_eq!(app.world().get::<Transform>(ball).unwrap().translation.x.round(), -40.0);
        /// ```
    }
}
