//! How the types of this plugin meet the systems of `bevy_graze`.

/// Declares the aliases `Step` and `Pairs`, and implements `PluginTypes` for `Types`.
#[macro_export]
macro_rules! declare_types {
    () => {
        use bevy_diagnostic::DiagnosticPath;
        use bevy_ecs::prelude::*;
        use bevy_graze::{
            PluginTypes, Sets,
            params::SpaceNumber,
            step::{Sides, StartArchetypes},
        };
        use graze::{Start, StepConfig};

        use crate::{
            Collider, ColliderDisabled, CollisionConfig, CollisionEnded, CollisionKey,
            CollisionOwner, CollisionPhase, CollisionSpace, CollisionStarted, CollisionState,
            CollisionStats, CollisionSystems, Contact, Crowd, MoveSystems, Mover,
            MoverFilterSystems, OneWay, PairFilterSystems, Pose, Projectile, Pushable, ShapeError,
            Swept, SweptFrom, Teleported,
        };

        pub(crate) type Step = bevy_graze::step::Step<Types>;
        pub(crate) type Pairs = bevy_graze::step::Pairs<Types>;

        impl PluginTypes for Types {
            type Dim = Dim;
            type Vector = Vector;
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
                CollisionStarted {
                    entity,
                    other,
                    owner,
                    other_owner,
                    contact,
                    fraction,
                    step,
                    archetypes,
                }
            }

            fn contact_of(started: &CollisionStarted) -> Contact {
                started.contact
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

        impl From<u64> for CollisionKey {
            #[inline]
            fn from(key: u64) -> Self {
                Self(key)
            }
        }

        impl From<CollisionKey> for u64 {
            #[inline]
            fn from(key: CollisionKey) -> Self {
                key.0
            }
        }

        impl From<u32> for CollisionSpace {
            #[inline]
            fn from(space: u32) -> Self {
                Self(space)
            }
        }

        impl From<CollisionSpace> for u32 {
            #[inline]
            fn from(space: CollisionSpace) -> Self {
                space.0
            }
        }

        impl From<SweptFrom> for Vector {
            #[inline]
            fn from(start: SweptFrom) -> Self {
                start.0
            }
        }

        impl From<OneWay> for Vector {
            #[inline]
            fn from(side: OneWay) -> Self {
                *side.0
            }
        }

        impl From<Crowd> for f32 {
            #[inline]
            fn from(crowd: Crowd) -> Self {
                crowd.weight
            }
        }
    };
}
