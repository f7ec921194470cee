//! The scenes, as plain data that every engine is given. Sizes are in pixels, and speeds per step.

use std::{f32::consts::TAU, fmt, str::FromStr};

use bevy::prelude::*;
use clap::ValueEnum;
use fastrand::Rng;

use crate::queries::Kind;

#[derive(Clone, Copy, PartialEq, Debug, ValueEnum)]
pub enum Scene {
    Swarm,
    /// The swarm, with one collider at 1e30 and three that are a million wide or high. Only graze2d runs it.
    Strays,
    Horde,
    /// The horde, each of them in a `Crowd`. Only graze2d runs it.
    Crowd,
    Bullets,
    /// Bullets, each of them `Swept`. Only graze2d runs it.
    Swept,
    Level,
    Churn,
    Sizes,
    Column,
    /// Circles over one grid, whose cells are counted. Only graze2d runs it.
    Grid,
    /// Circles along one polygon, whose vertices are counted. Only graze2d runs it.
    Outline,
}

/// The circles in the scenes that count the parts of one collider.
const PROBES: usize = 10_000;

/// A scene, and about how many colliders it has.
#[derive(Clone, Copy)]
pub struct Case {
    pub scene: Scene,
    pub count: usize,
    /// If given, it is a batch of these that is timed, and not the frame.
    pub queries: Option<Kind>,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Circle { radius: f32 },
    Rectangle { width: f32, height: f32 },
    Hexagon { radius: f32 },
    Capsule { radius: f32, length: f32 },
}

/// One collider of many parts, at the origin, on the layers of the level's tiles.
pub enum Terrain {
    /// Its side in cells of 16 by 16, and those that are solid.
    Grid(u32, Vec<UVec2>),
    Outline(Vec<Vec2>),
}

#[derive(Clone, Copy)]
pub struct Body {
    pub shape: Shape,
    /// Memberships and filters, where they are not the default.
    pub layers: Option<(u32, u32)>,
    pub is_mover: bool,
    pub is_swept: bool,
    pub is_in_crowd: bool,
    pub blocks_characters: bool,
    position: Vec2,
    angle: f32,
    velocity: Vec2,
    spin: f32,
}

/// A scene in motion. The movers come first.
pub struct Simulation {
    pub bodies: Vec<Body>,
    pub movers: usize,
    pub terrain: Option<Terrain>,
    scene: Scene,
    pub arena: Vec2,
    rng: Rng,
}

impl Scene {
    pub fn table() -> Vec<Case> {
        let swarms =
            [100, 1_000, 10_000, 100_000].map(|count| Case { count, ..Self::Swarm.usual_case() });
        let others = Self::value_variants()[1..].iter().flat_map(|scene| {
            let small = scene.has_terrain().then(|| Case { count: 100, ..scene.usual_case() });
            small.into_iter().chain([scene.usual_case()])
        });
        let queries = [Self::Swarm, Self::Level].into_iter().flat_map(|scene| {
            Kind::value_variants()
                .iter()
                .filter(move |&&kind| kind != Kind::Moves || scene == Self::Level)
                .map(move |&kind| Case { queries: Some(kind), ..scene.usual_case() })
        });
        swarms.into_iter().chain(others).chain(queries).collect()
    }

    pub fn has_terrain(self) -> bool {
        matches!(self, Self::Grid | Self::Outline)
    }

    fn usual_case(self) -> Case {
        let count = match self {
            Self::Bullets | Self::Swept => 50_000,
            Self::Level => 100_000,
            Self::Grid => 1_000_000,
            _ => 10_000,
        };
        Case { scene: self, count, queries: None }
    }
}

impl FromStr for Case {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (text, queries) = match text.split_once('/') {
            Some((text, kind)) => (text, Some(Kind::from_str(kind, true)?)),
            None => (text, None),
        };
        let (name, count) = text.split_once(':').map_or((text, None), |(name, n)| (name, Some(n)));
        let scene = Scene::from_str(name, true)
            .map_err(|_| format!("the scenes are {:?}", Scene::value_variants()).to_lowercase())?;
        match count.map(str::parse) {
            None => Ok(Self { queries, ..scene.usual_case() }),
            Some(Ok(count @ 100..=10_000_000)) => Ok(Self { scene, count, queries }),
            Some(_) => Err("the count must be a whole number from 100 to 10000000".into()),
        }
    }
}

impl fmt::Display for Case {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format!("{:?}", self.scene).to_lowercase();
        write!(formatter, "{name} {}", crate::table::with_commas(self.count))?;
        self.queries.iter().try_for_each(|kind| write!(formatter, ", {kind}"))
    }
}

