//! Digs a grid, and plays the level in `assets`.

use std::time::Duration;

use bevy::ecs::system::RunSystemOnce;

use super::*;

#[test]
fn a_drill_digs_every_cell_that_it_covers() {
    for speed in [1.0, 7.0] {
        let mut app = crate::headless();
        app.add_systems(Startup, spawn_ground).add_systems(Update, dig).update();
        let world = app.world_mut();
        let ground = world.query_filtered::<Entity, With<Collider>>().single(world).unwrap();
        let cells = || (0..40).map(|index| uvec2(index % 4, index / 4));
        let mut collider = world.get_mut::<Collider>(ground).unwrap();
        cells().for_each(|cell| collider.as_grid_mut().unwrap().set(cell, Tile::SOLID).unwrap());

        // It covers x from 22 to 34 of the grid, which is in two columns.
        let drill = world.spawn((Drill, Collider::circle(6.0), Transform::from_xyz(-292.0, 80.0, 0.0))).id();
        for _ in 0..210 {
            app.world_mut().get_mut::<Transform>(drill).unwrap().translation.y -= speed;
            app.update();
        }
        let left = app.world().get::<Collider>(ground).unwrap().at(Vec2::ZERO).unwrap();
        for cell in cells() {
            assert_eq!(left.contains_point(16.0 * cell.as_vec2() + 8.0), cell.x == 0 || cell.x == 3, "{cell}");
        }
    }
}

#[test]
fn a_hero_starts_in_the_level_and_walks_through_a_bush_on_to_ice() {
    let mut app = crate::headless();
    app.add_plugins(LevelPlugin).add_systems(Startup, spawn_level).add_systems(Update, populate);
    let has_loaded = (0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(5));
        app.update();
        app.world_mut().query::<&Mover>().iter(app.world()).count() == 1
    });
    assert!(has_loaded);
    let (worth, coin) = app.world_mut().query::<(&Coin, &CollisionLayers)>().single(app.world()).unwrap();
    let (worth, coin) = (worth.0, *coin);
    let hero = app.world_mut().query_filtered::<&CollisionLayers, With<Mover>>().single(app.world()).unwrap();
    assert!(worth == 5 && hero.memberships & coin.filters != 0 && coin.memberships & hero.filters != 0);

    let mut walk = |speed: f32| {
        for _ in 0..20 {
            let world = app.world_mut();
            world.query::<&mut Mover>().single_mut(world).unwrap().velocity = vec2(speed, -100.0);
            app.update();
        }
        let footing = |mover: Single<&Mover>, layers: Query<&LevelTiles>| is_on_ice(&mover, &layers);
        app.world_mut().run_system_once::<_, Option<bool>, _>(footing).unwrap()
    };
    assert_eq!([walk(0.0), walk(100.0)], [Some(false), Some(true)]);
}
