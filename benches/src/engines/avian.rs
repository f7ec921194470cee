//! Avian. Colliders without a body never pair there, so movers are kinematic sensors.

use std::time::Duration;

use avian2d::{physics_transform::PhysicsTransformConfig, prelude::*};
use bevy::prelude::*;

use super::{Adapter, spawn_with, waiting};
use crate::{
    queries::{Answers, Batch, CAST_SIZE, LENGTH, OVERLAP_RADIUS, Question, WALKER},
    scenes::{Body, Shape, corners, hexagon},
};

pub struct Avian;

impl Adapter for Avian {
    fn add_plugins(&self, app: &mut App) {
        app.add_plugins(PhysicsPlugins::default().with_length_unit(16.0))
            .insert_resource(SubstepCount(1))
            .insert_resource(NarrowPhaseConfig {
                default_speculative_margin: 0.0,
                match_contacts: false,
                ..default()
            })
            .insert_resource(PhysicsTransformConfig {
                position_to_transform: false,
                transform_to_collider_scale: false,
                ..default()
            });
    }

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        let collider = match body.shape {
            Shape::Circle { radius } => Collider::circle(radius),
            Shape::Rectangle { width, height } => Collider::rectangle(width, height),
            Shape::Hexagon { radius } => {
                Collider::convex_hull(hexagon(radius)).expect("it has an area")
            }
            Shape::Hull { seed } => {
                Collider::convex_hull(corners(seed)).expect("the hull is convex")
            }
            Shape::Capsule { radius, length } => Collider::capsule(radius, length),
        };
        let layers = body.layers.map(|(on, accepts)| CollisionLayers::from_bits(on, accepts));
        if body.is_mover {
            spawn_with(
                world,
                body,
                RigidBody::Kinematic,
                (collider, Sensor, CollisionEventsEnabled),
                layers,
            )
        } else if body.blocks_characters {
            // Avian's mover sees only the colliders of bodies.
            spawn_with(world, body, RigidBody::Static, collider, layers)
        } else {
            spawn_with(world, body, (), collider, layers)
        }
    }

    fn ask(&self, world: &mut World, batch: &Batch, question: Question) -> Answers {
        world.run_system_cached_with(ask, (batch, question)).expect("the plugin was added")
    }

    fn walk(&self, world: &mut World, batch: &Batch) -> Answers {
        world.run_system_cached_with(walk, batch).expect("the plugin was added")
    }

    fn contacts(&self, world: &mut World) -> usize {
        let graph = world.resource::<ContactGraph>();
        // Avian also counts as touching what is only near.
        let pairs = graph.iter_active_touching().chain(graph.iter_sleeping_touching());
        let deepest = pairs.filter_map(ContactPair::find_deepest_contact);
        deepest.filter(|point| point.penetration > 0.0).count()
    }

    fn messages(&self, world: &World) -> usize {
        waiting::<CollisionStart>(world) + waiting::<CollisionEnd>(world)
    }
}

fn ask(
    (InRef(batch), In(question)): (InRef<Batch>, In<Question>),
    spatial: SpatialQuery,
) -> Answers {
    let (circle, block) =
        (Collider::circle(OVERLAP_RADIUS), Collider::rectangle(CAST_SIZE.x, CAST_SIZE.y));
    let (all, config) =
        (&SpatialQueryFilter::default(), ShapeCastConfig::from_max_distance(LENGTH));
    let config = ShapeCastConfig { compute_contact_on_penetration: false, ..config };
    batch.answer(|origin, direction, found| match question {
        Question::Rays => spatial
            .cast_ray(origin, direction, LENGTH, true, all)
            .into_iter()
            .for_each(|hit| found(hit.distance)),
        Question::Overlaps => {
            spatial.shape_intersections_callback(&circle, origin, 0.0, all, |_| {
                found(0.0);
                true
            })
        }
        Question::Casts => spatial
            .cast_shape(&block, origin, 0.0, direction, &config, all)
            .into_iter()
            .for_each(|hit| found(hit.distance)),
    })
}

fn walk(InRef(batch): InRef<Batch>, mover: MoveAndSlide) -> Answers {
    let (body, config) = (Collider::capsule(WALKER.0, WALKER.1), MoveAndSlideConfig::default());
    let (tiles, second) = (SpatialQueryFilter::from_mask(1), Duration::from_secs(1));
    batch.walk(|from, motion| {
        let accept = |_: MoveAndSlideHitData| MoveAndSlideHitResponse::Accept;
        mover.move_and_slide(&body, from, 0.0, motion, second, &config, &tiles, accept).position
    })
}
