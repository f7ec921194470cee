//! graze3d.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_graze3d::prelude::*;

use super::Adapter;
use crate::{
    engines::{spawn_layered, waiting},
    queries::{Answers, Question},
    three_d::{
        queries::{Batch, CAST_SIZE, LENGTH, OVERLAP_RADIUS, WALKER, WALLS},
        scenes::{Body, CELLS, Shape, height, hills, points},
    },
};

pub struct Graze(pub BroadPhase);

impl Adapter for Graze {
    fn add_plugins(&self, app: &mut App) {
        app.add_plugins(CollisionPlugin)
            .insert_resource(CollisionConfig::default().with_broad_phase(self.0));
    }

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        let collider = match body.shape {
            Shape::Sphere { radius } => Collider::sphere(radius),
            Shape::Capsule { radius, length } => Collider::capsule(radius, length),
            Shape::Cuboid { size } => Collider::cuboid(size.x, size.y, size.z),
            Shape::Hull { seed } => {
                Collider::convex_hull(points(seed)).expect("the points are finite")
            }
            Shape::Terrain => {
                let (points, triangles) = hills(CELLS);
                Collider::triangle_mesh(points, triangles).expect("the mesh is valid")
            }
            Shape::Heightfield => {
                let field = Heightfield::new(UVec2::splat(CELLS), Vec2::ONE, |corner| {
                    height(corner.as_vec2())
                });
                Collider::heightfield(field.expect("the heights are finite"))
            }
        };
        spawn_layered(
            world,
            (body.transform, collider),
            body.layers.map(|(on, accepts)| CollisionLayers::new(on, accepts)),
        )
    }

    fn ask(&self, world: &mut World, batch: &Batch, question: Question) -> Answers {
        world.run_system_cached_with(ask, (batch, question)).expect("the plugin was added")
    }

    fn walk(&self, world: &mut World, batch: &Batch) -> Answers {
        world.run_system_cached_with(walk, batch).expect("the plugin was added")
    }

    fn counts(&self, world: &mut World) -> (usize, usize) {
        let contacts = world.run_system_once(|collisions: Collisions| collisions.iter().count());
        let messages = waiting::<CollisionStarted>(world) + waiting::<CollisionEnded>(world);
        (contacts.expect("the plugin was added"), messages)
    }
}

fn ask(
    (InRef(batch), In(question)): (InRef<Batch>, In<Question>),
    spatial: SpatialQuery,
) -> Answers {
    let (ball, block) =
        (Collider::sphere(OVERLAP_RADIUS), Collider::from(Cuboid::from_size(CAST_SIZE)));
    let all = &SpatialFilter::default();
    batch.answer(|origin, direction, found| match question {
        Question::Rays => spatial
            .cast_ray(origin, direction, LENGTH, all)
            .into_iter()
            .for_each(|hit| found(hit.distance)),
        Question::Overlaps => spatial.overlapping(&ball, origin, all).for_each(|_| found(0.0)),
        Question::Casts => spatial
            .cast_shape(&block, origin, direction, LENGTH, all)
            .into_iter()
            .for_each(|hit| found(hit.distance)),
    })
}

fn walk(InRef(batch): InRef<Batch>, spatial: SpatialQuery) -> Answers {
    let options = MoveOptions::default();
    let (body, walls) =
        (Collider::capsule(WALKER.0, WALKER.1), SpatialFilter::default().with_layers(WALLS));
    batch
        .walk(|from, motion| spatial.move_and_slide(&body, from, motion, &options, &walls).position)
}
