//! Avian. Colliders without a body never pair there, so movers are kinematic sensors.

use std::time::Duration;

use avian3d::{physics_transform::PhysicsTransformConfig, prelude::*};
use bevy::prelude::*;

use super::Adapter;
use crate::{
    engines::{spawn_layered, waiting},
    queries::{Answers, Question},
    three_d::{
        queries::{Batch, CAST_SIZE, LENGTH, OVERLAP_RADIUS, WALKER, WALLS},
        scenes::{Body, CELLS, Shape, height, hills, points},
    },
};

pub struct Avian;

impl Adapter for Avian {
    fn add_plugins(&self, app: &mut App) {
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
        let collider = match body.shape {
            Shape::Sphere { radius } => Collider::sphere(radius),
            Shape::Capsule { radius, length } => Collider::capsule(radius, length),
            Shape::Cuboid { size } => Collider::cuboid(size.x, size.y, size.z),
            Shape::Hull { seed } => {
                Collider::convex_hull(points(seed)).expect("the points span a volume")
            }
            Shape::Terrain => {
                let (points, triangles) = hills(CELLS);
                Collider::trimesh(points, triangles)
            }
            Shape::Heightfield => {
                let row = |x| (0..=CELLS).map(|z| height(uvec2(x, z).as_vec2())).collect();
                Collider::heightfield(
                    (0..=CELLS).map(row).collect(),
                    Vec3::splat(CELLS as f32).with_y(1.0),
                )
            }
        };
        let layers = body.layers.map(|(on, accepts)| CollisionLayers::from_bits(on, accepts));
        match body.is_mover() {
            true => spawn_layered(
                world,
                (body.transform, collider, RigidBody::Kinematic, Sensor, CollisionEventsEnabled),
                layers,
            ),
            // Avian's mover sees only the colliders of bodies.
            false if body.blocks_characters => {
                spawn_layered(world, (body.centered(), collider, RigidBody::Static), layers)
            }
            false => spawn_layered(world, (body.centered(), collider), layers),
        }
    }

    fn ask(&self, world: &mut World, batch: &Batch, question: Question) -> Answers {
        world.run_system_cached_with(ask, (batch, question)).expect("the plugin was added")
    }

    fn walk(&self, world: &mut World, batch: &Batch) -> Answers {
        world.run_system_cached_with(walk, batch).expect("the plugin was added")
    }

    fn counts(&self, world: &mut World) -> (usize, usize) {
        let graph = world.resource::<ContactGraph>();
        let deepest = graph
            .iter_active_touching()
            .chain(graph.iter_sleeping_touching())
            .filter_map(ContactPair::find_deepest_contact);
        let messages = waiting::<CollisionStart>(world) + waiting::<CollisionEnd>(world);
        (deepest.filter(|point| point.penetration > 0.0).count(), messages)
    }
}

fn ask(
    (InRef(batch), In(question)): (InRef<Batch>, In<Question>),
    spatial: SpatialQuery,
) -> Answers {
    let (ball, block) =
        (Collider::sphere(OVERLAP_RADIUS), Collider::cuboid(CAST_SIZE.x, CAST_SIZE.y, CAST_SIZE.z));
    let (all, config) =
        (&SpatialQueryFilter::default(), ShapeCastConfig::from_max_distance(LENGTH));
    let config = ShapeCastConfig { compute_contact_on_penetration: false, ..config };
    batch.answer(|origin, direction, found| match question {
        Question::Rays => spatial
            .cast_ray(origin, direction, LENGTH, true, all)
            .into_iter()
            .for_each(|hit| found(hit.distance)),
        Question::Overlaps => {
            spatial.shape_intersections_callback(&ball, origin, Quat::IDENTITY, all, |_| {
                found(0.0);
                true
            })
        }
        Question::Casts => spatial
            .cast_shape(&block, origin, Quat::IDENTITY, direction, &config, all)
            .into_iter()
            .for_each(|hit| found(hit.distance)),
    })
}

fn walk(InRef(batch): InRef<Batch>, mover: MoveAndSlide) -> Answers {
    let (body, config) = (Collider::capsule(WALKER.0, WALKER.1), MoveAndSlideConfig::default());
    let (walls, second) = (SpatialQueryFilter::from_mask(WALLS), Duration::from_secs(1));
    batch.walk(|from, motion| {
        let accept = |_: MoveAndSlideHitData| MoveAndSlideHitResponse::Accept;
        mover
            .move_and_slide(&body, from, Quat::IDENTITY, motion, second, &config, &walls, accept)
            .position
    })
}
