//! What a game sets to have an entity moved.

bevy_graze::declare_movers! {
    "bevy_graze2d";

    Mover {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// collision_layers! {
        ///     enum Layer { Level, Player }
        /// }
        ///
        /// fn spawn(mut commands: Commands) {
        ///     commands.spawn((
        ///         Collider::capsule(8.0, 16.0),
        ///         CollisionLayers::on(Layer::Player),
        ///         Mover::new(Layer::Level).with_options(MoveOptions::platformer()),
        ///     ));
        /// }
        ///
        /// fn hop(mut mover: Single<&mut Mover>, time: Res<Time>) {
        ///     mover.velocity.x = 100.0;
        ///     mover.velocity.y -= 900.0 * time.delta_secs();
        ///     if mover.is_on_floor() {
        ///         mover.velocity.y = 300.0;
        ///     }
        /// }
        /// # let mut app = App::new();
        /// # app.add_plugins((MinimalPlugins, CollisionPlugin)).add_systems(Startup, spawn).add_systems(Update, hop).update();
        /// ```
    }

    Pushable {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// collision_layers! {
        ///     enum Layer { Level, Player, Crate }
        /// }
        ///
        /// # let mut world = World::new();
        /// let blocked_by = [Layer::Level, Layer::Player, Layer::Crate];
        /// world.spawn((
        ///     Pushable,
        ///     Collider::rectangle(16.0, 16.0),
        ///     CollisionLayers::on(Layer::Crate),
        ///     Mover::new(blocked_by).with_options(MoveOptions::platformer()),
        /// ));
        /// ```
    }

    Crowd {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// let mut app = App::new();
        /// app.add_plugins(CollisionPlugin);
        /// let [a, b] = [(); 2].map(|()| app.world_mut().spawn((Collider::circle(8.0), Crowd::default())).id());
        /// (0..20).for_each(|_| app.update());
        ///
        /// let place = |entity| app.world().get::<Transform>(entity).unwrap().translation;
        /// assert!(place(a).distance(place(b)) > 15.0);
        /// ```
    }
}
