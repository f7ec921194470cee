//! The plugin and its system sets.

bevy_graze::declare_plugin! {
    also = #[cfg(feature = "sprite")] crate::sprite::register;

    CollisionPlugin {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// let mut app = App::new();
        /// app.add_plugins(CollisionPlugin);
        /// app.world_mut().spawn_batch([Collider::circle(1.0), Collider::rectangle(3.0, 1.0)]);
        ///
        /// app.update();
        /// assert_eq!(app.world().resource::<Messages<CollisionStarted>>().len(), 1);
        /// ```
    }

    in_schedule {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # let mut app = App::new();
        /// app.add_plugins(CollisionPlugin::in_schedule(FixedPostUpdate));
        /// assert!(app.is_plugin_added::<CollisionPlugin>());
        /// ```
    }

    CollisionSystems {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # let mut app = App::new();
        /// app.add_plugins((MinimalPlugins, CollisionPlugin));
        /// app.configure_sets(PostUpdate, CollisionSystems.run_if(|time: Res<Time<Virtual>>| !time.is_paused()));
        ///
        /// app.world_mut().resource_mut::<Time<Virtual>>().pause();
        /// app.update();
        /// assert_eq!(app.world().resource::<CollisionStats>().step, 0);
        /// ```
    }
}
