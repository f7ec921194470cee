//! Queries between two steps.

use bevy_ecs::prelude::*;

use crate::Types2d;

/// Lets [`SpatialQuery`](crate::SpatialQuery) see the colliders as they are now, and not as the last
/// step left them. It causes no event, and changes none. It also takes up a
/// [`CollisionState`](crate::CollisionState) that has been put back.
///
/// Add it as a system, queue it as a command, or call it. It costs what a step's first phase does.
/// Between two phases of a step it does nothing.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # fn move_doors() {}
/// # fn look_around() {}
/// # let mut app = App::new();
/// app.add_plugins(CollisionPlugin);
/// app.add_systems(Update, (move_doors, refresh_spatial_query, look_around).chain());
/// # app.update();
/// ```
pub fn refresh_spatial_query(world: &mut World) {
    bevy_graze::step::refresh::<Types2d>(world);
}
