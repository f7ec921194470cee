//! `bevy_rapier2d`, with colliders and no rigid bodies.

use bevy::prelude::*;
use bevy_rapier2d::{prelude::*, rapier};

use super::{Adapter, spawn_with, waiting};
use crate::{
    queries::{Answers, Batch, CAST_SIZE, LENGTH, OVERLAP_RADIUS, Question, WALKER},
    scenes::{Body, Shape, corners, hexagon},
};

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
                Collider::convex_hull(&hexagon(radius)).expect("it has an area")
            }
            Shape::Hull { seed } => {
                Collider::convex_hull(&corners(seed)).expect("the hull is convex")
            }
            Shape::Capsule { radius, length } => Collider::capsule_y(length / 2.0, radius),
        };
        let layers = body.layers.map(|(on, accepts)| {
            CollisionGroups::new(Group::from_bits_retain(on), Group::from_bits_retain(accepts))
        });
        let active = (ActiveEvents::COLLISION_EVENTS, ActiveCollisionTypes::all());
        match (body.is_mover, self.sensors) {
            (false, _) => spawn_with(world, body, (), collider, layers),
            (true, false) => spawn_with(world, body, (), (collider, active), layers),
            (true, true) => spawn_with(world, body, (), (collider, active, Sensor), layers),
        }
    }

    fn ask(&self, world: &mut World, batch: &Batch, question: Question) -> Answers {
        world.run_system_cached_with(ask, (batch, question)).expect("the plugin was added")
    }

    fn walk(&self, world: &mut World, batch: &Batch) -> Answers {
        world.run_system_cached_with(walk, batch).expect("the plugin was added")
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

fn ask(
    (InRef(batch), In(question)): (InRef<Batch>, In<Question>),
    context: ReadRapierContext,
) -> Answers {
    let (circle, block) =
        (Collider::ball(OVERLAP_RADIUS), Collider::cuboid(CAST_SIZE.x / 2.0, CAST_SIZE.y / 2.0));
    let options = ShapeCastOptions::with_max_time_of_impact(LENGTH);
    let options = ShapeCastOptions { compute_impact_geometry_on_penetration: false, ..options };
    context.single().expect("there is one context").with_query_pipeline(default(), |spatial| {
        batch.answer(|origin, direction, found| match question {
            Question::Rays => {
                let hit = spatial.cast_ray_and_get_normal(origin, *direction, LENGTH, true);
                hit.into_iter().for_each(|(_, hit)| found(hit.time_of_impact));
            }
            Question::Overlaps => {
                spatial.intersect_shape(origin, 0.0, &*circle.raw).for_each(|_| found(0.0))
            }
            Question::Casts => {
                let hit = spatial.cast_shape(origin, 0.0, *direction, &*block.raw, options);
                hit.into_iter().for_each(|(_, hit)| found(hit.time_of_impact));
            }
        })
    })
}

/// Calls the controller that `move_shape` wraps, which spares it that function's events and impulses.
fn walk(InRef(batch): InRef<Batch>, context: ReadRapierContext) -> Answers {
    let body = Collider::capsule_y(WALKER.1 / 2.0, WALKER.0);
    // Seen from above, every slope can be climbed and none holds a character.
    let controller = rapier::control::KinematicCharacterController {
        autostep: None,
        snap_to_ground: None,
        max_slope_climb_angle: std::f32::consts::PI,
        min_slope_slide_angle: 0.0,
        ..default()
    };
    let tiles = QueryFilter::new().groups(CollisionGroups::new(Group::GROUP_2, Group::GROUP_1));
    context.single().expect("there is one context").with_query_pipeline(tiles, |spatial| {
        batch.walk(|from, motion| {
            let (tiles, pose) =
                (&spatial.query_pipeline, rapier::math::Pose::from_translation(from));
            from + controller.move_shape(1.0, tiles, &*body.raw, &pose, motion, |_| {}).translation
        })
    })
}
