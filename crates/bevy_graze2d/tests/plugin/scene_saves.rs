//! Saving over a scene keeps what its author wrote.

use std::{fs, path::PathBuf};

use bevy::prelude::*;
use bevy_graze2d::{Shape, prelude::*};
use tempfile::TempDir;

const ROOM: &str = r##"#![enable(implicit_some)]
// The first room.
CollisionScene(
    version: 1,
    layer_names: ["Level", "Hero", "Coin"],
    entities: [
        // Do not move (it holds the "roof").
        (name: "floor // wide", shape: Rectangle(height: 2e1, width: 200.00), degrees: 8), // trusty
        Entity(
            name: r#"a "hero""#,
            shape: Some(Capsule(radius: 8, /* tall, /* very */ */ length: 16)),
            position: (+16, 24.50),
            quaternion: (0, 1, 0, 0), degrees: 0.1234567891,
            accepts: ["Coin", 0],
            children: [(name: "sword", shape: ConvexHull([(0, 6), (2, 2), (8.0, 0), (0, 0)]))],
        ),

        (name: "cave", shape: Polygon([[(0, 9), (4, 2), (9, 0), (0, 0), (0, 9)]])),
        (name: "rope", shape: Polyline([(0, 0), (8, 2), /* knot */ (16, 0)])),
        (name: "map", shape: Grid((cell_size: (16, 16), tiles: {'o': (shape: Circle(radius: 8)), '(': (shape: Circle(radius: 2))}, rows: [
            "o (", // top
            "J##L",
        ])))
    ],
) // The end.
"##;

struct Desk {
    folder: TempDir,
    path: PathBuf,
    world: World,
}

impl Desk {
    fn with(text: &str) -> Self {
        let (folder, mut world) = (tempfile::tempdir().unwrap(), World::new());
        let path = folder.path().join("room.collision.ron");
        fs::write(&path, text).unwrap();
        CollisionScene::load(&path).unwrap().spawn(&mut world);
        Self { folder, path, world }
    }

    fn entity(&mut self, name: &str) -> EntityWorldMut<'_> {
        let mut names = self.world.query::<(Entity, &Name)>();
        let (entity, _) = names.iter(&self.world).find(|(_, own)| own.contains(name)).unwrap();
        self.world.entity_mut(entity)
    }

    /// Saves, checks that the file is the world, and returns its text.
    #[track_caller]
    fn save(&self) -> String {
        let scene = CollisionScene::capture(&self.world).unwrap();
        scene.save(&self.path).unwrap();
        assert_eq!(CollisionScene::load(&self.path), Ok(scene));
        fs::read_to_string(&self.path).unwrap()
    }

    fn files(&self) -> usize {
        self.folder.path().read_dir().unwrap().count()
    }
}

#[test]
fn an_edit_changes_only_its_own_text_with_any_line_ending() {
    type Edit = fn(&mut EntityWorldMut);
    fn shape(entity: &mut EntityWorldMut, collider: Result<Collider, ShapeError>) {
        entity.insert(collider.unwrap());
    }
    fn points<const N: usize>(points: [(f32, f32); N]) -> [Vec2; N] {
        points.map(Vec2::from)
    }
    let edits: [(&str, Edit, &str, &str); 14] = [
        ("floor", |_| {}, "", ""),
        ("floor", |floor| _ = floor.insert(Collider::rectangle(64.0, 20.0)), "200.00", "64"),
        ("floor", |floor| _ = floor.insert(Swept), "degrees: 8)", "degrees: 8, swept: true)"),
        ("floor", |floor| _ = floor.insert(Transform::IDENTITY), ", degrees: 8", ""),
        (
            "hero",
            |hero| hero.get_mut::<Transform>().unwrap().translation.y = -0.25,
            "24.50",
            "-0.25",
        ),
        ("hero", |hero| _ = hero.insert(Collider::capsule(8.0, 3.0)), "length: 16", "length: 3"),
        (
            "hero",
            |hero| _ = hero.insert(CollisionOwner),
            "            children",
            "            owner: true,\n            children",
        ),
        (
            "hero",
            |hero| hero.get_mut::<CollisionLayers>().unwrap().filters = 0b11,
            r#"["Coin", 0]"#,
            r#"["Hero", 0]"#,
        ),
        (
            "hero",
            |hero| hero.get_mut::<Transform>().unwrap().rotation = Quat::IDENTITY,
            "\n            quaternion: (0, 1, 0, 0), degrees: 0.1234567891,",
            "",
        ),
        (
            "sword",
            |sword| shape(sword, Collider::convex_hull(points([(0., 0.), (8., 0.), (-3., 9.)]))),
            "(0, 6)",
            "(-3, 9)",
        ),
        (
            "cave",
            |cave| {
                shape(
                    cave,
                    Collider::polygon(points([(0., 9.), (3., 2.), (9., 0.), (0., 0.), (0., 9.)])),
                )
            },
            "(4, 2)",
            "(3, 2)",
        ),
        (
            "rope",
            |rope| {
                shape(rope, Collider::polyline(points([(0., 0.), (4., 5.), (8., 2.), (16., 0.)])))
            },
            "(8, 2)",
            "(4, 5), (8, 2)",
        ),
        ("rope", |rope| _ = rope.remove::<Name>(), r#"name: "rope", "#, ""),
        (
            "map",
            |map| {
                let mut collider = map.get_mut::<Collider>().unwrap();
                let grid = collider.as_grid_mut().unwrap();
                grid.set(UVec2::new(3, 1), grid.get(UVec2::new(0, 1))).unwrap();
            },
            r#""o (""#,
            r#""o (o""#,
        ),
    ];
    for (name, edit, old, new) in edits {
        for (mark, ending) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
            let saved_as = |text: &str| format!("{mark}{}", text.replace('\n', ending));
            let mut desk = Desk::with(&saved_as(ROOM));
            edit(&mut desk.entity(name));
            assert_eq!(desk.save(), saved_as(&ROOM.replacen(old, new, 1)));
            assert_eq!(desk.files(), 1, "{new}");
        }
    }
}

