//! Small files that ask for too much, and odd ones that Tiled reads.

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy_graze2d_levels::prelude::*;

use crate::stage::{SQUARE, Stage, TILESET, layer, map};

fn stage() -> Stage {
    let stage = Stage::new();
    stage.write("set.tsx", TILESET);
    let points: String = (0..99_999).map(|x| format!("{x},{} ", x % 2)).collect();
    stage.write(
        "fat.tx",
        format!(r#"<template><object><polyline points="{points}"/></object></template>"#),
    );
    stage
}

#[test]
fn what_asks_for_too_much_is_refused() {
    let infinite = format!(r#"{SQUARE} infinite="1""#);
    let in_layer =
        |data: &str| format!(r#"<layer width="4" height="4"><data {data}</data></layer>"#);
    let zstd = |window_log: u8, blocks: &[u8]| {
        let frame = [&[0x28, 0xb5, 0x2f, 0xfd, 0, (window_log - 10) << 3], blocks].concat();
        in_layer(&format!(r#"encoding="base64" compression="zstd">{}"#, STANDARD.encode(frame)))
    };
    // Eight zeros, then one block of 100 matches that are each 128 KiB long.
    let matches = [&[0x42, 0, 0, 0, 0x7d, 6, 0, 0, 100, 0x54, 0, 0, 52][..], &[0xff; 200], &[1]];
    let attributes: String = (0..100).map(|index| format!(r#" a{index}="""#)).collect();
    let chunk = r#"<chunk a:x="0" x="2147483647" y="0" width="1" height="1">1</chunk>"#;
    for (content, cause) in [
        (TILESET.replace(r#"tilecount="4""#, r#"a:tilecount="4" tilecount="4000000000""#), "tiles"),
        (in_layer(&format!(r#"encoding="csv">{chunk}"#)), "from the origin"),
        (zstd(40, &[0x0b, 0, 0, 0]), "window"),
        (zstd(20, &matches.concat()), "TooManyBytes"),
        (format!("<group{attributes}/>"), "more than 64 attributes"),
        (r#"<tileset firstgid="1" source="set.tsx"/>"#.repeat(5000), "at most 4096 tilesets"),
        (
            r#"<objectgroup><object template="fat.tx"/></objectgroup>"#.repeat(3000),
            "1 GiB of shapes",
        ),
    ] {
        let error = stage().open("map.tmx", map(&infinite, &content), &LevelRules::default());
        assert!(error.as_ref().is_err_and(|error| error.contains(cause)), "{error:?}");
    }
}

#[test]
fn what_tiled_reads_is_read() {
    let ice = format!("{TILESET}{}", layer("Ice", &[3]));
    let object =
        |object: &str| map(SQUARE, &format!("{TILESET}<objectgroup>{object}</objectgroup>"));
    let by_file = |tileset: &str| map(SQUARE, &format!("{tileset}{}", layer("Ice", &[3])));
    for text in [
        by_file(
            &TILESET
                .replace(r#"name="set""#, r#"source="set.tsx" name="set""#)
                .replace(r#"count="4""#, r#"count="4000000000""#),
        ),
        by_file(&format!(r#"{TILESET}<tileset firstgid="9" source=":/automap-tiles.tsx"/>"#)),
        map(SQUARE, &ice.replace("<layer", r##"<layer tintcolor="#fff""##)),
        map(&format!(r#"{SQUARE} infinite="1""#), &ice),
        map(SQUARE, &format!(r#"{ice}<layer width="0" height="2147483647"><data/></layer>"#)),
        format!("\u{feff}\u{feff}{}", map(SQUARE, &ice.replace("<data", r#"<data a="é""#))),
        object(r#"<object><polygon points="0,0  9,0 0,9 "/></object>"#),
        object(&format!(r#"<object gid="{}" y="16" width="16" height="16"/>"#, 2 | 1 << 28)),
        map(SQUARE, &ice).replace(r#" version="1.10""#, ""),
        map(SQUARE, &ice.replace("3,0,", "3,<!-- a lake -->&#13;\n0,")),
        map(SQUARE, &format!(r#"{ice}<layer width="4" height="4"><data/></layer>"#)),
        map(
            SQUARE,
            &format!(r#"{TILESET}{}"#, layer("", &[0, 3]).replace("<layer", r#"<layer x="-1""#)),
        ),
    ] {
        let mut stage = stage();
        assert_eq!(stage.open("map.tmx", &text, &LevelRules::default()), Ok(vec![]));
        stage.expect(&[(1.0, 1.0)], &[(17.0, 1.0)]);
        assert!(!text.contains("gid=\"268") || stage.at(12.0, 12.0).is_none());
    }
}

#[test]
fn a_property_wins_over_a_member_of_the_same_name_in_every_run() {
    let member = r#"<properties><property name="b" value="member"/></properties>"#;
    let properties = format!(
        r#"<property name="a" type="class" propertytype="T">{member}</property><property name="a.b" value="own"/>"#
    );
    let object =
        format!(r#"<object width="4" height="4"><properties>{properties}</properties></object>"#);
    let text = map(SQUARE, &format!("<objectgroup>{object}</objectgroup>"));
    for _ in 0..12 {
        let mut stage = Stage::of(&text, &LevelRules::default());
        assert_eq!(stage.get::<LevelItem>(1.0, 1.0).property("a.b"), Some("own"));
    }
}
