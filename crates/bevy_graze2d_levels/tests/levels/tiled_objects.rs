//! Tiled's objects.

use bevy::prelude::*;
use bevy_graze2d::{Shape, prelude::*};
use bevy_graze2d_levels::prelude::*;

use crate::stage::{FLIP_X, FLIP_Y, SQUARE, Stage, TILESET, layer, map, whole_tiles};

fn objects(attributes: &str, tileset: &str, objects: &str) -> Stage {
    Stage::of(
        &map(attributes, &format!("{tileset}<objectgroup>{objects}</objectgroup>")),
        &default(),
    )
}

#[test]
fn each_kind_of_object_has_its_shape() {
    let mut stage = objects(
        SQUARE,
        "",
        r#"<object id="1" x="10" y="20" width="30" height="10"/>
        <object id="2" x="100" y="0" width="20" height="20"><ellipse/></object>
        <object id="3" x="200" y="0" width="40" height="20"><ellipse/></object>
        <object id="4" x="300" y="0" width="40" height="10"><capsule/></object>
        <object id="5" x="400" y="0"><polygon points="0,0 20,0 20,20 10,5 0,20"/></object>
        <object id="6" x="500" y="0"><polyline points="0,0 20,0 20,20"/></object>
        <object id="7" x="600" y="8" name="start"><point/></object>
        <object id="8" x="700" y="0" width="40" height="10"><text>no wall</text></object>"#,
    );
    assert_eq!(stage.colliders(), 6);
    stage.expect(
        &[(10.0, 20.0), (40.0, 30.0), (239.0, 10.0), (339.0, 5.0), (418.0, 15.0), (520.0, 9.0)],
        &[],
    );
    stage.expect(&[], &[(25.0, 19.0), (238.0, 2.0), (339.0, 1.0), (410.0, 9.0), (518.0, 9.0)]);
    assert_eq!(
        stage.get::<Collider>(20.0, 25.0).shape,
        Shape::Rectangle { width: 30.0, height: 10.0 }
    );
    assert_eq!(stage.get::<Collider>(110.0, 10.0).shape, Shape::Circle { radius: 10.0 });

    let world = stage.app.world_mut();
    let mut marks =
        world.query_filtered::<(&Name, &Transform), (With<LevelItem>, Without<Collider>)>();
    let (name, transform) = marks.single(world).unwrap();
    assert_eq!((name.as_str(), transform.translation), ("start", vec3(600.0, -8.0, 0.0)));
}

#[test]
fn an_object_turns_clockwise_about_its_position_and_moves_with_its_groups() {
    let content = r#"<group offsetx="100" offsety="10"><group offsetx="5"><objectgroup offsety="-3">
        <object id="1" x="10" y="20" width="30" height="10" rotation="90"/>
    </objectgroup></group></group>"#;
    Stage::of(&map(SQUARE, content), &default())
        .expect(&[(115.0, 27.0), (105.0, 57.0)], &[(116.0, 30.0), (110.0, 26.0)]);
}

