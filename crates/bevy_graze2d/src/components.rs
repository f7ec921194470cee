//! Markers that change how a collider takes part.

use bevy_ecs::prelude::*;
use bevy_reflect::prelude::*;

/// Switches off the collider on this entity, and not those of its children.
///
/// Its collisions end in the next step. Bevy's `Disabled` does the same.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ColliderDisabled;

/// Makes this entity the owner of its own collider and of its descendants' colliders.
///
/// Colliders of one owner never collide, and events name the owner of each side, so a hit on a
/// sword's hitbox leads straight to who holds it. A collider's owner is the nearest entity with this
/// marker among itself and its ancestors. If there is none, it is its own.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_graze2d::prelude::*;
/// # let mut world = World::new();
/// world.spawn((
///     CollisionOwner,
///     Collider::capsule(8.0, 16.0),
///     children![(Collider::rectangle(24.0, 4.0), Transform::from_xyz(16.0, 0.0, 0.0))],
/// ));
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct CollisionOwner;
