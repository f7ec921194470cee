//! The 3D inspector, driven by its widgets and the pointer. The 2D inspector's tests cover the shared panels.

use bevy::prelude::*;
use bevy_camera::{CameraProjection, PerspectiveProjection};
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, accesskit::Role};
use bevy_graze::inspector::{add_logic, show};
use bevy_graze3d::{angles::rotation_of, prelude::*};
use egui_kittest::{Harness, kittest::Queryable};

use crate::{CollisionInspector, Editor, Types, lens::Lens, pointer::Handles};

const SCENE: &str = r#"(version: 1, entities: [
    // Two boxes whose edges cross.
    (name: "left", shape: Cuboid(size: (2, 2, 2)), degrees: (0, 45, 0)),
    (name: "right", shape: Cuboid(size: (2, 2, 2)), position: (2.8, 0, 0), degrees: (0, 0, 45)),
    (name: "wire", shape: Segment(a: (-3, 0, 0), b: (-3, 3, 0))),
])"#;

fn lens() -> Lens {
    let eye = Transform::from_xyz(6.0, 7.0, 12.0).looking_at(vec3(4.0, 0.0, 0.0), Vec3::Y);
    let lens = PerspectiveProjection { fov: 0.8, aspect_ratio: 16.0 / 9.0, ..default() };
    let clip_from_world = (lens.get_clip_from_view() * eye.to_matrix().inverse()).as_dmat4();
    Lens {
        clip_from_world,
        viewport: egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1280.0, 720.0)),
    }
}

struct Rig {
    harness: Harness<'static, App>,
    entities: Vec<Entity>,
    file: tempfile::NamedTempFile,
}

impl Rig {
    fn new() -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, SCENE).unwrap();
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin))
            .init_resource::<CollisionInspector>()
            .init_resource::<CollisionDebug>();
        add_logic::<Types, Editor>(&mut app);
        let entities = CollisionScene::load(&file).unwrap().spawn(app.world_mut());
        let frame = |ui: &mut egui::Ui, app: &mut App| {
            app.update();
            show::<Types, Editor>(ui.ctx(), app.world_mut(), Some(lens()));
        };
        let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, app);
        harness.run_steps(3);
        Self { harness, entities, file }
    }

    fn get<C: Component + Clone>(&self, index: usize) -> C {
        self.harness.state().world().get::<C>(self.entities[index]).unwrap().clone()
    }

    fn selected(&self) -> Option<usize> {
        let selected = self.harness.state().world().resource::<CollisionInspector>().selected;
        self.entities.iter().position(|&entity| Some(entity) == selected)
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(3);
    }

    /// Presses at one point of the world, and lets go at another.
    fn drag(&mut self, modifiers: Modifiers, ends: [Vec3; 2]) {
        let [from, to] = ends.map(|end| lens().to_screen(end).unwrap());
        let button = |pos, pressed| Event::PointerButton {
            pos,
            pressed,
            modifiers,
            button: PointerButton::Primary,
        };
        for event in [
            Event::PointerMoved(from),
            button(from, true),
            Event::PointerMoved(to),
            button(to, false),
        ] {
            self.harness.event_modifiers(event, modifiers);
        }
        self.harness.run_steps(3);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }
}

#[test]
fn a_click_selects_the_nearest_or_what_is_thin_and_a_pair_says_what_gave_its_axis() {
    let mut rig = Rig::new();
    rig.drag(Modifiers::NONE, [vec3(-3.03, 2.0, 0.0); 2]);
    assert_eq!(rig.selected(), Some(2));
    rig.drag(Modifiers::NONE, [Vec3::Y * 4.0; 2]);
    assert_eq!(rig.selected(), None);

    rig.drag(Modifiers::NONE, [Vec3::Y; 2]);
    rig.drag(Modifiers::SHIFT, [Vec3::X * 2.8; 2]);
    assert!(
        rig.shows("left and right collide, 0.0284 deep along (1, 0, 0)")
            && rig.shows("a pair of edges")
    );
    let right = rig.entities[1];
    rig.harness
        .state_mut()
        .world_mut()
        .entity_mut(right)
        .insert(Transform::from_xyz(3.0, 0.0, 0.0));
    rig.harness.run_steps(3);
    assert!(rig.shows("0.586") && rig.shows("the normal of a face of right"));
}

#[test]
fn drags_move_and_turn_it_and_are_undone_one_by_one() {
    let mut rig = Rig::new();
    let before: Transform = rig.get(0);
    rig.click("Snap");
    rig.drag(Modifiers::NONE, [Vec3::Y, vec3(-0.98, 1.0, 2.03)]);
    let place = vec3(-1.0, 0.0, 2.0);
    assert_eq!(rig.get::<Transform>(0), before.with_translation(place));

    let tip = Handles::around(place, lens()).arrow(1)[1];
    rig.drag(Modifiers::NONE, [tip, tip + Vec3::Y * 0.52]);
    let place = place.with_y(0.5);
    assert_eq!(rig.get::<Transform>(0).translation, place);

    let ring = Vec::from_iter(Handles::around(place, lens()).ring(1));
    rig.drag(Modifiers::NONE, [ring[18][0], ring[22][0]]);
    assert_eq!(rig.get::<Transform>(0).rotation, rotation_of([0.0, 75.0, 0.0]));

    (0..3).for_each(|_| rig.click("Undo"));
    assert_eq!(rig.get::<Transform>(0), before);
}

#[test]
fn a_typed_size_and_angle_are_saved_into_the_scenes_own_text() {
    let mut rig = Rig::new();
    rig.drag(Modifiers::NONE, [Vec3::Y; 2]);
    for (label, text) in [("Height", "3.5"), ("Degrees", "20")] {
        rig.harness.get_all_by_role_and_label(Role::SpinButton, label).next().unwrap().focus();
        rig.harness.run_steps(2);
        rig.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        rig.harness.event(Event::Text(text.into()));
        rig.harness.key_press(Key::Enter);
        rig.harness.run_steps(3);
    }
    assert_eq!(rig.get::<Collider>(0), Collider::cuboid(2.0, 3.5, 2.0));
    rig.harness.get_by_role_and_label(Role::Button, "Save").click();
    rig.harness.run_steps(3);
    let expected = SCENE.replacen("(2, 2, 2)), degrees: (0,", "(2, 3.5, 2)), degrees: (20,", 1);
    assert_eq!(std::fs::read_to_string(&rig.file).unwrap(), expected);
}
