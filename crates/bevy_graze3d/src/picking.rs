//! A `bevy_picking` backend, so that pointer observers work on colliders. It needs the `picking` feature.

use bevy_math::Vec3;
use graze::bevy_shapes::Ray3d;

bevy_graze::declare_picking! {
    "bevy_graze3d";

    CollisionPickingPlugin {
        /// A pointer picks along its ray, the nearest first. It looks out of a collider that the camera is in, such as
        /// the player's own.
        ///
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze3d::prelude::*;
        /// # use bevy_picking::prelude::*;
        /// # let mut world = World::new();
        /// world.spawn(Collider::sphere(0.5)).observe(|click: On<Pointer<Click>>| {
        ///     println!("{} was clicked at {:?}", click.entity, click.hit.position);
        /// });
        /// ```
    }
}

fn under_ray(
    ray: Ray3d,
    spatial: &SpatialQuery,
    filter: &SpatialFilter,
    _: &Query<&GlobalTransform>,
) -> Vec<(Entity, f32, Vec3, Vec3)> {
    let hits = spatial.ray_hits(ray.origin, ray.direction, f32::INFINITY, filter);
    hits.filter(|hit| !hit.started_inside)
        .map(|hit| (hit.entity, hit.distance, hit.point, hit.normal))
        .collect()
}
