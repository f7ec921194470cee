//! Save loses nothing that somebody wrote.

use std::{fs, path::PathBuf};

use bevy::prelude::*;
use bevy_asset::{AssetPlugin, AssetServer, Assets};
use bevy_egui::egui::{Key, Modifiers, accesskit::Role};
use bevy_graze2d::prelude::*;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::Rig;

const ROOM: &str = r#"// The cellar.
(
    version: 1,
    entities: [
        (name: "plank", shape: Rectangle(width: 60.0, height: 2e1), position: (-200, 100), degrees: 8), // wobbly
        // It rolls.
        (name: "barrel", shape: Circle(radius: 20), position: (-200, -100)),
    ],
)
"#;

/// A game with colliders of its own, which has loaded [`ROOM`] as an asset.
struct Desk {
    rig: Rig,
    folder: TempDir,
    path: PathBuf,
}

impl Desk {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (path, file_path) =
            (folder.path().join("room.collision.ron"), folder.path().display().to_string());
        fs::write(&path, ROOM).unwrap();
        let assets =
            AssetPlugin { file_path, watch_for_changes_override: Some(false), ..default() };
        let mut rig = Rig::with(|app| _ = app.add_plugins((assets, CollisionScenePlugin)));
        let handle = rig.world().resource::<AssetServer>().load("room.collision.ron");
        rig.world().spawn(CollisionSceneRoot(handle));
        let mut desk = Self { rig, folder, path };
        desk.step_until(|desk| desk.find("barrel").is_some());
        desk
    }

    /// Assets load on another thread.
    fn step_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..20_000 {
            if is_done(self) {
                return self.rig.harness.run_steps(3);
            }
            self.rig.harness.step();
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        panic!("it never happened");
    }

    /// Does what Bevy's file watcher would.
    fn reload(&mut self) {
        let expected = CollisionScene::load(&self.path).unwrap();
        self.rig.world().resource::<AssetServer>().reload("room.collision.ron");
        self.step_until(|desk| {
            desk.rig
                .world()
                .resource::<Assets<CollisionScene>>()
                .iter()
                .all(|(_, scene)| *scene == expected)
        });
    }

    fn find(&mut self, name: &str) -> Option<Entity> {
        let world = self.rig.world();
        world
            .query::<(Entity, &Name)>()
            .iter(world)
            .find(|(_, own)| own.as_str() == name)
            .map(|(entity, _)| entity)
    }

    fn move_plank(&mut self) {
        self.rig.drag(Modifiers::NONE, &[vec2(-200.0, 100.0), vec2(-170.0, 100.0)]);
    }

    fn save(&mut self) -> String {
        self.rig.harness.get_by_role_and_label(Role::Button, "Save").click();
        self.rig.harness.run_steps(3);
        self.read("room.collision.ron")
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

#[test]
fn save_writes_the_edits_into_the_file_and_nothing_of_the_game() {
    let mut desk = Desk::new();
    assert_eq!(desk.save(), ROOM);
    let barrel = desk.find("barrel").unwrap();
    desk.rig.world().get_mut::<Transform>(barrel).unwrap().translation.x = 300.0;
    desk.rig.select(barrel);
    desk.rig.enter(Role::SpinButton, "Radius", "25");
    desk.move_plank();
    assert!(desk.rig.shows("unsaved edits"));
    assert_eq!(
        desk.save(),
        ROOM.replace("radius: 20", "radius: 25").replace("-200, 100", "-170, 100")
    );
    assert!(!desk.rig.shows("unsaved edits"));

    desk.rig.drag(Modifiers::NONE, &[Vec2::ZERO, vec2(0.0, 30.0)]);
    desk.save();
    assert!(desk.rig.shows("not in this scene were left out"));
    assert_eq!(desk.folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn an_undo_after_a_save_and_its_hot_reload_gives_back_the_very_text() {
    let mut desk = Desk::new();
    let (plank, barrel) = (desk.find("plank").unwrap(), desk.find("barrel").unwrap());
    desk.rig.select(plank);
    desk.rig.click("Duplicate");
    desk.rig.enter(Role::TextInput, "Name", "shelf");
    desk.rig.select(barrel);
    desk.rig.click("Delete");
    let saved = desk.save();
    let shelf = r#"(name: "shelf", shape: Rectangle(width: 60, height: 20), position: (-200, 100), degrees: 8),"#;
    assert!(
        saved.contains(shelf) && saved.contains("// It rolls.") && !saved.contains("barrel"),
        "{saved}"
    );
    desk.reload();
    (0..3).for_each(|_| desk.rig.press(Modifiers::COMMAND, Key::Z));
    assert_eq!(desk.save(), ROOM);
}

#[test]
fn a_file_that_has_changed_is_another_or_is_no_scene_is_replaced_only_on_request_and_kept() {
    let typo = ROOM.replace("entities", "// New.\nentites");
    for (name, text, question) in [
        ("room.collision.ron", typo.as_str(), "has changed on disk"),
        ("other.collision.ron", "(version: 1) // Mine.", "is not the file that was opened"),
        ("level.tmx", "<map/>", "is not a scene"),
    ] {
        let mut desk = Desk::new();
        desk.move_plank();
        let path = desk.folder.path().join(name);
        fs::write(&path, text).unwrap();
        desk.rig.enter(Role::TextInput, "Save", path.to_str().unwrap());
        for answer in ["Cancel", "Replace"] {
            desk.save();
            assert!(desk.rig.shows(question) && desk.read(name) == text, "{name}");
            desk.rig.click(answer);
        }
        assert_eq!(desk.read(name), ROOM.replace("-200, 100", "-170, 100"));
        assert_eq!(desk.read(&format!("{name}.bak")), text);
        desk.save();
        assert!(!desk.rig.shows("Replace"), "it is now the inspector's own");
    }
}

#[test]
fn a_hot_reload_waits_while_there_are_unsaved_edits() {
    let mut desk = Desk::new();
    desk.move_plank();
    fs::write(&desk.path, ROOM.replace("barrel", "keg")).unwrap();
    desk.reload();
    assert!(desk.find("keg").is_none() && desk.rig.shows("The scene's file has changed"));
    desk.rig.click("Undo");
    assert!(desk.find("keg").is_some() && !desk.rig.shows("The scene's file has changed"));
    desk.move_plank();
    assert_eq!(desk.save(), ROOM.replace("barrel", "keg").replace("-200, 100", "-170, 100"));
}
