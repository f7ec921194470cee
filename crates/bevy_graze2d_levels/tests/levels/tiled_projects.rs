//! Tiled's worlds, and the classes of its projects.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::prelude::*;
use serde_json::json;

use crate::stage::{SQUARE, Stage, TILESET, layer, map};

/// Two maps, each with one solid cell at its origin.
fn stage_with_maps() -> Stage {
    let stage = Stage::new();
    stage.write("set.tsx", TILESET);
    let text = map(
        SQUARE,
        &format!(r#"<tileset firstgid="1" source="../set.tsx"/>{}"#, layer("Ice", &[3])),
    );
    stage.write("maps/room_1_0.tmx", &text);
    stage.write("maps/room_-2_3.tmx", &text);
    stage
}

#[test]
fn a_world_has_its_maps_where_its_list_and_its_patterns_put_them() {
    let world = json!({
        "maps": [{ "fileName": "room_1_0.tmx", "x": 1000, "y": -500 }],
        "patterns": [{ "regexp": r"room_(-?\d+)_(-?\d+)\.tmx", "multiplierX": 64, "multiplierY": 100, "offsetX": 5 }],
    });
    for as_asset in [false, true] {
        let mut stage = stage_with_maps();
        if as_asset {
            stage.write("maps/all.world", world.to_string());
            let handle = stage.app.world().resource::<AssetServer>().load("maps/all.world");
            stage.app.world_mut().spawn(LevelRoot(handle));
            stage.step_until(|stage| stage.colliders() > 0);
        } else {
            assert_eq!(stage.open("maps/all.world", world.to_string(), &default()), Ok(vec![]));
        }
        stage.expect(
            &[(1000.0, -500.0), (69.0, 0.0), (85.0, 16.0), (-123.0, 300.0)],
            &[(8.0, 8.0), (68.0, 0.0)],
        );
        assert!(stage.get::<LevelItem>(-120.0, 301.0).is_in("room_-2_3"));
    }
}

#[test]
fn a_world_says_what_is_wrong_with_it() {
    let listed = |name: &str| json!({ "maps": [{ "fileName": name }] });
    let pattern = |regexp: &str| json!({ "patterns": [{ "regexp": regexp }] });
    for (world, message) in [
        (listed("gone.tmx"), "maps/gone.tmx: it cannot be read"),
        (listed("all.world"), "this is a world, but is used as a map"),
        (pattern("room_(.*)"), "needs two groups"),
        (pattern("room_("), "is broken"),
        (pattern("hall_(.)_(.)"), "no file beside it fits the pattern"),
    ] {
        let outcome = stage_with_maps().open("maps/all.world", world.to_string(), &default());
        let said = outcome.map_or_else(|error| error, |warnings| warnings.concat());
        assert!(said.contains(message), "{said}");
    }
}

fn project() -> String {
    let member =
        |name: &str, kind: &str, value| json!({ "name": name, "type": kind, "value": value });
    let lock =
        json!({ "name": "lock", "type": "class", "propertyType": "Lock", "value": { "code": 9 } });
    let classes = json!([
        { "name": "Plank", "type": "class", "members": [member("one_way", "bool", json!(true)), lock] },
        { "name": "Lock", "type": "class", "members": [member("code", "int", json!(1)), member("metal", "string", json!("tin"))] },
        { "name": "Loop", "type": "class", "members": [{ "name": "next", "type": "class", "propertyType": "Loop", "value": {} }] },
        { "name": "Side", "type": "enum", "values": ["left", "right"] },
    ]);
    json!({ "folders": ["."], "propertyTypes": classes }).to_string()
}

#[test]
fn the_defaults_of_a_class_apply_to_objects_tiles_layers_and_tilesets() {
    let no = r#"<properties><property name="one_way" type="bool" value="false"/></properties>"#;
    let object = |x: u32, class: &str, inner: &str| {
        format!(r#"<object x="{x}" y="100" width="8" height="8" type="{class}">{inner}</object>"#)
    };
    let content = [
        TILESET.replace(r#""ice""#, r#""Plank""#),
        TILESET.replace(r#"firstgid="1""#, r#"firstgid="5" class="Plank""#),
        layer("Tiles", &[2, 3, 7]),
        format!(
            "<objectgroup>{}{}{}</objectgroup>",
            object(0, "Plank", ""),
            object(20, "Plank", no),
            object(40, "Loop", "")
        ),
        format!(r#"<objectgroup class="Plank">{}</objectgroup>"#, object(60, "", "")),
    ];
    for as_asset in [false, true] {
        let (mut stage, text) = (Stage::new(), map(SQUARE, &content.concat()));
        stage.write("game.tiled-project", project());
        if as_asset {
            stage.write("maps/caves/map.tmx", text);
            let handle = stage.app.world().resource::<AssetServer>().load("maps/caves/map.tmx");
            stage.app.world_mut().spawn(LevelRoot(handle));
            stage.step_until(|stage| stage.colliders() > 0);
        } else {
            assert_eq!(stage.open("maps/caves/map.tmx", text, &default()), Ok(vec![]));
        }
        let places = [
            (1.0, 1.0),
            (20.0, 1.0),
            (40.0, 1.0),
            (4.0, 104.0),
            (24.0, 104.0),
            (44.0, 104.0),
            (64.0, 104.0),
        ];
        let is_one_way = places.map(|(x, y)| {
            let entity = stage.at(x, y).unwrap().entity;
            stage.app.world().entity(entity).contains::<OneWay>()
        });
        assert_eq!(is_one_way, [false, true, true, true, false, false, true]);
        let plank = stage.get::<LevelItem>(4.0, 104.0);
        assert_eq!(
            ["lock.code", "lock.metal"].map(|name| plank.property(name)),
            [Some("9"), Some("tin")]
        );
    }
}

#[test]
fn a_map_can_name_its_project_which_can_name_object_types() {
    let content = r#"<properties><property name="project" type="file" value="../it.tiled-project"/></properties>
        <objectgroup><object type="Plank" width="8" height="8"/></objectgroup>"#;
    let types = r#"<objecttypes><objecttype name="Plank"><property name="one_way" type="bool" default="true"/></objecttype></objecttypes>"#;
    let level = Level::load_with("maps/map.tmx", |path| match path.extension().unwrap().to_str() {
        Some("tmx") => Ok(map(SQUARE, content).into()),
        Some("xml") => Ok(types.into()),
        _ => Ok(r#"{"objectTypesFile": "types.xml"}"#.into()),
    });
    assert!(level.unwrap().items().next().unwrap().is_set("one_way"));
}

#[test]
fn a_broken_project_is_a_warning_and_classes_that_multiply_are_refused() {
    let text =
        map(SQUARE, r#"<objectgroup><object type="C0" width="8" height="8"/></objectgroup>"#);
    let mut stage = Stage::new();
    stage.write("it.tiled-project", "{\n,}");
    let warnings = stage.open("map.tmx", &text, &default()).unwrap();
    assert!(
        warnings[0].starts_with("it.tiled-project:2: the defaults of its classes are left out")
    );
    assert_eq!(stage.colliders(), 1);

    let class = |index: u32| {
        let member = |name: &str| json!({ "name": name.repeat(100_000), "propertyType": format!("C{}", index + 1) });
        json!({ "name": format!("C{index}"), "members": [member("a"), member("b")] })
    };
    stage.write(
        "it.tiled-project",
        json!({ "propertyTypes": Vec::from_iter((0..40).map(class)) }).to_string(),
    );
    assert!(
        stage
            .open("map.tmx", &text, &default())
            .unwrap_err()
            .contains("1 GiB of shapes and properties")
    );
}
