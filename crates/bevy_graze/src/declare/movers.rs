//! What a game sets to have an entity moved.

/// Declares `Mover`, `Pushable`, `Crowd` and `MoveSystems`.
#[macro_export]
macro_rules! declare_movers {
    (
        $crate_name:tt;
        $(Mover { $(#[$mover:meta])* })?
        $(Pushable { $(#[$pushable:meta])* })?
        $(Crowd { $(#[$crowd:meta])* })?
    ) => {
        use bevy_ecs::{entity::MapEntities, prelude::*};
        use bevy_graze::movers::{Footing, MoverComponent, MoverFields};
        use bevy_reflect::prelude::*;
        use bevy_transform::components::Transform;
        use graze::{Move, Past};

        use crate::{LayerBits, MoveOptions, Moved, types::{Dim, Step, Types, Vector}};

        /// Moves its entity by `velocity` before each step, sliding along what blocks it. Set the velocity, and
        /// read the footing.
        ///
        /// This is the kinematic character controller. It rides, and is pushed by, whatever blocks it and moves.
        /// Movers that block each other never overlap or pass. Only colliders in its own
        /// [space](crate::CollisionSpace) block it.
        ///
        /// Its shape is its own [`Collider`](crate::Collider) or, if it has none, those of its descendants. Its own,
        /// its descendants' and its owner's colliders never block it. While its shape is missing, disabled or
        /// invalid, nothing does. Setting its translation puts it there, and it rides nothing in that step.
        ///
        $($(#[$mover])*)?
        #[derive(Component, Clone, Debug, Default, PartialEq, MapEntities, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[require(Transform)]
        #[type_path = $crate_name]
        #[doc(alias("KinematicCharacterController", "CharacterBody", "character controller"))]
        pub struct Mover {
            /// In the world's units for each second. Each move [clips](Moved::clip_velocity) it.
            ///
            /// On a floor it is relative to that. A part that is not finite is set to 0, with a warning.
            pub velocity: Vector,
            /// The layers that block it, whatever its own `CollisionLayers` and theirs accept.
            pub blocked_by: u32,
            /// How it moves.
            pub options: MoveOptions,
            #[entities]
            #[reflect(default)]
            moved: Moved,
            drops: bool,
        }

        impl Mover {
            /// A top-down mover at rest, which only colliders on one of `blocked_by` stop.
            pub fn new(blocked_by: impl LayerBits) -> Self {
                Self { blocked_by: blocked_by.layer_bits(), ..Self::default() }
            }

            /// Sets how it moves.
            #[must_use]
            pub fn with_options(self, options: MoveOptions) -> Self {
                Self { options, ..self }
            }

            /// Sets the velocity.
            #[must_use]
            pub fn with_velocity(self, velocity: Vector) -> Self {
                Self { velocity, ..self }
            }

            /// What its last move did.
            pub fn moved(&self) -> &Moved {
                &self.moved
            }

            /// Whether its last move ended on a floor.
            pub fn is_on_floor(&self) -> bool {
                self.moved.floor.is_some()
            }

            /// Whether its last move hit a wall, or ended at one.
            pub fn is_on_wall(&self) -> bool {
                self.moved.wall.is_some()
            }

            /// Whether its last move hit a ceiling, or ended at one.
            pub fn is_on_ceiling(&self) -> bool {
                self.moved.ceiling.is_some()
            }

            /// Has its next move drop through the [`OneWay`](crate::OneWay) platform that it stands on.
            pub fn drop_through(&mut self) {
                self.drops = true;
            }
        }

        impl MoverComponent<Types> for Mover {
            #[inline]
            fn velocity(&self) -> Vector {
                self.velocity
            }

            #[inline]
            fn blocked_by(&self) -> u32 {
                self.blocked_by
            }

            #[inline]
            fn blocked_by_mut(&mut self) -> &mut u32 {
                &mut self.blocked_by
            }

            fn footing(&self) -> Footing<Vector> {
                let moved = self.moved();
                Footing {
                    surfaces: moved.footing().map(|(role, hit)| (role, hit.entity, hit.normal)).collect(),
                    blockers: moved.hits().map(|hit| hit.entity).collect(),
                    is_crushed: moved.is_crushed,
                    floor_velocity: moved.floor_velocity,
                }
            }

            fn fields(&mut self) -> MoverFields<'_, Vector> {
                let Self { velocity, options, moved, drops, .. } = self;
                let is_on_floor = moved.floor.is_some();
                MoverFields {
                    velocity,
                    momentum: &mut moved.momentum,
                    drops,
                    options: (*options).as_ref(),
                    is_on_floor,
                }
            }

            #[inline]
            fn past(&self, step: &Step) -> Past<Vector> {
                self.moved.past(step)
            }

            #[inline]
            fn finish(&mut self, done: Move<Dim>, start: Vector, step: &Step) {
                let momentum = self.moved.momentum;
                self.moved = Moved::of(done, start, step);
                self.moved.momentum = momentum;
            }
        }

        /// Lets a [`Mover`] that this one blocks push it along, as a hero does a crate.
        ///
        /// The pusher keeps its own speed, also behind a row of them, until the last can go no further. Standing on
        /// one does not push it. It has no mass and gains no velocity, so add gravity to its `Mover` as to any other.
        ///
        $($(#[$pushable])*)?
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[require(Mover)]
        #[type_path = $crate_name]
        pub struct Pushable;

        /// Pushes this collider and others with this component apart, wherever they collide.
        ///
        /// Each step takes out what it can of the last step's overlaps, so a packed crowd loosens over several.
        /// The result does not depend on the order of the entities, and those that are spawned on one point
        /// spread out. With a [`Mover`] the push is part of its move, and so walls always win. A mover also
        /// stops pressing on those ahead once they overlap it by a quarter of its size.
        ///
        $($(#[$crowd])*)?
        #[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[require(Transform)]
        #[non_exhaustive]
        #[type_path = $crate_name]
        pub struct Crowd {
            /// Of two that overlap, each gives way in proportion to the other's weight. An infinite one gives none.
            pub weight: f32,
        }

        impl Crowd {
            /// A member of this `weight`. The default is 1.
            pub fn new(weight: f32) -> Self {
                Self { weight }
            }
        }

        impl Default for Crowd {
            fn default() -> Self {
                Self::new(1.0)
            }
        }

        /// Where [`Mover`]s, [`Crowd`]s and then [`Projectile`](crate::Projectile)s are moved: the first thing within
        /// [`CollisionSystems`](crate::CollisionSystems).
        #[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct MoveSystems;
    };
}
