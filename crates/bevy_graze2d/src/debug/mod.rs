//! Debug drawing of every stage of a step, with Bevy's gizmos. It needs the `debug` feature.

mod shapes;
mod view;

bevy_graze::declare_debug! {
    CollisionDebugPlugin {
        /// ```no_run
        /// # use bevy::prelude::*;
        /// # use bevy_graze2d::prelude::*;
        /// App::new().add_plugins((DefaultPlugins, CollisionPlugin, CollisionDebugPlugin)).run();
        /// ```
    }
}
