//! The least that a game needs: the plugin, two colliders, and a system that reads events.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

#[derive(Component)]
struct Ball;

fn main() {
    App::new()
        .add_plugins((DefaultPlugins, CollisionPlugin, CollisionDebugPlugin))
        .add_systems(Startup, spawn)
        .add_systems(Update, (swing, announce))
        .run();
}

fn spawn(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn(Collider::rectangle(400.0, 160.0));
    commands.spawn((Ball, Collider::circle(70.0)));
}

fn swing(time: Res<Time>, mut ball: Single<&mut Transform, With<Ball>>) {
    ball.translation = vec3(340.0 * ops::sin(0.7 * time.elapsed_secs()), 115.0, 0.0);
}

fn announce(mut started: MessageReader<CollisionStarted>) {
    for event in started.read() {
        info!("a hit, {:.1} deep along {:.2}", event.contact.depth, event.contact.normal);
    }
}
