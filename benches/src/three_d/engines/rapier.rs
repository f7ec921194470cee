//! `bevy_rapier3d`, with colliders and no rigid bodies.

use bevy::prelude::*;
use bevy_rapier3d::{prelude::*, rapier};

use super::Adapter;
use crate::{
    engines::{spawn_layered, waiting},
    queries::{Answers, Question},
    three_d::{
        queries::{Batch, CAST_SIZE, LENGTH, OVERLAP_RADIUS, WALKER, WALLS},
        scenes::{Body, CELLS, Shape, height, hills, points},
    },
};

pub struct Rapier {
    pub sensors: bool,
}

impl Adapter for Rapier {
    fn add_plugins(&self, app: &mut App) {
        app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default());
    }

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        let collider = match body.shape {
            Shape::Sphere { radius } => Collider::ball(radius),
            Shape::Capsule { radius, length } => Collider::capsule_y(length / 2.0, radius),
            Shape::Cuboid { size } => Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
            Shape::Hull { seed } => {
                Collider::convex_hull(&points(seed)).expect("the points span a volume")
            }
            Shape::Terrain => {
                let (points, triangles) = hills(CELLS);
                Collider::trimesh(points, triangles).expect("the mesh is valid")
            }
            Shape::Heightfield => {
                let heights = (0..=CELLS)
                    .flat_map(|x| (0..=CELLS).map(move |z| height(uvec2(x, z).as_vec2())));
                Collider::heightfield(
                    heights.collect(),
                    CELLS as usize + 1,
                    CELLS as usize + 1,
                    Vec3::splat(CELLS as f32).with_y(1.0),
                )
            }
        };
        let groups = |(on, accepts)| {
            CollisionGroups::new(Group::from_bits_retain(on), Group::from_bits_retain(accepts))
        };
        let (parts, layers) = ((body.centered(), collider), body.layers.map(groups));
        let active = (ActiveEvents::COLLISION_EVENTS, ActiveCollisionTypes::all());
        match (body.is_mover(), self.sensors) {
            (false, _) => spawn_layered(world, parts, layers),
            (true, false) => spawn_layered(world, (parts, active), layers),
            (true, true) => spawn_layered(world, (parts, active, Sensor), layers),
        }
    }

    fn ask(&self, world: &mut World, batch: &Batch, question: Question) -> Answers {
        world.run_system_cached_with(ask, (batch, question)).expect("the plugin was added")
    }

    fn walk(&self, world: &mut World, batch: &Batch) -> Answers {
        world.run_system_cached_with(walk, batch).expect("the plugin was added")
    }

    fn counts(&self, world: &mut World) -> (usize, usize) {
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

fn ask(
    (InRef(batch), In(question)): (InRef<Batch>, In<Question>),
    context: ReadRapierContext,
) -> Answers {
    let (ball, block) = (
        Collider::ball(OVERLAP_RADIUS),
        Collider::cuboid(CAST_SIZE.x / 2.0, CAST_SIZE.y / 2.0, CAST_SIZE.z / 2.0),
    );
    let options = ShapeCastOptions::with_max_time_of_impact(LENGTH);
    let options = ShapeCastOptions { compute_impact_geometry_on_penetration: false, ..options };
    context.single().expect("there is one context").with_query_pipeline(default(), |spatial| {
        batch.answer(|origin, direction, found| match question {
            Question::Rays => {
                let hit = spatial.cast_ray_and_get_normal(origin, *direction, LENGTH, true);
                hit.into_iter().for_each(|(_, hit)| found(hit.time_of_impact));
            }
            Question::Overlaps => {
                spatial.intersect_shape(origin, Quat::IDENTITY, &*ball.raw).for_each(|_| found(0.0))
            }
            Question::Casts => {
                let hit =
                    spatial.cast_shape(origin, Quat::IDENTITY, *direction, &*block.raw, options);
                hit.into_iter().for_each(|(_, hit)| found(hit.time_of_impact));
            }
        })
    })
}

/// Calls the controller that `move_shape` wraps, which spares it that function's events and impulses.
fn walk(InRef(batch): InRef<Batch>, context: ReadRapierContext) -> Answers {
    let body = Collider::capsule_y(WALKER.1 / 2.0, WALKER.0);
    // Every slope can be climbed, and none holds a character.
    let controller = rapier::control::KinematicCharacterController {
        autostep: None,
        snap_to_ground: None,
        max_slope_climb_angle: std::f32::consts::PI,
        min_slope_slide_angle: 0.0,
        ..default()
    };
    let walls = QueryFilter::new()
        .groups(CollisionGroups::new(Group::GROUP_2, Group::from_bits_retain(WALLS)));
    context.single().expect("there is one context").with_query_pipeline(walls, |spatial| {
        batch.walk(|from, motion| {
            let (walls, pose) =
                (&spatial.query_pipeline, rapier::math::Pose::from_translation(from));
            from + controller.move_shape(1.0, walls, &*body.raw, &pose, motion, |_| {}).translation
        })
    })
}
