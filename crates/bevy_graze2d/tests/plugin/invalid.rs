//! A bad collider is skipped with one warning, and spoils nothing else.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use crate::game::{Game, Heard::Started, at, take_warnings};

#[test]
fn a_stray_circle_spoils_no_other_pair() {
    for broad_phase in [BroadPhase::Auto, BroadPhase::SweepAndPrune, BroadPhase::RTree] {
        let mut game = Game::new();
        game.resource_mut::<CollisionConfig>().broad_phase = broad_phase;
        let (a, b) = game.add_pair();
        let stray = game.add(Collider::circle(1.0));
        for y in [-1e30, f32::INFINITY, f32::NAN] {
            game.set(stray, at(0.0, y));
            game.set(a, Collider::circle(1.0));
            game.step();
            game.expect(a, b, 1.0, Vec2::X);
            assert_eq!(game.resource::<CollisionStats>().counts.candidates, 1);
        }
    }
}

#[test]
fn one_warning_names_the_entity_and_the_cause() {
    let mut game = Game::new();
    let (a, b) = game.add_pair();
    game.set(b, (Name::new("boss"), Collider::circle(-2.0)));
    for x in [1.0, 1.1, 1.2] {
        game.set(b, at(x, 0.0));
        assert_eq!(game.step(), []);
    }
    let warnings = take_warnings();
    let [warning] = &warnings[..] else { panic!("{warnings:?}") };
    assert!(
        warning.contains(&format!("{b} (boss)")) && warning.contains("radius is -2"),
        "{warning}"
    );

    game.set(b, Collider::circle(1.0));
    assert_eq!(game.step(), [Started(a, b)]);
    assert_eq!(take_warnings(), [""; 0]);
}

#[test]
fn ancestors_that_form_a_loop_do_not_hang_the_step() {
    let mut game = Game::new();
    let (a, b) = game.add_pair();
    let parent = game.add((Transform::IDENTITY, ChildOf(b)));
    game.set(b, ChildOf(parent));
    // Only the step is run, so that this does not depend on how Bevy's propagation copes.
    game.app.configure_sets(PostUpdate, TransformSystems::Propagate.run_if(|| false));
    game.run_schedule(PostUpdate);
    let warnings = take_warnings();
    assert!(warnings.len() == 1 && warnings[0].contains("form a loop"), "{warnings:?}");

    game.unset::<ChildOf>(parent);
    assert_eq!(game.step(), [Started(a, b)]);
}

#[test]
fn a_very_deep_hierarchy_does_not_overflow_the_stack() {
    let mut game = Game::new();
    game.app.configure_sets(PostUpdate, TransformSystems::Propagate.run_if(|| false));
    let root = game.add(Transform::IDENTITY);
    let leaf = (0..30_000).fold(root, |parent, _| game.add((at(1.0, 0.0), ChildOf(parent))));
    game.set(leaf, Collider::circle(1.0));
    let other = game.add((Collider::circle(1.0), at(30_001.0, 0.0)));
    game.run_schedule(PostUpdate);
    game.expect(leaf, other, 1.0, Vec2::X);
}
