//! What users are told of a pair.

/// Declares `Collision`, `CollisionStarted` and `CollisionEnded`.
#[macro_export]
macro_rules! declare_events {
    (
        $crate_name:tt;
        $(CollisionStarted { $(#[$collision_started:meta])* })?
        $(CollisionEnded { $(#[$collision_ended:meta])* })?
    ) => {
        use bevy_ecs::prelude::*;
        use bevy_graze::{
            PairEvent,
            step::{Sides, StartArchetypes},
        };
        use bevy_reflect::prelude::*;
        use graze::Flip;

        use crate::Contact;

        /// Two colliders that collide, seen from `entity`.
        #[derive(Clone, Copy, Debug, PartialEq, Reflect)]
        #[reflect(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[type_path = $crate_name]
        pub struct Collision {
            /// One collider.
            pub entity: Entity,
            /// The other collider.
            pub other: Entity,
            /// The [owner](crate::CollisionOwner) of `entity`.
            pub owner: Entity,
            /// The owner of `other`.
            pub other_owner: Entity,
            /// Their contact. Its normal points from `entity` to `other`.
            pub contact: Contact,
        }

        /// Two colliders began to collide.
        ///
        /// As a message it is written once for each pair, and `entity` is the side with the lower
        /// [key](crate::CollisionKey), or else the lower index. An observer is triggered once for each side
        /// that still exists, with `entity` and the contact turned to that side. It does not bubble to parents:
        /// see `owner` instead.
        ///
        /// Observers' commands are applied after each pair. So both sides of a hit can read each other, but
        /// `other` may be gone if an earlier hit in the same step despawned it.
        ///
        $($(#[$collision_started])*)?
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Reflect)]
        #[reflect(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[type_path = $crate_name]
        pub struct CollisionStarted {
            /// One collider.
            pub entity: Entity,
            /// The other collider.
            pub other: Entity,
            /// The [owner](crate::CollisionOwner) of `entity`.
            pub owner: Entity,
            /// The owner of `other`.
            pub other_owner: Entity,
            /// Their first contact. Its normal points from `entity` to `other`.
            pub contact: Contact,
            /// When in the step they met, from 0 to 1. It is 1 unless a [`Swept`](crate::Swept) collider met
            /// the other on its way. The contact is then that at impact, and has no depth.
            pub fraction: f32,
            /// The step that found it, counted from 1.
            pub step: u64,
            #[reflect(ignore, clone)]
            pub(crate) archetypes: StartArchetypes,
        }

        /// Two colliders ceased to collide. Each [`CollisionStarted`] is followed by exactly one.
        ///
        /// They may have moved apart. One may have been despawned or disabled, lost its collider, or become
        /// invalid. Layers, spaces, owners or a filter may now exclude the pair. So either entity may be gone.
        ///
        /// It is written and triggered as [`CollisionStarted`] is. Within a step, observers hear of all that
        /// ended before any that started.
        ///
        $($(#[$collision_ended])*)?
        #[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Reflect)]
        #[reflect(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[type_path = $crate_name]
        pub struct CollisionEnded {
            /// One collider.
            pub entity: Entity,
            /// The other collider.
            pub other: Entity,
            /// The [owner](crate::CollisionOwner) of `entity` when the two last collided.
            pub owner: Entity,
            /// The owner of `other` when the two last collided.
            pub other_owner: Entity,
            /// The step that found it, counted from 1.
            pub step: u64,
            #[reflect(ignore, clone)]
            pub(crate) archetypes: StartArchetypes,
        }

        impl Collision {
            #[inline]
            pub(crate) fn of((sides, contact): (Sides, Contact)) -> Self {
                let ([entity, other], [owner, other_owner]) = (sides.entities, sides.owners);
                Self { entity, other, owner, other_owner, contact }
            }

            /// A collision between two colliders that are their own owners, for tests.
            pub fn new(entity: Entity, other: Entity, contact: Contact) -> Self {
                Self { entity, other, owner: entity, other_owner: other, contact }
            }

            /// Sets the two owners.
            #[must_use]
            pub fn with_owners(self, owner: Entity, other_owner: Entity) -> Self {
                Self { owner, other_owner, ..self }
            }

            /// The same collision, seen from `other`.
            #[must_use]
            pub fn flipped(self) -> Self {
                Self::new(self.other, self.entity, self.contact.flipped())
                    .with_owners(self.other_owner, self.owner)
            }
        }

        impl CollisionStarted {
            /// An event in step 0 between two colliders that are their own owners, for tests.
            pub fn new(entity: Entity, other: Entity, contact: Contact) -> Self {
                let archetypes = StartArchetypes::default();
                Self {
                    entity,
                    other,
                    owner: entity,
                    other_owner: other,
                    contact,
                    fraction: 1.0,
                    step: 0,
                    archetypes,
                }
            }

            /// Sets the two owners.
            #[must_use]
            pub fn with_owners(self, owner: Entity, other_owner: Entity) -> Self {
                Self { owner, other_owner, ..self }
            }

            /// Sets when in the step they met.
            #[must_use]
            pub fn with_fraction(self, fraction: f32) -> Self {
                Self { fraction, ..self }
            }

            /// Sets the step.
            #[must_use]
            pub fn with_step(self, step: u64) -> Self {
                Self { step, ..self }
            }

            /// The same event, seen from `other`.
            #[must_use]
            pub fn flipped(self) -> Self {
                let (contact, archetypes) = (self.contact.flipped(), self.archetypes.flipped());
                Self { entity: self.other, other: self.entity, contact, archetypes, ..self }
                    .with_owners(self.other_owner, self.owner)
            }
        }

        impl CollisionEnded {
            /// An event in step 0 between two colliders that are their own owners, for tests.
            pub fn new(entity: Entity, other: Entity) -> Self {
                let archetypes = StartArchetypes::default();
                Self { entity, other, owner: entity, other_owner: other, step: 0, archetypes }
            }

            /// Sets the two owners.
            #[must_use]
            pub fn with_owners(self, owner: Entity, other_owner: Entity) -> Self {
                Self { owner, other_owner, ..self }
            }

            /// Sets the step.
            #[must_use]
            pub fn with_step(self, step: u64) -> Self {
                Self { step, ..self }
            }

            /// The same event, seen from `other`.
            #[must_use]
            pub fn flipped(self) -> Self {
                Self {
                    entity: self.other,
                    other: self.entity,
                    archetypes: self.archetypes.flipped(),
                    ..self
                }
                .with_owners(self.other_owner, self.owner)
            }
        }

        impl Flip for CollisionStarted {
            fn flipped(self) -> Self {
                self.flipped()
            }
        }

        impl Flip for CollisionEnded {
            fn flipped(self) -> Self {
                self.flipped()
            }
        }

        impl PairEvent for CollisionStarted {
            fn entities(&self) -> [Entity; 2] {
                [self.entity, self.other]
            }

            fn step(&self) -> u64 {
                self.step
            }

            fn archetypes(&self) -> StartArchetypes {
                self.archetypes
            }
        }

        impl PairEvent for CollisionEnded {
            fn entities(&self) -> [Entity; 2] {
                [self.entity, self.other]
            }

            fn step(&self) -> u64 {
                self.step
            }

            fn archetypes(&self) -> StartArchetypes {
                self.archetypes
            }
        }
    };
}
