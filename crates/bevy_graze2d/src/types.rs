//! How the types of this plugin meet the systems of `bevy_graze`.

use bevy_diagnostic::DiagnosticPath;
use bevy_ecs::prelude::*;
use bevy_graze::{
    PluginTypes, Sets,
    params::SpaceNumber,
    step::{Sides, StartArchetypes},
};
use bevy_math::Vec2;
use graze::{Start, StepConfig};
use graze2d::{Collider, CollisionConfig, Contact, Dim2, Pose, ShapeError};

use crate::{
    ColliderDisabled, CollisionEnded, CollisionKey, CollisionOwner, CollisionPhase, CollisionSpace,
    CollisionStarted, CollisionState, CollisionStats, CollisionSystems, Crowd, MoveSystems, Mover,
    MoverFilterSystems, OneWay, PairFilterSystems, Projectile, Pushable, Swept, SweptFrom,
    Teleported, frame::Frame,
};

/// This plugin, as the [`PluginTypes`] of `bevy_graze`. Tools such as the inspector name it, and no game needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Types2d;

pub(crate) type Step = bevy_graze::step::Step<Types2d>;
pub(crate) type Pairs = bevy_graze::step::Pairs<Types2d>;

impl PluginTypes for Types2d {
    type Dim = Dim2;
    type Vector = Vec2;
    type Pose = Pose;
    type Collider = Collider;
    type Contact = Contact;
    type Frame = Frame;

    type Disabled = ColliderDisabled;
    type Owner = CollisionOwner;
    type Key = CollisionKey;
    type Space = CollisionSpace;
    type Swept = Swept;
    type SweptFrom = SweptFrom;
    type Teleported = Teleported;
    type OneWay = OneWay;
    type Mover = Mover;
    type Pushable = Pushable;
    type Crowd = Crowd;
    type Projectile = Projectile;

    type Config = CollisionConfig;
    type Stats = CollisionStats;
    type State = CollisionState;
    type Started = CollisionStarted;
    type Ended = CollisionEnded;

    const DIAGNOSTICS: [DiagnosticPath; 10] = [
        CollisionStats::UPDATE_TIME,
        CollisionStats::BROAD_TIME,
        CollisionStats::NARROW_TIME,
        CollisionStats::REPORT_TIME,
        CollisionStats::COLLIDERS,
        CollisionStats::CHANGED,
        CollisionStats::CANDIDATES,
        CollisionStats::CONTACTS,
        CollisionStats::STARTED,
        CollisionStats::ENDED,
    ];

    const ANCESTOR_LOOP: ShapeError = ShapeError::AncestorLoop;

    fn sets() -> Sets {
        use CollisionPhase::{Broad, Narrow, Report, Update};

        Sets {
            whole: CollisionSystems.intern(),
            moves: MoveSystems.intern(),
            mover_filters: MoverFilterSystems.intern(),
            phases: [Update, Broad, Narrow, Report].map(|phase| phase.intern()),
            pair_filters: PairFilterSystems.intern(),
        }
    }

    fn step_config(config: &CollisionConfig) -> StepConfig {
        config.into()
    }

    #[inline]
    fn started(
        sides: &Sides,
        start: Start<Contact>,
        step: u64,
        archetypes: StartArchetypes,
    ) -> CollisionStarted {
        let ([entity, other], [owner, other_owner], Start { fraction, contact }) =
            (sides.entities, sides.owners, start);
        CollisionStarted { entity, other, owner, other_owner, contact, fraction, step, archetypes }
    }

    #[inline]
    fn ended(sides: &Sides, step: u64, archetypes: StartArchetypes) -> CollisionEnded {
        let ([entity, other], [owner, other_owner]) = (sides.entities, sides.owners);
        CollisionEnded { entity, other, owner, other_owner, step, archetypes }
    }
}

impl SpaceNumber for CollisionSpace {
    fn number(self) -> u32 {
        self.0
    }
}

/// Implements `From` for each conversion given.
macro_rules! convert {
    ($(|$value:ident: $from:ty| -> $to:ty $result:block)*) => {$(
        impl From<$from> for $to {
            #[inline]
            fn from($value: $from) -> Self $result
        }
    )*};
}

convert! {
    |key: u64| -> CollisionKey { Self(key) }
    |key: CollisionKey| -> u64 { key.0 }
    |space: u32| -> CollisionSpace { Self(space) }
    |space: CollisionSpace| -> u32 { space.0 }
    |start: SweptFrom| -> Vec2 { start.0 }
    |side: OneWay| -> Vec2 { *side.0 }
    |crowd: Crowd| -> f32 { crowd.weight }
}
