//! Scene files and levels.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::Path,
};

use bevy_graze2d::prelude::*;
use bevy_graze2d_levels::{Level, LevelRules};

use crate::{
    Trial, refused,
    worlds::{new_app, step},
};

/// As the manual states it, for scenes and for levels.
const MAX_FILE_BYTES: usize = 256 << 20;

const MAP: &str = r#"<map version="1.10" orientation="orthogonal" tilewidth="8" tileheight="8""#;

pub(crate) const TRIALS: &[Trial] = &[
    ("scene of 1,000,000 colliders in 256 MiB", 60, || {
        let entity = |index| format!("(shape: Circle(radius: 1), position: ({index}0, 0)),");
        let entities = (0..1_000_000).map(|index| format!("{:268}", entity(index)));
        let scene = with_file("it.ron", ["(version: 1, entities: [", "])"], entities, load_scene);
        let mut app = new_app();
        scene.unwrap().spawn(app.world_mut());
        format!("colliders {}", step(&mut app).colliders)
    }),
    ("scene of 100,000 colliders, saved over itself", 30, || {
        let entities = (0..100_000)
            .map(|x| format!("(shape: Circle(radius: 1), position: ({x}0, 0)), // {x}\n"));
        with_file("it.ron", ["(version: 1, entities: [", "])"], entities, |path| {
            let mut app = new_app();
            for entity in load_scene(path).unwrap().spawn(app.world_mut()) {
                app.world_mut().entity_mut(entity).insert(Swept);
            }
            CollisionScene::capture(app.world()).unwrap().save(path).unwrap();
            let comments =
                std::fs::read_to_string(path).unwrap().matches("swept: true), //").count();
            assert_eq!(comments, 100_000);
            format!("comments {comments}")
        })
    }),
    ("scene of 256 MiB of empty entities", 30, || {
        let entities = (0..MAX_FILE_BYTES / 3000 - 1).map(|_| "(),".repeat(1000));
        refused(
            with_file("it.ron", ["(version: 1, entities: [", "])"], entities, load_scene),
            "entities",
        )
    }),
    ("scene of 100 GB", 10, || refused(with_huge("it.ron", load_scene), "256 MiB")),
    ("scene nested 1,000,000 deep", 10, || {
        let levels = (0..1_000_000).map(|_| "(children: [".to_owned());
        refused(with_file("it.ron", ["(version: 1, entities: [", ""], levels, load_scene), "nested")
    }),
    ("scene of 10,000 grids of the most cells", 30, || {
        let rows = format!("\"{}\"{}", "#".repeat(8192), ",\"\"".repeat(4095));
        let grids =
            (0..10_000).map(|_| format!("(shape: Grid((cell_size: (1, 1), rows: [{rows}]))),"));
        refused(with_file("it.ron", ["(version: 1, entities: [", "])"], grids, load_scene), "cells")
    }),
    ("map of 33,554,432 cells", 60, || {
        let head = format!(
            r#"{MAP} width="8192" height="4096"><tileset firstgid="1" name="a" tilewidth="8"
            tileheight="8" tilecount="1" columns="1"><image source="a.png" width="8" height="8"/>
            <tile id="0"><objectgroup><object id="1" width="8" height="8"/></objectgroup></tile>
            </tileset><layer id="1" width="8192" height="4096"><data encoding="csv">"#
        );
        let rows =
            (0..4096).map(|row| "1,0,".repeat(4095) + if row < 4095 { "1,0," } else { "1,0" });
        spawn(with_file("it.tmx", [&head, "</data></layer></map>"], rows, load_level).unwrap())
    }),
    ("map of 1,000,000,000 cells", 10, || {
        let size = r#"width="32000" height="32000""#;
        let head = format!(r#"{MAP} {size}><layer id="1" {size}><data encoding="csv">"#);
        let cells = ["0".to_owned()];
        refused(with_file("it.tmx", [&head, "</data></layer></map>"], cells, load_level), "cells")
    }),
    ("map of 256 MiB of objects", 10, || {
        let head = format!(r#"{MAP} width="1" height="1"><objectgroup id="1">"#);
        let objects = (0..MAX_FILE_BYTES / 9000 - 1).map(|_| "<object/>".repeat(1000));
        refused(
            with_file("it.tmx", [&head, "</objectgroup></map>"], objects, load_level),
            "elements",
        )
    }),
    ("map of 990,000 objects", 60, || {
        let head = format!(r#"{MAP} width="1" height="1"><objectgroup id="1">"#);
        let objects = (0..990_000).map(|x| format!(r#"<object x="{x}0" width="4" height="4"/>"#));
        spawn(with_file("it.tmx", [&head, "</objectgroup></map>"], objects, load_level).unwrap())
    }),
    ("JSON map of 256 MiB of objects", 20, || {
        let head = r#"{"tilewidth": 8, "tileheight": 8, "layers": [{"objects": ["#;
        let objects = (0..MAX_FILE_BYTES / 3000 - 1).map(|_| "{},".repeat(1000));
        refused(with_file("it.tmj", [head, "{}]}]}"], objects, load_level), "elements")
    }),
    ("JSON map of 256 MiB of cells", 20, || {
        let head = r#"{"tilewidth": 8, "tileheight": 8, "layers": [{"data": ["#;
        let cells = (0..MAX_FILE_BYTES / 2000 - 1).map(|_| "1,".repeat(1000));
        refused(with_file("it.tmj", [head, "1]}]}"], cells, load_level), "cells")
    }),
    ("map of 100 GB", 10, || refused(with_huge("it.tmx", load_level), "256 MiB")),
    ("map nested 1,000,000 deep", 10, || {
        let (head, groups) = (format!(r#"{MAP} width="1" height="1">"#), 0..1_000_000);
        refused(
            with_file("it.tmx", [&head, ""], groups.map(|_| "<group>".into()), load_level),
            "nested",
        )
    }),
    ("LDtk project of 100 GB", 10, || refused(with_huge("it.ldtk", load_level), "256 MiB")),
    ("LDtk project nested 1,000,000 deep", 10, || {
        let levels = (0..1_000_000).map(|_| r#"{"levels": ["#.to_owned());
        refused(with_file("it.ldtk", ["", ""], levels, load_level), "it.ldtk")
    }),
];

fn load_scene(path: &Path) -> Result<CollisionScene, String> {
    CollisionScene::load(path).map_err(|error| error.to_string())
}

fn load_level(path: &Path) -> Result<Level, String> {
    Level::load(path).map_err(|error| error.to_string())
}

fn spawn(level: Level) -> String {
    let mut app = new_app();
    level.spawn(app.world_mut(), &LevelRules::default());
    let colliders = step(&mut app).colliders;
    assert!(colliders > 0);
    format!("colliders {colliders}")
}

fn with_file<T>(
    name: &str,
    [head, tail]: [&str; 2],
    body: impl IntoIterator<Item = String>,
    load: fn(&Path) -> T,
) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let mut file = BufWriter::new(File::create(&path).unwrap());
    for text in [head.to_owned()].into_iter().chain(body).chain([tail.to_owned()]) {
        file.write_all(text.as_bytes()).unwrap();
    }
    file.flush().unwrap();
    load(&path)
}

/// The file is a hole, and takes no room on the disk.
fn with_huge<T>(name: &str, load: fn(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    File::create(&path).unwrap().set_len(100_000_000_000).unwrap();
    load(&path)
}
