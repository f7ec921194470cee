//! Tiled's JSON gives what its XML gives.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::prelude::*;
use serde_json::json;

use crate::stage::{SQUARE, Stage, TILESET, layer, map, whole_tiles};

/// All that a game can see of a level.
fn contents(files: &[(&str, &str)]) -> Vec<(Name, Transform, Option<Collider>, LevelItem, bool)> {
    let mut stage = Stage::new();
    files.iter().for_each(|(name, text)| _ = stage.write(name, text));
    assert_eq!(stage.open(files[0].0, files[0].1, &whole_tiles()), Ok(vec![]));
    let world = stage.app.world_mut();
    let mut things =
        world.query::<(&Name, &Transform, Option<&Collider>, &LevelItem, Has<OneWay>)>();
    let owned = things.iter(world).map(|(name, place, collider, item, is_one_way)| {
        (name.clone(), *place, collider.cloned(), item.clone(), is_one_way)
    });
    owned.collect()
}

#[test]
fn tileds_own_exports_give_the_same_in_any_mix() {
    let tilesets = [include_str!("twins/set.tsx"), include_str!("twins/set.tsj")];
    for (maps, things) in [
        ([include_str!("twins/finite.tmx"), include_str!("twins/finite.tmj")], 7),
        ([include_str!("twins/infinite.tmx"), include_str!("twins/infinite.tmj")], 2),
    ] {
        let expected = contents(&[("map.tmx", maps[0]), ("set.tsx", tilesets[0])]);
        assert_eq!(expected.len(), things);
        for (name, map, tileset) in [("map.tmj", 1, 0), ("map.json", 1, 1), ("map.tmx", 0, 1)] {
            assert_eq!(contents(&[(name, maps[map]), ("set.tsx", tilesets[tileset])]), expected);
        }
    }
}

#[test]
fn a_template_with_a_tile_a_class_and_a_list_gives_the_same() {
    let properties = r#"<properties>
        <property name="lock" type="class" propertytype="Lock"><properties><property name="name" value="brass"/></properties></property>
        <property name="path" type="list"><item type="int" value="4"/><item value="end"/></property></properties>"#;
    let xml = format!(
        r#"<template><tileset firstgid="1" source="set.tsx"/><object name="chest" gid="2" width="32" height="32">{properties}</object></template>"#
    );
    let json = json!({
        "type": "template", "tileset": { "firstgid": 1, "source": "set.tsx" },
        "object": { "name": "chest", "gid": 2, "width": 32, "height": 32, "ellipse": false, "properties": [
            { "name": "lock", "type": "class", "propertytype": "Lock", "value": { "name": "brass" } },
            { "name": "path", "type": "list", "value": [{ "type": "int", "value": 4 }, { "type": "string", "value": "end" }] },
        ] },
    });
    let text =
        map(SQUARE, r#"<objectgroup><object id="3" template="chest" x="8" y="40"/></objectgroup>"#);
    let [from_xml, from_json] = [xml, json.to_string()].map(|template| {
        contents(&[("map.tmx", &text), ("set.tsx", TILESET), ("chest", &template)])
    });
    assert_eq!(from_json, from_xml);
    let found = ["lock", "lock.name", "path", "path.1"].map(|name| from_json[0].3.property(name));
    assert_eq!(found, ["Lock", "brass", "2", "end"].map(Some));
}

#[test]
fn json_from_before_tiled_1_2_gives_the_same() {
    let old = json!({
        "width": 4, "height": 4, "tilewidth": 16, "tileheight": 16, "orientation": "orthogonal", "version": 1,
        "tilesets": [{
            "firstgid": 1, "name": "set", "tilewidth": 16, "tileheight": 16, "image": "set.png",
            "tileproperties": { "2": { "one_way": true } },
            "tiles": { "2": { "type": "ice", "objectgroup": { "objects": [{ "id": 1, "width": 16, "height": 16 }] } } },
        }],
        "layers": [{ "name": "Ice", "type": "tilelayer", "width": 4, "height": 4, "data": [0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1] }],
    });
    let marked = r#""ice"><properties><property name="one_way" value="true"/></properties>"#;
    let tiles = layer("Ice", &[0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
    let expected =
        contents(&[("map.tmx", &map(SQUARE, &(TILESET.replace(r#""ice">"#, marked) + &tiles)))]);
    assert_eq!(expected.iter().filter(|thing| thing.4).count(), 1);
    assert_eq!(contents(&[("map.json", &old.to_string())]), expected);
}

#[test]
fn a_bad_object_is_reported_with_its_line() {
    let text = "{\"tilewidth\": 8, \"tileheight\": 8, \"layers\": [{\"objects\": [\n\
        {\"id\": 1, \"width\": 4, \"height\": 4},\n{\"id\": 2, \"x\": \"left\"}]}]}";
    let mut stage = Stage::new();
    let warnings = stage.open("map.tmj", text, &default()).unwrap();
    assert_eq!(
        warnings,
        [r#"map.tmj:3: object 2 is left out: its x is wrong: "left" is no number"#]
    );
    assert_eq!(stage.colliders(), 1);
}
