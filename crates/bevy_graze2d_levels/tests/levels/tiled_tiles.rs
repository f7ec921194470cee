//! Tiled's layers of tiles.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD};
use bevy::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::prelude::*;
use flate2::write::{GzEncoder, ZlibEncoder};

use crate::stage::{
    FLIP_DIAGONAL, FLIP_X, FLIP_Y, SQUARE, Stage, TILESET, layer, map, whole_tiles,
};

fn tiles(attributes: &str, tileset: &str, tiles: &[u32]) -> Stage {
    Stage::of(&map(attributes, &format!("{tileset}{}", layer("Ground", tiles))), &default())
}

#[test]
fn a_tiles_shape_follows_all_three_flips() {
    // For each, the corner of the 4 by 2 box that is furthest into the tile.
    let corners = [
        (0, (4.0, 2.0)),
        (FLIP_X, (12.0, 2.0)),
        (FLIP_Y, (4.0, 14.0)),
        (FLIP_X | FLIP_Y, (12.0, 14.0)),
        (FLIP_DIAGONAL, (2.0, 4.0)),
        (FLIP_DIAGONAL | FLIP_X, (14.0, 4.0)),
        (FLIP_DIAGONAL | FLIP_Y, (2.0, 12.0)),
        (FLIP_DIAGONAL | FLIP_X | FLIP_Y, (14.0, 12.0)),
    ];
    for (flips, _) in corners {
        let mut stage = tiles(SQUARE, TILESET, &[2 | flips]);
        for (other, (x, y)) in corners {
            assert_eq!(stage.at(x, y).is_some(), other == flips, "{flips:x} {other:x}");
        }
    }
}

#[test]
fn a_layer_is_one_grid_that_knows_its_tiles_and_never_meets_another() {
    let content = format!(
        r#"{TILESET}<group name="Back" offsetx="3">{}</group>{}"#,
        layer("Ground", &[1, 3, 0, 0, 2]),
        layer("More", &[0, 0, 3])
    );
    let mut stage = Stage::of(&map(SQUARE, &content), &default());
    assert_eq!(
        (stage.colliders(), stage.app.world().resource::<CollisionStats>().counts.contacts),
        (2, 0)
    );
    stage.expect(&[(19.0, 0.0), (3.0, 16.0)], &[(18.0, 8.0), (2.0, 17.0)]);
    assert_eq!(stage.get::<Name>(20.0, 8.0).as_str(), "Back/Ground");
    assert_eq!(
        stage.get::<Collider>(20.0, 8.0).as_grid().unwrap().get(UVec2::new(1, 3)),
        Tile::SOLID
    );
    for (x, y, class) in [(20.0, 8.0, "ice"), (4.0, 17.0, "")] {
        let part = stage.at(x, y).unwrap().part.unwrap();
        assert_eq!(stage.get::<LevelTiles>(x, y).get(part).unwrap().class(), class);
    }
    Stage::of(&map(SQUARE, &content), &whole_tiles()).expect(&[(18.0, 8.0)], &[(10.0, 25.0)]);
}

#[test]
fn tiles_on_other_collision_layers_get_a_collider_of_their_own() {
    let ice = CollisionLayers::new(0b100, u32::MAX);
    let rules = LevelRules::new(move |item| {
        Some(if item.class() == "ice" { Collides::new(ice) } else { default() })
    });
    let mut stage =
        Stage::of(&map(SQUARE, &format!("{TILESET}{}", layer("Ground", &[2, 3]))), &rules);
    assert_eq!(
        [1.0, 20.0].map(|x| *stage.get::<CollisionLayers>(x, 1.0)),
        [CollisionLayers::DEFAULT, ice]
    );
}

