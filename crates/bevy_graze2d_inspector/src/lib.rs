//! An egui inspector for `bevy_graze2d`: see every stage of collision detection, find out why
//! something does or does not collide, change it while the game runs, and save the result.
//!
//! ```no_run
//! # use bevy::prelude::*;
//! # use bevy_graze2d::prelude::*;
//! use bevy_graze2d_inspector::CollisionInspectorPlugin;
//!
//! App::new().add_plugins((DefaultPlugins, CollisionPlugin, CollisionInspectorPlugin)).run();
//! ```
//!
//! F12 opens and closes it. Click a collider to edit it, and shift-click another to have the pair
//! explained. The [`CollisionInspector`] resource does the same from code, and [`edit`] lets a game's
//! own tools share its undo and its Save.

mod editor;
mod overlay;
mod shape;
#[cfg(test)]
mod tests;

use bevy_graze2d::{Types2d as Types, debug::CollisionDebugPlugin};
use editor::Editor2d as Editor;

bevy_graze::declare_inspector! {
    CollisionInspector {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d_inspector::CollisionInspector;
        /// # let mut app = App::new();
        /// let closed = CollisionInspector::default().with_open(false).with_toggle_key(KeyCode::F3);
        /// app.insert_resource(closed.with_save_path("assets/room.collision.ron"));
        /// ```
    }

    edit {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// use bevy_graze2d_inspector::edit;
        ///
        /// let mut world = World::new();
        /// let ball = edit::add(&mut world, Collider::circle(8.0));
        /// edit::change(&mut world, ball, |ball| _ = ball.insert(Collider::circle(9.0)));
        /// edit::undo(&mut world);
        /// assert_eq!(world.get(ball), Some(&Collider::circle(8.0)));
        /// ```
    }
}
