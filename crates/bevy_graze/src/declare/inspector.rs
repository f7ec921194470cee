//! What users see of an inspector.

/// Declares `CollisionInspectorPlugin`, `CollisionInspector` and the module `edit`, for the `Types` and the `Editor` in scope.
#[macro_export]
macro_rules! declare_inspector {
    ($(CollisionInspector { $(#[$collision_inspector:meta])* })? $(edit { $(#[$edit:meta])* })?) => {
        /// Adds the inspector and debug drawing. Add it after `DefaultPlugins`.
        ///
        /// It also adds `EguiPlugin` and `CollisionPlugin`, unless the app adds them itself, before or after.
        #[derive(Clone, Copy, Debug, Default)]
        pub struct CollisionInspectorPlugin;

        impl bevy_app::Plugin for CollisionInspectorPlugin {
            fn build(&self, app: &mut bevy_app::App) {
                bevy_graze::inspector::build::<Types, Editor>(app.add_plugins(CollisionDebugPlugin));
            }

            fn finish(&self, app: &mut bevy_app::App) {
                bevy_graze::inspector::finish::<Types, Editor>(app);
            }
        }

        /// The inspector's state. Insert it to start otherwise than by default, or change it at any time.
        ///
        $($(#[$collision_inspector])*)?
        pub type CollisionInspector = bevy_graze::inspector::Inspector<Types>;

        /// Edits that the inspector can undo and save, for a game's own tools.
        ///
        /// The inspector's Save writes what was done through its window or through these functions. What the
        /// game does in other ways, such as moving a lift, is not written into the scene's file.
        ///
        $($(#[$edit])*)?
        pub mod edit {
            use bevy_ecs::prelude::*;

            use super::Types;

            /// Lets `edit` change the name, the transform and the collision components of `entity`, as one step.
            pub fn change(world: &mut World, entity: Entity, edit: impl FnOnce(&mut EntityWorldMut)) {
                bevy_graze::inspector::edit::change::<Types>(world, entity, edit);
            }

            /// Spawns `bundle` as one step. It joins the scene that Save writes, at the top.
            pub fn add(world: &mut World, bundle: impl Bundle) -> Entity {
                bevy_graze::inspector::edit::add::<Types>(world, bundle)
            }

            /// Copies `entity` and its descendants as one step, with the components that a scene keeps.
            pub fn duplicate(world: &mut World, entity: Entity) -> Option<Entity> {
                bevy_graze::inspector::edit::duplicate::<Types>(world, entity)
            }

            /// Deletes `entity` and its descendants as one step. They lose their `Collider` and get Bevy's
            /// `Disabled`, so that an undo brings back the same entities with all that they had.
            pub fn delete(world: &mut World, entity: Entity) {
                bevy_graze::inspector::edit::delete::<Types>(world, entity);
            }

            /// Takes back the last step, if there is one.
            pub fn undo(world: &mut World) {
                bevy_graze::inspector::edit::undo::<Types>(world);
            }

            /// Makes the last step again that was taken back.
            pub fn redo(world: &mut World) {
                bevy_graze::inspector::edit::redo::<Types>(world);
            }

            /// Whether a step has been made or taken back since it was last saved.
            pub fn has_unsaved(world: &World) -> bool {
                bevy_graze::inspector::edit::has_unsaved::<Types>(world)
            }

            /// Forgets all steps and open scenes, and despawns what was deleted. Call it before the world is
            /// filled with something else.
            pub fn forget(world: &mut World) {
                bevy_graze::inspector::edit::forget::<Types>(world);
            }
        }
    };
}
