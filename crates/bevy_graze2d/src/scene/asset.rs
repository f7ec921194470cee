//! Scenes as Bevy assets, with hot reload.

bevy_graze::declare_scene_asset! {
    "bevy_graze2d";

    CollisionSceneRoot {
        /// ```
        /// # use bevy::prelude::*;
        /// # use bevy_asset::{AssetPlugin, AssetServer};
        /// # use bevy_graze2d::prelude::*;
        /// fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
        ///     commands.spawn(CollisionSceneRoot(assets.load("room.collision.ron")));
        /// }
        ///
        /// # let mut app = App::new();
        /// # app.add_plugins((MinimalPlugins, AssetPlugin::default()));
        /// app.add_plugins((CollisionPlugin, CollisionScenePlugin)).add_systems(Startup, spawn);
        /// # app.update();
        /// ```
    }
}
