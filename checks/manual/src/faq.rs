//! Asks why two things do not collide.

use bevy::ecs::system::RunSystemOnce;
use bevy_graze2d::prelude::*;

use super::*;

#[test]
fn the_log_names_the_cause() {
    let mut app = crate::headless();
    let [a, b] = [1, 2].map(|layer| app.world_mut().spawn((Collider::circle(1.0), CollisionLayers::new(layer, layer))).id());
    app.insert_resource(Suspects(a, b)).update();
    let log = crate::logged(|| app.world_mut().run_system_once(why).unwrap());
    assert!(log.contains("layer"), "{log}");
}
