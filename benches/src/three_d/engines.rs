//! The 3D engines, set up as their 2D forms are.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_graze3d::BroadPhase;

use super::scenes::{Body, Shape, points};
use crate::engines::{Engine, spawn_layered, waiting};

pub trait Adapter {
    fn add_plugins(&self, app: &mut App);

    fn spawn(&self, world: &mut World, body: &Body) -> Entity;

    /// How many pairs overlap, and how many start and end messages are waiting.
    fn counts(&self, world: &mut World) -> (usize, usize);
}

pub fn adapter(engine: Engine) -> &'static dyn Adapter {
    match engine {
        Engine::Floor => &Floor,
        Engine::Graze => &Graze(BroadPhase::Auto),
        Engine::Sweep => &Graze(BroadPhase::SweepAndPrune),
        Engine::Tree => &Graze(BroadPhase::RTree),
        Engine::Rapier => &Rapier { sensors: false },
        Engine::Sensors => &Rapier { sensors: true },
        Engine::Avian => &Avian,
    }
}

struct Floor;

impl Adapter for Floor {
    fn add_plugins(&self, _: &mut App) {}

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        world.spawn(body.transform).id()
    }

    fn counts(&self, _: &mut World) -> (usize, usize) {
        (0, 0)
    }
}

struct Graze(BroadPhase);

impl Adapter for Graze {
    fn add_plugins(&self, app: &mut App) {
        use bevy_graze3d::prelude::*;
        app.add_plugins(CollisionPlugin)
            .insert_resource(CollisionConfig::default().with_broad_phase(self.0));
    }

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        use bevy_graze3d::prelude::*;
        let collider = match body.shape {
            Shape::Sphere { radius } => Collider::sphere(radius),
            Shape::Capsule { radius, length } => Collider::capsule(radius, length),
            Shape::Cuboid { size } => Collider::cuboid(size.x, size.y, size.z),
            Shape::Hull { seed } => {
                Collider::convex_hull(points(seed)).expect("the points are finite")
            }
        };
        spawn_layered(
            world,
            (body.transform, collider),
            body.layers.map(|(on, accepts)| CollisionLayers::new(on, accepts)),
        )
    }

    fn counts(&self, world: &mut World) -> (usize, usize) {
        use bevy_graze3d::prelude::*;
        let contacts = world.run_system_once(|collisions: Collisions| collisions.iter().count());
        let messages = waiting::<CollisionStarted>(world) + waiting::<CollisionEnded>(world);
        (contacts.expect("the plugin was added"), messages)
    }
}

struct Rapier {
    sensors: bool,
}

impl Adapter for Rapier {
    fn add_plugins(&self, app: &mut App) {
        use bevy_rapier3d::prelude::*;
        app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default());
    }

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        use bevy_rapier3d::prelude::*;
        let collider = match body.shape {
            Shape::Sphere { radius } => Collider::ball(radius),
            Shape::Capsule { radius, length } => Collider::capsule_y(length / 2.0, radius),
            Shape::Cuboid { size } => Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
            Shape::Hull { seed } => {
                Collider::convex_hull(&points(seed)).expect("the points span a volume")
            }
        };
        let groups = |(on, accepts)| {
            CollisionGroups::new(Group::from_bits_retain(on), Group::from_bits_retain(accepts))
        };
        let (parts, layers) = ((body.transform, collider), body.layers.map(groups));
        let active = (ActiveEvents::COLLISION_EVENTS, ActiveCollisionTypes::all());
        match (body.is_mover(), self.sensors) {
            (false, _) => spawn_layered(world, parts, layers),
            (true, false) => spawn_layered(world, (parts, active), layers),
            (true, true) => spawn_layered(world, (parts, active, Sensor), layers),
        }
    }

    fn counts(&self, world: &mut World) -> (usize, usize) {
        use bevy_rapier3d::prelude::*;
        let mut contexts = world.query::<&RapierContextSimulation>();
        let pairs = &contexts.single(world).expect("there is one context").narrow_phase;
        let deepest = pairs.contact_pairs().filter_map(|pair| pair.find_deepest_contact());
        let sensed = pairs.intersection_pairs().filter(|&(_, _, intersects)| intersects).count();
        (
            sensed + deepest.filter(|(_, point)| point.dist < 0.0).count(),
            waiting::<CollisionEvent>(world),
        )
    }
}

struct Avian;

impl Adapter for Avian {
    fn add_plugins(&self, app: &mut App) {
        use avian3d::{physics_transform::PhysicsTransformConfig, prelude::*};
        let narrow = NarrowPhaseConfig {
            default_speculative_margin: 0.0,
            match_contacts: false,
            ..default()
        };
        let transforms = PhysicsTransformConfig {
            position_to_transform: false,
            transform_to_collider_scale: false,
            ..default()
        };
        app.add_plugins(PhysicsPlugins::default()).insert_resource(SubstepCount(1));
        app.insert_resource(narrow).insert_resource(transforms);
    }

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        use avian3d::prelude::*;
        let collider = match body.shape {
            Shape::Sphere { radius } => Collider::sphere(radius),
            Shape::Capsule { radius, length } => Collider::capsule(radius, length),
            Shape::Cuboid { size } => Collider::cuboid(size.x, size.y, size.z),
            Shape::Hull { seed } => {
                Collider::convex_hull(points(seed)).expect("the points span a volume")
            }
        };
        let layers = body.layers.map(|(on, accepts)| CollisionLayers::from_bits(on, accepts));
        match body.is_mover() {
            true => spawn_layered(
                world,
                (body.transform, collider, RigidBody::Kinematic, Sensor, CollisionEventsEnabled),
                layers,
            ),
            false => spawn_layered(world, (body.transform, collider), layers),
        }
    }

    fn counts(&self, world: &mut World) -> (usize, usize) {
        use avian3d::prelude::*;
        let graph = world.resource::<ContactGraph>();
        let deepest = graph
            .iter_active_touching()
            .chain(graph.iter_sleeping_touching())
            .filter_map(ContactPair::find_deepest_contact);
        let messages = waiting::<CollisionStart>(world) + waiting::<CollisionEnd>(world);
        (deepest.filter(|point| point.penetration > 0.0).count(), messages)
    }
}