#[test]
fn shapes_that_miss_their_tiles_edge_by_under_a_pixel_leave_no_seam() {
    let sloppy = TILESET
        .replace(
            r#"x="0" y="0" width="4" height="2"/>"#,
            r#"x="0.4" y="15.2"><polygon points="0,0 16.1,-15.7 15,0.3"/></object>"#,
        )
        .replace(
            r#"x="0" y="0" width="16" height="16""#,
            r#"x="-0.25" y="0.9" width="15.5" height="15.6""#,
        );
    let mut stage = tiles(SQUARE, &sloppy, &[2, 3, 3]);
    let grid = stage.get::<Collider>(20.0, 8.0).clone();
    assert_eq!(grid.at(Vec2::ZERO).unwrap().surface(bevy_graze2d::Bounds::EVERYWHERE, 0).len(), 7);
    stage.expect(
        &[(0.0, 16.0), (16.0, 0.0), (48.0, 0.0), (48.0, 16.0)],
        &[(7.9, 7.9), (30.0, 16.1)],
    );

    let inset = TILESET
        .replace(r#"x="0" y="0" width="16" height="16""#, r#"x="1" y="1" width="14" height="14""#);
    tiles(SQUARE, &inset, &[3]).expect(&[(1.0, 1.0)], &[(0.9, 8.0)]);
}

#[test]
fn a_tile_that_is_larger_than_its_cell_stands_on_its_lower_left_corner() {
    let tree = r#"<tileset firstgid="1" name="trees" tilewidth="48" tileheight="48" tilecount="1" columns="0"><tileoffset x="-2" y="1"/>
        <tile id="0"><image source="tree.png" width="24" height="40"/><objectgroup>
            <object id="1" x="0" y="0" width="24" height="10"/><object id="2" x="10" y="10" width="4" height="30"/>
        </objectgroup></tile></tileset>"#;
    tiles(SQUARE, tree, &[0, 1]).expect(
        &[(14.0, -23.0), (38.0, -13.0), (24.0, 17.0)],
        &[(13.9, -20.0), (23.9, 0.0), (26.0, 17.1)],
    );
    tiles(SQUARE, tree, &[0, 1 | FLIP_DIAGONAL])
        .expect(&[(14.0, -7.0), (24.0, 17.0), (54.0, 3.0)], &[(30.0, 2.9), (54.1, 5.0)]);

    let shrunk = TILESET.replace("name=", r#"tilerendersize="grid" name="#);
    tiles(&SQUARE.replace("16", "8"), &shrunk, &[0, 2])
        .expect(&[(8.0, 0.0), (10.0, 1.0)], &[(10.1, 0.5), (9.0, 1.1)]);
}

#[test]
fn every_encoding_and_compression_gives_the_same_tiles() {
    let numbers = [0, 0, 0, 0, 0, 2 | FLIP_X, 0, 0, 0, 0, 0, 0, 0, 0, 0, 3];
    let bytes = numbers.map(u32::to_le_bytes).concat();
    let (mut gzip, mut zlib) =
        (GzEncoder::new(Vec::new(), default()), ZlibEncoder::new(Vec::new(), default()));
    gzip.write_all(&bytes).and(zlib.write_all(&bytes)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&bytes[..], ruzstd::encoding::CompressionLevel::Fastest);
    let packed = [
        ("gzip", gzip.finish().unwrap()),
        ("zlib", zlib.finish().unwrap()),
        ("zstd", zstd),
        ("", bytes),
    ];
    let packed = packed.map(|(name, bytes)| {
        format!(
            "<data encoding=\"base64\" compression=\"{name}\">\r\n {}\r\n</data>",
            STANDARD.encode(bytes)
        )
    });
    let oldest = format!(
        "<data>{}</data>",
        numbers.map(|gid| format!(r#"<tile gid="{gid}"/>"#)).concat().replace(r#" gid="0""#, "")
    );
    for data in packed.into_iter().chain([oldest]) {
        let content = format!(r#"{TILESET}<layer width="4" height="4">{data}</layer>"#);
        Stage::of(&map(SQUARE, &content), &default())
            .expect(&[(30.0, 17.0), (50.0, 50.0)], &[(18.0, 17.0), (40.0, 50.0)]);
    }
}

#[test]
fn an_infinite_map_has_its_chunks_where_they_are_however_far_apart() {
    for far in [32, 1 << 16] {
        let chunk = |x: i32, y: i32| {
            format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">0,0,0,3</chunk>"#)
        };
        let content = format!(
            r#"{TILESET}<layer width="4" height="4"><data encoding="csv">{}{}</data></layer>"#,
            chunk(-16, -32),
            chunk(far, 0)
        );
        let mut stage = Stage::of(&map(&format!(r#"{SQUARE} infinite="1""#), &content), &default());
        let far = 16.0 * far as f32;
        stage.expect(
            &[(-239.0, -495.0), (far + 24.0, 24.0)],
            &[(-248.0, -488.0), (far + 8.0, 24.0)],
        );
        assert_eq!(stage.colliders(), 1);
    }
}

#[test]
fn isometric_staggered_and_hexagonal_cells_are_where_tiled_draws_them() {
    let staggered = |axis: &str, index: &str| {
        format!(
            r#"tilewidth="32" tileheight="16" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="8""#
        )
    };
    // The centres of the cells (1, 0) and (2, 1), and a point of the first's box that is not in it.
    for (orientation, more, first, second, corner) in [
        ("isometric", staggered("y", "odd"), (80.0, 16.0), (80.0, 32.0), (90.0, 10.0)),
        ("staggered", staggered("y", "odd"), (48.0, 8.0), (96.0, 16.0), (58.0, 2.0)),
        ("staggered", staggered("x", "even"), (32.0, 8.0), (48.0, 32.0), (42.0, 2.0)),
        ("hexagonal", staggered("y", "even"), (64.0, 8.0), (80.0, 20.0), (78.0, 1.0)),
        ("hexagonal", staggered("x", "odd"), (36.0, 16.0), (56.0, 24.0), (48.0, 9.0)),
    ] {
        let attributes = format!(r#"orientation="{orientation}" {more}"#);
        let text = |tile| {
            map(&attributes, &format!("{TILESET}{}", layer("", &[0, tile, 0, 0, 0, 0, tile])))
        };
        let around = |(x, y): (f32, f32), reach: f32| {
            [(x - 15.0 - reach, y), (x + 15.0 + reach, y), (x, y - 7.0 - reach)]
        };
        let mut cells = Stage::of(&text(1), &whole_tiles());
        cells.expect(
            &[around(first, 0.9), around(second, 0.9)].concat(),
            &[around(first, 1.1)[0], around(first, 1.1)[2], corner],
        );

        // An image of 16 by 16 shares its lower left corner with the cell's box.
        let shape = |(x, y): (f32, f32)| (x - 15.0, y - 7.0);
        Stage::of(&text(2), &default()).expect(&[shape(first), shape(second)], &[first]);
    }
}

#[test]
fn a_hexagonal_tile_turns_in_steps_of_60_degrees_in_any_tileset() {
    let hexagonal = r#"orientation="hexagonal" tilewidth="16" tileheight="16" staggeraxis="x" staggerindex="odd" hexsidelength="8""#;
    let dot = TILESET.replace(
        r#"x="0" y="0" width="4" height="2"/>"#,
        r#"x="13" y="7" width="2" height="2"><ellipse/></object>"#,
    );
    let tilesets = format!("{dot}{}", TILESET.replace(r#"firstgid="1""#, r#"firstgid="5""#));
    for (flags, at) in [
        (0, (14.0, 8.0)),
        (FLIP_DIAGONAL, (11.0, 13.2)),
        (1 << 28, (5.0, 13.2)),
        (1 << 28 | FLIP_X, (11.0, 2.8)),
    ] {
        tiles(hexagonal, &tilesets, &[2 | flags]).expect(&[at], &[(8.0, 8.0)]);
    }
}

#[test]
fn shapes_that_are_drawn_on_an_isometric_grid_are_slanted() {
    let block = r#"<tileset firstgid="1" name="blocks" tilewidth="32" tileheight="40" tilecount="1" columns="1">
        <grid orientation="isometric" width="32" height="16"/><image source="blocks.png"/>
        <tile id="0"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile></tileset>"#;
    tiles(r#"orientation="isometric" tilewidth="32" tileheight="16""#, block, &[1]).expect(
        &[(64.0, 0.0), (80.0, 8.0), (64.0, 16.0), (48.0, 8.0)],
        &[(74.0, 2.0), (64.0, -1.0)],
    );
}

#[test]
fn tiles_stay_in_one_grid_with_an_offset_or_a_round_shape_that_just_sticks_out() {
    let round = TILESET.replace(
        r#"x="0" y="0" width="4" height="2"/>"#,
        r#"x="-0.3" y="0.2" width="16.4" height="16.4"><ellipse/></object>"#,
    );
    let mut stage =
        tiles(SQUARE, &round.replace("<image", r#"<tileoffset x="0" y="4"/><image"#), &[3, 2]);
    stage.expect(&[(0.0, 4.0), (24.0, 20.0)], &[(8.0, 3.9), (24.0, 20.1)]);
    assert!(stage.colliders() == 1 && stage.get::<Collider>(24.0, 12.0).as_grid().is_some());
}

#[test]
fn hexagons_of_an_odd_size_do_not_drift_and_turn_after_a_gap_in_the_numbers() {
    let odd = r#"orientation="hexagonal" tilewidth="65" tileheight="56" staggeraxis="x" staggerindex="odd" hexsidelength="33""#;
    tiles(odd, TILESET, &[0, 0, 2]).expect(&[(98.0, 41.0)], &[(97.9, 41.0)]);
    let with_gap = format!("{TILESET}{}", TILESET.replace(r#"firstgid="1""#, r#"firstgid="13""#));
    assert_eq!([1, 2].map(|tile| tiles(odd, &with_gap, &[1 << 28 | tile]).colliders()), [0, 1]);
}

#[test]
fn one_way_tiles_and_objects_are_marked_by_a_property_or_a_rule() {
    let marked = r#"<properties><property name="one_way" type="bool" value="true"/></properties>"#;
    let tileset = TILESET.replace(r#"type="ice">"#, &format!(r#"type="ice">{marked}"#));
    let objects = r#"<objectgroup><object id="1" type="lift" x="40" y="0" width="8" height="8"/></objectgroup>"#;
    let rules = LevelRules::new(|item| {
        Some(if item.class() == "lift" {
            Collides::default().with_one_way(true)
        } else {
            default()
        })
    });
    let mut stage =
        Stage::of(&map(SQUARE, &format!("{tileset}{}{objects}", layer("", &[2, 3]))), &rules);
    let side_at = |x: f32| {
        stage.at(x, 1.0).and_then(|hit| stage.app.world().get::<OneWay>(hit.entity).copied())
    };
    assert_eq!(
        [1.0, 20.0, 44.0].map(side_at),
        [None, Some(OneWay(Dir2::Y)), Some(OneWay(Dir2::Y))]
    );
}

#[test]
fn a_whole_tile_is_not_moved_by_another_tilesets_offset() {
    let raised = TILESET.replace(r#"firstgid="1""#, r#"firstgid="5""#);
    let raised = raised.replace("<image", r#"<tileoffset x="0" y="-32"/><image"#);
    let whole = LevelRules::new(|_| Some(Collides::default().with_whole_tiles(true)));
    let content = format!("{TILESET}{raised}{}", layer("Walls", &[5, 1]));
    Stage::of(&map(SQUARE, &content), &whole)
        .expect(&[(8.0, -24.0), (24.0, 8.0)], &[(8.0, 8.0), (24.0, -24.0)]);

    // Here the offset only seats a tall image, and the first cell is around (64, 8).
    let isometric = r#"orientation="isometric" tilewidth="32" tileheight="16""#;
    let content = format!("{raised}{}", layer("Walls", &[5]));
    Stage::of(&map(isometric, &content), &whole).expect(&[(64.0, 8.0)], &[(64.0, -24.0)]);
}

#[test]
fn a_staggered_tile_of_odd_height_stands_on_the_even_one_below_it() {
    let odd = r#"orientation="staggered" staggeraxis="y" staggerindex="odd" tilewidth="16" tileheight="15""#;
    Stage::of(&map(odd, &format!("{TILESET}{}", layer("Ice", &[3]))), &LevelRules::default())
        .expect(&[(8.0, 13.9), (8.0, -1.9)], &[(8.0, 14.1)]);
}
