//! The public types that are the same as in 2D, but for their vectors.

pub use config::CollisionConfig;
pub use move_options::MoveOptions;
pub use projectile::{Projectile, ProjectileImpact};
pub use queries::Space;
pub use results::{Impact, Separation};
pub use slide::Slide;
pub use world::{CollisionWorld, StartedPair};

mod config {
    graze::declare_config!("graze3d";);
}

mod move_options {
    graze::declare_move_options!("graze3d";);
}

mod projectile {
    graze::declare_world_projectiles!();
}

mod queries {
    graze::declare_world_queries!();
}

mod results {
    graze::declare_results!(is_back_face);
}

mod slide {
    graze::declare_slide!();
}

mod world {
    graze::declare_world! {
        CollisionWorld {
            /// ```
            /// # use graze3d::{Collider, CollisionWorld, Vec3};
            /// let (floor, ball) = (1, 2);
            /// let mut world = CollisionWorld::default();
            /// world.insert(floor, &Collider::cuboid(50.0, 2.0, 50.0), Vec3::NEG_Y);
            /// world.insert(ball, &Collider::sphere(1.0), Vec3::Y * 0.5);
            /// world.step();
            ///
            /// let pair = world.started().next().unwrap();
            /// assert_eq!((pair.ids, pair.contact.normal, pair.contact.depth), ([floor, ball], Vec3::Y, 0.5));
            /// ```
        }
    }
}
