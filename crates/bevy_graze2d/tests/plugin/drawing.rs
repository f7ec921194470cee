//! What debug drawing hands to Bevy's gizmos, with no renderer.

use std::any::TypeId;

use bevy::prelude::*;
use bevy_asset::{AssetPlugin, Assets};
use bevy_camera::Camera;
use bevy_color::{Color, LinearRgba};
use bevy_gizmos::{GizmoAsset, GizmoHandles};
use bevy_graze2d::{
    debug::{CollisionGizmos, DebugColors},
    prelude::*,
};

use crate::game::{Game, at};

/// A game whose camera sees from -20 to 20 on each axis.
fn game() -> Game {
    let mut game = Game::new();
    game.app.add_plugins((AssetPlugin::default(), CollisionDebugPlugin, CollisionDebugPlugin));
    bevy_asset::AssetApp::init_asset::<GizmoAsset>(&mut game.app);
    let mut camera = Camera::default();
    camera.computed.clip_from_view =
        Mat4::from_translation(0.5 * Vec3::Z) * Mat4::from_scale(vec3(20.0, 20.0, 200.0).recip());
    game.add(camera);
    game
}

/// The points of all lines of one colour in the last frame.
fn drawn(game: &Game, color: fn(&DebugColors) -> Color) -> Vec<Vec2> {
    let wanted = LinearRgba::from(color(&DebugColors::default()));
    let handle =
        game.resource::<GizmoHandles>().handles()[&TypeId::of::<CollisionGizmos>()].as_ref();
    let Some(lines) = handle.and_then(|handle| game.resource::<Assets<GizmoAsset>>().get(handle))
    else {
        return Vec::new();
    };
    let lines = lines.buffer();
    let lists = lines.list_positions.iter().zip(&lines.list_colors);
    let all = lists.chain(lines.strip_positions.iter().zip(&lines.strip_colors));
    all.filter(|(_, color)| **color == wanted).map(|(point, _)| point.xy()).collect()
}

#[track_caller]
fn expect_circles(points: &[Vec2], centers: &[Vec2]) {
    let is_on = |point: &Vec2, center: &Vec2| (point.distance(*center) - 1.0).abs() < 1e-4;
    assert!(
        points.iter().all(|point| centers.iter().any(|center| is_on(point, center))),
        "{points:?}"
    );
    assert!(
        centers.iter().all(|center| points.iter().filter(|point| is_on(point, center)).count() > 8)
    );
}

#[test]
fn shapes_are_coloured_by_their_state_and_only_those_in_view_are_drawn() {
    let mut game = game();
    game.add_pair();
    let circle = |x, y| (Collider::circle(1.0), at(x, y));
    let mover = game.add(circle(0.0, 5.0));
    game.add(circle(20.5, 0.0));
    game.add(circle(22.0, 9.0));
    game.add((circle(0.0, -5.0), ColliderDisabled));
    game.add((circle(0.0, -25.0), ColliderDisabled));
    game.add((Collider::circle(-1.0), at(-10.0, 0.0)));
    for step in 0..10 {
        game.set(mover, at(0.0, 5.0 + step as f32));
        game.step();
    }
    expect_circles(&drawn(&game, |colors| colors.colliding), &[Vec2::ZERO, Vec2::X]);
    expect_circles(&drawn(&game, |colors| colors.free), &[vec2(0.0, 14.0)]);
    expect_circles(&drawn(&game, |colors| colors.resting), &[vec2(20.5, 0.0)]);
    expect_circles(&drawn(&game, |colors| colors.disabled), &[vec2(0.0, -5.0)]);
    let cross = drawn(&game, |colors| colors.invalid);
    assert!(!cross.is_empty() && cross.iter().all(|point| point.distance(vec2(-10.0, 0.0)) < 1.0));
}

#[test]
fn a_normal_is_as_long_as_the_depth_times_the_scale() {
    let mut game = game();
    game.add_pair();
    game.resource_mut::<CollisionDebug>().normal_scale = 3.0;
    game.step();
    assert_eq!(drawn(&game, |colors| colors.normals)[..2], [vec2(0.5, 0.0), vec2(3.5, 0.0)]);
}