#[test]
fn comments_outlive_what_they_were_about_and_new_entities_get_a_line() {
    let mut desk = Desk::with(ROOM);
    desk.entity("floor").despawn();
    desk.entity("hero").insert(Collider::circle(1.5));
    desk.world.spawn((Name::new("coin"), Collider::circle(2.0))).with_child(Collider::circle(1.0));
    let text = desk.save();
    for kept in [
        "[\n        // Do not move (it holds the \"roof\").\n        // trusty\n        Entity(",
        "/* tall, /* very */ */ shape: Circle(radius: 1.5),",
        "]))),\n        (name: \"coin\", shape: Circle(radius: 2), children: [\n            (shape: Circle(radius: 1))",
    ] {
        assert!(text.contains(kept), "{text}");
    }
    assert_eq!(desk.files(), 1);
}

#[test]
fn what_cannot_be_kept_is_copied_first_and_no_copy_is_replaced() {
    // The point that the hull had no use for would now be a corner of it.
    let mut desk = Desk::with(ROOM);
    desk.entity("sword")
        .insert(Collider::convex_hull([Vec2::ZERO, vec2(8.0, 0.0), vec2(0.0, 1.0)]).unwrap());
    assert!(desk.save().contains("// trusty"));
    fs::write(&desk.path, "<map/>").unwrap();
    desk.save();
    let copy = |ending: &str| fs::read_to_string(desk.path.with_added_extension(ending)).unwrap();
    assert_eq!([copy("bak"), copy("2.bak")], [ROOM, "<map/>"]);
}

#[test]
fn any_edits_keep_every_comment_and_every_entity_that_was_left_alone() {
    for seed in 0..300 {
        let (mut random, mut comments) = (fastrand::Rng::with_seed(seed), Vec::new());
        let mut spaced = |words: &str| -> String {
            let gap = |word: &str| {
                let comment = format!("note {}.", comments.len());
                match random.u8(..9) {
                    0 => format!("{word} // {}\n", comments.push_mut(comment)),
                    1 => format!("{word}/* {} */", comments.push_mut(comment)),
                    2 => format!("{word}\n  "),
                    3 => format!("{word} "),
                    _ => word.into(),
                }
            };
            words.split(' ').map(gap).collect()
        };
        let entities = [0, 1, 2, 3].map(|index| {
            let last = if (seed + index) % 2 == 0 { " ," } else { "" };
            spaced(&format!(
                r#"( position : ( {index}.50 , 1e1 ) , name : "e{index}" , shape : Circle ( radius : 2.0 ) , degrees : 8{last} )"#
            ))
        });
        let text = spaced("( version : 1 , entities : [") + &entities.join(",") + &spaced(" ] )");
        let mut desk = Desk::with(&text);

        let (mut random, mut untouched) = (fastrand::Rng::with_seed(seed), Vec::new());
        for (index, own) in entities.iter().enumerate() {
            let mut entity = desk.entity(&format!("e{index}"));
            match random.u8(..7) {
                0 => entity.despawn(),
                1 => _ = entity.insert(Transform::IDENTITY),
                2 => _ = entity.insert((Collider::rectangle(random.f32(), 1.0), Swept)),
                3 => entity.get_mut::<Transform>().unwrap().rotate_z(random.f32()),
                4 => _ = entity.with_child(Collider::from(Shape::Circle { radius: 1.0 })),
                _ => untouched.push(&own[..=own.rfind(')').unwrap()]),
            }
        }
        let saved = desk.save();
        let mut kept = comments.iter().map(String::as_str).chain(untouched);
        assert!(kept.all(|part| saved.matches(part).count() == 1), "seed {seed}\n{text}\n{saved}");
        assert_eq!(desk.files(), 1, "seed {seed}\n{text}\n{saved}");
    }
}
