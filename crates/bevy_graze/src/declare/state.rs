//! What a step remembers, as a value that can be saved and put back.

/// Declares `CollisionState`.
#[macro_export]
macro_rules! declare_state {
    ($crate_name:tt; $(CollisionState { $(#[$collision_state:meta])* })?) => {
        use bevy_ecs::{entity::MapEntities, prelude::*};
        use bevy_graze::step::SavedState;
        use bevy_reflect::prelude::*;
        use serde::{Deserialize, Serialize};

        use crate::types::Types;

        /// All that a step remembers for the next: its number, its pairs, and where each collider was.
        ///
        /// It is for rollback and saved games, and costs nothing until you add it with `init_resource`. Each
        /// step then brings it up to date. Save it with your components at any time between two steps. Put
        /// both back, and the steps that follow repeat their events, contacts and moves, bit for bit.
        ///
        /// - Where entities were respawned, map it and each [`Mover`](crate::Mover) with `MapEntities`, and
        ///   give every collider a [`CollisionKey`](crate::CollisionKey).
        /// - A value that was put back takes effect in the next step, or sooner in
        ///   [`refresh_spatial_query`](crate::refresh_spatial_query). Begin each tick with that if you use
        ///   [`SpatialQuery`](crate::SpatialQuery) or [`Collisions`](crate::Collisions) before the step.
        /// - Messages are not rolled back, so read them after the step in the same tick, or use observers.
        ///
        /// It holds no shape and no index. In 2D it takes 64 bytes for a collider or an ancestor of one, and about 120
        /// for a pair. In 3D it takes up to twice that.
        ///
        $($(#[$collision_state])*)?
        #[derive(Resource, Clone, Debug, Reflect, Serialize, Deserialize)]
        #[serde(transparent)]
        #[component(map_entities)]
        #[reflect(opaque, Resource, Clone, Debug, Serialize, Deserialize)]
        #[type_path = $crate_name]
        pub struct CollisionState(SavedState<Types>);

        impl CollisionState {
            /// The number of the step that it remembers, or 0 before the first.
            pub fn step(&self) -> u64 {
                self.0.step()
            }
        }

        impl FromWorld for CollisionState {
            /// What the world's last step remembers.
            fn from_world(world: &mut World) -> Self {
                Self(SavedState::from_world(world))
            }
        }

        impl MapEntities for CollisionState {
            fn map_entities<M: EntityMapper>(&mut self, mapper: &mut M) {
                self.0.map_entities(mapper);
            }
        }

        impl AsRef<SavedState<Types>> for CollisionState {
            fn as_ref(&self) -> &SavedState<Types> {
                &self.0
            }
        }

        impl AsMut<SavedState<Types>> for CollisionState {
            fn as_mut(&mut self) -> &mut SavedState<Types> {
                &mut self.0
            }
        }
    };
}
