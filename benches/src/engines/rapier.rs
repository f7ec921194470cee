//! `bevy_rapier2d`, with colliders and no rigid bodies.

use bevy::prelude::*;
use bevy_rapier2d::prelude::*;

use super::{Adapter, spawn_with, waiting};
use crate::scenes::{Body, Shape};

pub struct Rapier {
    pub sensors: bool,
}

impl Adapter for Rapier {
    fn add_plugins(&self, app: &mut App) {
        app.add_plugins(RapierPhysicsPlugin::<NoUserData>::pixels_per_meter(16.0));
    }

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        let collider = match body.shape {
            Shape::Circle { radius } => Collider::ball(radius),
            Shape::Rectangle { width, height } => Collider::cuboid(width / 2.0, height / 2.0),
            Shape::Hexagon { radius } => {
                let corners = RegularPolygon::new(radius, 6).vertices(0.0).into_iter().collect();
                Collider::convex_polyline(corners).expect("a hexagon is convex")
            }
            Shape::Capsule { radius, length } => Collider::capsule_y(length / 2.0, radius),
        };
        let layers = body.layers.map(|(on, accepts)| {
            CollisionGroups::new(Group::from_bits_retain(on), Group::from_bits_retain(accepts))
        });
        let fixed = (body.transform(), collider);
        let active = (ActiveEvents::COLLISION_EVENTS, ActiveCollisionTypes::all());
        match (body.is_mover, self.sensors) {
            (false, _) => spawn_with(world, fixed, layers),
            (true, false) => spawn_with(world, (fixed, active), layers),
            (true, true) => spawn_with(world, (fixed, active, Sensor), layers),
        }
    }

    fn contacts(&self, world: &mut World) -> usize {
        let mut contexts = world.query::<&RapierContextSimulation>();
        let pairs = &contexts.single(world).expect("there is one context").narrow_phase;
        if self.sensors {
            return pairs.intersection_pairs().filter(|&(_, _, intersects)| intersects).count();
        }
        // Rapier also keeps pairs that are only near.
        let deepest = pairs.contact_pairs().filter_map(|pair| pair.find_deepest_contact());
        deepest.filter(|(_, point)| point.dist < 0.0).count()
    }

    fn messages(&self, world: &World) -> usize {
        waiting::<CollisionEvent>(world)
    }
}
