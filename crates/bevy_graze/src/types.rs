//! What the systems ask of a plugin's types.

use std::{fmt::Debug, hash::Hash};

use bevy_diagnostic::DiagnosticPath;
use bevy_ecs::{component::Mutable, event::EntityTrigger, prelude::*};
use bevy_transform::components::{GlobalTransform, Transform};
use graze::{Affine, Dimension, Flip, Manifold, Start, StepConfig, Vector};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    Sets,
    movers::MoverComponent,
    projectiles::ProjectileComponent,
    step::{SavedState, Sides, StartArchetypes, StepStats},
};

/// The types that one plugin's users see. It is implemented by an empty struct.
pub trait PluginTypes: 'static + Copy + Default + Eq + Hash + Debug + Send + Sync {
    /// Its shapes.
    type Dim: Dimension<
            Vector = Self::Vector,
            Pose = Self::Pose,
            Collider = Self::Collider,
            Contact = Self::Contact,
        >;
    /// That of the dimension.
    type Vector: Vector + Serialize + DeserializeOwned;
    /// That of the dimension.
    type Pose: Affine<Vector = Self::Vector>
        + Serialize
        + DeserializeOwned
        + for<'a> From<&'a Transform>
        + for<'a> From<&'a GlobalTransform>;
    /// That of the dimension.
    type Collider: Component + Clone + Default + PartialEq + Debug;
    /// That of the dimension.
    type Contact: Manifold<Self::Dim> + Serialize + DeserializeOwned;
    /// What an ancestor passes on of its pose.
    type Frame: Frame<Self::Pose>;

    /// Switches a collider off.
    type Disabled: Component + Default;
    /// Makes an entity the owner of the colliders below it.
    type Owner: Component + Default;
    /// Gives a collider its place in the order of results.
    type Key: Component + Copy + PartialEq + Debug + From<u64> + Into<u64>;
    /// Puts an entity and its descendants in a space.
    type Space: Component + Copy + PartialEq + Debug + From<u32> + Into<u32>;
    /// Has a collider tested along its path.
    type Swept: Component + Default;
    /// Says where that path begins, for one step.
    type SweptFrom: Component + Copy + Into<Self::Vector>;
    /// Says that an entity has jumped, for one step.
    type Teleported: Component;
    /// The local normal of the only side that blocks movers.
    type OneWay: Component + Copy + Default + PartialEq + Debug + Into<Self::Vector>;
    /// The kinematic character controller.
    type Mover: MoverComponent<Self>;
    /// Lets other movers push one.
    type Pushable: Component;
    /// The weight of a member of a crowd.
    type Crowd: Component + Copy + Into<f32>;
    /// A bullet or a ball.
    type Projectile: ProjectileComponent<Self>;

    /// The settings.
    type Config: Resource + Clone + Default + PartialEq + Debug + From<StepConfig>;
    /// The time and counts of the last step.
    type Stats: Resource<Mutability = Mutable> + Copy + Default + From<StepStats> + Into<StepStats>;
    /// What a step remembers, for rollback.
    type State: Resource<Mutability = Mutable> + AsRef<SavedState<Self>> + AsMut<SavedState<Self>>;
    /// Two colliders began to collide.
    type Started: PairEvent;
    /// They ceased to.
    type Ended: PairEvent;

    /// The path of each of [`StepStats::values`].
    const DIAGNOSTICS: [DiagnosticPath; 10];

    /// The fault of a collider whose ancestors form a loop.
    const ANCESTOR_LOOP: <Self::Dim as Dimension>::Fault;

    /// Its system sets.
    fn sets() -> Sets;

    /// The settings as the pipeline takes them.
    fn step_config(config: &Self::Config) -> StepConfig;

    /// The event of a pair that starts in `step`.
    fn started(
        sides: &Sides,
        start: Start<Self::Contact>,
        step: u64,
        archetypes: StartArchetypes,
    ) -> Self::Started;

    /// The contact that such an event has.
    fn contact_of(started: &Self::Started) -> Self::Contact;

    /// The event of one that ends.
    fn ended(sides: &Sides, step: u64, archetypes: StartArchetypes) -> Self::Ended;
}

/// A message about a pair, which is also triggered on each side.
pub trait PairEvent: Message + Flip + for<'a> EntityEvent<Trigger<'a> = EntityTrigger> {
    /// The side that it is seen from, and the other.
    fn entities(&self) -> [Entity; 2];

    /// The step that found it.
    fn step(&self) -> u64;

    /// What they were made of when the pair started.
    fn archetypes(&self) -> StartArchetypes;
}

/// The part of an entity's transform to the world that its descendants' poses depend on.
pub trait Frame<Pose: Affine>:
    Copy + PartialEq + Send + Sync + for<'a> From<&'a Transform>
{
    /// That of the world itself.
    const IDENTITY: Self;

    /// The frame of a child.
    #[must_use]
    fn child(&self, transform: &Transform) -> Self;

    /// The entity's own pose.
    fn pose(&self) -> Pose;
}
