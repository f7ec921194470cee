//! Colliders and their configuration, as a file holds them.

/// Declares `CollisionScene`.
#[macro_export]
macro_rules! declare_scene {
    ($crate_name:tt; $(CollisionScene { $(#[$collision_scene:meta])* })?) => {
        use std::path::Path;

        use bevy_asset::Asset;
        use bevy_ecs::prelude::*;
        use bevy_graze::scene::Scene;
        #[doc(inline)]
        pub use bevy_graze::scene::SceneError;
        use bevy_reflect::TypePath;

        use crate::types::Types;

        /// Colliders with their names, poses, parents, layers and spaces, and the configuration.
        ///
        /// Saving a scene and loading it again gives the same contacts, bit for bit.
        ///
        $($(#[$collision_scene])*)?
        #[derive(Asset, TypePath, Clone, Debug, Default, PartialEq)]
        #[type_path = $crate_name]
        pub struct CollisionScene(Scene<Types>);

        impl CollisionScene {
            /// Every collider of `world`, disabled and invalid ones too, with its ancestors. Entities that a
            /// scene spawned without a collider are kept too.
            ///
            /// # Errors
            ///
            /// If ancestors form a loop, or are nested more than 64 deep.
            pub fn capture(world: &World) -> Result<Self, SceneError> {
                Scene::capture(world).map(Self)
            }

            /// Spawns the scene, and returns its top entities. Its configuration and layer names, where it
            /// has them, replace the world's.
            pub fn spawn(&self, world: &mut World) -> Vec<Entity> {
                self.0.spawn(world, None)
            }

            /// Reads the text of a scene file. A collider with a bad size loads, and is skipped.
            ///
            /// # Errors
            ///
            /// If the text is not a scene, has an unknown field or layer, is from a later release, or is
            /// over a limit.
            pub fn from_text(text: &str) -> Result<Self, SceneError> {
                Scene::from_text(text).map(Self)
            }

            /// The text of a scene file, without the fields that have their default value.
            ///
            /// # Errors
            ///
            /// If it is longer than 256 MiB or over another limit, and so could not be read again.
            pub fn to_text(&self) -> Result<String, SceneError> {
                self.0.to_text()
            }

            /// Reads a scene file at once, without Bevy's asset system.
            ///
            /// # Errors
            ///
            /// If the file cannot be read, or as [`Self::from_text`]. The error names the file.
            pub fn load(path: impl AsRef<Path>) -> Result<Self, SceneError> {
                Scene::load(path.as_ref()).map(Self)
            }

            /// Writes a scene file. It is replaced in one step, so a failure leaves the old one whole.
            ///
            /// A scene that is already there keeps its comments, and whatever has not changed as it was spelt.
            /// Where that cannot be done, or the file is no scene, it is first copied to `.bak`.
            ///
            /// # Errors
            ///
            /// If the file cannot be written, or as [`Self::to_text`]. The error names the file.
            pub fn save(&self, path: impl AsRef<Path>) -> Result<(), SceneError> {
                self.0.save(path.as_ref())
            }
        }
    };
}