#[test]
fn each_element_can_be_switched_as_a_whole_by_layer_and_by_entity() {
    let elements: [(DebugElement, fn(&DebugColors) -> Color); 7] = [
        (DebugElement::Shapes, |colors| colors.colliding),
        (DebugElement::Bounds, |colors| colors.bounds),
        (DebugElement::Candidates, |colors| colors.candidates),
        (DebugElement::Points, |colors| colors.points),
        (DebugElement::Normals, |colors| colors.normals),
        (DebugElement::Tree, |colors| bevy_color::Hue::rotate_hue(&colors.tree, 0.0)),
        (DebugElement::Strips, |colors| colors.strips),
    ];
    for (element, color) in elements {
        let mut game = game();
        let (a, b) = game.add_pair();
        if element == DebugElement::Tree {
            game.resource_mut::<CollisionConfig>().broad_phase = BroadPhase::RTree;
        }
        let mut is_drawn = |layers: u32, choice: Option<bool>| {
            game.resource_mut::<CollisionDebug>().show_on(element, layers);
            for entity in [a, b] {
                game.set(
                    entity,
                    (Collider::circle(1.0), ColliderDebug::default().with(element, choice)),
                );
            }
            game.step();
            !drawn(&game, color).is_empty()
        };
        assert!(
            is_drawn(u32::MAX, None) && !is_drawn(0, None) && is_drawn(0b01, None),
            "{element:?}"
        );
        assert_eq!(is_drawn(0b10, None), element == DebugElement::Strips, "{element:?}");
        if !matches!(element, DebugElement::Tree | DebugElement::Strips) {
            assert!(is_drawn(0, Some(true)) && !is_drawn(u32::MAX, Some(false)), "{element:?}");
        }
    }
}

#[test]
fn a_swept_path_is_drawn_from_where_it_began() {
    let mut game = game();
    let bullet = game.add((Collider::circle(1.0), Swept, at(-10.0, 0.0)));
    game.step();
    game.set(bullet, at(10.0, 5.0));
    game.step();
    let points = drawn(&game, |colors| colors.paths);
    assert_eq!(points[..2], [vec2(-10.0, 0.0), vec2(10.0, 5.0)]);
    expect_circles(&points[2..], &[vec2(-10.0, 0.0)]);
    game.step();
    assert_eq!(drawn(&game, |colors| colors.paths), []);
}

#[test]
fn a_flight_is_drawn_through_its_bounces() {
    let mut game = game();
    game.insert_resource(bevy::time::TimeUpdateStrategy::FixedTimesteps(1));
    game.add((Collider::rectangle(2.0, 30.0), at(11.0, 0.0)));
    game.step();
    game.add(Projectile::new(vec2(16.0, 8.0) * 64.0).with_bounce(1));
    game.step();
    let points: Vec<_> = drawn(&game, |colors| colors.paths).into_iter().map(Vec2::round).collect();
    assert_eq!(points, [Vec2::ZERO, vec2(10.0, 5.0), vec2(10.0, 5.0), vec2(4.0, 8.0)]);
    assert!(drawn(&game, |colors| colors.normals)[0].abs_diff_eq(vec2(10.0, 5.0), 1e-3));
}

#[test]
fn a_grid_is_drawn_only_where_it_is_exposed_and_in_view() {
    let mut game = game();
    let mut grid = TileGrid::new(UVec2::new(1000, 3), Vec2::splat(4.0)).unwrap();
    (0..3000).for_each(|index| grid.set(UVec2::new(index / 3, index % 3), Tile::SOLID).unwrap());
    game.add((Collider::grid(grid), at(-2001.0, 0.0)));
    game.step();
    let points = drawn(&game, |colors| colors.free);
    assert_eq!(points.len(), 2 * 2 * 11);
    assert!(points.iter().all(|point| point.x.abs() < 24.0 && [0.0, 12.0].contains(&point.y)));
}

#[test]
fn the_arrow_of_a_one_way_grid_is_on_its_tile() {
    let mut game = game();
    let mut grid = TileGrid::new(UVec2::splat(8), Vec2::splat(2.0)).unwrap();
    grid.set(UVec2::ZERO, Tile::SOLID).unwrap();
    game.add((Collider::grid(grid), OneWay(Dir2::Y)));
    game.step();
    let points = drawn(&game, |colors| colors.free);
    assert!(points.iter().any(|point| point.abs_diff_eq(Vec2::ONE, 1e-4)), "{points:?}");
    assert!(points.iter().all(|point| point.is_nan() || point.x <= 2.0), "{points:?}");
}

#[test]
fn one_space_can_be_drawn_alone() {
    let mut game = game();
    game.add_pair();
    let circle = |y| (Collider::circle(1.0), at(0.0, y));
    game.add((circle(5.0), CollisionSpace(3)));
    game.add((circle(-5.0), CollisionSpace(3), ColliderDisabled));
    game.add((circle(-9.0), ColliderDisabled));
    game.step();
    assert!(!drawn(&game, |colors| colors.normals).is_empty());
    expect_circles(&drawn(&game, |colors| colors.free), &[vec2(0.0, 5.0)]);

    game.insert_resource(DebugSpace(Some(3)));
    game.step();
    assert!(
        drawn(&game, |colors| colors.normals).is_empty()
            && drawn(&game, |colors| colors.colliding).is_empty()
    );
    expect_circles(&drawn(&game, |colors| colors.free), &[vec2(0.0, 5.0)]);
    expect_circles(&drawn(&game, |colors| colors.disabled), &[vec2(0.0, -5.0)]);
}
