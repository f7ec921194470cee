//! Markers that change how a collider takes part.

/// Declares the marker components, `CollisionSpace` and `CollisionKey`.
#[macro_export]
macro_rules! declare_components {
    (
        $crate_name:tt;
        $(ColliderDisabled { $(#[$collider_disabled:meta])* })?
        $(CollisionOwner { $(#[$collision_owner:meta])* })?
        $(CollisionSpace { $(#[$collision_space:meta])* })?
        $(CollisionKey { $(#[$collision_key:meta])* })?
        $(Swept { $(#[$swept:meta])* })?
        $(SweptFrom { $(#[$swept_from:meta])* })?
        $(Teleported { $(#[$teleported:meta])* })?
        $(OneWay { $(#[$one_way:meta])* })?
    ) => {
        use bevy_ecs::prelude::*;
        use bevy_reflect::prelude::*;

        use crate::types::{Direction, Vector};

        /// Switches off the collider on this entity, and not those of its children.
        ///
        /// Its collisions end in the next step. Bevy's `Disabled` does the same.
        ///
        $($(#[$collider_disabled])*)?
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[type_path = $crate_name]
        pub struct ColliderDisabled;

        /// Makes this entity the owner of its own collider and of its descendants' colliders.
        ///
        /// Colliders of one owner never collide, and events name the owner of each side, so a hit on a
        /// sword's hitbox leads straight to who holds it. A collider's owner is the nearest entity with this
        /// marker among itself and its ancestors. If there is none, it is its own.
        ///
        $($(#[$collision_owner])*)?
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[type_path = $crate_name]
        pub struct CollisionOwner;

        /// Puts this entity and its descendants in a space of their own: a floor of a building, or one match on a server.
        ///
        /// Colliders in different spaces never meet: not in pairs, queries, moves, crowds or impacts. An entity is in the
        /// space of the nearest with this component among itself and its ancestors. If there is none, it is in space 0.
        /// Changing it ends and starts pairs, as a change of layers does.
        ///
        /// A default [`SpatialFilter`](crate::SpatialFilter) sees space 0, and one
        /// [`for_entity`](crate::SpatialFilter::for_entity) sees that entity's.
        ///
        $($(#[$collision_space])*)?
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq, Hash)]
        #[type_path = $crate_name]
        #[doc(alias("world", "room", "floor"))]
        pub struct CollisionSpace(pub u32);

        /// Gives a collider its place in the order of all results, whatever its `Entity` is.
        ///
        /// Without keys, pairs, events and ties go by the entities' indices, which differ between two machines
        /// and after a rollback. With a key of its own on every collider they go by key alone. Colliders with
        /// a key come before those without. Two with one key go by index, and the log warns of them.
        ///
        /// Any number will do, such as a network id or a count of spawns.
        ///
        $($(#[$collision_key])*)?
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq, Hash)]
        #[type_path = $crate_name]
        pub struct CollisionKey(pub u64);

        /// Tests this collider along its whole path since the last step, so that it passes through nothing.
        ///
        /// If it meets another on the way, [`CollisionStarted`](crate::CollisionStarted) has the `fraction`
        /// of the step and the contact at impact. If the two are apart again by the end of the step, the pair
        /// ends in the next. Events come in the order of time, so a bullet's first is its nearest hit.
        ///
        /// On that path each `Transform` of the collider and its ancestors goes from its last value to its new one:
        /// the translation and the scale along a line, and the rotation by the shorter arc. A path that turns is
        /// followed to within 0.5% of the shape's size. The other collider, swept or not, takes its own path in
        /// the same time.
        ///
        /// A collider has no path in a step in which it was spawned, enabled, fixed, given a new parent or
        /// [`Teleported`], and is then tested only where it is. Nothing is ever moved back, so for a bullet or a ball
        /// use a [`Projectile`](crate::Projectile).
        ///
        $($(#[$swept])*)?
        #[doc(alias("Ccd", "SweptCcd", "bullet", "tunnelling", "tunneling"))]
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[type_path = $crate_name]
        pub struct Swept;

        /// Says where in the world this entity's path begins, for the next step, which removes it. It also makes
        /// the collider [`Swept`].
        ///
        /// It is for a bullet that you move yourself. A path otherwise begins where the first step finds the collider, so one that has
        /// moved by then can skip a wall. From the shooter's centre, it even meets a wall that the muzzle pokes through.
        ///
        $($(#[$swept_from])*)?
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Reflect)]
        #[component(storage = "SparseSet")]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[type_path = $crate_name]
        #[require(Swept)]
        pub struct SweptFrom(pub Vector);

        /// Says that this entity and its descendants jumped to where the next step finds them, and did not
        /// travel there. They then sweep, push and carry nothing. That step removes it.
        ///
        /// Use it to wrap around the screen or to respawn.
        ///
        $($(#[$teleported])*)?
        #[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
        #[component(storage = "SparseSet")]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[type_path = $crate_name]
        pub struct Teleported;

        /// Makes a collider block movers only on one side, whose outward normal this is in local space.
        ///
        /// A body lands on that side, and passes through from below, from the sides, and once it is within.
        /// Only [`Mover`](crate::Mover)s and [`move_and_slide`](crate::SpatialQuery::move_and_slide) heed it: events
        /// and other queries do not.
        ///
        $($(#[$one_way])*)?
        #[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
        #[reflect(Component, Clone, Debug, Default, PartialEq)]
        #[type_path = $crate_name]
        pub struct OneWay(pub Direction);

        impl Default for OneWay {
            /// A platform to stand on.
            fn default() -> Self {
                Self(Direction::Y)
            }
        }
    };
}
