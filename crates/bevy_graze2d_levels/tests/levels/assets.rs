//! Levels as assets.

use bevy::prelude::*;
use bevy_asset::{AssetLoadFailedEvent, AssetServer};
use bevy_graze2d::Collider;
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
        .insert(LevelRules::new(|_| Some(Collides::default().with_whole_tiles(true))));
    stage.app.update();
    stage.expect(&[(108.0, 8.0), (124.0, 8.0)], &[]);
    assert_eq!(stage.colliders(), 1);
}

#[test]
fn an_observer_sees_all_of_a_thing_and_may_despawn_it_or_the_level() {
    let object = |id: u32| format!(r#"<object id="{id}" x="{}" width="8" height="8"/>"#, 20 * id);
    let objects = format!("<objectgroup>{}</objectgroup>", [1, 2, 3].map(object).concat());
    for (despawns_level, left) in [(false, 3), (true, 0)] {
        let mut stage = Stage::new();
        stage.write("map.tmx", map(SQUARE, &format!("{TILESET}{}{objects}", layer("", &[3]))));
        stage.app.add_observer(
            move |add: On<Add, LevelItem>,
                  things: Query<(&LevelItem, &Collider)>,
                  parents: Query<&ChildOf>,
                  mut commands: Commands| {
                if things.get(add.entity).unwrap().0.id() == Some(2) {
                    let root = parents.root_ancestor(add.entity);
                    commands.entity(if despawns_level { root } else { add.entity }).despawn();
                }
            },
        );
        let handle = stage.app.world().resource::<AssetServer>().load("map.tmx");
        let rules = LevelRules::new(|_| Some(Collides::default().with_one_way(true)));
        let root = stage.app.world_mut().spawn((LevelRoot(handle), rules)).id();
        stage.step_until(|stage| {
            stage.app.world().get_entity(root).is_err() || stage.colliders() > 0
        });
        assert_eq!(stage.colliders(), left);
    }
}

#[test]
fn a_tileset_past_the_size_limit_is_refused_before_it_is_read_whole() {
    let mut stage = Stage::new();
    std::fs::File::create(stage.write("huge.tsx", "")).unwrap().set_len(100_000_000_000).unwrap();
    stage.write("map.tmx", map(SQUARE, r#"<tileset firstgid="1" source="huge.tsx"/>"#));
    let server = stage.app.world().resource::<AssetServer>().clone();
    let handle: Handle<Level> = server.load("map.tmx");
    stage.step_until(|_| server.load_state(&handle).is_failed());
    assert!(format!("{:?}", server.load_state(&handle)).contains("at most 256 MiB"));
}
