//! The pairs that collide, chosen by what their entities are made of.

/// Declares `Collisions`.
#[macro_export]
macro_rules! declare_collisions {
    (
        $(Collisions { $(#[$collisions:meta])* })?
        $(owners_started { $(#[$owners_started:meta])* })?
    ) => {
        use bevy_ecs::{prelude::*, query::ArchetypeFilter, system::SystemParam};
        use bevy_graze::params::PairReader;

        use crate::{Collision, CollisionEnded, CollisionStarted, Contact, Part, types::Types};

        /// The pairs of colliders of which one side matches `A` and the other matches `B`.
        ///
        /// `A` and `B` are query filters made of `With`, `Without` and `Or`, and apply to the colliders' own
        /// entities. In every item `entity` is the `A` side, and the contact is seen from it. A pair that
        /// matches both ways round appears once. No component is accessed, so this conflicts with no query.
        ///
        $($(#[$collisions])*)?
        #[derive(SystemParam)]
        pub struct Collisions<'w, 's, A: ArchetypeFilter + 'static = (), B: ArchetypeFilter + 'static = ()>
        {
            pairs: PairReader<'w, 's, Types, A, B>,
        }

        impl<A: ArchetypeFilter, B: ArchetypeFilter> Collisions<'_, '_, A, B> {
            /// The pairs that collided in the last step, by [key](crate::CollisionKey) or else by entity index.
            ///
            /// `A` and `B` are matched against the entities as they are now, and despawned ones are left out.
            pub fn iter(&self) -> impl Iterator<Item = Collision> {
                self.pairs.iter().map(Collision::of)
            }

            /// Those of [`Self::iter`] that involve `entity`, which is put first wherever it matches `A`.
            ///
            /// The first call after a step sorts an index. Each call then takes two binary searches.
            pub fn with(&self, entity: Entity) -> impl Iterator<Item = Collision> {
                self.pairs.with(entity).map(Collision::of)
            }

            /// The one of [`Self::iter`] between `a` and `b`, with `a` first if it matches `A`.
            ///
            /// It takes one binary search.
            pub fn between(&self, a: Entity, b: Entity) -> Option<Collision> {
                self.pairs.between(a, b).map(Collision::of)
            }

            /// One contact for each exposed surface at which `a` and `b` collide, seen from `a`, deepest first.
            ///
            /// Two convex shapes have at most one. A body in the corner of a level has one with the floor and
            /// one with the wall. Each call then tests the two again, where the last step or refresh put them.
            pub fn contacts(&self, a: Entity, b: Entity) -> impl Iterator<Item = Contact> {
                self.pairs.contacts(a, b)
            }

            /// Every part or cell of `b` that `a` overlaps, buried ones too, if the two collide. Use it to dig.
            ///
            /// It is [`PlacedCollider::parts_overlapping`](crate::PlacedCollider::parts_overlapping), where the last step
            /// or refresh put them.
            pub fn parts(&self, a: Entity, b: Entity) -> impl Iterator<Item = Part> + use<A, B> {
                self.pairs.parts(a, b).filter_map(Into::into)
            }

            /// The pairs that have started since this system last read them.
            ///
            /// Each is seen once, however often this system and the step run in a frame. `A` and `B` are
            /// matched against the entities as they were when the pair started, so either may be gone.
            pub fn started(&self) -> impl Iterator<Item = CollisionStarted> {
                self.pairs.started()
            }

            /// The pairs that have ended since this system last read them.
            ///
            /// They are matched as in [`Self::started`], so each pair that starts here also ends here.
            pub fn ended(&self) -> impl Iterator<Item = CollisionEnded> {
                self.pairs.ended()
            }

            /// Those of [`Self::started`] with which two [owners](crate::CollisionOwner) meet: one hit, however many
            /// colliders each has.
            ///
            /// It leaves out a start if its owners already had a pair that matches `A` and `B` the same way round, or
            /// had one until that step. So a sword that goes from an enemy's head on to its body hits once, and the
            /// two bodies may touch all the while.
            ///
            $($(#[$owners_started])*)?
            pub fn owners_started(&self) -> impl Iterator<Item = CollisionStarted> {
                self.pairs.owners_started()
            }

            /// Those of [`Self::ended`] with which two owners part: one for each of [`Self::owners_started`].
            pub fn owners_ended(&self) -> impl Iterator<Item = CollisionEnded> {
                self.pairs.owners_ended()
            }
        }
    };
}
