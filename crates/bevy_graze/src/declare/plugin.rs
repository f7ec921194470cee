//! The plugin and its system sets.

/// Declares `CollisionPlugin` and its system sets. The plugin `also` calls a function with the app.
#[macro_export]
macro_rules! declare_plugin {
        (
        $(also = $(#[$condition:meta])* $also:path;)?
        $(CollisionPlugin { $(#[$collision_plugin:meta])* })?
        $(in_schedule { $(#[$in_schedule:meta])* })?
        $(CollisionSystems { $(#[$collision_systems:meta])* })?
    ) => {
        use bevy_app::{App, Plugin, PostUpdate};
        use bevy_ecs::{
            prelude::*,
            schedule::{InternedScheduleLabel, ScheduleLabel},
        };

        use crate::{
            Collider, ColliderDisabled, Collision, CollisionConfig, CollisionEnded, CollisionKey,
            CollisionLayers, CollisionOwner, CollisionSpace, CollisionStarted, CollisionState,
            CollisionStats, Crowd, Hit, Mover, OneWay, Projectile, Pushable, ShapeOverlap, Swept,
            SweptFrom, Teleported, projectiles::Impact, types::Types,
        };

        /// Finds collisions once a frame, in `PostUpdate`, after animation and before transform propagation.
        ///
        /// It needs no other plugin. It reads each collider's `Transform` and those of its ancestors, so a
        /// collider that is spawned, moved or re-parented before the step is in its place in that step. It
        /// writes no `Transform` but those of [`Mover`]s, [`Crowd`]s and
        /// [`Projectile`]s.
        ///
        $($(#[$collision_plugin])*)?
        #[derive(Clone, Copy, Debug, Default)]
        pub struct CollisionPlugin;

        impl CollisionPlugin {
            /// The same plugin, stepping whenever `schedule` runs.
            ///
            $($(#[$in_schedule])*)?
            pub fn in_schedule(schedule: impl ScheduleLabel) -> ScheduledCollisionPlugin {
                ScheduledCollisionPlugin { schedule: schedule.intern() }
            }
        }

        impl Plugin for CollisionPlugin {
            fn build(&self, app: &mut App) {
                Self::in_schedule(PostUpdate).build(app);
            }
        }

        /// The [`CollisionPlugin`] in a schedule of your choice, from [`CollisionPlugin::in_schedule`].
        #[derive(Clone, Copy, Debug)]
        pub struct ScheduledCollisionPlugin {
            schedule: InternedScheduleLabel,
        }

        impl Plugin for ScheduledCollisionPlugin {
            fn name(&self) -> &str {
                CollisionPlugin.name()
            }

            fn build(&self, app: &mut App) {
                app.register_type::<(Collider, ColliderDisabled, CollisionLayers, CollisionOwner, CollisionSpace)>()
                    .register_type::<(CollisionKey, Swept, SweptFrom, Teleported, OneWay)>()
                    .register_type::<(Mover, Crowd, Pushable, Projectile, Impact)>()
                    .register_type::<(CollisionConfig, CollisionState, CollisionStats)>()
                    .register_type::<(Collision, CollisionStarted, CollisionEnded, Hit, ShapeOverlap)>();
                bevy_graze::add_step::<Types>(app, self.schedule);
                $($(#[$condition])* $also(app);)?
            }
        }

        /// The whole step. Move things before it, and read collisions after it.
        ///
        /// Give it a run condition to pause detection. The first step afterwards catches up.
        ///
        $($(#[$collision_systems])*)?
        #[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct CollisionSystems;

        /// The phases of a step, in order. Your own systems can run between them, as the example of
        /// [`CandidatePairs`](crate::CandidatePairs) does.
        #[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum CollisionPhase {
            /// Reads colliders, poses and the configuration. Later edits wait for the next step.
            Update,
            /// Finds the [`CandidatePairs`](crate::CandidatePairs) by their bounds, spaces, layers and owners.
            Broad,
            /// Tests the candidates' shapes, and computes their contacts.
            Narrow,
            /// Updates [`Collisions`](crate::Collisions), writes messages and triggers observers.
            Report,
        }

        /// Where systems that use a [`PairFilter`](crate::PairFilter) go: between
        /// [`CollisionPhase::Narrow`] and [`CollisionPhase::Report`], in the plugin's schedule.
        #[derive(SystemSet, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct PairFilterSystems;
    };
}
