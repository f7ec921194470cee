//! The whole pipeline, for programs without an engine.

mod projectile;
mod queries;
mod slide;

pub use projectile::{Projectile, ProjectileImpact};
pub use queries::Space;
pub use slide::Slide;

graze::declare_world! {
    CollisionWorld {
        /// ```
        /// # use graze2d::{Collider, CollisionWorld, StartedPair, Vec2};
        /// let (wall, ball) = (1, 2);
        /// let mut world = CollisionWorld::default();
        /// world.insert(wall, &Collider::rectangle(2.0, 50.0), Vec2::ZERO);
        /// world.insert(ball, &Collider::circle(1.0), Vec2::new(5.0, 0.0));
        /// assert_eq!(world.step().contacts, 0);
        ///
        /// world.set_pose(ball, Vec2::new(1.5, 0.0));
        /// world.step();
        /// let StartedPair { ids, contact, .. } = world.started().next().unwrap();
        /// assert_eq!((ids, contact.normal, contact.depth), ([wall, ball], Vec2::X, 0.5));
        ///
        /// let (id, hit) = world.cast_ray(Vec2::new(9.0, 0.0), Vec2::NEG_X, 99.0, |id| id != ball).unwrap();
        /// assert_eq!((id, hit.distance), (wall, 8.0));
        /// ```
    }
}
