//! A scene as a Bevy asset. Edit `assets/scenes/poses.collision.ron` while this runs, and save it.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CollisionPlugin, CollisionScenePlugin, CollisionDebugPlugin))
        .add_systems(Startup, spawn)
        .run();
}

fn spawn(assets: Res<AssetServer>, mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn(CollisionSceneRoot(assets.load("scenes/poses.collision.ron")));
}
