//! Colliders and their configuration as `.collision.ron` files. It needs the `scene` feature.
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_graze2d::scene::CollisionScene;
//! let scene = CollisionScene::from_text(
//!     r#"(
//!         version: 1,
//!         entities: [
//!             (name: "floor", shape: Rectangle(width: 200, height: 20)),
//!             (name: "ball", shape: Circle(radius: 16), position: (0, 20)),
//!         ],
//!     )"#,
//! )?;
//! let mut world = World::new();
//! assert_eq!(scene.spawn(&mut world).len(), 2);
//! assert_eq!(CollisionScene::capture(&world)?, scene);
//! # Ok::<(), bevy_graze2d::scene::SceneError>(())
//! ```

mod asset;
mod format;

pub use asset::{CollisionScenePlugin, CollisionSceneRoot};

bevy_graze::declare_scene! {
    "bevy_graze2d";

    CollisionScene {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// let mut world = World::new();
        /// world.spawn((Name::new("ball"), Collider::circle(16.0)));
        /// let text = CollisionScene::capture(&world)?.to_text()?;
        ///
        /// let mut other = World::new();
        /// let ball = CollisionScene::from_text(&text)?.spawn(&mut other)[0];
        /// assert_eq!(other.get(ball), Some(&Collider::circle(16.0)));
        /// # Ok::<(), BevyError>(())
        /// ```
    }
}
