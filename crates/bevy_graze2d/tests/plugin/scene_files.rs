//! Scene files: written by hand, saved, and broken.

use std::fs;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_graze2d::prelude::*;
use fastrand::Rng;

use crate::game::{Game, at};

const BY_HAND: &str = r#"// A floor, and a knight whose sword touches it.
(
    version: 1,
    config: (touching: Counted),
    layer_names: ["Level", "Hero"],
    entities: [
        (name: "floor", shape: Rectangle(width: 100, height: 10), accepts: ["Hero", 5]),
        /* He is turned upside down. */
        (name: "knight", position: (0, 20), degrees: 180, scale: (2, 2), owner: true, children: [
            (name: "sword", shape: Segment(a: (0, 0), b: (0, 6)), rounding: 1, offset: (0, 1), layers: ["Hero"]),
        ]),
    ],
)"#;

/// Each contact with the names of its sides and their owners, in the order of those.
fn contacts(game: &mut Game) -> Vec<([String; 4], Contact)> {
    game.step();
    let collisions = game.collisions();
    let name = |entity| game.get::<Name>(entity).unwrap().to_string();
    let ordered = collisions
        .into_iter()
        .map(|hit| if name(hit.entity) < name(hit.other) { hit } else { hit.flipped() });
    let mut contacts: Vec<_> = ordered
        .map(|hit| ([hit.entity, hit.other, hit.owner, hit.other_owner].map(name), hit.contact))
        .collect();
    contacts.sort_by(|a, b| a.0.cmp(&b.0));
    contacts
}

fn spawned(scene: &CollisionScene) -> Game {
    let mut game = Game::new();
    scene.spawn(&mut game);
    game
}

#[test]
fn a_scene_written_by_hand_loads_however_its_editor_saved_it() {
    let windows = format!("\u{feff}{}\r\n", BY_HAND.replace('\n', "\r\n"));
    for text in [BY_HAND, &windows, &BY_HAND.replace('\n', "\r")] {
        let mut game = spawned(&CollisionScene::from_text(text).unwrap());
        let names = ["floor", "sword", "floor", "knight"].map(String::from);
        assert_eq!(contacts(&mut game), [(names, Contact::new(Vec2::Y, 1.0, vec2(0.0, 4.5)))]);
        assert_eq!(game.resource::<CollisionConfig>().touching, Touching::Counted);
        assert_eq!(game.resource::<LayerNames>().get(1), Some("Hero"));
    }
}

#[test]
fn a_saved_scene_is_as_plain_as_one_written_by_hand() {
    let game = spawned(&CollisionScene::from_text(BY_HAND).unwrap());
    let text = CollisionScene::capture(&game).unwrap().to_text().unwrap();
    for expected in ["version: 1,", "degrees: 180.0,", r#"accepts: ["Hero", 5],"#] {
        assert!(text.contains(expected), "{text}");
    }
    for noise in ["Some(", "quaternion", "disabled", "ignores", " z:"] {
        assert!(!text.contains(noise), "{text}");
    }
}

