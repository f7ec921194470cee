//! graze2d.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_graze2d::prelude::*;

use super::{Adapter, spawn_with, waiting};
use crate::scenes::{Body, Shape};

pub struct Graze2d(pub BroadPhase);

impl Adapter for Graze2d {
    fn add_plugins(&self, app: &mut App) {
        app.add_plugins(CollisionPlugin);
        app.insert_resource(CollisionConfig::default().with_broad_phase(self.0));
    }

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        let collider = match body.shape {
            Shape::Circle { radius } => Collider::circle(radius),
            Shape::Rectangle { width, height } => Collider::rectangle(width, height),
            Shape::Hexagon { radius } => Collider::regular_polygon(radius, 6),
            Shape::Capsule { radius, length } => Collider::capsule(radius, length),
        };
        let layers = body.layers.map(|(on, accepts)| CollisionLayers::new(on, accepts));
        spawn_with(world, (body.transform(), collider), layers)
    }

    fn contacts(&self, world: &mut World) -> usize {
        let count = |collisions: Collisions| collisions.iter().count();
        world.run_system_once(count).expect("the plugin was added")
    }

    fn messages(&self, world: &World) -> usize {
        waiting::<CollisionStarted>(world) + waiting::<CollisionEnded>(world)
    }
}
