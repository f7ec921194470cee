//! Batches of spatial queries, asked of each engine right after a step.

use std::{collections::HashSet, f32::consts::TAU, fmt, ops::Mul, str::FromStr};

use bevy::{math::NormedVectorSpace, prelude::*};
use clap::ValueEnum;
use fastrand::Rng;

use crate::scenes::Simulation;

/// How many of one kind are asked in each step.
pub const BATCH: usize = 10_000;

/// How far a ray or a cast goes.
pub const LENGTH: f32 = 500.0;

/// The radius of the circle that is overlapped.
pub const OVERLAP_RADIUS: f32 = 16.0;

/// The sides of the box that is cast.
pub const CAST_SIZE: Vec2 = Vec2::new(8.0, 12.0);

/// The radius and length of a character's capsule.
pub const WALKER: (f32, f32) = (6.0, 12.0);

/// Each character makes this many moves in a row, of this length.
pub const STRIDES: usize = 10;
const STRIDE: f32 = 2.0;

#[derive(Clone, Copy, PartialEq, Debug, ValueEnum)]
pub enum Question {
    /// The first hit of a ray, with its normal.
    Rays,
    /// Every collider that overlaps a circle.
    Overlaps,
    /// The first hit of a moving box, with its normal.
    Casts,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Ask(Question),
    /// A character's move, which slides along the tiles.
    Moves,
}

/// One step's queries.
pub struct Batch<Point = Vec2, Direction = Dir2> {
    /// Where each starts, and which way it goes.
    pub probes: Vec<(Point, Direction)>,
    /// The length of one move.
    pub stride: f32,
}

/// What an engine found. Adding up the distances shows that it found the same hits.
#[derive(Clone, Copy, Default)]
pub struct Answers {
    pub hits: usize,
    pub distance: f64,
}

impl Batch {
    pub fn new(kind: Kind, simulation: &Simulation, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let probes = std::iter::repeat_with(|| {
            let origin = vec2(rng.f32(), rng.f32()) * simulation.arena;
            (origin, Rot2::radians(rng.f32() * TAU) * Dir2::X)
        });
        if kind != Kind::Moves {
            return Self { probes: probes.take(BATCH).collect(), stride: STRIDE };
        }
        // A character starts between two free cells, one above the other.
        let cell_of = |point: Vec2| (point / 16.0).as_ivec2();
        let tiles = &simulation.bodies[simulation.movers..];
        let solid: HashSet<IVec2> =
            tiles.iter().map(|tile| cell_of(tile.transform().translation.xy())).collect();
        let starts = probes
            .map(|(origin, direction)| (cell_of(origin), direction))
            .filter(|(cell, _)| !solid.contains(cell) && !solid.contains(&(cell + IVec2::Y)))
            .map(|(cell, direction)| (cell.as_vec2() * 16.0 + vec2(8.0, 16.0), direction));
        Self { probes: starts.take(BATCH / STRIDES).collect(), stride: STRIDE }
    }
}

impl<Point: NormedVectorSpace<Scalar = f32>, Direction: Copy + Mul<f32, Output = Point>>
    Batch<Point, Direction>
{
    /// Walks each character, and adds up how far its moves went. `go` says where a move ends.
    pub fn walk(&self, mut go: impl FnMut(Point, Point) -> Point) -> Answers {
        self.answer(|mut position, direction, found| {
            for _ in 0..STRIDES {
                let end = go(position, direction * self.stride);
                found(end.distance(position));
                position = end;
            }
        })
    }

    /// Asks each query, and adds up the distances that `ask` gives for its hits.
    pub fn answer(&self, mut ask: impl FnMut(Point, Direction, &mut dyn FnMut(f32))) -> Answers {
        let mut answers = Answers::default();
        for &(origin, direction) in &self.probes {
            ask(origin, direction, &mut |distance| {
                answers.hits += 1;
                answers.distance += f64::from(distance);
            });
        }
        answers
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ask(question) => formatter.write_str(&format!("{question:?}").to_lowercase()),
            Self::Moves => formatter.write_str("moves"),
        }
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text == "moves" {
            Ok(Self::Moves)
        } else {
            Question::from_str(text, true).map(Self::Ask)
        }
    }
}
