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
fn a_ball_bounces_off_the_wall() {
    let mut app = without_a_window(game);
    bouncing(&mut app);
    let ball = (Ball(vec2(3.0, 1.0)), Collider::circle(10.0), Transform::from_xyz(395.0, 0.0, 0.0));
    let ball = app.world_mut().spawn(ball).id();
    app.update();
    assert_eq!(place_of::<Ball>(&mut app), vec2(390.0, 0.0));
    assert_eq!(app.world().get::<Ball>(ball).unwrap().0, vec2(-3.0, 1.0));
}

#[test]
fn a_bullet_is_spent_in_its_first_move_through_two_walls() {
    let mut app = without_a_window(game);
    let world = app.world_mut();
    world.spawn((Collider::rectangle(1.0, 99.0), Transform::from_xyz(200.0, 0.0, 0.0)));
    fire(&mut world.commands(), Transform::IDENTITY);
    world.flush();
    let mut bullets = world.query_filtered::<&mut Transform, With<Swept>>();
    bullets.single_mut(world).unwrap().translation.x = 5000.0;
    app.update();
    assert_eq!(bullets.iter(app.world()).count(), 0);
}
