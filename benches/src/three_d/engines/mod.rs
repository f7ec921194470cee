//! The 3D engines, set up as their 2D forms are.

mod avian;
mod graze;
mod rapier;

use avian::Avian;
use bevy::prelude::*;
use bevy_graze3d::BroadPhase;
use graze::Graze;
use rapier::Rapier;

use super::{queries::Batch, scenes::Body};
use crate::{
    engines::Engine,
    queries::{Answers, Question},
};

pub trait Adapter {
    fn add_plugins(&self, app: &mut App);

    fn spawn(&self, world: &mut World, body: &Body) -> Entity;

    /// Asks the queries one after the other, from one system.
    fn ask(&self, _: &mut World, _: &Batch, _: Question) -> Answers {
        Answers::default()
    }

    /// The same for the moves of characters.
    fn walk(&self, _: &mut World, _: &Batch) -> Answers {
        Answers::default()
    }

    /// How many pairs overlap, and how many start and end messages are waiting.
    fn counts(&self, world: &mut World) -> (usize, usize);
}

pub fn adapter(engine: Engine) -> &'static dyn Adapter {
    match engine {
        Engine::Floor => &Floor,
        Engine::Graze => &Graze(BroadPhase::Auto),
        Engine::Sweep => &Graze(BroadPhase::SweepAndPrune),
        Engine::Tree => &Graze(BroadPhase::RTree),
        Engine::Rapier => &Rapier { sensors: false },
        Engine::Sensors => &Rapier { sensors: true },
        Engine::Avian => &Avian,
    }
}

struct Floor;

impl Adapter for Floor {
    fn add_plugins(&self, _: &mut App) {}

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        world.spawn(body.transform).id()
    }

    fn counts(&self, _: &mut World) -> (usize, usize) {
        (0, 0)
    }
}
