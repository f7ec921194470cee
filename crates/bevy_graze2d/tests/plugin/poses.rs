//! A collider is where its sprite is drawn.

use std::{
    collections::BTreeSet,
    f32::consts::{FRAC_PI_2, FRAC_PI_4, PI},
};

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_graze2d::prelude::*;

use crate::game::{Game, Heard::Started, at};

fn scaled(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_scale(vec3(x, y, z))
}

fn turned(radians: f32) -> Transform {
    Transform::from_rotation(Quat::from_rotation_z(radians))
}

#[test]
fn mirroring_does_not_turn_collisions_off() {
    let triangle = Collider::from(Triangle2d::new(Vec2::ZERO, vec2(4.0, 0.0), vec2(0.0, 2.0)));
    for mirror in [scaled(-1.0, 1.0, 1.0), Transform::from_rotation(Quat::from_rotation_y(PI))] {
        let mut game = Game::new();
        let a = game.add((triangle.clone(), mirror));
        let b = game.add((Collider::circle(0.5), at(-1.0, -0.25)));
        game.step();
        game.expect(a, b, 0.25, Vec2::NEG_Y);
        game.set(b, at(1.0, -0.25));
        game.step();
        assert_eq!(game.between(a, b), None);
    }
}

#[test]
fn z_is_ignored_whatever_it_is() {
    for z in [0.0, 1e9, f32::NAN] {
        let mut game = Game::new();
        let parent = game.add(Transform::from_xyz(0.0, 0.0, z).with_scale(vec3(1.0, 1.0, z)));
        let a = game.add((Collider::circle(50.0), scaled(0.3, 0.3, z)));
        let b =
            game.add((Collider::circle(5.0), Transform::from_xyz(18.0, 0.0, z), ChildOf(parent)));
        game.step();
        game.expect(a, b, 2.0, Vec2::X);
    }
}

#[test]
fn a_scale_that_passes_through_zero_does_not_stick() {
    let mut game = Game::new();
    let (a, _) = game.add_pair();
    let steps = [1.0, 0.0, 1.0].map(|scale| {
        game.set(a, scaled(scale, scale, scale));
        (game.step(), game.collisions())
    });
    assert_eq!((steps[0].1.len(), steps[1].1.len()), (1, 0));
    assert_eq!(steps[2], steps[0]);
}

#[test]
fn a_squashed_circle_does_not_stay_round() {
    let mut game = Game::new();
    let a = game.add((Collider::circle(100.0), scaled(0.7, 0.3, 1.0)));
    let b = game.add((Collider::circle(5.0), at(0.0, 40.0)));
    assert_eq!(game.step(), []);
    game.set(b, at(0.0, 33.0));
    game.step();
    game.expect(a, b, 2.0, Vec2::Y);
}

#[test]
fn shear_is_not_lost() {
    let mut game = Game::new();
    let parent = game.add(scaled(2.0, 1.0, 1.0));
    let diamond = game.add((Collider::rectangle(2.0, 2.0), turned(FRAC_PI_4), ChildOf(parent)));
    let inside = game.add((Collider::circle(0.0), at(2.7, 0.0)));
    game.add((Collider::circle(0.0), at(1.5, 1.0)));
    assert_eq!(game.step(), [Started(diamond, inside)]);
}

#[test]
fn nothing_is_hit_at_the_origin_on_the_frame_of_its_spawn() {
    let mut game = Game::new();
    game.add(Collider::circle(10.0));
    game.step();
    game.add((Collider::circle(10.0), at(0.0, -100.0)));
    game.add((at(100.0, 0.0), children![Collider::circle(10.0)]));
    assert_eq!([game.step(), game.step()], [[], []]);
}

#[test]
fn a_parents_turn_does_not_arrive_late() {
    let mut game = Game::new();
    let parent = game.add(Transform::IDENTITY);
    let child = game.add((Collider::circle(1.0), at(5.0, 0.0), ChildOf(parent)));
    let other = game.add((Collider::circle(1.0), at(0.0, 6.5)));
    assert_eq!(game.step(), []);
    game.set(parent, turned(FRAC_PI_2));
    assert_eq!(game.step(), [Started(child, other)]);
    game.expect(child, other, 0.5, Vec2::Y);
}

