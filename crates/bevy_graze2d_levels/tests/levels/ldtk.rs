//! LDtk projects.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::prelude::*;
use serde_json::{Value, json};

use crate::stage::Stage;

/// A level of 3 by 2 cells of 8, whose layer is 1 to the right and 2 down. A ladder is at its upper
/// left, and rock at its lower right.
fn room(name: &str, x: i32, y: i32) -> Value {
    let layer = |kind: &str, values: &[i32]| {
        json!({
            "__identifier": "Walls", "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8,
            "__pxTotalOffsetX": 1, "__pxTotalOffsetY": 2, "layerDefUid": 5, "intGridCsv": values,
        })
    };
    let layers = [layer("Entities", &[]), layer("IntGrid", &[2, 0, 0, 0, 0, 1])];
    json!({ "identifier": name, "worldX": x, "worldY": y, "pxWid": 24, "pxHei": 16, "layerInstances": layers })
}

fn project(layout: &str, rooms: &[Value]) -> Value {
    let values =
        json!([{ "value": 1, "identifier": "rock" }, { "value": 2, "identifier": "ladder" }]);
    json!({ "defs": { "layers": [{ "uid": 5, "intGridValues": values }] }, "worldLayout": layout, "levels": rooms })
}

fn open(stage: &mut Stage, project: &Value, rules: &LevelRules) -> Result<Vec<String>, String> {
    stage.open("world.ldtk", project.to_string(), rules)
}

#[test]
fn levels_are_where_their_layout_puts_them() {
    for (layout, (x, y)) in [
        ("Free", (-100.0, 50.0)),
        ("LinearHorizontal", (24.0, 0.0)),
        ("LinearVertical", (0.0, 16.0)),
    ] {
        let mut own = project(layout, &[room("A", 0, 0), room("B", -100, 50)]);
        let mut listed = project("", &[]);
        listed["worlds"] = json!([{ "worldLayout": layout, "levels": own["levels"] }]);
        listed["worldLayout"].take();
        for project in [&mut own, &mut listed] {
            let mut stage = Stage::new();
            assert_eq!(open(&mut stage, project, &default()), Ok(vec![]));
            stage.expect(
                &[(1.0, 2.0), (x + 9.0, y + 10.0), (x + 25.0, y + 18.0)],
                &[(0.9, 4.0), (x + 13.0, y + 14.0)],
            );
            assert_eq!(stage.get::<Name>(x + 20.0, y + 14.0).as_str(), "B/Walls");
        }
    }
}

#[test]
fn the_game_chooses_its_solid_values_and_levels() {
    let ladders = CollisionLayers::new(0b10, u32::MAX);
    let rules = LevelRules::new(move |item| match (item.value(), item.class()) {
        (Some(1), _) => Some(Collides::default()),
        (_, "ladder") if item.is_in("B") => Some(Collides::new(ladders)),
        _ => None,
    });
    let mut stage = Stage::new();
    open(&mut stage, &project("Free", &[room("A", 0, 0), room("B", 100, 0)]), &rules).unwrap();
    stage.expect(&[(20.0, 14.0), (120.0, 14.0)], &[(4.0, 4.0)]);
    assert_eq!(*stage.get::<CollisionLayers>(104.0, 4.0), ladders);
}

#[test]
fn a_level_may_be_in_a_file_of_its_own() {
    let (mut stage, mut stub) = (Stage::new(), room("A", 40, 0));
    stub["layerInstances"].take();
    stub["externalRelPath"] = json!("world/A.ldtkl");
    let project = project("GridVania", &[stub]);
    let missing = open(&mut stage, &project, &default()).unwrap_err();
    assert!(
        missing.starts_with("world/A.ldtkl: it cannot be read")
            && missing.contains("open world.ldtk"),
        "{missing}"
    );

    let alone = stage.open("world/A.ldtkl", format!("\u{feff}{}", room("A", 40, 0)), &default());
    assert_eq!(
        alone.unwrap_err(),
        "world/A.ldtkl: this is one level of a project: open its .ldtk file"
    );
    assert_eq!(open(&mut stage, &project, &default()), Ok(vec![]));
    stage.expect(&[(60.0, 14.0)], &[(20.0, 14.0)]);
}

