//! Scenes as assets.

use std::{fs, time::Duration};

use bevy::prelude::*;
use bevy_asset::{AssetLoadFailedEvent, AssetPlugin, AssetServer};
use bevy_graze2d::prelude::*;

use crate::game::Game;

const FILE: &str = "level.collision.ron";

fn level(distance: f32) -> String {
    format!(
        "(version: 1, entities: [(shape: Circle(radius: 1)), (shape: Circle(radius: 1), position: ({distance}, 0))])"
    )
}

/// Assets load on another thread, so this steps until they have.
#[track_caller]
fn step_until(game: &mut Game, is_done: impl Fn(&mut Game) -> bool) {
    for _ in 0..20_000 {
        game.step();
        if is_done(game) {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("it never happened");
}

fn depths(game: &mut Game) -> Vec<f32> {
    game.collisions().iter().map(|hit| hit.contact.depth).collect()
}

#[test]
fn a_reload_replaces_the_scene_and_a_broken_one_keeps_it() {
    let folder = tempfile::tempdir().unwrap();
    let rewrite = |game: &Game, text: &str| {
        fs::write(folder.path().join(FILE), text).unwrap();
        game.resource::<AssetServer>().reload(FILE);
    };
    fs::write(folder.path().join(FILE), level(1.0)).unwrap();
    let mut game = Game::new();
    let file_path = folder.path().to_str().unwrap().to_owned();
    let assets = AssetPlugin { file_path, watch_for_changes_override: Some(false), ..default() };
    game.app.add_plugins((assets, CollisionScenePlugin));
    let handle = game.resource::<AssetServer>().load(FILE);
    let root = game.add((Name::new("level"), CollisionSceneRoot(handle)));
    let own_child = game.add(ChildOf(root));
    step_until(&mut game, |game| depths(game) == [1.0]);

    rewrite(&game, &level(1.5));
    step_until(&mut game, |game| depths(game) == [0.5]);
    assert_eq!(game.get::<Children>(root).unwrap().len(), 3);
    assert!(game.get_entity(own_child).is_ok());

    rewrite(&game, "(version: 1,\nentities: [(shap: 1)])");
    type Failures = Messages<AssetLoadFailedEvent<CollisionScene>>;
    step_until(&mut game, |game| !game.resource::<Failures>().is_empty());
    let message = game.resource_mut::<Failures>().drain().next().unwrap().error.to_string();
    assert!(message.contains("level.collision.ron:2:") && message.contains("`shap`"), "{message}");
    assert_eq!((game.step(), depths(&mut game)), (vec![], vec![0.5]));

    rewrite(&game, &level(0.5));
    step_until(&mut game, |game| depths(game) == [1.5]);
    let saved = CollisionScene::capture(&game).unwrap().to_text().unwrap();
    assert!(!saved.contains("children"), "the root is no part of the scene: {saved}");
}

#[test]
fn a_root_can_be_built_from_a_template_with_a_path() {
    let mut game = Game::new();
    let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
    game.app.add_plugins((assets, CollisionScenePlugin));
    let mut template: <CollisionSceneRoot as FromTemplate>::Template = default();
    template.0 = FILE.into();
    let root = game.spawn_empty().build_template(&template).unwrap();
    assert_eq!(root.0.path(), Some(&FILE.into()));
}

#[test]
#[should_panic(expected = "or after `AssetPlugin`")]
fn the_plugin_says_that_it_needs_assets() {
    Game::new().app.add_plugins(CollisionScenePlugin);
}
