//! Plays the guide's game.

use bevy::ecs::system::RunSystemOnce;

use super::*;

fn run(app: &mut App, frames: u32) {
    (0..frames).for_each(|_| app.update());
}

fn place_of<Marker: Component>(app: &mut App) -> Vec2 {
    let mut marked = app.world_mut().query_filtered::<&Transform, With<Marker>>();
    marked.single(app.world()).unwrap().translation.xy()
}

#[test]
fn the_player_collects_two_coins_and_stops_at_the_wall_on_either_timestep() {
    for mut app in [without_a_window(game), without_a_window(fixed_game)] {
        let seen = app.world_mut().run_system_once(wall_ahead).unwrap();
        assert_eq!(seen.map(|hit: Hit| hit.distance), Some(400.0));

        app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::ArrowRight);
        run(&mut app, 100);
        assert!(place_of::<Player>(&mut app).abs_diff_eq(vec2(380.0, 0.0), 0.1));
        assert_eq!(place_of::<Coin>(&mut app), vec2(-300.0, 0.0));
    }
}

#[test]
fn the_smooth_player_moves_in_every_frame() {
    let mut app = without_a_window(smooth_game);
    app.finish();
    app.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(std::time::Duration::from_secs(1) / 144));
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::ArrowRight);
    run(&mut app, 10);
    for _ in 0..100 {
        let before = place_of::<Player>(&mut app);
        app.update();
        assert!((place_of::<Player>(&mut app).x - before.x - 300.0 / 144.0).abs() < 0.01);
    }
}

#[test]
fn the_shapes_have_the_sizes_that_their_comments_give() {
    let [plain, rounded, ball, capsule, ..] =
        shapes().unwrap().map(|shape| shape.at(Vec2::ZERO).unwrap().bounds());
    assert!(plain.max.abs_diff_eq(rounded.max, 1e-3));
    assert!(ball.min.y.abs() < 1e-3 && (capsule.max.y - 16.0).abs() < 1e-3);
}

#[test]
fn a_mirrored_knight_strikes_and_lava_burns_all_but_their_own_team() {
    let mut app = without_a_window(CollisionPlugin);
    app.add_systems(Update, (strike, burn));
    teams(&mut app);
    let world = app.world_mut();
    world.run_system_once(spawn_knight).unwrap();
    let knight = world.query_filtered::<Entity, With<Health>>().single(world).unwrap();
    world.entity_mut(knight).insert((Team(1), Transform::from_scale(vec3(-1.0, 1.0, 1.0))));
    world.spawn((Lava, Team(1), Collider::circle(2.0), Transform::from_xyz(0.0, 15.0, 0.0)));
    world.spawn((Lava, Collider::circle(2.0), Transform::from_xyz(25.0, 0.0, 0.0)));
    let [left, right] = [-25.0, 25.0].map(|x| {
        world.spawn((Health(100.0), Collider::circle(4.0), Transform::from_xyz(x, 0.0, 0.0))).id()
    });
    run(&mut app, 51);
    let health = |entity| app.world().get::<Health>(entity).unwrap().0.round();
    assert_eq!([knight, left, right].map(health), [100.0, 75.0, 90.0]);
}

#[test]
fn a_swing_in_one_frame_wounds_an_enemy_with_two_colliders_once() {
    let mut app = without_a_window(CollisionPlugin);
    app.add_systems(Update, strike);
    let world = app.world_mut();
    world.run_system_once(spawn_knight).unwrap();
    let sword = world.query_filtered::<Entity, With<Sword>>().single(world).unwrap();
    let [ahead, behind] = [22.0, -22.0].map(|x| {
        let parts = children![Collider::circle(3.0), Collider::circle(2.0).offset(vec2(0.0, 5.0))];
        world.spawn((CollisionOwner, Health(100.0), Transform::from_xyz(x, 0.0, 0.0), parts)).id()
    });
    for angle in [1.4, -1.4] {
        app.world_mut().get_mut::<Transform>(sword).unwrap().rotation = Quat::from_rotation_z(angle);
        run(&mut app, 3);
    }
    assert_eq!([ahead, behind].map(|it| app.world().get::<Health>(it).unwrap().0), [75.0, 100.0]);
}

#[test]
fn the_doormat_logs_who_comes_and_leaves() {
    let mut app = without_a_window(game);
    let world = app.world_mut();
    let (player, mut place) = world.query_filtered::<(Entity, &mut Transform), With<Player>>().single_mut(world).unwrap();
    place.translation.x = -100.0;
    world.run_system_once(spawn_doormat).unwrap();
    world.resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::ArrowRight);
    assert!(crate::logged(|| run(&mut app, 15)).contains(&format!("{player} came")));
    assert!(crate::logged(|| run(&mut app, 15)).contains(&format!("{player} left")));
}

