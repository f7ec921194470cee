//! The colliders line up with the tiles that `bevy_ecs_tiled` spawns.

use bevy::prelude::*;
use bevy_ecs_tiled::prelude::*;
use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::prelude::*;

use crate::stage::{FLIP_X, SQUARE, Stage, TILESET, blank_images, layer, map};

fn stage_with(text: &str, anchor: TilemapAnchor, rules: LevelRules) -> (Stage, Entity) {
    let mut stage = Stage::new();
    stage.app.add_plugins((blank_images, TiledPlugin::default(), TiledCollisionPlugin));
    stage.write("set.png", "");
    stage.write("map.tmx", text);
    let plank =
        r#"{"name": "Plank", "members": [{"name": "one_way", "type": "bool", "value": true}]}"#;
    stage.write("it.tiled-project", format!(r#"{{"propertyTypes": [{plank}]}}"#));
    let handle = stage.app.world().resource::<AssetServer>().load("map.tmx");
    let root = stage
        .app
        .world_mut()
        .spawn((TiledMap(handle), anchor, rules, Transform::from_xyz(7.0, 5.0, 0.0)))
        .id();
    stage.step_until(|stage| stage.colliders() > 0);
    (stage, root)
}

#[test]
fn each_tile_has_its_shape_where_it_is_drawn() {
    let finite = layer("Ground", &[2, 0, 0, 2 | FLIP_X, 0, 0, 0, 0, 0, 2]);
    let chunks = r#"<layer width="4" height="4"><data encoding="csv">
        <chunk x="-16" y="-16" width="2" height="2">2,0,0,2147483650</chunk><chunk x="16" y="0" width="2" height="1">0,2</chunk>
    </data></layer>"#;
    let hexagonal = |axis: &str, index: &str| {
        format!(
            r#"orientation="hexagonal" tilewidth="24" tileheight="20" hexsidelength="12" staggeraxis="{axis}" staggerindex="{index}""#
        )
    };
    let isometric = r#"orientation="isometric" tilewidth="32" tileheight="16""#;
    let kinds = [
        SQUARE.into(),
        SQUARE.replace("16", "10"),
        isometric.into(),
        isometric.replace("16", "6").replace("32", "12"),
        hexagonal("x", "odd"),
        hexagonal("y", "even"),
    ];
    for (attributes, anchor) in kinds.iter().flat_map(|kind| {
        [TilemapAnchor::None, TilemapAnchor::BottomLeft, TilemapAnchor::Center]
            .map(|anchor| (kind, anchor))
    }) {
        for (layer, is_infinite) in
            [(finite.replace("<layer", r#"<layer offsetx="3" offsety="9""#), 0), (chunks.into(), 1)]
        {
            let text = map(
                &format!(r#"{attributes} infinite="{is_infinite}""#),
                &format!("{TILESET}{layer}"),
            );
            let (mut stage, root) = stage_with(&text, anchor, default());
            let world = stage.app.world_mut();
            let mut tiles = world.query::<(&TilePos, &TileFlip, &TilemapId)>();
            let asset = world
                .resource::<Assets<TiledMapAsset>>()
                .get(&world.get::<TiledMap>(root).unwrap().0)
                .unwrap();
            let corner_of = |(place, flip, tilemap): (&TilePos, &TileFlip, &TilemapId)| {
                let layer = world.get::<ChildOf>(tilemap.0).unwrap().parent();
                let center =
                    asset.tile_relative_position(place, &TilemapTileSize::new(16.0, 16.0), &anchor);
                let center =
                    center + world.get::<GlobalTransform>(layer).unwrap().translation().xy();
                (center, center + vec2(if flip.x { 4.0 } else { -4.0 }, 6.0))
            };
            let corners: Vec<(Vec2, Vec2)> = tiles.iter(world).map(corner_of).collect();
            assert_eq!(corners.len(), 3);
            for (center, corner) in corners {
                let nearest = stage.nearest(corner.lerp(center, 0.1)).unwrap().point;
                assert!(
                    nearest.abs_diff_eq(corner, 1e-3),
                    "{nearest} {corner} {attributes} {anchor:?} {is_infinite}"
                );
            }
        }
    }
}

#[test]
fn an_objects_collider_is_on_that_crates_entity_and_comes_back_after_a_respawn() {
    let objects = r#"<objectgroup id="2" name="Things" offsetx="4">
        <object id="1" name="rope" x="8" y="8"><polyline points="0,0 10,0 10,10"/></object>
        <object id="2" gid="3" x="40" y="40" width="8" height="8"/>
        <object id="3" type="note" x="60" y="0" width="8" height="8"/></objectgroup>"#;
    let text = map(
        SQUARE,
        &format!(
            "{}{objects}{}",
            TILESET.replace("name=", r#"objectalignment="top" name="#),
            layer("Ground", &[2])
        ),
    );
    let rules = LevelRules::new(|item| (item.class() != "note").then(Collides::default));
    let (mut stage, root) = stage_with(&text, TilemapAnchor::TopLeft, rules);
    for _ in 0..2 {
        assert_eq!(stage.colliders(), 3);
        stage.expect(
            &[(8.0, -4.0), (29.0, 10.0), (51.5, 34.5), (58.5, 27.5)],
            &[(25.0, 10.0), (55.0, 36.0), (75.0, -1.0)],
        );
        assert_eq!(stage.get::<TiledName>(29.0, 10.0).0, "rope");
        assert_eq!(stage.get::<Collider>(55.0, 30.0).shape, Collider::rectangle(8.0, 8.0).shape);
        stage.app.world_mut().entity_mut(root).insert(RespawnTiledMap);
        stage.app.update();
    }
}

#[test]
fn new_rules_replace_the_colliders_and_leave_what_the_game_added() {
    let objects = r#"<objectgroup id="2"><object id="1" type="Plank" x="40" y="0" width="8" height="8"/>
        <object id="2" name="lamp" x="60" y="4"><point/></object></objectgroup>"#;
    let text = map(SQUARE, &format!("{TILESET}{}{objects}", layer("Ground", &[3, 1])));
    let (mut stage, root) = stage_with(&text, TilemapAnchor::TopLeft, default());
    let (tiles, plank) = ([(15.0, 3.0), (31.0, 3.0)], (51.0, -1.0));
    stage.expect(&[tiles[0], plank], &[tiles[1]]);
    let entity = stage.at(plank.0, plank.1).unwrap().entity;
    assert!(stage.app.world().entity(entity).contains::<OneWay>(), "the project's class says so");
    let world = stage.app.world_mut();
    let lamp = world
        .query::<(Entity, &LevelItem)>()
        .iter(world)
        .find(|(_, item)| item.name() == "lamp")
        .unwrap()
        .0;
    world.entity_mut(lamp).insert(Collider::circle(2.0));

    let ground = LevelRules::new(|item| {
        item.is_in("Ground").then(|| Collides::default().with_whole_tiles(true))
    });
    world.entity_mut(root).insert(ground);
    stage.app.update();
    stage.expect(&[tiles[0], tiles[1], (67.0, -1.0)], &[plank]);
    assert!(!stage.app.world().entity(entity).contains::<OneWay>());

    stage.app.world_mut().entity_mut(root).remove::<LevelRules>();
    stage.app.update();
    stage.expect(&[tiles[0], plank], &[tiles[1]]);
    assert_eq!(stage.colliders(), 3);
}
