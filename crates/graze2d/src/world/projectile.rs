//! The projectiles of a [`CollisionWorld`].

graze::declare_world_projectiles! {
    set_projectile {
        /// ```
        /// # use graze2d::{Collider, CollisionWorld, Projectile, Vec2};
        /// let (wall, ball) = (1, 2);
        /// let mut world = CollisionWorld::default();
        /// world.insert(wall, &Collider::rectangle(2.0, 50.0), Vec2::new(33.0, 0.0));
        /// world.insert(ball, &Collider::circle(2.0), Vec2::ZERO);
        /// world.set_projectile(ball, Some(Projectile::new(Vec2::X * 1000.0).with_bounce(u32::MAX)));
        ///
        /// world.step_by(0.1); // 30 there, and 70 back.
        /// assert_eq!(world.impacts().next().unwrap().normal, Vec2::NEG_X);
        /// assert_eq!(world.pose(ball).unwrap().translation.x.round(), -40.0);
        /// ```
    }
}
