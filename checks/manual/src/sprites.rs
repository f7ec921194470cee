//! Shells a traced cave.

use bevy::ecs::system::RunSystemOnce;

use super::*;

#[test]
fn shells_dig_through_a_wall_that_then_is_two_obstacles() {
    let mut app = crate::headless();
    app.add_plugins(TransformPlugin).add_observer(explode);
    let wall = cave(|pixel| 40.0 - (pixel.x - 255.5).abs()).unwrap();
    app.world_mut().spawn((Ground, wall, Transform::from_xyz(300.0, 20.0, 0.0)));
    for count in [1, 1, 2] {
        app.world_mut().spawn((Projectile::new(vec2(900.0, 0.0)), Collider::circle(2.0)));
        (0..30).for_each(|_| app.update());
        let found: Vec<Vec<Vec2>> = app.world_mut().run_system_once(obstacles).unwrap();
        assert_eq!(found.len(), count);
        assert!(found.concat().iter().all(|point| (260.0..=340.0).contains(&point.x)));
    }
}
