//! The picking backend.

use bevy_camera::Camera;
use bevy_picking::{
    backend::{
        PointerHits,
        ray::{RayId, RayMap},
    },
    pointer::PointerId,
};

use super::*;

#[test]
fn a_pointer_picks_along_its_ray_but_not_what_the_camera_is_in() {
    let mut app = new_app();
    app.add_plugins(CollisionPickingPlugin).add_message::<PointerHits>().init_resource::<RayMap>();
    let world = app.world_mut();
    let camera = world.spawn((Camera::default(), Collider::capsule(0.5, 1.0))).id();
    let [far, near, _] = [
        (mesh_of(&[Collider::default()]), 0.0, -9.0),
        (Collider::sphere(1.0), 0.0, -4.0),
        (Collider::default(), 2.0, -4.0),
    ]
    .map(|(shape, x, z)| world.spawn((shape, Transform::from_xyz(x, 0.0, z))).id());
    world.spawn((Collider::default(), CollisionSpace(1), Transform::from_xyz(0.0, 0.0, -2.0)));
    app.update();
    app.world_mut()
        .resource_mut::<RayMap>()
        .map
        .insert(RayId::new(camera, PointerId::Mouse), Ray3d::new(Vec3::ZERO, Dir3::NEG_Z));
    app.update();
    let picks = drain::<PointerHits>(&mut app).remove(0).picks;
    let picks = Vec::from_iter(
        picks.iter().map(|(entity, hit)| (*entity, hit.depth, hit.position, hit.normal)),
    );
    assert_eq!(
        picks,
        [
            (near, 3.0, Some(Vec3::Z * -3.0), Some(Vec3::Z)),
            (far, 8.5, Some(Vec3::Z * -8.5), Some(Vec3::Z))
        ]
    );
}
