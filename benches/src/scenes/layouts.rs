//! How each scene begins.

use std::{collections::VecDeque, f32::consts::TAU};

use bevy::prelude::*;
use fastrand::Rng;

use super::{Body, Shape, Simulation, Terrain};
use crate::{
    cases::{Case, Scene},
    queries::Kind,
};

/// The circles in the scenes that count the parts of one collider.
const PROBES: usize = 10_000;

const CLUSTERS: usize = 25;

/// The side of the square in which the clusters lie.
const CLUSTER_SPREAD: f32 = 1e5;

const BODIES_PER_MATCH: usize = 100;

impl Simulation {
    pub fn new(Case { scene, count, queries }: Case) -> Self {
        let side = |spacing: f32| Vec2::splat(spacing * (count as f32).sqrt());
        let arena = match scene {
            Scene::Swarm
            | Scene::Strays
            | Scene::Churn
            | Scene::Children
            | Scene::Layers
            | Scene::Jostle
            | Scene::Hulls => side(24.0),
            Scene::Clusters => side(24.0) / (CLUSTERS as f32).sqrt(),
            Scene::Matches | Scene::Spaces => Vec2::splat(24.0 * (BODIES_PER_MATCH as f32).sqrt()),
            Scene::Row => Vec2::new(6.0 * count as f32, 96.0),
            Scene::Horde | Scene::Crowd | Scene::Walkers => side(14.0),
            Scene::Bullets | Scene::Swept | Scene::Projectiles => side(16.0),
            Scene::Level | Scene::Waking => side(32.0),
            Scene::Sizes => side(48.0),
            Scene::Column => Vec2::new(96.0, 6.0 * count as f32),
            Scene::Grid => side(16.0),
            Scene::Outline => Vec2::new(16.0 * count as f32, 64.0),
            _ => unreachable!("{scene:?} is a 3D scene"),
        };
        let movers = match scene {
            Scene::Level | Scene::Waking => count / 100,
            Scene::Grid | Scene::Outline => PROBES,
            _ => count,
        };
        let mut simulation = Self {
            bodies: Vec::new(),
            movers,
            awake: VecDeque::new(),
            filters: random_filters(),
            terrain: None,
            scene,
            arena,
            rng: Rng::with_seed(7),
        };
        simulation.bodies = (0..movers).map(|_| simulation.mover()).collect();
        match scene {
            Scene::Level | Scene::Waking => simulation.add_tiles(4, queries == Some(Kind::Moves)),
            Scene::Walkers | Scene::Jostle => simulation.add_tiles(32, true),
            Scene::Matches | Scene::Spaces => simulation.divide_into_matches(),
            Scene::Strays => simulation.make_strays(),
            Scene::Grid => simulation.terrain = Some(simulation.grid()),
            Scene::Outline => simulation.terrain = Some(simulation.outline(count)),
            _ => {}
        }
        simulation
    }

    pub(super) fn mover(&mut self) -> Body {
        let (shape, speed, layers) = match self.scene {
            Scene::Swarm
            | Scene::Strays
            | Scene::Churn
            | Scene::Column
            | Scene::Row
            | Scene::Clusters
            | Scene::Matches
            | Scene::Spaces
            | Scene::Children => (self.mixed_shape(), 2.0, None),
            Scene::Hulls => (Shape::Hull { seed: self.rng.u64(..) }, 2.0, None),
            Scene::Layers => {
                let layer = self.rng.usize(..32);
                (self.mixed_shape(), 2.0, Some((1 << layer, self.filters[layer])))
            }
            Scene::Horde | Scene::Crowd => (Shape::Circle { radius: 8.0 }, 1.0, None),
            Scene::Walkers | Scene::Jostle => (Shape::Circle { radius: 8.0 }, 1.0, Some((2, 3))),
            Scene::Bullets | Scene::Swept | Scene::Projectiles if self.rng.u32(..100) > 0 => {
                (Shape::Circle { radius: 2.0 }, 6.0, Some((1, 2)))
            }
            Scene::Bullets | Scene::Swept | Scene::Projectiles => {
                (Shape::Hexagon { radius: 16.0 }, 1.0, Some((2, 1)))
            }
            Scene::Level | Scene::Waking => {
                (Shape::Capsule { radius: 6.0, length: 12.0 }, 2.0, Some((2, 3)))
            }
            Scene::Grid | Scene::Outline => (Shape::Circle { radius: 6.0 }, 2.0, Some((2, 1))),
            Scene::Sizes => (self.shape_of_any_size(), 2.0, None),
            scene => unreachable!("{scene:?} is a 3D scene"),
        };
        let turns = if matches!(shape, Shape::Circle { .. }) { 0.0 } else { 1.0 };
        Body {
            shape,
            layers,
            space: None,
            is_mover: true,
            is_swept: self.scene == Scene::Swept && matches!(shape, Shape::Circle { .. }),
            is_projectile: self.scene == Scene::Projectiles
                && matches!(shape, Shape::Circle { .. }),
            is_in_crowd: matches!(self.scene, Scene::Crowd | Scene::Walkers),
            blocked_by: match self.scene {
                Scene::Walkers => Some(1),
                Scene::Jostle => Some(3),
                _ => None,
            },
            blocks_characters: false,
            is_child: self.scene == Scene::Children,
            home: self.home(),
            position: Vec2::new(self.rng.f32(), self.rng.f32()) * self.arena,
            angle: turns * self.between(0.0, TAU),
            velocity: Vec2::new(self.between(-speed, speed), self.between(-speed, speed)),
            spin: turns * self.between(-0.05, 0.05),
        }
    }

