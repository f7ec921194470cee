//! Shoots an arrow.

use super::*;

#[test]
fn an_arrow_sticks_in_the_wall_before_the_enemy_and_moves_with_it() {
    let mut app = crate::headless();
    app.add_plugins(TransformPlugin).add_observer(stick).update();
    let world = app.world_mut();
    let pose = Transform::from_xyz(12.0, 3.0, 0.0).with_rotation(Quat::from_rotation_z(90_f32.to_radians()));
    let wall = world.spawn((Collider::rectangle(50.0, 2.0), pose)).id();
    world.spawn((Collider::circle(8.0), Transform::from_xyz(40.0, 0.0, 0.0)));
    let arrow = world.spawn((Projectile::new(vec2(3000.0, 0.0)), Collider::circle(1.0))).id();
    for y in [0.0, 5.0, 10.0] {
        app.update();
        let place = app.world().get::<GlobalTransform>(arrow).unwrap().translation().xy();
        assert!(place.abs_diff_eq(vec2(10.0, y), 0.01), "{place}");
        app.world_mut().get_mut::<Transform>(wall).unwrap().translation.y += 5.0;
    }
}
