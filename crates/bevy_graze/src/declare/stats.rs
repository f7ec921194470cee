//! The time and counts of the last step.

/// Declares `CollisionStats`, whose diagnostics are under `$diagnostics`.
#[macro_export]
macro_rules! declare_stats {
    ($crate_name:tt, $diagnostics:literal; $(CollisionStats { $(#[$collision_stats:meta])* })?) => {
        use std::time::Duration;

        use bevy_diagnostic::DiagnosticPath;
        use bevy_ecs::prelude::*;
        use bevy_graze::step::StepStats;
        use bevy_reflect::prelude::*;

        use crate::CollisionCounts;

        /// The time and counts of the last step.
        ///
        /// They are also Bevy diagnostics, under the paths given here, so `LogDiagnosticsPlugin` prints
        /// them. Those hold times in milliseconds.
        ///
        $($(#[$collision_stats])*)?
        #[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect)]
        #[reflect(Resource, Clone, Debug, Default, PartialEq)]
        #[non_exhaustive]
        #[type_path = $crate_name]
        pub struct CollisionStats {
            /// The number of the last step, counted from 1.
            pub step: u64,
            /// How many colliders and pairs passed through each phase.
            pub counts: CollisionCounts,
            /// The time taken to read colliders and poses.
            pub update_time: Duration,
            /// The time taken by the broad phase.
            pub broad_time: Duration,
            /// The time taken by the narrow phase.
            pub narrow_time: Duration,
            /// The time taken to find and write the events. Observers run afterwards.
            pub report_time: Duration,
        }

        impl CollisionStats {
            /// The path of [`Self::update_time`].
            pub const UPDATE_TIME: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/update_time"));
            /// The path of [`Self::broad_time`].
            pub const BROAD_TIME: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/broad_time"));
            /// The path of [`Self::narrow_time`].
            pub const NARROW_TIME: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/narrow_time"));
            /// The path of [`Self::report_time`].
            pub const REPORT_TIME: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/report_time"));
            /// The path of [`CollisionCounts::colliders`].
            pub const COLLIDERS: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/colliders"));
            /// The path of [`CollisionCounts::changed`].
            pub const CHANGED: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/changed"));
            /// The path of [`CollisionCounts::candidates`].
            pub const CANDIDATES: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/candidates"));
            /// The path of [`CollisionCounts::contacts`].
            pub const CONTACTS: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/contacts"));
            /// The path of [`CollisionCounts::started`].
            pub const STARTED: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/started"));
            /// The path of [`CollisionCounts::ended`].
            pub const ENDED: DiagnosticPath =
                DiagnosticPath::const_new(concat!($diagnostics, "/ended"));
        }

        impl From<StepStats> for CollisionStats {
            fn from(StepStats { step, counts, times }: StepStats) -> Self {
                let [update_time, broad_time, narrow_time, report_time] = times;
                Self { step, counts, update_time, broad_time, narrow_time, report_time }
            }
        }

        impl From<CollisionStats> for StepStats {
            fn from(stats: CollisionStats) -> Self {
                let times = [stats.update_time, stats.broad_time, stats.narrow_time, stats.report_time];
                Self { step: stats.step, counts: stats.counts, times }
            }
        }
    };
}
