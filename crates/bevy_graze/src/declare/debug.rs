//! The plugin that draws.

/// Declares `CollisionDebugPlugin`, and exports its settings.
#[macro_export]
macro_rules! declare_debug {
    ($(CollisionDebugPlugin { $(#[$collision_debug_plugin:meta])* })?) => {
        use bevy_app::{App, Plugin};
        #[doc(inline)]
        pub use bevy_graze::debug::{
            ColliderDebug, CollisionDebug, CollisionGizmos, DebugColors, DebugElement, DebugSpace,
        };

        /// Draws colliders and contacts as the last step saw them. Add it beside the `CollisionPlugin`.
        ///
        /// [`CollisionDebug`] chooses what is drawn, and [`ColliderDebug`] does so for one entity. [`DebugSpace`] keeps
        /// it to one space. Only what is in view of an active camera is drawn. Adding this plugin twice does no harm.
        ///
        $($(#[$collision_debug_plugin])*)?
        #[derive(Clone, Copy, Debug, Default)]
        pub struct CollisionDebugPlugin;

        impl Plugin for CollisionDebugPlugin {
            fn is_unique(&self) -> bool {
                false
            }

            fn build(&self, app: &mut App) {
                if !app.is_plugin_added::<Self>() {
                    bevy_graze::debug::add_drawing::<crate::types::Types>(app);
                }
            }
        }
    };
}