#[test]
fn a_bad_layer_is_reported_and_a_bad_file_refused() {
    for (field, value, cause) in [
        ("__cWid", 4, "6 values for 4 by 2 cells"),
        ("__cHei", 1 << 30, "from 1 to 32768"),
        ("__gridSize", -8, "-8"),
    ] {
        let (mut stage, mut bad) = (Stage::new(), room("A", 0, 0));
        bad["layerInstances"][1][field] = json!(value);
        let warnings =
            open(&mut stage, &project("Free", &[bad, room("B", 100, 0)]), &default()).unwrap();
        assert!(
            warnings[0].starts_with(r#"world.ldtk: the layer "Walls" of "A""#)
                && warnings[0].contains(cause),
            "{warnings:?}"
        );
        assert_eq!(stage.colliders(), 1);
    }
    let deep = format!("{{\"x\": {}", "[".repeat(200_000));
    for (text, cause) in [
        ("{\n\"defs\": {}}", "world.ldtk:2: missing field `layers`"),
        (&deep, "world.ldtk:1: the file ends too early"),
    ] {
        let message = Stage::new().open("world.ldtk", text, &default()).unwrap_err();
        assert!(message.starts_with(cause), "{message}");
    }
}

#[test]
fn worlds_and_depths_that_overlap_can_be_told_apart() {
    let mut cellar = room("A", 100, 0);
    cellar["worldDepth"] = json!(-1);
    let mut project = project("Free", &[]);
    project["worlds"] = json!([{ "identifier": "Town", "levels": [room("A", 0, 0)] }, { "identifier": "Keep", "levels": [room("A", 50, 0), cellar] }]);
    let rules = LevelRules::new(|item| {
        (item.is_in("Keep") && item.property("worldDepth") == Some("0")).then(Collides::default)
    });
    let mut stage = Stage::new();
    open(&mut stage, &project, &rules).unwrap();
    stage.expect(&[(54.0, 4.0)], &[(4.0, 4.0), (104.0, 4.0)]);
}

/// A level at (100, 50) with a field, and cells of 8:
/// - `Walls` has rock, which is in a group, and a ladder with a tagged tile on it.
/// - `Deco` has a plain tile at (0, 1), and a tile with two tags at (2, 0).
/// - `Trees` has one tile of 16 that stands in the middle of the cell (1, 1), shifted by 1.
/// - `Things` has a door of 4 by 10 that stands on (20, 40).
fn rich_project() -> Value {
    let layer = |name: &str, kind: &str, uid: i32, more: Value| {
        let mut layer = json!({
            "__identifier": name, "__type": kind, "__cWid": 3, "__cHei": 2, "__gridSize": 8, "__tilesetDefUid": uid,
            "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "layerDefUid": uid,
        });
        layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        layer
    };
    let field = |name: &str, value: Value| json!({ "__identifier": name, "__value": value });
    let fields = [
        field("keys", json!(["red", "blue"])),
        field("to", json!({ "cx": 3, "cy": 4.0 })),
        field("note", json!(null)),
    ];
    let door = json!({
        "__identifier": "Door", "iid": "d1", "px": [20, 40], "__pivot": [0.5, 1], "width": 4, "height": 10,
        "__tags": ["solid"], "fieldInstances": fields,
    });
    let tiles =
        json!([{ "px": [16, 0], "t": 7 }, { "px": [0, 8], "t": 1 }, { "px": [0, 8], "t": 2 }]);
    let mut room = room("Cave", 100, 50);
    room["fieldInstances"] = json!([field("dark", json!(true))]);
    room["layerInstances"] = json!([
        layer("Things", "Entities", 0, json!({ "entityInstances": [door] })),
        layer(
            "Walls",
            "IntGrid",
            1,
            json!({ "intGridCsv": [1, 2, 0, 0, 0, 0], "autoLayerTiles": [{ "px": [0, 0], "t": 1 }] })
        ),
        layer("Deco", "Tiles", 2, json!({ "gridTiles": tiles })),
        layer("Trees", "AutoLayer", 3, json!({ "autoLayerTiles": [{ "px": [9, 8], "t": 0 }] })),
    ]);
    let mut project = project("Free", &[room]);
    project["defs"] = json!({
        "layers": [
            { "uid": 1, "intGridValuesGroups": [{ "uid": 4, "identifier": "ground" }], "intGridValues": [
                { "value": 1, "identifier": "rock", "groupUid": 4 }, { "value": 2, "identifier": "ladder", "groupUid": 0 }] },
            { "uid": 3, "tilePivotX": 0.5, "tilePivotY": 1 },
        ],
        "tilesets": [
            { "uid": 2, "tileGridSize": 8, "enumTags": [{ "enumValueId": "Spike", "tileIds": [7] }, { "enumValueId": "Metal", "tileIds": [7] }] },
            { "uid": 3, "tileGridSize": 16 },
        ],
    });
    project
}

#[test]
fn entities_and_tiles_collide_only_when_chosen_and_a_project_may_end_in_json() {
    let mut stage = Stage::new();
    assert_eq!(stage.open("world.json", rich_project().to_string(), &default()), Ok(vec![]));
    assert_eq!(stage.colliders(), 1);
    let world = stage.app.world_mut();
    let (door, place) = world
        .query_filtered::<(&LevelItem, &Transform), Without<Collider>>()
        .single(world)
        .unwrap();
    assert_eq!(
        (door.class(), door.layer(), place.translation),
        ("Door", "Things", vec3(120.0, -90.0, 0.0))
    );
    let found = ["keys", "keys.1", "to.cy", "iid", "dark", "note"].map(|name| door.property(name));
    assert_eq!(found, [Some("2"), Some("blue"), Some("4"), Some("d1"), Some("true"), None]);
}

#[test]
fn rules_choose_by_layer_tag_group_entity_and_field() {
    let (rock, ladder, plain, spike) = ((101.0, 51.0), (114.0, 50.0), (101.0, 65.0), (123.0, 51.0));
    let (door, tree) = ([(118.0, 80.0), (122.0, 90.0)], [(105.0, 50.0), (121.0, 66.0)]);
    for (name, inside, outside) in [
        ("ground", vec![rock], vec![ladder]),
        ("2", vec![ladder], vec![rock]),
        ("Deco", vec![plain, spike], vec![rock, ladder]),
        ("Spike", vec![spike], vec![plain]),
        ("Metal", vec![spike], vec![plain]),
        ("Trees", tree.into(), vec![(104.9, 60.0), (121.1, 60.0), (110.0, 66.1)]),
        ("Door", door.into(), vec![(117.9, 85.0), (120.0, 90.1), rock]),
        ("solid", door.into(), vec![rock]),
        ("keys.0=red", door.into(), vec![rock]),
        ("dark", vec![rock, plain, door[0]], vec![]),
    ] {
        let rules = LevelRules::new(move |item| {
            item.matches(name).then(|| Collides::default().with_whole_tiles(true))
        });
        let mut stage = Stage::new();
        open(&mut stage, &rich_project(), &rules).unwrap();
        stage.expect(&inside, &outside);
    }
}