impl Body {
    pub fn transform(&self) -> Transform {
        Transform::from_translation(self.position.extend(0.0))
            .with_rotation(Quat::from_rotation_z(self.angle))
    }
}

impl Simulation {
    pub fn new(Case { scene, count, queries }: Case) -> Self {
        let side = |spacing: f32| Vec2::splat(spacing * (count as f32).sqrt());
        let arena = match scene {
            Scene::Swarm | Scene::Strays | Scene::Churn => side(24.0),
            Scene::Horde | Scene::Crowd => side(14.0),
            Scene::Bullets | Scene::Swept => side(16.0),
            Scene::Level => side(32.0),
            Scene::Sizes => side(48.0),
            Scene::Column => Vec2::new(96.0, 6.0 * count as f32),
            Scene::Grid => side(16.0),
            Scene::Outline => Vec2::new(16.0 * count as f32, 64.0),
        };
        let movers = match scene {
            Scene::Level => count / 100,
            Scene::Grid | Scene::Outline => PROBES,
            _ => count,
        };
        let mut simulation = Self {
            bodies: Vec::new(),
            movers,
            terrain: None,
            scene,
            arena,
            rng: Rng::with_seed(7),
        };
        simulation.bodies = (0..movers).map(|_| simulation.mover()).collect();
        match scene {
            Scene::Level => simulation.add_tiles(queries == Some(Kind::Moves)),
            Scene::Strays => simulation.make_strays(),
            Scene::Grid => simulation.terrain = Some(simulation.grid()),
            Scene::Outline => simulation.terrain = Some(simulation.outline(count)),
            _ => {}
        }
        simulation
    }

    /// Moves the movers by one step, and returns the indices of those that are replaced.
    pub fn advance(&mut self) -> Vec<usize> {
        for body in &mut self.bodies[..self.movers] {
            body.position += body.velocity;
            body.angle += body.spin;
            let speed = body.velocity.abs();
            body.velocity = Vec2::select(body.position.cmplt(Vec2::ZERO), speed, body.velocity);
            body.velocity = Vec2::select(body.position.cmpgt(self.arena), -speed, body.velocity);
        }
        if self.scene != Scene::Churn {
            return Vec::new();
        }
        let replaced = self.rng.choose_multiple(0..self.movers, self.movers / 50);
        for &index in &replaced {
            self.bodies[index] = self.mover();
        }
        replaced
    }

    fn mover(&mut self) -> Body {
        let (shape, speed, layers) = match self.scene {
            Scene::Swarm | Scene::Strays | Scene::Churn | Scene::Column => {
                (self.mixed_shape(), 2.0, None)
            }
            Scene::Horde | Scene::Crowd => (Shape::Circle { radius: 8.0 }, 1.0, None),
            Scene::Bullets | Scene::Swept if self.rng.u32(..100) > 0 => {
                (Shape::Circle { radius: 2.0 }, 6.0, Some((1, 2)))
            }
            Scene::Bullets | Scene::Swept => (Shape::Hexagon { radius: 16.0 }, 1.0, Some((2, 1))),
            Scene::Level => (Shape::Capsule { radius: 6.0, length: 12.0 }, 2.0, Some((2, 3))),
            Scene::Grid | Scene::Outline => (Shape::Circle { radius: 6.0 }, 2.0, Some((2, 1))),
            Scene::Sizes => (self.shape_of_any_size(), 2.0, None),
        };
        let turns = if matches!(shape, Shape::Circle { .. }) { 0.0 } else { 1.0 };
        Body {
            shape,
            layers,
            is_mover: true,
            is_swept: self.scene == Scene::Swept && matches!(shape, Shape::Circle { .. }),
            is_in_crowd: self.scene == Scene::Crowd,
            blocks_characters: false,
            position: Vec2::new(self.rng.f32(), self.rng.f32()) * self.arena,
            angle: turns * self.between(0.0, TAU),
            velocity: Vec2::new(self.between(-speed, speed), self.between(-speed, speed)),
            spin: turns * self.between(-0.05, 0.05),
        }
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

    /// Fills a random quarter of a grid with tiles that ignore each other.
    fn add_tiles(&mut self, blocks_characters: bool) {
        let cells = (self.arena.x / 16.0) as u32;
        for cell in (0..cells * cells).filter(|_| self.rng.u32(..4) == 0) {
            self.bodies.push(Body {
                shape: Shape::Rectangle { width: 16.0, height: 16.0 },
                layers: Some((1, 2)),
                is_mover: false,
                is_swept: false,
                is_in_crowd: false,
                blocks_characters,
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
