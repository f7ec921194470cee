//! Walks up the stairs of a level made of meshes, and shoots a hole in the hills.

use super::*;

fn app() -> App {
    let mut app = crate::headless();
    app.init_asset::<Mesh>().init_resource::<ButtonInput<KeyCode>>().add_plugins(game).add_observer(dig);
    app
}

#[test]
fn the_player_climbs_the_stairs_through_the_grass_and_touches_the_coin() {
    let mut app = app();
    let block = app.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::new(2.0, 1.0, 2.0));
    let level = app.world_mut().spawn(level_colliders()).id();
    let steps = (0..5).map(|step| ("Step", step as f32, 0.3 * step as f32 - 0.5));
    for (name, x, y) in steps.chain([("Grass.001", 2.0, 1.5), ("Coin", 5.0, 2.0)]) {
        app.world_mut().spawn((Name::new(name), Mesh3d(block.clone()), Transform::from_xyz(x * 1.5, y, 0.0), ChildOf(level)));
    }
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::KeyD);
    (0..66).for_each(|_| app.update());
    let mut players = app.world_mut().query_filtered::<&Transform, With<Player>>();
    let place = players.single(app.world()).unwrap().translation;
    assert!(place.abs_diff_eq(vec3(6.5, 2.1, 0.0), 0.05), "{place}");
    assert_eq!(app.world().resource::<CollisionStats>().counts.contacts, 1);
}

#[test]
fn a_bullet_opens_the_cell_that_it_hits() {
    let mut app = app();
    let ground = app.world_mut().spawn(hills().unwrap()).id();
    app.world_mut().spawn((Projectile::new(Vec3::NEG_Y * 100.0), Transform::from_xyz(20.5, 5.0, 7.5)));
    (0..10).for_each(|_| app.update());
    let field = app.world().get::<Collider>(ground).unwrap().as_heightfield().unwrap();
    assert!(field.is_hole(uvec2(20, 7)) && !field.is_hole(uvec2(7, 20)));
}
