//! Walks the page's character.

use std::time::Duration;

use bevy::time::TimeUpdateStrategy;

use super::*;

#[test]
fn the_character_paces_a_room_and_jumps_into_its_ceiling() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, CollisionPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .init_resource::<ButtonInput<KeyCode>>()
        .add_systems(Startup, spawn)
        .add_systems(Update, walk);
    let corners = [vec2(-60.0, -16.0), vec2(60.0, -16.0), vec2(60.0, 40.0), vec2(-60.0, 40.0)];
    app.world_mut().spawn(Collider::closed_polyline(corners).unwrap());
    app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::Space);

    let mut movers = app.world_mut().query::<&Mover>();
    let (mut turns, mut heights) = (Vec::new(), Vec::new());
    for _ in 0..100 {
        app.update();
        let mover = movers.single(app.world()).unwrap();
        let place = mover.moved().position.round();
        turns.extend(mover.is_on_wall().then_some(place.x));
        heights.extend(mover.is_on_ceiling().then_some(place.y));
    }
    heights.dedup();
    assert_eq!((turns, heights), (vec![52.0, -52.0, 52.0], vec![24.0]));
}
