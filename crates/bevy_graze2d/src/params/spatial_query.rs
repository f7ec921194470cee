//! Asking the world what is there.

bevy_graze::declare_spatial_query! {
    SpatialQuery {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # #[derive(Component)] struct Turret;
        /// fn aim(spatial: SpatialQuery, turrets: Query<(Entity, &Transform), With<Turret>>) {
        ///     for (turret, transform) in &turrets {
        ///         let filter = SpatialFilter::for_entity(turret);
        ///         if let Some(hit) = spatial.cast_ray(transform.translation.xy(), Dir2::X, 500.0, &filter) {
        ///             println!("{} is {} away", hit.entity, hit.distance);
        ///         }
        ///     }
        /// }
        /// # App::new().add_plugins(CollisionPlugin).add_systems(Update, aim).update();
        /// ```
    }

    move_and_slide {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # #[derive(Component)] struct Velocity(Vec2);
        /// fn walk(spatial: SpatialQuery, mut bodies: Query<(Entity, &Collider, &mut Transform, &mut Velocity)>) {
        ///     for (entity, collider, mut transform, mut velocity) in &mut bodies {
        ///         let (options, filter) = (MoveOptions::platformer(), SpatialFilter::for_entity(entity));
        ///         let moved = spatial.move_and_slide(collider, *transform, velocity.0 / 64.0, &options, &filter);
        ///         transform.translation = moved.position.extend(transform.translation.z);
        ///         velocity.0 = moved.clip_velocity(velocity.0);
        ///     }
        /// }
        /// # App::new().add_plugins(CollisionPlugin).add_systems(Update, walk).update();
        /// ```
    }
}
