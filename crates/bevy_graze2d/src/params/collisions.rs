//! The pairs that collide, chosen by what their entities are made of.

bevy_graze::declare_collisions! {
    Collisions {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # #[derive(Component)] struct Player;
        /// # #[derive(Component)] struct Wall;
        /// fn stay_out_of_walls(
        ///     collisions: Collisions<With<Player>, With<Wall>>,
        ///     mut transforms: Query<&mut Transform>,
        /// ) -> Result {
        ///     for hit in collisions.iter() {
        ///         transforms.get_mut(hit.entity)?.translation += hit.contact.push_out().extend(0.0);
        ///     }
        ///     Ok(())
        /// }
        ///
        /// # let mut app = App::new();
        /// let after_the_step = stay_out_of_walls.after(CollisionSystems).before(TransformSystems::Propagate);
        /// app.add_plugins(CollisionPlugin).add_systems(PostUpdate, after_the_step);
        /// # app.update();
        /// ```
    }

    owners_started {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # #[derive(Component)] struct Sword;
        /// # #[derive(Component)] struct Hurtbox;
        /// fn strike(collisions: Collisions<With<Sword>, With<Hurtbox>>) {
        ///     for hit in collisions.owners_started() {
        ///         println!("{} struck {}, first on its {}", hit.owner, hit.other_owner, hit.other);
        ///     }
        /// }
        /// # App::new().add_plugins(CollisionPlugin).add_systems(Update, strike).update();
        /// ```
    }
}
