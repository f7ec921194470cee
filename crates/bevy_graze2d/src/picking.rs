//! A `bevy_picking` backend, so that pointer observers work on colliders. It needs the `picking`
//! feature.

use bevy_math::{Vec3, Vec3Swizzles};
use graze::bevy_shapes::Ray3d;

bevy_graze::declare_picking! {
    "bevy_graze2d";

    CollisionPickingPlugin {
        /// A pointer picks where its ray meets the plane Z = 0. Of several colliders there, the one whose Z
        /// is nearest to the camera comes first.
        ///
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # use bevy_picking::prelude::*;
        /// # let mut world = World::new();
        /// world.spawn(Collider::circle(20.0)).observe(|click: On<Pointer<Click>>| {
        ///     println!("{} was clicked", click.entity);
        /// });
        /// ```
    }
}

fn under_ray(
    ray: Ray3d,
    spatial: &SpatialQuery,
    filter: &SpatialFilter,
    poses: &Query<&GlobalTransform>,
) -> Vec<(Entity, f32, Vec3, Vec3)> {
    let distance_to = |z: f32| (z - ray.origin.z) / ray.direction.z;
    let point = ray.get_point(distance_to(0.0)).xy();
    let pick = |entity| {
        let z = poses.get(entity).ok()?.translation().z;
        Some((entity, distance_to(z), point.extend(z), Vec3::Z))
    };
    spatial.at_point(point, filter).filter_map(pick).collect()
}
