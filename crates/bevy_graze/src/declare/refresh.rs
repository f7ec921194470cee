//! Queries between two steps.

/// Declares `refresh_spatial_query`.
#[macro_export]
macro_rules! declare_refresh {
    ($(refresh_spatial_query { $(#[$refresh_spatial_query:meta])* })?) => {
        use bevy_ecs::prelude::*;

        use crate::types::Types;

        /// Lets [`SpatialQuery`](crate::SpatialQuery) see the colliders as they are now, and not as the last
        /// step left them. It causes no event, and changes none. It also takes up a
        /// [`CollisionState`](crate::CollisionState) that has been put back.
        ///
        /// Add it as a system, queue it as a command, or call it. It looks at the change ticks of all colliders,
        /// about 1 µs for each 1,000, and places those that have changed.
        /// Between two phases of a step it does nothing.
        ///
        $($(#[$refresh_spatial_query])*)?
        pub fn refresh_spatial_query(world: &mut World) {
            bevy_graze::step::refresh::<Types>(world);
        }
    };
}