#[test]
fn an_entity_with_no_shape_and_no_children_is_saved_again() {
    let scene =
        CollisionScene::from_text(r#"(version: 1, entities: [(name: "start", z: 2)])"#).unwrap();
    let mut world = World::new();
    scene.spawn(&mut world);
    assert_eq!(CollisionScene::capture(&world), Ok(scene));
}

#[test]
fn saving_and_loading_gives_the_same_contacts_bit_for_bit() {
    let mut rng = Rng::with_seed(1);
    let mut game = Game::new();
    game.insert_resource(CollisionConfig::default().with_broad_phase(BroadPhase::RTree));
    for (bit, name) in [(0, "twin"), (1, "twin"), (3, "a \"quoted\" name")] {
        game.resource_mut::<LayerNames>().set(bit, name);
    }
    let mut entities = Vec::new();
    for index in 0..400 {
        let [x, y, z, angle] = [(); 4].map(|()| 0.1 + 3.0 * rng.f32());
        let collider = match index % 9 {
            0 => Collider::circle(x),
            1 => Collider::rectangle(x, y),
            2 => Collider::capsule(x, y).offset(vec2(z, -z)),
            3 => Collider::segment(vec2(x, y), Vec2::ZERO),
            4 => Collider::ellipse(x, y),
            5 => Collider::regular_polygon(x, 7).rounded(y),
            6 => Collider::convex_hull([vec2(x, y), vec2(-y, z), vec2(0.0, -x)]).unwrap(),
            7 => Collider::rectangle(x, y)
                .subtract(&Collider::circle(0.04), Vec2::ZERO)
                .unwrap()
                .unwrap(),
            _ => Collider::circle([-1.0, f32::INFINITY, 1e-8][index / 9 % 3]),
        };
        let rotation = [Quat::IDENTITY, Quat::from_rotation_z(angle), Quat::from_rotation_y(angle)]
            [rng.usize(..3)];
        let place = vec3(rng.f32(), rng.f32(), rng.f32()) * 30.0;
        let scale = [Vec3::ONE, vec3(-x, y, z)][rng.usize(..2)];
        let layers = CollisionLayers::new(rng.u32(1..16), [rng.u32(..), rng.u32(..16)][index % 2]);
        let entity = game.add((
            Name::new(format!("n°{index}\n")),
            collider,
            layers,
            Transform { translation: place, rotation, scale },
        ));
        match rng.u8(..12) {
            0 => game.set(entity, ColliderDisabled),
            1 => game.set(entity, Disabled),
            2 => game.set(entity, CollisionOwner),
            7 => game.set(entity, Swept),
            3 => game.unset::<Collider>(entity),
            4..7 if index > 0 => {
                game.set(entity, (ChildOf(entities[rng.usize(..index)]), at(x, y)))
            }
            _ => {}
        }
        entities.push(entity);
    }

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.collision.ron");
    let scene = CollisionScene::capture(&game).unwrap();
    scene.save(&path).unwrap();
    let mut copy = spawned(&CollisionScene::load(&path).unwrap());
    assert!(contacts(&mut game).len() > 300);
    assert_eq!(contacts(&mut copy), contacts(&mut game));
    assert!(copy.query::<&Swept>().iter(&copy).count() > 10);
    assert!(CollisionScene::capture(&copy).unwrap() == scene);
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("broken.collision.ron");
    for (good, bad, line, cause) in [
        ("rounding:", "roundng:", 10, "`roundng`"),
        ("width:", "widht:", 7, "`widht`"),
        ("touching:", "touch:", 4, "`touch`"),
        ("Rectangle", "Square", 7, "`Square`"),
        (", height: 10", "", 7, "`height`"),
        ("degrees: 180", "degrees: \"half\"", 9, "float"),
        ("layers: [\"Hero\"]", "layers: [\"Heor\"]", 10, "\"Heor\" is not in `layer_names`"),
        (", 5]", ", 32]", 7, "from 0 to 31"),
        ("Segment(a: (0, 0), b: (0, 6))", "ConvexHull([])", 10, "needs at least 1"),
        ("version: 1", "version: 2, new_field: 1", 3, "upgrade bevy_graze2d"),
        ("version: 1,", "", 13, "`version`"),
        ("    ],\n)", "", 12, "ends too early"),
        ("knight\", pos", "kn\u{1}ght\", pos", 9, "UTF-8"),
        (BY_HAND, " \n", 1, "empty"),
    ] {
        let bytes = BY_HAND
            .replace(good, bad)
            .bytes()
            .map(|byte| if byte == 1 { 0xEE } else { byte })
            .collect::<Vec<_>>();
        fs::write(&path, bytes).unwrap();
        let message = CollisionScene::load(&path).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("{}:{line}:", path.display())) && message.contains(cause),
            "{message}"
        );
    }
    let missing = CollisionScene::load(folder.path().join("missing.ron")).unwrap_err();
    assert!(missing.to_string().contains("missing.ron: "), "{missing}");
}

