//! What only a window needs: the camera, the light, the balls' looks and the score.

use bevy::{
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    prelude::*,
};
use bevy_egui::{EguiContexts, EguiPlugin, EguiPrimaryContextPass, egui};
use bevy_graze3d::prelude::*;

use crate::{BALL_RADIUS, Ball, Gem, Score};

const BALL: Color = Color::srgb(1.0, 0.25, 0.2);

/// Where a ball has been: its start, and each impact.
#[derive(Component)]
struct Trail(Vec<Vec3>);

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin::default())
        .insert_resource(ClearColor(Color::srgb(0.45, 0.62, 0.85)))
        .add_systems(Startup, set_stage)
        .add_systems(Update, (dress_balls, draw_trails))
        .add_systems(EguiPrimaryContextPass, show_score)
        .add_observer(|hit: On<Impact>, mut trails: Query<&mut Trail>| {
            trails.get_mut(hit.entity).into_iter().for_each(|mut trail| trail.0.push(hit.point));
        });
}

fn set_stage(mut commands: Commands) {
    let sun = DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(-2.0, 5.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let lens = Projection::from(PerspectiveProjection { fov: 1.1, ..default() });
    commands.spawn((
        Camera3d::default(),
        lens,
        Tonemapping::None,
        DebandDither::Disabled,
        AmbientLight { brightness: 350.0, ..default() },
    ));
}

fn dress_balls(
    balls: Query<(Entity, &Transform), Added<Ball>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
    mut commands: Commands,
) {
    for (ball, transform) in &balls {
        let looks =
            (Mesh3d(meshes.add(Sphere::new(BALL_RADIUS))), MeshMaterial3d(materials.add(BALL)));
        commands
            .entity(ball)
            .try_insert((looks, Trail(vec![transform.translation - 0.3 * Vec3::Y])));
    }
}

fn draw_trails(trails: Query<(&Trail, &Transform)>, mut gizmos: Gizmos) {
    for (trail, transform) in &trails {
        gizmos.linestrip(trail.0.iter().copied().chain([transform.translation]), BALL);
    }
}

fn show_score(score: Res<Score>, gems: Query<(), With<Gem>>, mut contexts: EguiContexts) -> Result {
    let Score { gems: found, ricochets } = *score;
    egui::Window::new("score").title_bar(false).resizable(false).show(contexts.ctx_mut()?, |ui| {
        ui.heading(format!("Gems: {found} of {}   Ricochets: {ricochets}", found as usize + gems.count()));
        ui.label("WASD walks, space jumps, and a click or F throws.\nThe arrow keys or a right-drag look round.");
    });
    Ok(())
}
