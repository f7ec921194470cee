//! Markers that change how a collider takes part.

bevy_graze::declare_components! {
    "bevy_graze2d";

    ColliderDisabled {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # let mut app = App::new();
        /// # app.add_plugins(CollisionPlugin);
        /// let [_, door] = [(); 2].map(|()| app.world_mut().spawn(Collider::circle(1.0)).id());
        /// app.update();
        ///
        /// app.world_mut().entity_mut(door).insert(ColliderDisabled);
        /// app.update();
        /// assert_eq!(app.world().resource::<Messages<CollisionEnded>>().len(), 1);
        /// ```
    }

    CollisionOwner {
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
    }

    CollisionSpace {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// let mut app = App::new();
        /// app.add_plugins(CollisionPlugin);
        /// app.world_mut().spawn((CollisionSpace(1), Transform::default(), children![Collider::rectangle(90.0, 20.0)]));
        /// let hero = app.world_mut().spawn(Collider::circle(8.0)).id();
        /// app.update();
        /// assert!(app.world().resource::<Messages<CollisionStarted>>().is_empty());
        ///
        /// app.world_mut().entity_mut(hero).insert(CollisionSpace(1));
        /// app.update();
        /// assert_eq!(app.world().resource::<Messages<CollisionStarted>>().len(), 1);
        /// ```
    }

    CollisionKey {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # let mut app = App::new();
        /// # app.add_plugins(CollisionPlugin);
        /// let [guest, host] = [2, 1].map(|id| app.world_mut().spawn((Collider::circle(1.0), CollisionKey(id))).id());
        /// app.update();
        ///
        /// let hit = app.world_mut().resource_mut::<Messages<CollisionStarted>>().drain().next().unwrap();
        /// assert_eq!((hit.entity, hit.other), (host, guest));
        /// ```
    }

    Swept {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// let mut app = App::new();
        /// app.add_plugins(CollisionPlugin);
        /// app.world_mut().spawn((Collider::rectangle(2.0, 50.0), Transform::from_xyz(252.0, 0.0, 0.0)));
        /// let bullet = app.world_mut().spawn((Collider::circle(1.0), Swept)).id();
        /// app.update();
        ///
        /// app.world_mut().entity_mut(bullet).insert(Transform::from_xyz(1000.0, 0.0, 0.0));
        /// app.update();
        /// let hit = app.world_mut().resource_mut::<Messages<CollisionStarted>>().drain().next().unwrap();
        /// assert_eq!(hit.fraction, 0.25);
        /// ```
    }

    SweptFrom {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// let mut app = App::new();
        /// app.add_plugins(CollisionPlugin);
        /// app.world_mut().spawn((Collider::rectangle(2.0, 50.0), Transform::from_xyz(10.0, 0.0, 0.0)));
        /// app.world_mut().spawn((Collider::circle(1.0), SweptFrom(Vec2::ZERO), Transform::from_xyz(50.0, 0.0, 0.0)));
        ///
        /// app.update();
        /// assert_eq!(app.world().resource::<Messages<CollisionStarted>>().len(), 1);
        /// ```
    }

    Teleported {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// fn wrap(mut all: Query<(Entity, &mut Transform), With<Collider>>, mut commands: Commands) {
        ///     for (entity, mut transform) in &mut all {
        ///         if transform.translation.x > 640.0 {
        ///             transform.translation.x -= 1280.0;
        ///             commands.entity(entity).insert(Teleported);
        ///         }
        ///     }
        /// }
        ///
        /// # let mut app = App::new();
        /// app.add_plugins(CollisionPlugin).add_systems(Update, wrap);
        /// app.world_mut().spawn(Collider::circle(50.0));
        /// let ship = app.world_mut().spawn((Collider::circle(8.0), Swept, Transform::from_xyz(630.0, 0.0, 0.0))).id();
        /// app.update();
        ///
        /// app.world_mut().get_mut::<Transform>(ship).unwrap().translation.x += 20.0;
        /// app.update();
        /// assert!(app.world().resource::<Messages<CollisionStarted>>().is_empty());
        /// ```
    }

    OneWay {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// # let mut world = World::new();
        /// let plank = world.spawn((Collider::rectangle(64.0, 4.0), OneWay(Dir2::Y)));
        /// ```
    }
}
