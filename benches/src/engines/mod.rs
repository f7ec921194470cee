//! The engines, each set up to do the same job as fast as it can.

mod avian;
mod graze2d;
mod rapier;

use bevy::prelude::*;
use bevy_graze2d::BroadPhase;
use clap::ValueEnum;

use crate::{
    cases::{Case, Scene},
    queries::{Answers, Batch, Question},
    scenes::{Body, CHILD_OFFSET, Terrain},
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Engine {
    /// The same app with no collision plugin.
    Floor,
    /// graze with its defaults.
    Graze,
    /// graze with `BroadPhase::SweepAndPrune`.
    Sweep,
    /// graze with `BroadPhase::RTree`.
    Tree,
    Rapier,
    /// bevy_rapier2d with sensors, which give no normal and no depth.
    Sensors,
    Avian,
}

impl Engine {
    /// Those whose whole frames are timed side by side.
    pub const COMPARED: &[Self] =
        &[Self::Floor, Self::Graze, Self::Rapier, Self::Sensors, Self::Avian];

    /// Whether it is another engine than graze, and gives normals too.
    pub fn is_peer(self) -> bool {
        !matches!(self, Self::Floor | Self::Graze | Self::Sweep | Self::Tree | Self::Sensors)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Floor => "Floor",
            Self::Graze => "graze",
            Self::Sweep => "Sweep only",
            Self::Tree => "Tree only",
            Self::Rapier => "Rapier",
            Self::Sensors => "No normals",
            Self::Avian => "Avian",
        }
    }

    pub fn runs(self, case: Case) -> bool {
        let has_peers =
            !matches!(case.scene, Scene::Strays | Scene::Swept | Scene::Crowd | Scene::Spaces)
                && !case.scene.has_terrain()
                && !case.scene.is_steered();
        match self {
            Self::Graze | Self::Sweep | Self::Tree => true,
            Self::Floor => case.queries.is_none(),
            // They miss most of a heightfield's contacts.
            Self::Sensors => {
                has_peers && case.queries.is_none() && case.scene != Scene::Heightfield3d
            }
            _ => has_peers,
        }
    }

    pub fn adapter(self) -> &'static dyn Adapter {
        match self {
            Self::Floor => &Floor,
            Self::Graze => &graze2d::Graze2d(BroadPhase::Auto),
            Self::Sweep => &graze2d::Graze2d(BroadPhase::SweepAndPrune),
            Self::Tree => &graze2d::Graze2d(BroadPhase::RTree),
            Self::Rapier => &rapier::Rapier { sensors: false },
            Self::Sensors => &rapier::Rapier { sensors: true },
            Self::Avian => &avian::Avian,
        }
    }
}

pub trait Adapter {
    fn add_plugins(&self, app: &mut App);

    fn spawn(&self, world: &mut World, body: &Body) -> Entity;

    /// Only an engine that [runs](Engine::runs) the scenes with terrain does anything here.
    fn spawn_terrain(&self, _: &mut World, _: &Terrain) {}

    /// The same for the scenes with `Mover`s or `Projectile`s, whose velocities it sets, in an arena of this size.
    fn steer(&self, _: &mut World, _: Vec2) {}

    /// Asks the queries one after the other, from one system.
    fn ask(&self, world: &mut World, batch: &Batch, question: Question) -> Answers;

    /// Moves the characters one after the other, from one system. Only the tiles block them.
    fn walk(&self, world: &mut World, batch: &Batch) -> Answers;

    /// How many pairs overlap.
    fn contacts(&self, world: &mut World) -> usize;

    /// How many start and end messages are waiting.
    fn messages(&self, world: &World) -> usize;
}

struct Floor;

impl Adapter for Floor {
    fn add_plugins(&self, _: &mut App) {}

    fn spawn(&self, world: &mut World, body: &Body) -> Entity {
        spawn_with(world, body, (), (), None::<()>)
    }

    fn ask(&self, _: &mut World, _: &Batch, _: Question) -> Answers {
        Answers::default()
    }

    fn walk(&self, _: &mut World, _: &Batch) -> Answers {
        Answers::default()
    }

    fn contacts(&self, _: &mut World) -> usize {
        0
    }

    fn messages(&self, _: &World) -> usize {
        0
    }
}

/// Spawns a body, and returns the entity that moves. That gets `moving`, and the collider's entity
/// gets `collider`, with `layers` if there are any. Each entity is spawned in one go.
fn spawn_with(
    world: &mut World,
    body: &Body,
    moving: impl Bundle,
    collider: impl Bundle,
    layers: Option<impl Bundle>,
) -> Entity {
    if !body.is_child {
        return spawn_layered(world, (body.transform(), moving, collider), layers);
    }
    let parent = world.spawn((body.transform(), moving)).id();
    spawn_layered(
        world,
        (Transform::from_translation(CHILD_OFFSET), ChildOf(parent), collider),
        layers,
    );
    parent
}

pub fn spawn_layered(
    world: &mut World,
    bundle: impl Bundle,
    layers: Option<impl Bundle>,
) -> Entity {
    match layers {
        Some(layers) => world.spawn((bundle, layers)).id(),
        None => world.spawn(bundle).id(),
    }
}

pub fn waiting<M: Message>(world: &World) -> usize {
    world.resource::<Messages<M>>().len()
}
