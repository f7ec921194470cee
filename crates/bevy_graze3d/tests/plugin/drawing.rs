//! What debug drawing hands to Bevy's gizmos, with no renderer.

use bevy_asset::{AssetApp, AssetPlugin, Assets};
use bevy_camera::{Camera, CameraProjection, PerspectiveProjection};
use bevy_gizmos::{GizmoAsset, GizmoHandles};
use bevy_graze3d::debug::{CollisionGizmos, DebugColors};

use super::*;

#[test]
fn what_the_camera_sees_is_drawn_on_its_surface_and_in_the_colour_of_its_state() {
    let mut app = new_app();
    app.add_plugins((
        AssetPlugin::default(),
        CollisionDebugPlugin,
        bevy_graze2d::debug::CollisionDebugPlugin,
    ))
    .init_asset::<GizmoAsset>();
    let mut camera = Camera::default();
    camera.computed.clip_from_view =
        PerspectiveProjection { fov: 1.0, ..default() }.get_clip_from_view();
    let world = app.world_mut();
    world.spawn((camera, Transform::from_xyz(0.0, 0.0, 20.0)));
    world.spawn_batch([0.0, 0.75].map(|y| (Collider::default(), Transform::from_xyz(0.0, y, 0.0))));
    let places = [vec3(5.0, 0.0, 0.0), vec3(30.0, 0.0, 0.0), vec3(0.0, 0.0, 30.0)];
    world.spawn_batch(
        places.map(|place| (Collider::sphere(1.0), Transform::from_translation(place))),
    );
    app.update();

    let handle = app.world().resource::<GizmoHandles>().handles()
        [&std::any::TypeId::of::<CollisionGizmos>()]
        .as_ref();
    let lines = app.world().resource::<Assets<GizmoAsset>>().get(handle.unwrap()).unwrap().buffer();
    let drawn = |wanted: bevy_color::Color| {
        let all = lines
            .list_positions
            .iter()
            .zip(&lines.list_colors)
            .chain(lines.strip_positions.iter().zip(&lines.strip_colors));
        Vec::from_iter(
            all.filter(|(_, color)| **color == wanted.to_linear()).map(|(&point, _)| point),
        )
    };
    let colors = DebugColors::default();
    let (boxes, ball, dots) = (drawn(colors.colliding), drawn(colors.free), drawn(colors.points));
    assert!(boxes.len() == 2 * 24 && boxes.iter().all(|end| end.xz().abs() == Vec2::splat(0.5)));
    assert!(ball.len() > 30 && ball.iter().all(|end| (end.distance(places[0]) - 1.0).abs() < 1e-5));
    assert!(
        dots.len() >= 16 && dots.iter().all(|end| end.abs().distance(vec3(0.5, 0.375, 0.5)) < 0.1)
    );
}
