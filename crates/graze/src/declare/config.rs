//! The settings of a step.

/// Declares `CollisionConfig`.
#[macro_export]
macro_rules! declare_config {
    ($crate_name:tt; $(CollisionConfig { $(#[$collision_config:meta])* })?) => {
        use graze::{BroadPhase, StepConfig, Touching};
        #[cfg(feature = "bevy")]
        use {bevy_ecs::prelude::*, bevy_reflect::prelude::*};

        /// The settings of collision detection. In Bevy it is a resource, which may change at any time.
        ///
        $($(#[$collision_config])*)?
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(
            feature = "serde",
            derive(serde::Serialize, serde::Deserialize),
            serde(default, deny_unknown_fields)
        )]
        #[cfg_attr(
            feature = "bevy",
            derive(Resource, Reflect),
            reflect(Resource, Clone, Debug, Default, PartialEq),
            type_path = $crate_name
        )]
        #[non_exhaustive]
        pub struct CollisionConfig {
            /// How candidate pairs are found.
            pub broad_phase: BroadPhase,
            /// Whether shapes that exactly touch collide.
            pub touching: Touching,
            /// The most pairs that a step handles, counting those whose bounds overlap. The default is 2,000,000.
            ///
            /// It keeps a bug, such as 50,000 colliders on one point, from taking all memory. Past it, the
            /// colliders with the most neighbours do not collide with each other until there is room again.
            /// All other pairs are found as ever.
            pub max_pairs: u32,
        }

        impl Default for CollisionConfig {
            fn default() -> Self {
                StepConfig::default().into()
            }
        }

        impl CollisionConfig {
            /// Sets how candidate pairs are found.
            #[must_use]
            pub fn with_broad_phase(mut self, broad_phase: BroadPhase) -> Self {
                self.broad_phase = broad_phase;
                self
            }

            /// Sets whether shapes that exactly touch collide.
            #[must_use]
            pub fn with_touching(mut self, touching: Touching) -> Self {
                self.touching = touching;
                self
            }

            /// Sets the most pairs that a step handles.
            #[must_use]
            pub fn with_max_pairs(mut self, max_pairs: u32) -> Self {
                self.max_pairs = max_pairs;
                self
            }
        }

        impl From<&CollisionConfig> for StepConfig {
            fn from(&CollisionConfig { broad_phase, touching, max_pairs }: &CollisionConfig) -> Self {
                Self { broad_phase, touching, max_pairs }
            }
        }

        impl From<StepConfig> for CollisionConfig {
            fn from(StepConfig { broad_phase, touching, max_pairs }: StepConfig) -> Self {
                Self { broad_phase, touching, max_pairs }
            }
        }
    };
}
