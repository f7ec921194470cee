//! Colliders and their configuration as `.collision3d.ron` files. It needs the `scene` feature.
//!
//! ```
//! # use bevy::prelude::*;
//! # use bevy_graze3d::scene::CollisionScene;
//! let scene = CollisionScene::from_text(
//!     r#"(
//!         version: 1,
//!         entities: [
//!             (name: "floor", shape: Cuboid(size: (20, 1, 20))),
//!             (name: "log", shape: Cylinder(radius: 0.5, height: 3), position: (0, 1, 0), degrees: (90, 0, 0)),
//!         ],
//!     )"#,
//! )?;
//! let mut world = World::new();
//! assert_eq!(scene.spawn(&mut world).len(), 2);
//! assert_eq!(CollisionScene::capture(&world)?, scene);
//! # Ok::<(), bevy_graze3d::scene::SceneError>(())
//! ```

mod format;

pub use asset::{CollisionScenePlugin, CollisionSceneRoot};

bevy_graze::declare_scene!("bevy_graze3d";);

mod asset {
    bevy_graze::declare_scene_asset!("bevy_graze3d";);
}
