//! Looks past a wall, and selects with a box.

use bevy::ecs::system::RunSystemOnce;

use super::*;

#[test]
fn a_wall_hides_the_player_and_a_box_selects_by_shape() {
    let mut app = crate::headless();
    let places = [Vec2::ZERO, vec2(100.0, 0.0), vec2(0.0, 100.0), vec2(0.0, 50.0)];
    let [guard, seen, hidden, pillar] = places.map(|place| {
        app.world_mut().spawn((Collider::circle(10.0), Transform::from_translation(place.extend(0.0)))).id()
    });
    app.update();
    let ask = move |spatial: SpatialQuery| {
        assert!(sees(&spatial, guard, places[0], seen, places[1]));
        assert!(!sees(&spatial, guard, places[0], hidden, places[2]));
        // The box reaches into the guard's bounds, but not into its circle.
        assert_eq!(selected(&spatial, vec2(50.0, 60.0), vec2(8.0, 8.0)), [pillar]);
    };
    app.world_mut().run_system_once(ask).unwrap();
}
