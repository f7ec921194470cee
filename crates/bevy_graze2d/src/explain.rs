//! Why two colliders do or do not collide.

bevy_graze::declare_explain! {
    explain_pair {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::{explain_pair, prelude::*};
        /// let mut world = World::new();
        /// let wall = world.spawn((Name::new("wall"), Collider::rectangle(2.0, 9.0))).id();
        /// let ball = (Name::new("ball"), Collider::circle(1.0), Transform::from_xyz(1.5, 0.0, 0.0));
        /// let ball = world.spawn(ball).id();
        ///
        /// assert_eq!(
        ///     explain_pair(&world, wall, ball).to_string(),
        ///     "wall and ball collide, 0.5 deep along (1, 0).",
        /// );
        /// ```
    }
}
