//! Pointer observers on colliders, through Bevy's own picking.

use bevy::prelude::*;
use bevy_camera::{Camera, NormalizedRenderTarget, visibility::RenderLayers};
use bevy_graze2d::prelude::*;
use bevy_picking::{
    InteractionPlugin, Pickable, PickingPlugin, PickingSystems,
    backend::ray::{RayId, RayMap},
    events::{Pointer, Press},
    pointer::{Location, PointerAction, PointerButton, PointerId, PointerInput},
};

use crate::game::Game;

#[derive(Resource, Default)]
struct Pressed(Vec<Entity>);

/// Presses at (5, 5), over three circles, and returns the Z of those that hear it.
fn press(edit: fn(&mut Game, [Entity; 3])) -> Vec<f32> {
    let mut game = Game::new();
    game.app
        .add_plugins((PickingPlugin, InteractionPlugin, CollisionPickingPlugin))
        .init_resource::<Pressed>();
    let camera = game.add(Camera::default());
    // With no window, Bevy makes no ray of its own.
    let aim = move |mut rays: ResMut<RayMap>| {
        rays.map.insert(
            RayId::new(camera, PointerId::Mouse),
            Ray3d::new(vec3(5.0, 5.0, 1000.0), Dir3::NEG_Z),
        );
    };
    game.app.add_systems(
        PreUpdate,
        aim.after(PickingSystems::ProcessInput).before(PickingSystems::Backend),
    );
    game.add(PointerId::Mouse);
    game.add((Collider::circle(6.0), Transform::from_xyz(0.0, 0.0, 9.0)));
    let circles = [1.0, 3.0, 2.0]
        .map(|z| game.add((Collider::circle(8.0), Transform::from_xyz(0.0, 0.0, z))));
    game.add_observer(|press: On<Pointer<Press>>, mut pressed: ResMut<Pressed>| {
        pressed.0.push(press.entity)
    });
    edit(&mut game, circles);
    game.step();

    let location = Location {
        target: NormalizedRenderTarget::None { width: 9, height: 9 },
        position: Vec2::ZERO,
    };
    for action in
        [PointerAction::Move { delta: Vec2::ZERO }, PointerAction::Press(PointerButton::Primary)]
    {
        game.write_message(PointerInput::new(PointerId::Mouse, location.clone(), action));
        game.step();
    }
    game.resource::<Pressed>()
        .0
        .iter()
        .map(|&entity| game.get::<Transform>(entity).unwrap().translation.z)
        .collect()
}

#[test]
fn the_topmost_collider_under_the_pointer_hears_a_press() {
    assert_eq!(press(|_, _| {}), [3.0]);
    assert_eq!(press(|game, circles| game.set(circles[1], Pickable::IGNORE)), [2.0]);
    assert_eq!(press(|game, circles| game.set(circles[1], RenderLayers::layer(1))), [2.0]);
}

#[test]
fn picking_can_be_kept_to_layers_or_to_marked_colliders() {
    let by_layer = |game: &mut Game, circles: [Entity; 3]| {
        game.insert_resource(CollisionPicking::default().with_layers(0b10));
        game.set(circles[0], CollisionLayers::new(0b10, 0));
    };
    let by_marker = |game: &mut Game, circles: [Entity; 3]| {
        game.insert_resource(CollisionPicking::default().with_require_markers(true));
        game.set(circles[2], Pickable::default());
    };
    assert_eq!([press(by_layer), press(by_marker)], [[1.0], [2.0]]);
}

#[test]
fn a_camera_picks_in_its_own_space() {
    assert_eq!(press(|game, circles| game.set(circles[1], CollisionSpace(1))), [2.0]);
    let upstairs = |game: &mut Game, circles: [Entity; 3]| {
        let camera = game.query_filtered::<Entity, With<Camera>>().single(game).unwrap();
        game.set(circles[0], CollisionSpace(1));
        game.set(camera, ChildOf(circles[0]));
    };
    assert_eq!(press(upstairs), [1.0]);
}
