//! What a level says of itself, when it gives no collider.

use bevy_graze2d_levels::prelude::*;

use crate::stage::{SQUARE, TILESET, layer, map, whole_tiles};

fn level(content: &str) -> Level {
    Level::load_with("map.tmx", |_| Ok(map(SQUARE, &format!("{TILESET}{content}")).into())).unwrap()
}

#[test]
fn an_empty_level_says_why_what_it_has_and_what_to_try() {
    let marks = r#"<objectgroup name="Marks"><object x="4"><point/></object></objectgroup>"#;
    let (bare, icy) = (level(&(layer("Walls", &[1]) + marks)), level(&layer("Lake", &[3])));
    let (all, nothing) = (LevelRules::default(), LevelRules::new(|_| None));
    for (level, rules, parts) in [
        (
            &bare,
            &all,
            &[r#""Marks" (points), "Walls" (tiles with no shape)"#, "with_whole_tiles"][..],
        ),
        (&icy, &nothing, &["the rules leave out", r#""Lake" (shapes)"#]),
        (&level(""), &all, &["map.tmx: the level gives no collider", "Draw some"]),
    ] {
        let warning = level.why_empty(rules).unwrap().to_string();
        assert!(parts.iter().all(|part| warning.contains(part)), "{warning}");
    }
    assert_eq!([bare.why_empty(&whole_tiles()), icy.why_empty(&all)], [None, None]);
}

#[test]
fn an_item_matches_its_names_and_its_properties() {
    let level = level(
        r#"<group name="Keep"><objectgroup name="Doors"><object name="gate" type="door" width="4" height="4"><properties>
        <property name="locked" type="bool" value="true"/><property name="key" value="red"/></properties></object></objectgroup></group>"#,
    );
    assert_eq!(Vec::from_iter(level.names()), ["Doors", "Keep", "door", "gate"]);
    let gate = level.items().next().unwrap();
    assert!(
        ["Keep", "Doors", "door", "gate", "locked", "key=red"]
            .iter()
            .all(|name| gate.matches(name))
    );
    assert!(!["", "keep", "key", "key=blue", "1"].iter().any(|name| gate.matches(name)));
}