#[test]
fn a_tile_object_is_aligned_scaled_flipped_and_turned_with_its_shape() {
    let object = |gid: u32, more: &str| {
        format!(r#"<object id="1" gid="{gid}" x="100" y="100" width="32" height="64" {more}/>"#)
    };
    // The shape is 8 by 8 in the upper left corner of a frame of 32 by 64.
    for (alignment, gid, more, (x, y)) in [
        ("unspecified", 2, "", (104.0, 40.0)),
        ("topleft", 2, "", (104.0, 104.0)),
        ("center", 2, "", (88.0, 72.0)),
        ("bottomright", 2, "", (72.0, 40.0)),
        ("top", 2 | FLIP_X, "", (112.0, 104.0)),
        ("left", 2 | FLIP_Y, "", (104.0, 128.0)),
        ("bottomleft", 2, r#"rotation="90""#, (160.0, 104.0)),
    ] {
        let tileset = TILESET.replace("name=", &format!(r#"objectalignment="{alignment}" name="#));
        let corners = |reach: f32| [(x - reach, y - reach), (x + reach, y + reach)];
        objects(SQUARE, &tileset, &object(gid, more)).expect(&corners(3.9), &corners(4.1));
    }
    objects(SQUARE, TILESET, &object(1, ""))
        .expect(&[(100.0, 100.0), (132.0, 36.0)], &[(110.0, 101.0)]);

    let fitted = TILESET
        .replace("name=", r#"fillmode="preserve-aspect-fit" name="#)
        .replace("<image", r#"<tileoffset x="1" y="-2"/><image"#);
    objects(SQUARE, &fitted, &object(3, ""))
        .expect(&[(102.0, 48.0), (134.0, 80.0)], &[(110.0, 47.0), (110.0, 81.0)]);
}

#[test]
fn isometric_objects_are_slanted_and_their_tiles_stand_upright() {
    let isometric = r#"orientation="isometric" tilewidth="32" tileheight="16""#;
    // The second cell of the first row is a diamond around (80, 16).
    objects(isometric, "", r#"<object id="1" x="16" y="0" width="16" height="16"/>"#).expect(
        &[(80.0, 8.0), (96.0, 16.0), (80.0, 24.0), (64.0, 16.0)],
        &[(90.0, 10.0), (70.0, 22.0)],
    );
    objects(
        isometric,
        "",
        r#"<object id="1" x="16" y="0" width="16" height="16"><ellipse/></object>"#,
    )
    .expect(&[(91.2, 16.0), (80.0, 21.6)], &[(91.5, 16.0), (80.0, 21.8)]);
    objects(isometric, TILESET, r#"<object id="1" gid="3" x="16" y="0" width="16" height="16"/>"#)
        .expect(&[(72.0, 8.0), (88.0, -8.0)], &[(71.0, 0.0), (80.0, 9.0)]);
}

#[test]
fn templates_give_shapes_tiles_and_classes_from_other_folders() {
    let mut stage = Stage::new();
    stage.write(
        "sets/set.tsx",
        TILESET.replace(
            r#"x="0" y="0" width="4" height="2""#,
            r#"template="../parts/ball.tx" x="4" y="4""#,
        ),
    );
    stage.write(
        "parts/ball.tx",
        r#"<template><object type="coin" width="8" height="8"><ellipse/></object></template>"#,
    );
    stage.write("parts/tile.tx", r#"<template><tileset firstgid="1" source="..\sets\set.tsx"/><object gid="2" width="16" height="16"/></template>"#);
    let content = r#"<objectgroup><object id="4" template="../parts/ball.tx" x="10" y="10"/>
        <object id="5" template="../parts/tile.tx" x="100" y="16"/></objectgroup>"#;
    assert_eq!(stage.open("maps/map.tmx", map(SQUARE, content), &default()), Ok(vec![]));
    stage.expect(&[(14.0, 17.9), (108.0, 11.9)], &[(10.5, 10.5), (104.5, 4.5)]);
    assert_eq!(stage.get::<Name>(14.0, 14.0).as_str(), "coin 4");
}

#[test]
fn rules_choose_by_layer_class_and_property_and_those_reach_the_entities() {
    let content = r#"<group name="World" class="scenery"><properties><property name="solid" type="bool" value="true"/></properties>
        <objectgroup name="Things">
            <object id="1" name="gate" type="door" x="0" y="0" width="8" height="8"><properties>
                <property name="tint" type="color" value=""/>
                <property name="lock" type="class" propertytype="Lock"><properties><property name="code" type="int" value="7"/></properties></property>
            </properties></object>
            <object id="2" x="10" y="0" width="8" height="8"/>
            <object id="3" x="20" y="0" width="8" height="8"><properties><property name="solid" type="bool" value="false"/></properties></object>
        </objectgroup></group>
        <objectgroup name="Notes"><object id="4" x="30" y="0" width="8" height="8"/></objectgroup>"#;
    let doors = CollisionLayers::new(0b10, 0b1);
    let rules = LevelRules::new(move |item| match item.class() {
        "door" => Some(Collides::new(doors)),
        _ => (item.is_in("World") && item.is_set("solid")).then(Collides::default),
    });
    let mut stage = Stage::of(&map(SQUARE, content), &rules);
    stage.expect(&[(4.0, 4.0), (14.0, 4.0)], &[(24.0, 4.0), (34.0, 4.0)]);
    assert_eq!(
        (*stage.get::<CollisionLayers>(4.0, 4.0), stage.get::<Name>(4.0, 4.0).as_str()),
        (doors, "gate")
    );
    let gate = stage.get::<LevelItem>(4.0, 4.0);
    assert_eq!(
        (gate.name(), gate.class(), gate.layer(), gate.property("lock.code")),
        ("gate", "door", "Things", Some("7"))
    );
    assert_eq!(stage.get::<LevelItem>(14.0, 4.0).class(), "scenery");
}

#[test]
fn rules_see_each_shape_of_a_tile_object_and_the_class_of_a_templates_instance() {
    let mut stage = Stage::new();
    stage.write("tree.tx", r#"<template><object type="plant" width="16" height="16"/></template>"#);
    let tree = TILESET.replacen(
        "</objectgroup>",
        r#"<object id="2" type="leaves" x="8" y="8" width="8" height="8"/></objectgroup>"#,
        1,
    );
    let content = format!(
        r#"{tree}<objectgroup><object id="17" template="tree.tx" class="oak" gid="2" y="16"/></objectgroup>"#
    );
    let rules = LevelRules::new(|item| (item.class() == "oak").then(Collides::default));
    assert_eq!(stage.open("map.tmx", map(SQUARE, &content), &rules), Ok(vec![]));
    stage.expect(&[(1.0, 1.0)], &[(12.0, 12.0)]);
    assert_eq!(stage.get::<LevelItem>(1.0, 1.0).id(), Some(17));
}

#[test]
fn a_negative_size_reaches_the_other_way() {
    objects(
        SQUARE,
        "",
        r#"<object x="20" y="20" width="-10" height="6"/><object x="60" y="20" width="-10" height="-10"><ellipse/></object>"#,
    )
    .expect(&[(10.0, 20.0), (20.0, 26.0), (55.0, 10.1)], &[(21.0, 22.0), (61.0, 21.0), (51.0, 11.0)]);
}

#[test]
fn a_shape_on_a_magnified_tile_keeps_its_inset() {
    let inset = TILESET.replace(
        r#"x="0" y="0" width="16" height="16""#,
        r#"x="0.9" y="0.9" width="14.2" height="14.2""#,
    );
    objects(SQUARE, &inset, r#"<object gid="3" y="320" width="320" height="320"/>"#)
        .expect(&[(18.1, 18.1), (301.9, 301.9)], &[(17.9, 100.0), (100.0, 302.1)]);
}

#[test]
fn a_tile_object_takes_a_missing_width_or_height_from_its_tile() {
    objects(SQUARE, TILESET, r#"<object gid="3" y="16" width="48"/>"#)
        .expect(&[(0.0, 0.0), (48.0, 16.0)], &[(24.0, -0.1), (48.1, 8.0)]);
}

#[test]
fn an_oblique_map_slants_its_cells_and_objects_but_not_its_images() {
    // Each row is 8 to the right of the last, and each column 4 below.
    let oblique = r#"orientation="oblique" tilewidth="16" tileheight="16" skewx="8" skewy="4""#;
    let corners = [(24.0, 20.0), (40.0, 24.0), (48.0, 40.0), (32.0, 36.0)];
    let outside = [(25.0, 30.0), (38.0, 22.0), (47.0, 30.0), (34.0, 38.0)];
    objects(oblique, "", r#"<object x="16" y="16" width="16" height="16"/>"#)
        .expect(&corners, &outside);
    let tiles = |tile| map(oblique, &format!("{TILESET}{}", layer("", &[0, 0, 0, 0, 0, tile])));
    Stage::of(&tiles(1), &whole_tiles()).expect(&corners, &outside);
    Stage::of(&tiles(3), &default())
        .expect(&[(32.0, 20.0), (48.0, 36.0)], &[(31.9, 30.0), (40.0, 36.1)]);
}
