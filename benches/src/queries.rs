//! Batches of spatial queries, asked of each engine right after a step.

use std::{f32::consts::TAU, fmt};

use bevy::prelude::*;
use clap::ValueEnum;
use fastrand::Rng;

/// How many of one kind are asked in each step.
const BATCH: usize = 10_000;

/// How far a ray or a cast goes.
pub const LENGTH: f32 = 500.0;

/// The radius of the circle that is overlapped.
pub const OVERLAP_RADIUS: f32 = 16.0;

/// The sides of the box that is cast.
pub const CAST_SIZE: Vec2 = Vec2::new(8.0, 12.0);

#[derive(Clone, Copy, PartialEq, Debug, ValueEnum)]
pub enum Kind {
    /// The first hit of a ray, with its normal.
    Rays,
    /// Every collider that overlaps a circle.
    Overlaps,
    /// The first hit of a moving box, with its normal.
    Casts,
}

/// One step's queries.
pub struct Batch {
    pub kind: Kind,
    /// Where each starts, and which way it goes.
    pub probes: Vec<(Vec2, Dir2)>,
}

/// What an engine found. Adding up the distances shows that it found the same hits.
#[derive(Clone, Copy, Default)]
pub struct Answers {
    pub hits: usize,
    pub distance: f64,
}

impl Batch {
    pub fn new(kind: Kind, arena: Vec2, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let probe =
            |_| (vec2(rng.f32(), rng.f32()) * arena, Rot2::radians(rng.f32() * TAU) * Dir2::X);
        Self { kind, probes: (0..BATCH).map(probe).collect() }
    }

    /// Asks each query, and adds up the distances that `ask` gives for its hits.
    pub fn answer(&self, mut ask: impl FnMut(Vec2, Dir2, &mut dyn FnMut(f32))) -> Answers {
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
        formatter.write_str(&format!("{self:?}").to_lowercase())
    }
}