#[test]
fn nesting_is_limited_alike_for_reading_and_for_saving() {
    let nested = |depth: usize| {
        let leaf = "(shape: ConvexHull([(0, 0), (1, 1)]), layers: [1])";
        format!(
            "(version: 1, entities: [{}{leaf}{}])",
            "(children: [".repeat(depth - 1),
            "])".repeat(depth - 1)
        )
    };
    let scene = CollisionScene::from_text(&nested(64)).unwrap();
    assert_eq!(CollisionScene::from_text(&scene.to_text().unwrap()).as_ref(), Ok(&scene));
    for depth in [65, 100_000] {
        let message = CollisionScene::from_text(&nested(depth)).unwrap_err().to_string();
        assert!(message.contains("nested more than 64"), "{message}");
    }

    let mut game = Game::new();
    let (top, above) = (scene.spawn(&mut game)[0], game.add(Transform::IDENTITY));
    game.set(top, ChildOf(above));
    assert!(CollisionScene::capture(&game).unwrap_err().cause.contains("nested"));
    game.set(above, ChildOf(top));
    assert!(CollisionScene::capture(&game).unwrap_err().cause.contains("loop"));
}

#[test]
fn a_save_that_fails_leaves_the_old_file_whole_and_nothing_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.collision.ron");
    fs::write(&path, BY_HAND).unwrap();
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();

    let error = CollisionScene::default().save(&path).unwrap_err();
    assert!(error.to_string().ends_with("level.collision.ron: the file is read-only"), "{error}");
    assert!(CollisionScene::default().save(folder.path().join("no/such/folder.ron")).is_err());
    assert_eq!(fs::read_to_string(&path).unwrap(), BY_HAND);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn an_observer_may_despawn_what_a_scene_spawns() {
    let mut game = Game::new();
    game.add_observer(
        |added: On<Add, Name>, keys: Query<&CollisionKey>, mut commands: Commands| {
            assert_eq!(keys.get(added.entity), Ok(&CollisionKey(7)));
            commands.entity(added.entity).despawn();
        },
    );
    let marker = r#"(name: "start", key: 7, children: [(shape: Circle(radius: 1))])"#;
    let text = format!("(version: 1, entities: [{marker}, (shape: Circle(radius: 2), key: 8)])");
    assert_eq!(CollisionScene::from_text(&text).unwrap().spawn(&mut game).len(), 1);
    assert!(CollisionScene::capture(&game).unwrap().to_text().unwrap().contains("key: 8"));
}

#[test]
fn a_short_text_cannot_ask_for_gigabytes() {
    let shape = Collider::regular_polygon(1.0, 1_000_000);
    let entities = "(shape: RegularPolygon(circumradius: 1, sides: 1000000)),".repeat(5);
    let error = CollisionScene::from_text(&format!("(version: 1, entities: [{entities}])"));
    assert!(error.unwrap_err().to_string().contains("4,000,000 vertices"));

    let mut world = World::new();
    world.spawn_batch(vec![shape; 5]);
    assert!(CollisionScene::capture(&world).unwrap().to_text().is_err());
}

#[test]
fn degrees_turn_what_the_quaternion_has() {
    let text = "(version: 1, entities: [(degrees: 40, quaternion: (0.1, 0.2, 0.3, 0.927362))])";
    let mut world = World::new();
    let entity = CollisionScene::from_text(text).unwrap().spawn(&mut world)[0];
    let turned =
        Quat::from_rotation_z(40_f32.to_radians()) * Quat::from_xyzw(0.1, 0.2, 0.3, 0.927362);
    assert!(world.get::<Transform>(entity).unwrap().rotation.abs_diff_eq(turned, 1e-6));
}
