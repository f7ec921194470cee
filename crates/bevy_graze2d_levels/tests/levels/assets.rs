//! Levels as assets.

use bevy::prelude::*;
use bevy_asset::{AssetLoadFailedEvent, AssetServer};
use bevy_graze2d_levels::prelude::*;

use crate::stage::{SQUARE, Stage, TILESET, layer, map};

#[test]
fn a_level_follows_its_files_its_rules_and_its_root() {
    let mut stage = Stage::new();
    let text = |tiles: &[u32]| {
        map(
            SQUARE,
            &format!(r#"<tileset firstgid="1" source="../set.tsx"/>{}"#, layer("Ground", tiles)),
        )
    };
    stage.write("set.tsx", TILESET);
    stage.write("maps/map.tmx", text(&[3]));
    let server = stage.app.world().resource::<AssetServer>().clone();
    let root = (LevelRoot(server.load("maps/map.tmx")), Transform::from_xyz(100.0, 0.0, 0.0));
    let root = stage.app.world_mut().spawn(root).id();
    stage.step_until(|stage| stage.at(108.0, 8.0).is_some());

    stage.write("maps/map.tmx", text(&[1, 3]));
    server.reload("maps/map.tmx");
    stage.step_until(|stage| stage.at(124.0, 8.0).is_some());
    stage.expect(&[], &[(108.0, 8.0)]);

    stage.write("set.tsx", "{}");
    server.reload("maps/map.tmx");
    stage.step_until(|stage| {
        !stage.app.world().resource::<Messages<AssetLoadFailedEvent<Level>>>().is_empty()
    });
    stage
        .app
        .world_mut()
        .entity_mut(root)
        .insert(LevelRules::new(|_| Some(Collides::default().with_whole_tiles())));
    stage.app.update();
    stage.expect(&[(108.0, 8.0), (124.0, 8.0)], &[]);
    assert_eq!(stage.colliders(), 1);
}