#[test]
fn touches_count_once_the_setting_says_so() {
    let mut app = without_a_window(CollisionPlugin);
    app.world_mut().spawn_batch([0.0, 2.0].map(|x| (Collider::circle(1.0), Transform::from_xyz(x, 0.0, 0.0))));
    let pairs = |app: &mut App| {
        app.update();
        app.world_mut().run_system_once(|all: Collisions| all.iter().count()).unwrap()
    };
    assert_eq!(pairs(&mut app), 0);
    count_touches(&mut app);
    assert_eq!(pairs(&mut app), 1);
}

#[test]
fn balls_stay_in_the_room_and_keep_their_speed() {
    let mut app = without_a_window(game);
    let speeds = (0..50).map(|index| 200.0 * ops::powf(1.15, index as f32));
    for (index, speed) in speeds.clone().enumerate() {
        let way = Rot2::radians(index as f32) * Vec2::X;
        // The first is aimed into a corner.
        let way = if index == 0 { vec2(392.0, 242.0).normalize() } else { way };
        serve(&mut app.world_mut().commands(), Transform::IDENTITY, speed * way);
    }
    let mut balls = app.world_mut().query::<(&Projectile, &Transform)>();
    for _ in 0..500 {
        app.update();
        assert!(balls.iter(app.world()).all(|(_, at)| at.translation.xy().abs().cmple(vec2(392.0, 242.0)).all()));
    }
    let left: f32 = balls.iter(app.world()).map(|(ball, _)| ball.velocity.length()).sum();
    assert!((left / speeds.sum::<f32>() - 1.0).abs() < 1e-3);
}

#[test]
fn a_bullet_wounds_an_enemy_unless_a_wall_is_before_it() {
    let mut app = without_a_window(game);
    let world = app.world_mut();
    world.spawn((Collider::rectangle(1.0, 99.0), CollisionLayers::on(Layer::Wall), Transform::from_xyz(40.0, 0.0, 0.0)));
    for speed in [9000.0, -9000.0] {
        fire(&mut world.commands(), Transform::IDENTITY, vec2(speed, 0.0));
    }
    let enemies = [60.0, -60.0, -80.0].map(|x| {
        let body = (Collider::circle(8.0), CollisionLayers::on(Layer::Enemy));
        world.spawn((Health(100.0), body, Transform::from_xyz(x, 0.0, 0.0))).id()
    });
    world.flush();
    app.update();
    assert_eq!(enemies.map(|it| app.world().get::<Health>(it).unwrap().0), [100.0, 90.0, 100.0]);
    assert_eq!(app.world_mut().query::<&Projectile>().iter(app.world()).count(), 0);
}

#[test]
fn what_is_dragged_into_a_corner_is_pushed_out_of_both_walls() {
    let mut app = without_a_window(game);
    pushing_out(&mut app);
    app.world_mut().spawn((Dragged, Collider::circle(10.0), Transform::from_xyz(395.0, 243.0, 0.0)));
    app.update();
    assert_eq!(place_of::<Dragged>(&mut app), vec2(390.0, 240.0));
}

#[test]
fn two_tiles_push_what_is_dragged_once_and_a_trigger_does_not() {
    let mut app = without_a_window(CollisionPlugin);
    pushing_out(&mut app);
    let world = app.world_mut();
    world.spawn_batch([-8.0, 8.0].map(|x| (Wall, Collider::rectangle(16.0, 16.0), Transform::from_xyz(x, -8.0, 0.0))));
    world.run_system_once(spawn_doormat).unwrap();
    world.spawn((Dragged, Collider::rectangle(10.0, 10.0), Transform::from_xyz(0.0, 3.0, 0.0)));
    app.update();
    assert_eq!(place_of::<Dragged>(&mut app), vec2(0.0, 5.0));
}

#[test]
fn the_player_meets_only_the_floor_that_it_is_on() {
    let mut app = without_a_window(game);
    app.world_mut().run_system_once(spawn_cellar).unwrap();
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::ArrowRight);
    run(&mut app, 30);
    assert!(place_of::<Player>(&mut app).x > 170.0, "the cellar's pillar is not in the way");

    app.world_mut().run_system_once(go_down).unwrap();
    run(&mut app, 50);
    assert!(place_of::<Player>(&mut app).x > 450.0, "the room's wall is not in the way");
    assert_eq!(app.world_mut().query::<&Coin>().iter(app.world()).count(), 2);

    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().reset_all();
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::ArrowLeft);
    run(&mut app, 100);
    assert!(place_of::<Player>(&mut app).abs_diff_eq(vec2(110.0, 0.0), 0.1));
}
