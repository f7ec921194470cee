//! Small files that would make the `tiled` crate panic, allocate without end, or lose a map.

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy_graze2d_levels::prelude::*;

use crate::stage::{SQUARE, Stage, TILESET, layer, map};

fn stage() -> Stage {
    let stage = Stage::new();
    stage.write("set.tsx", TILESET);
    let fat =
        format!(r#"<properties><property name="a" value="{}"/></properties>"#, "v".repeat(99_999));
    stage.write("fat.tx", format!("<template><object>{fat}</object></template>"));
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
            "a template for each use",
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
    for (text, warning) in [
        (
            by_file(
                &TILESET
                    .replace(r#"name="set""#, r#"source="set.tsx" name="set""#)
                    .replace(r#"count="4""#, r#"count="4000000000""#),
            ),
            None,
        ),
        (
            by_file(&format!(r#"{TILESET}<tileset firstgid="9" source=":/automap-tiles.tsx"/>"#)),
            None,
        ),
        (map(SQUARE, &ice.replace("<layer", r##"<layer tintcolor="#fff""##)), None),
        (map(&format!(r#"{SQUARE} infinite="1""#), &ice), None),
        (
            map(SQUARE, &format!(r#"{ice}<layer width="0" height="2147483647"><data/></layer>"#)),
            None,
        ),
        (format!("\u{feff}\u{feff}{}", map(SQUARE, &ice.replace("<data", r#"<data a="é""#))), None),
        (object(r#"<object><polygon points="0,0  9,0 0,9 "/></object>"#), None),
        (
            object(&format!(r#"<object gid="{}" y="16" width="16" height="16"/>"#, 2 | 1 << 28)),
            None,
        ),
        (
            map(SQUARE, &format!(r#"<properties><property value="1"/></properties>{ice}"#)),
            Some("no name"),
        ),
        (
            map(
                SQUARE,
                &format!(
                    r#"<properties><property name="{}" value=""/></properties>{ice}"#,
                    "n".repeat(257)
                ),
            ),
            Some("longer than 256"),
        ),
        (map(SQUARE, &ice.replace("<layer", r#"<layer x="2""#)), Some("give it an offset")),
    ] {
        let mut stage = stage();
        let warnings = stage.open("map.tmx", &text, &LevelRules::default()).unwrap().concat();
        assert!(
            warning.map_or(warnings.is_empty(), |cause| warnings.contains(cause)),
            "{warnings}"
        );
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
