//! Files that release 0.1 wrote or read. Every later release must open them as they are.

use bevy::prelude::*;
use bevy_graze2d::prelude::*;

use crate::{
    game::{Game, Heard::Ended},
    reflection::read_world,
};

/// What both files hold, by name.
fn every_shape() -> Result<[(&'static str, Collider); 11], ShapeError> {
    let outline = [vec2(0.0, 0.0), vec2(20.0, 0.0), vec2(9.0, 9.0), vec2(0.0, 20.0)];
    let hole = [vec2(2.0, 2.0), vec2(5.0, 2.0), vec2(2.0, 5.0)];
    let compound = Collider::compound([
        (Collider::circle(4.0).rounded(1.0).offset(vec2(0.0, 2.0)), vec2(8.0, 0.0).into()),
        (
            Collider::rectangle(2.0, 6.0),
            Pose::new(Vec2::ZERO, 30_f32.to_radians(), vec2(-2.0, 1.0)),
        ),
    ]);

    let mut grid = TileGrid::new(uvec2(5, 2), vec2(16.0, 8.0))?;
    let plank = Collider::rectangle(16.0, 2.0).offset(vec2(0.0, 3.0));
    let plank = grid.add_one_way_tile(plank, Vec2::Y)?;
    let ball = grid.add_tile(Collider::circle(2.0).rounded(1.0))?;
    let rows = [
        [Tile::LOWER_RIGHT, Tile::LOWER_LEFT, Tile::EMPTY, Tile::SOLID, Tile::EMPTY],
        [Tile::UPPER_RIGHT, Tile::UPPER_LEFT, Tile::EMPTY, ball, plank],
    ];
    for (&tile, index) in rows.as_flattened().iter().zip(0..) {
        grid.set(uvec2(index % 5, index / 5), tile)?;
    }
    Ok([
        ("circle", Collider::circle(8.0)),
        ("rectangle", Collider::rectangle(16.0, 8.0).rounded(1.0).offset(vec2(2.0, 3.0))),
        ("capsule", Collider::capsule(4.0, 10.0)),
        ("segment", Collider::segment(vec2(0.0, 1.0), vec2(8.0, 2.0))),
        ("ellipse", Collider::ellipse(8.0, 4.0)),
        ("regular polygon", Collider::regular_polygon(8.0, 5)),
        ("hull", Collider::convex_hull([vec2(0.0, 0.0), vec2(8.0, 0.0), vec2(0.0, 6.0)])?),
        ("polygon", Collider::polygon_with_holes(outline, [hole])?),
        ("polyline", Collider::polyline([vec2(0.0, 0.0), vec2(8.0, 2.0), vec2(16.0, 0.0)])?),
        ("compound", compound?),
        ("grid", Collider::grid(grid)),
    ])
}

fn named(game: &mut Game, wanted: &str) -> Entity {
    let mut names = game.query::<(Entity, &Name)>();
    names.iter(game).find(|(_, name)| name.as_str() == wanted).expect(wanted).0
}

fn expect_shapes_and_settings(game: &mut Game) {
    for (name, collider) in every_shape().unwrap() {
        let entity = named(game, name);
        assert_eq!(game.get(entity), Some(&collider), "{name}");
    }
    let CollisionConfig { broad_phase, touching, max_pairs, .. } = *game.resource();
    assert_eq!((broad_phase, touching, max_pairs), (BroadPhase::RTree, Touching::Counted, 5000));
    assert_eq!(game.resource::<LayerNames>().describe(0b111), "Level, layer 1, Hero");

    let [group, plank, arrow] = ["group", "plank", "arrow"].map(|name| named(game, name));
    let [group, plank, arrow] = game.entity([group, plank, arrow]);
    let Transform { translation, rotation, scale } = *group.get().unwrap();
    assert_eq!((translation, scale), (vec3(100.0, 50.0, 3.0), vec3(-2.0, 1.0, 4.0)));
    assert!((rotation * Vec3::X).abs_diff_eq(Vec3::Y, 1e-6));
    assert!(group.contains::<CollisionOwner>() && !group.contains::<Collider>());
    assert_eq!([plank.get(), arrow.get()], [Some(&ChildOf(group.id())); 2]);

    assert_eq!(plank.get::<Transform>().unwrap().rotation * Vec3::X, Vec3::NEG_X);
    assert_eq!(plank.get(), Some(&OneWay(Dir2::NEG_Y)));
    assert!(plank.contains::<ColliderDisabled>() && arrow.contains::<Swept>());
    assert_eq!(arrow.get(), Some(&CollisionLayers::new(0b10_0100, 0b11)));
    assert_eq!(arrow.get(), Some(&CollisionKey(77)));
}

#[cfg(feature = "scene")]
#[test]
fn a_scene_of_format_1_opens_whole_and_can_be_saved_again() {
    let (mut game, mut again) = (Game::new(), Game::new());
    CollisionScene::from_text(include_str!("format_1.collision.ron")).unwrap().spawn(&mut game);
    expect_shapes_and_settings(&mut game);

    let text = CollisionScene::capture(&game).unwrap().to_text().unwrap();
    CollisionScene::from_text(&text).unwrap().spawn(&mut again);
    expect_shapes_and_settings(&mut again);
}

/// It is the scene after three steps, with a walker that stands on a floor and overlaps a coin.
#[test]
fn a_world_that_bevy_saved_opens_whole_and_goes_on() {
    let mut game = Game::new();
    game.app.register_type::<(Name, Transform, ChildOf)>();
    read_world(&mut game, include_str!("release_0_1.scn.ron"));
    expect_shapes_and_settings(&mut game);

    let [walker, floor, coin] = ["walker", "floor", "coin"].map(|name| named(&mut game, name));
    let mover = game.get::<Mover>(walker).unwrap();
    let options = MoveOptions::platformer().with_step_height(2.0).with_snap_distance(3.0);
    assert_eq!((mover.options, mover.blocked_by), (options, 0b1000));
    assert_eq!(mover.moved().floor.map(|hit| hit.entity), Some(floor));
    assert_eq!(game.get(walker), Some(&Crowd::new(2.0)));

    game.set(coin, ColliderDisabled);
    let heard = game.step();
    assert!(heard == [Ended(walker, coin)] || heard == [Ended(coin, walker)], "{heard:?}");
    assert_eq!(game.resource::<CollisionStats>().step, 4);
}

#[test]
fn every_shape_survives_a_binary_format() {
    let plain = Collider::grid(TileGrid::new(UVec2::ONE, Vec2::ONE).unwrap());
    for (name, collider) in every_shape().unwrap().into_iter().chain([("plain grid", plain)]) {
        let bytes = postcard::to_allocvec(&collider).unwrap();
        assert_eq!(postcard::from_bytes(&bytes), Ok(collider), "{name}");
    }
}

/// The two files hold the same state, move and options, and then a number that shows where those ended.
#[test]
fn values_that_serde_saved_open_from_text_and_from_bytes_and_can_be_saved_again() {
    type Values = (CollisionState, Moved, MoveOptions, MoveOptions, u32);
    let text: Values = ron::from_str(include_str!("release_0_1.values.ron")).unwrap();
    let bytes: Values = postcard::from_bytes(include_bytes!("release_0_1.postcard")).unwrap();
    let (state, moved, stairs, top_down, end) = bytes.clone();
    assert_eq!((state.step(), moved.hits().count(), top_down, end), (4, 2, default(), 77));
    assert_eq!(stairs, MoveOptions::platformer().with_step_height(2.0).with_snap_distance(3.0));
    assert_eq!(moved.clip_velocity(vec2(5.0, 3.0)), vec2(0.0, 3.0));
    assert_eq!(format!("{text:?}"), format!("{bytes:?}"));

    let newer =
        (state, moved, stairs.with_corner_nudge(1.0).with_floor_velocity_kept(true), top_down, end);
    let text: Values = ron::from_str(&ron::to_string(&newer).unwrap()).unwrap();
    let bytes: Values = postcard::from_bytes(&postcard::to_allocvec(&newer).unwrap()).unwrap();
    assert_eq!([format!("{text:?}"), format!("{bytes:?}")], [(); 2].map(|()| format!("{newer:?}")));
}

#[test]
fn a_rider_that_was_saved_goes_on_riding() {
    let mut game = Game::new();
    game.app.register_type::<(Name, Transform, ChildOf)>();
    read_world(&mut game, include_str!("release_0_1.scn.ron"));
    let [walker, floor] = ["walker", "floor"].map(|name| named(&mut game, name));
    game.get_mut::<Transform>(floor).unwrap().translation.x = -3.0;
    game.step();
    assert_eq!(game.get::<Transform>(walker).unwrap().translation.x, -3.0);
}

#[test]
fn no_reflected_type_is_named_after_its_module() {
    let game = Game::new();
    let registry = game.resource::<AppTypeRegistry>().read();
    let tables = registry.iter().map(|registration| registration.type_info().type_path_table());
    let ours: Vec<_> = tables
        .filter(|table| table.crate_name().is_some_and(|name| name.ends_with("graze2d")))
        .collect();
    assert!(ours.len() > 25);
    for table in ours {
        assert_eq!(table.module_path(), table.crate_name(), "{}", table.path());
    }
}
