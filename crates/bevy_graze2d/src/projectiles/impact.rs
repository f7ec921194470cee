//! What users are told of a projectile's flight.

bevy_graze::declare_impact! {
    "bevy_graze2d";

    Impact {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # let mut world = World::new();
        /// world.spawn(Projectile::new(vec2(900.0, 0.0))).observe(|hit: On<Impact>, mut commands: Commands| {
        ///     println!("a bullet hit {} at {}", hit.other_owner, hit.point);
        ///     commands.entity(hit.entity).despawn();
        /// });
        /// ```
    }
}