#[test]
fn a_new_collider_does_not_forget_the_scale() {
    let mut game = Game::new();
    let a = game.add((Collider::rectangle(2.0, 2.0), scaled(2.0, 2.0, 2.0)));
    let b = game.add((Collider::circle(1.0), at(2.5, 0.0)));
    game.step();
    game.expect(a, b, 0.5, Vec2::X);
    game.set(a, Collider::rectangle(3.0, 3.0));
    assert_eq!(game.step(), []);
    game.expect(a, b, 1.5, Vec2::X);
}

#[test]
fn a_parent_turned_about_y_brings_its_childs_z_into_x() {
    let mut game = Game::new();
    let quarter = Quat::from_rotation_y(FRAC_PI_2);
    let parent = game.add(Transform::from_rotation(quarter));
    let back = Transform::from_xyz(0.0, 0.0, 5.0).with_rotation(quarter.inverse());
    let child = game.add((Collider::circle(1.0), back, ChildOf(parent)));
    let other = game.add((Collider::circle(1.0), at(6.5, 0.0)));
    game.step();
    game.expect(child, other, 0.5, Vec2::X);
}

#[test]
fn an_ancestor_that_is_disabled_or_has_no_transform_still_passes_its_pose_on() {
    let mut game = Game::new();
    let root = game.add((at(10.0, 0.0), Disabled));
    let group = game.add(ChildOf(root));
    let child = game.add((Collider::circle(1.0), ChildOf(group)));
    let other = game.add((Collider::circle(1.0), at(11.0, 0.0)));
    assert_eq!(game.step(), [Started(child, other)]);
}

#[test]
fn detection_writes_no_transform() {
    let mut game = Game::new();
    let (a, _) = game.add_pair();
    let changed = |game: &Game| game.entity(a).get_ref::<Transform>().unwrap().last_changed();
    let before = changed(&game);
    game.step();
    assert_eq!(changed(&game), before);
}

/// Rows keep changing places, and so which thread follows their parents.
#[test]
fn thousands_of_children_follow_parents_of_their_own_and_shared_ones() {
    let (mut game, mut rng) = (Game::new(), fastrand::Rng::with_seed(1));
    let root = game.add(at(0.0, 0.0));
    let parents = Vec::from_iter((0..2_500).map(|_| game.add((at(0.0, 0.0), ChildOf(root)))));
    // Each child is level with a wall of its own, and in it while its parent and the root add up to 1.
    let mut children = Vec::from_iter((0..5_000).map(|row| {
        let (parent, y) = (parents[rng.usize(..2_500)], 4.0 * row as f32);
        game.add((Collider::circle(0.25), at(1.0, y)));
        (game.add((Collider::circle(0.25), at(0.0, y), ChildOf(parent))), parent)
    }));
    for step in 0..8 {
        let moved = rng.choose_multiple(parents.iter().copied(), 500);
        for entity in moved.into_iter().chain((step % 4 == 3).then_some(root)) {
            game.set(entity, at(f32::from(rng.u8(..2)), 0.0));
        }
        (0..100).for_each(|_| assert!(game.despawn(children.swap_remove(rng.usize(..4_000)).0)));
        game.step();

        let x = |entity| game.get::<Transform>(entity).unwrap().translation.x;
        let inside = children.iter().filter(|&&(_, parent)| x(parent) + x(root) == 1.0);
        let expected = BTreeSet::from_iter(inside.map(|&(child, _)| child));
        let sides = game.collisions().into_iter().flat_map(|pair| [pair.entity, pair.other]);
        let found = BTreeSet::from_iter(sides.filter(|&side| game.get::<ChildOf>(side).is_some()));
        assert!(found == expected && found.len() > 300, "step {step}");
    }
}
