//! The public types that are the same as in 2D, but for their vectors.

pub use candidates::CandidatePairs;
pub use collisions::Collisions;
pub use components::{
    ColliderDisabled, CollisionKey, CollisionOwner, CollisionSpace, OneWay, Swept, SweptFrom,
    Teleported,
};
pub use events::{Collision, CollisionEnded, CollisionStarted};
pub use explain::{Explanation, Reason, explain_pair};
pub use hits::{Hit, ShapeOverlap};
pub use moved::Moved;
pub use mover_filter::{MoverFilter, MoverFilterSystems};
pub use movers::{Crowd, MoveSystems, Mover, Pushable};
pub use pair_filter::PairFilter;
pub use plugin::{
    CollisionPhase, CollisionPlugin, CollisionSystems, PairFilterSystems, ScheduledCollisionPlugin,
};
pub use refresh::refresh_spatial_query;
pub use spatial_query::SpatialQuery;
pub use state::CollisionState;
pub use stats::CollisionStats;

mod candidates {
    bevy_graze::declare_candidates!();
}

mod collisions {
    bevy_graze::declare_collisions!();
}

mod components {
    bevy_graze::declare_components!("bevy_graze3d";);
}

mod events {
    bevy_graze::declare_events!("bevy_graze3d";);
}

mod explain {
    bevy_graze::declare_explain!();
}

mod hits {
    bevy_graze::declare_hits!("bevy_graze3d", is_back_face;);
}

mod moved {
    bevy_graze::declare_moved!("bevy_graze3d";);
}

mod mover_filter {
    bevy_graze::declare_mover_filter!();
}

mod movers {
    bevy_graze::declare_movers!("bevy_graze3d";);
}

mod pair_filter {
    bevy_graze::declare_pair_filter!();
}

mod plugin {
    bevy_graze::declare_plugin!(also = #[cfg(feature = "mesh")] crate::mesh::register;);
}

mod refresh {
    bevy_graze::declare_refresh!();
}

mod spatial_query {
    bevy_graze::declare_spatial_query!();
}

mod state {
    bevy_graze::declare_state!("bevy_graze3d";);
}

mod stats {
    bevy_graze::declare_stats!("bevy_graze3d", "collision3d";);
}
