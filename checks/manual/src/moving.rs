//! Plays the page's platformer.

use std::time::Duration;

use bevy::time::TimeUpdateStrategy;

use super::*;

/// The game, at 50 frames a second, with its player on a floor.
fn game() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, platformer))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .init_resource::<ButtonInput<KeyCode>>();
    app.world_mut().spawn(block(-40.0, -20.0, 400.0, -16.0));
    app.update();
    app
}

fn block(left: f32, bottom: f32, right: f32, top: f32) -> Collider {
    Collider::from_corners(vec2(left, bottom), vec2(right, top))
}

fn player(app: &mut App) -> Entity {
    app.world_mut().query_filtered::<Entity, With<Player>>().single(app.world()).unwrap()
}

fn place(app: &App, entity: Entity) -> Vec2 {
    app.world().get::<Transform>(entity).unwrap().translation.xy().round()
}

/// Holds `keys` for some frames, and says where the player then is.
fn play(app: &mut App, keys: &[KeyCode], frames: usize) -> Vec2 {
    let mut input = ButtonInput::default();
    keys.iter().for_each(|&key| input.press(key));
    app.insert_resource(input);
    for _ in 0..frames {
        app.update();
        app.world_mut().resource_mut::<ButtonInput<KeyCode>>().clear();
    }
    let player = player(app);
    place(app, player)
}

#[test]
fn the_player_pushes_crates_to_a_door_that_only_it_can_pass() {
    let mut app = game();
    let crates = [30.0, 50.0].map(|x| app.world_mut().spawn(a_crate(vec2(x, 0.0))).id());
    app.world_mut().spawn((Door, block(200.0, -16.0, 204.0, 200.0)));
    play(&mut app, &[], 20);
    assert_eq!(play(&mut app, &[KeyCode::ArrowRight], 40), vec2(120.0, 0.0));
    assert_eq!(play(&mut app, &[KeyCode::ArrowRight], 40), vec2(160.0, 0.0));
    assert_eq!(play(&mut app, &[KeyCode::ArrowRight, KeyCode::Space], 60), vec2(192.0, 16.0));
    assert_eq!(crates.map(|it| place(&app, it)), [vec2(176.0, -8.0), vec2(192.0, -8.0)]);

    let player = player(&mut app);
    app.world_mut().entity_mut(player).insert(HasKey);
    assert_eq!(play(&mut app, &[KeyCode::ArrowRight], 30), vec2(282.0, 0.0));
}

#[test]
fn the_player_jumps_on_a_lift_and_lands_where_it_stood_until_a_ceiling_crushes_it() {
    let mut app = game();
    app.world_mut().spawn(block(60.0, 130.0, 400.0, 140.0));
    let lift = app.world_mut().spawn((Lift(vec2(50.0, 25.0)), block(-12.0, -20.0, 12.0, -16.0))).id();
    play(&mut app, &[], 10);
    let start = play(&mut app, &[], 0) - place(&app, lift);
    assert!(play(&mut app, &[KeyCode::Space], 20).y > 75.0);
    assert_eq!(play(&mut app, &[], 40) - place(&app, lift), start);

    assert_eq!(play(&mut app, &[], 150).y, 110.0);
    assert_eq!(play(&mut app, &[], 15), Vec2::ZERO);
}
