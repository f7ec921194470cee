//! graze2d.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_graze2d::prelude::*;

use super::{Adapter, spawn_with, waiting};
use crate::{
    queries::{Answers, Batch, CAST_SIZE, LENGTH, OVERLAP_RADIUS, Question, WALKER},
    scenes::{Body, Shape, Terrain, corners, hexagon},
};

pub struct Graze2d(pub BroadPhase);

const TICKS_A_SECOND: f32 = 64.0;

/// The velocity that a `Mover` is given before each step.
#[derive(Component)]
struct Heading(Vec2);

impl Adapter for Graze2d {
    fn add_plugins(&self, app: &mut App) {
        app.add_plugins(CollisionPlugin);
        app.insert_resource(CollisionConfig::default().with_broad_phase(self.0));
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
        let layers = body.layers.map(|(on, accepts)| CollisionLayers::new(on, accepts));
        if let Some(blocked_by) = body.blocked_by {
            let parts = (collider, Mover::new(blocked_by), Heading(body.velocity * TICKS_A_SECOND));
            match body.is_in_crowd {
                true => spawn_with(world, body, Crowd::default(), parts, layers),
                false => spawn_with(world, body, (), parts, layers),
            }
        } else if body.is_projectile {
            let flight = Projectile::new(body.velocity * TICKS_A_SECOND).with_pierce(u32::MAX);
            spawn_with(world, body, (), (collider, flight), layers)
        } else if let Some(space) = body.space {
            spawn_with(world, body, (), (collider, CollisionSpace(space)), layers)
        } else if body.is_swept {
            spawn_with(world, body, (), (collider, Swept), layers)
        } else if body.is_in_crowd {
            spawn_with(world, body, Crowd::default(), collider, layers)
        } else {
            spawn_with(world, body, (), collider, layers)
        }
    }

    fn spawn_terrain(&self, world: &mut World, terrain: &Terrain) {
        let collider = match terrain {
            Terrain::Outline(outline) => Collider::polygon(outline.iter().copied()),
            Terrain::Grid(side, solid) => TileGrid::new(UVec2::splat(*side), Vec2::splat(16.0))
                .and_then(|mut grid| {
                    solid
                        .iter()
                        .try_for_each(|&cell| grid.set(cell, Tile::SOLID))
                        .map(|()| Collider::grid(grid))
                }),
        };
        world.spawn((
            collider.expect("the terrain is within the limits"),
            CollisionLayers::new(1, 2),
        ));
    }

    fn steer(&self, world: &mut World, arena: Vec2) {
        for (mut projectile, transform) in
            world.query::<(&mut Projectile, &Transform)>().iter_mut(world)
        {
            let (place, speed) = (transform.translation.xy(), projectile.velocity.abs());
            let velocity = Vec2::select(place.cmplt(Vec2::ZERO), speed, projectile.velocity);
            projectile.velocity = Vec2::select(place.cmpgt(arena), -speed, velocity);
        }
        for (mut mover, heading) in world.query::<(&mut Mover, &Heading)>().iter_mut(world) {
            mover.velocity = heading.0;
        }
    }

    fn ask(&self, world: &mut World, batch: &Batch, question: Question) -> Answers {
        world.run_system_cached_with(ask, (batch, question)).expect("the plugin was added")
    }

    fn walk(&self, world: &mut World, batch: &Batch) -> Answers {
        world.run_system_cached_with(walk, batch).expect("the plugin was added")
    }

    fn contacts(&self, world: &mut World) -> usize {
        let count = |collisions: Collisions| collisions.iter().count();
        world.run_system_once(count).expect("the plugin was added")
    }

    fn messages(&self, world: &World) -> usize {
        waiting::<CollisionStarted>(world) + waiting::<CollisionEnded>(world)
    }
}

fn ask(
    (InRef(batch), In(question)): (InRef<Batch>, In<Question>),
    spatial: SpatialQuery,
) -> Answers {
    let (circle, block) =
        (Collider::circle(OVERLAP_RADIUS), Collider::rectangle(CAST_SIZE.x, CAST_SIZE.y));
    let all = &SpatialFilter::default();
    batch.answer(|origin, direction, found| match question {
        Question::Rays => spatial
            .cast_ray(origin, direction, LENGTH, all)
            .into_iter()
            .for_each(|hit| found(hit.distance)),
        Question::Overlaps => spatial.overlapping(&circle, origin, all).for_each(|_| found(0.0)),
        Question::Casts => spatial
            .cast_shape(&block, origin, direction, LENGTH, all)
            .into_iter()
            .for_each(|hit| found(hit.distance)),
    })
}

fn walk(InRef(batch): InRef<Batch>, spatial: SpatialQuery) -> Answers {
    let (body, options) = (Collider::capsule(WALKER.0, WALKER.1), MoveOptions::default());
    let tiles = SpatialFilter::default().with_layers(1);
    batch
        .walk(|from, motion| spatial.move_and_slide(&body, from, motion, &options, &tiles).position)
}
