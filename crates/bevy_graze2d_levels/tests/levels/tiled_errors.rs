//! What cannot be read names its file, its cause and the way out, and a bad object loses no map.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::prelude::default;
use bevy_graze2d_levels::Level;
use flate2::write::ZlibEncoder;

use crate::stage::{SQUARE, Stage, TILESET, layer, map};

#[track_caller]
fn expect_start(message: &str, start: &str, later: &str) {
    assert!(message.starts_with(start) && message.contains(later), "{message}");
}

#[test]
fn a_map_that_cannot_be_read_says_why() {
    let mut bomb = ZlibEncoder::new(Vec::new(), default());
    bomb.write_all(&vec![0; 1 << 20]).unwrap();
    let data = |data: &str| {
        map(
            SQUARE,
            &format!(r#"<layer name="Ground" width="4" height="4"><data {data}</data></layer>"#),
        )
    };
    let using = |file: &str| map(SQUARE, &format!(r#"<tileset firstgid="1" source="{file}"/>"#));
    let whole = map(SQUARE, &layer("Ground", &[]));
    for (text, start, later) in [
        (r#" { "type": "map" }"#.into(), "map.tmx:1: the map needs a tilewidth", ""),
        (using("set.tsj"), "set.tsj:1: the JSON is broken", "fix it"),
        (using("gone.tsx"), "gone.tsx: it cannot be read", "open map.tmx in its editor"),
        (using("bad.tsx"), "bad.tsx:1: the tileset needs a tilewidth", ""),
        (using("map.tmx"), "map.tmx: this is a map, but is used as a tileset", ""),
        (String::new(), "map.tmx: the file is empty", ""),
        ("walls".into(), "map.tmx: this is not one of Tiled's or LDtk's files", ""),
        (whole[..whole.len() - 7].into(), "map.tmx:3: the file ends too early", "restore it"),
        (map(SQUARE, "\n<group></layer>"), "map.tmx:4: the XML is broken", "group"),
        (whole.replace("orthogonal", "round"), "map.tmx:2: its orientation is wrong", "round"),
        (
            data(r#"encoding="csv">1,2,3"#),
            r#"map.tmx:3: the layer "Ground""#,
            "3 tiles for 16 cells",
        ),
        (data(r#"encoding="csv">1;2"#), "map.tmx:3:", r#""1;2" is not the number of a tile"#),
        (
            data(r#"encoding="base64" compression="lzma">AAAA"#),
            "map.tmx:3:",
            "not gzip, zlib or zstd",
        ),
        (
            data(&format!(
                r#"encoding="base64" compression="zlib">{}"#,
                STANDARD.encode(bomb.finish().unwrap())
            )),
            "map.tmx:3:",
            "more tiles than its 16 cells",
        ),
        (
            whole.replace(r#""Ground" width="4""#, r#""Ground" width="4000000000""#),
            "map.tmx:3:",
            "at most 33554432 cells",
        ),
        (
            map(SQUARE, &TILESET.replace(r#"tilecount="4""#, r#"tilecount="4000000000""#)),
            "map.tmx:3:",
            "at most 2097152 tiles",
        ),
        (map(SQUARE, &"<group>".repeat(100_000)), "map.tmx:3:", "nested more than 64 deep"),
    ] {
        let mut stage = Stage::new();
        stage.write("set.tsj", "{]");
        stage.write("bad.tsx", r#"<tileset name="set"><image/></tileset>"#);
        expect_start(&stage.open("map.tmx", text, &default()).unwrap_err(), start, later);
    }
    let latin = b"<map\nname='caf\xe9'/>";
    expect_start(
        &Stage::new().open("map.tmx", latin, &default()).unwrap_err(),
        "map.tmx:2: this is not UTF-8",
        "",
    );
}

#[test]
fn a_bad_object_is_reported_and_the_rest_is_kept() {
    for (object, start, later) in [
        (r#"x="left"/>"#, "map.tmx:4: object 7 (\"bad\") is left out", "its x is wrong"),
        (r#"><polygon points="0,0 1"/></object>"#, "map.tmx:4: object 7", "points"),
        (r#"template="gone.tx"/>"#, "map.tmx:4: object 7", "gone.tx: it cannot be read"),
        (r#"template="loop.tx"/>"#, "map.tmx:4: object 7", "cannot use a template"),
        (
            r#"><polygon points="0,0 1,1 2,2"/></object>"#,
            "map.tmx:4: object 7 (\"bad\") of the layer \"Walls\"",
            "no area",
        ),
        (r#"><polyline points="0,0"/></object>"#, "map.tmx:4: object 7", "needs at least 2"),
        (r#"width="1e20" height="4"/>"#, "map.tmx:4: object 7", "its width is"),
        (r#"x="NaN" width="4" height="4"/>"#, "map.tmx:4: object 7", "not finite"),
        (r#"width="4" height="4" rotation="inf"/>"#, "map.tmx:4: object 7", "not finite"),
    ] {
        let mut stage = Stage::new();
        stage.write("loop.tx", r#"<template><object template="loop.tx"/></template>"#);
        let good = r#"<object id="1" width="4" height="4"/>"#;
        let content = format!(
            "<objectgroup name=\"Walls\">{good}\n<object id=\"7\" name=\"bad\" {object}{good}</objectgroup>"
        );
        let [warning] = &stage.open("map.tmx", map(SQUARE, &content), &default()).unwrap()[..]
        else {
            panic!("{object}")
        };
        expect_start(warning, start, later);
        assert_eq!(stage.colliders(), 2);
    }
}

#[test]
fn a_bad_shape_on_a_tile_is_reported_once() {
    let mut stage = Stage::new();
    let shapes = r#"<object id="8" template="gone.tx"/><object id="9" width="NaN"/></objectgroup>"#;
    stage.write("set.tsx", TILESET.replacen("</objectgroup>", shapes, 1));
    let content = format!(
        r#"<tileset firstgid="1" source="set.tsx"></tileset>{}{}"#,
        layer("A", &[2]),
        layer("B", &[0, 2])
    );
    let [missing, shapeless] =
        &stage.open("map.tmx", map(SQUARE, &content), &default()).unwrap()[..]
    else {
        panic!()
    };
    expect_start(missing, "set.tsx:3: object 8", "gone.tx: it cannot be read");
    expect_start(shapeless, "set.tsx:3: object 9 of tile 1 of \"set\"", "its width is NaN");
    stage.expect(&[(1.0, 1.0), (17.0, 1.0)], &[]);
}

#[test]
fn what_does_not_matter_to_collisions_cannot_lose_a_map() {
    let tileset = TILESET
        .replace(r#" tilecount="4" columns="4""#, "")
        .replace(r#" width="64" height="16"/>"#, r#"/><wangsets><wangset/></wangsets>"#);
    let content = format!(
        r#"<!-- a note -->{tileset}<imagelayer><image source="sky.png"/></imagelayer>{}"#,
        layer("Ground", &[3, 1, 99])
    );
    let text = format!("\u{feff}{}", map(SQUARE, &content).replace('\n', "\r\n"));
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(Stage::new().open("map.tmx", wide, &default()), Ok(vec![]));
    Stage::of(&text, &default()).expect(&[(8.0, 8.0)], &[(24.0, 8.0), (40.0, 8.0)]);
    assert_eq!(Stage::of(&map(SQUARE, ""), &default()).colliders(), 0);
}

#[test]
fn a_level_and_its_tileset_can_come_from_memory() {
    let tileset = r#"<tileset firstgid="1" source="set.tsx"/>"#;
    let text = map(SQUARE, &format!("{tileset}{}", layer("Ground", &[3])));
    let load = |tileset_path: &str| {
        Level::load_with("maps/map.tmx", |path| match path {
            _ if path.ends_with("maps/map.tmx") => Ok(text.clone().into()),
            _ if path.ends_with(tileset_path) => Ok(TILESET.into()),
            _ => Err(std::io::Error::other("it is not in the archive")),
        })
    };
    let mut stage = Stage::new();
    load("maps/set.tsx").unwrap().spawn(stage.app.world_mut(), &default());
    stage.app.update();
    stage.expect(&[(8.0, 8.0)], &[(24.0, 8.0)]);

    let error = load("other.tsx").unwrap_err();
    assert!(
        error.path.ends_with("set.tsx") && error.cause.contains("not in the archive"),
        "{error}"
    );
}

#[test]
fn a_bad_property_loses_only_itself_and_a_bad_shape_does_not_become_a_box() {
    let properties = r#"<properties><property name="pace" type="float" value=""/><property name="tints" type="list"><item type="color" value=""/></property></properties>"#;
    let tileset = TILESET.replace(r#"width="4""#, r#"width="wide""#);
    let content = format!(
        r#"{properties}{tileset}<objectgroup><object id="1" gid="2"/></objectgroup>{}"#,
        layer("", &[3])
    );
    let mut stage = Stage::new();
    let warnings = stage.open("map.tmx", map(SQUARE, &content), &default()).unwrap();
    assert_eq!(warnings[0], r#"map.tmx:3: the property "pace" is left out: "" is no float"#);
    assert_eq!((warnings.len(), stage.colliders()), (2, 1));
}

#[test]
fn a_tile_that_is_missing_or_has_no_size_is_named() {
    let collection = r#"<tileset firstgid="1" name="things" tilewidth="32" tileheight="32">
        <tile id="0"><image source="a.png"/></tile></tileset>"#;
    for (tileset, gid, cause) in [
        ("", 7, "tile number 7 is in no tileset"),
        (TILESET, 9, r#"there is no tile 8 of "set""#),
        (collection, 2, r#"there is no tile 1 of "things""#),
        (collection, 1, r#"the image of tile 0 of "things" has no size"#),
    ] {
        let object = format!(r#"<objectgroup><object id="1" gid="{gid}"/></objectgroup>"#);
        for content in [object, layer("Ground", &[gid, gid])] {
            let warnings = Stage::new().open(
                "map.tmx",
                map(SQUARE, &format!("{tileset}{content}")),
                &default(),
            );
            assert!(
                matches!(&warnings.as_ref().unwrap()[..], [only] if only.contains(cause)),
                "{warnings:?}"
            );
        }
    }
}

#[test]
fn a_file_that_is_no_level_says_what_it_is() {
    for (name, text, message) in [
        ("a.tsx", TILESET, "a.tsx: this is a tileset; open a map"),
        ("a.tsj", include_str!("twins/set.tsj"), "a.tsj: this is a tileset; open a map"),
        ("a.tx", "<template><object/></template>", "a.tx: this is a template; open a map"),
        (
            "a.tiled-project",
            r#"{"folders": []}"#,
            "a.tiled-project: this is a Tiled project; open a map",
        ),
        ("a.json", r#"{"name": 1}"#, "a.json: this is not one of Tiled's or LDtk's files"),
    ] {
        assert_eq!(Stage::new().open(name, text, &default()).unwrap_err(), message);
    }
}
