//! What a query finds.

bevy_graze::declare_hits! {
    "bevy_graze2d";

    new {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// let cell = Part::Cell(uvec2(3, 0));
        /// let hit = Hit::new(Entity::PLACEHOLDER, 0.0, Vec2::ZERO, Vec2::Y);
        /// let buried = hit.with_part(cell).with_started_inside(true);
        /// assert_eq!((hit.started_inside, buried.started_inside, buried.part), (false, true, Some(cell)));
        /// ```
    }
}
