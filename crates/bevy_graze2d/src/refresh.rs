//! Queries between two steps.

bevy_graze::declare_refresh! {
    refresh_spatial_query {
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
    }
}