    fn home(&mut self) -> Vec2 {
        if self.scene != Scene::Clusters {
            return Vec2::ZERO;
        }
        let mut cluster = Rng::with_seed(self.rng.usize(..CLUSTERS) as u64);
        CLUSTER_SPREAD * (Vec2::new(cluster.f32(), cluster.f32()) - 0.5)
    }

    fn mixed_shape(&mut self) -> Shape {
        match self.rng.u32(..4) {
            0 => Shape::Circle { radius: self.between(4.0, 8.0) },
            1 => {
                Shape::Rectangle { width: self.between(8.0, 16.0), height: self.between(8.0, 16.0) }
            }
            2 => Shape::Hexagon { radius: self.between(4.0, 8.0) },
            _ => Shape::Capsule { radius: self.between(3.0, 4.0), length: self.between(6.0, 10.0) },
        }
    }

    fn shape_of_any_size(&mut self) -> Shape {
        let radius = match self.rng.u32(..1000) {
            0 => 500.0,
            1..=20 => self.between(20.0, 80.0),
            _ => self.between(1.0, 8.0),
        };
        if self.rng.bool() { Shape::Circle { radius } } else { Shape::Hexagon { radius } }
    }

    fn divide_into_matches(&mut self) {
        let columns = (self.movers / BODIES_PER_MATCH).isqrt() as u32;
        for (number, bodies) in (0..).zip(self.bodies.chunks_mut(BODIES_PER_MATCH)) {
            let place =
                UVec2::new(number % columns, number / columns).as_vec2() * (self.arena + 32.0);
            for body in bodies {
                (body.space, body.home) = match self.scene {
                    Scene::Spaces => (Some(number), Vec2::ZERO),
                    _ => (None, place),
                };
            }
        }
    }

    /// The large ones lie beside the arena, and add no contacts. All four keep turning a little.
    fn make_strays(&mut self) {
        let strays = [
            ((8.0, 8.0), Vec2::splat(1e30)),
            ((1e6, 16.0), Vec2::new(0.0, -500.0)),
            ((16.0, 1e6), Vec2::new(-6e5, 0.0)),
            ((1e6, 1e6), Vec2::new(2e6, 0.0)),
        ];
        for (body, ((width, height), position)) in self.bodies.iter_mut().zip(strays) {
            let shape = Shape::Rectangle { width, height };
            *body = Body { shape, position, angle: 0.0, spin: 1e-6, velocity: Vec2::ZERO, ..*body };
        }
    }

    /// Fills one cell in `spacing` of a grid, at random, with tiles that ignore each other.
    fn add_tiles(&mut self, spacing: u32, blocks_characters: bool) {
        let cells = (self.arena.x / 16.0) as u32;
        for cell in (0..cells * cells).filter(|_| self.rng.u32(..spacing) == 0) {
            self.bodies.push(Body {
                shape: Shape::Rectangle { width: 16.0, height: 16.0 },
                layers: Some((1, 2)),
                space: None,
                is_mover: false,
                is_swept: false,
                is_projectile: false,
                is_in_crowd: false,
                blocked_by: None,
                blocks_characters,
                is_child: false,
                home: Vec2::ZERO,
                position: UVec2::new(cell % cells, cell / cells).as_vec2() * 16.0 + 8.0,
                angle: 0.0,
                velocity: Vec2::ZERO,
                spin: 0.0,
            });
        }
    }

    /// A random quarter of the cells are solid.
    fn grid(&mut self) -> Terrain {
        let side = (self.arena.x / 16.0) as u32;
        let solid = self.rng.choose_multiple(0..side * side, (side * side / 4) as usize);
        Terrain::Grid(
            side,
            solid.into_iter().map(|cell| UVec2::new(cell % side, cell / side)).collect(),
        )
    }

    /// Rough ground that fills about the lowest quarter of the arena.
    fn outline(&mut self, vertices: usize) -> Terrain {
        let top =
            (0..vertices - 2).map(|index| Vec2::new(16.0 * index as f32, self.between(8.0, 24.0)));
        let mut outline: Vec<Vec2> = top.collect();
        outline.extend([Vec2::new(self.arena.x, -64.0), Vec2::new(0.0, -64.0)]);
        Terrain::Outline(outline)
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.rng.f32()
    }
}

/// Any two layers, or one and itself, meet on the toss of a coin.
fn random_filters() -> [u32; 32] {
    let (mut filters, mut rng) = ([0; 32], Rng::with_seed(32));
    for (a, b) in (0..32).flat_map(|a| (a..32).map(move |b| (a, b))).filter(|_| rng.bool()) {
        filters[a] |= 1 << b;
        filters[b] |= 1 << a;
    }
    filters
}
