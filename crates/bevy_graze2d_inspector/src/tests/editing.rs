//! Undo, duplicate, snapping, the corners of boxes, and the hierarchy.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_egui::egui::{Key, Modifiers, accesskit::Role};
use bevy_graze2d::prelude::*;

use super::Rig;

impl Rig {
    fn scene(&mut self) -> CollisionScene {
        CollisionScene::capture(self.world()).unwrap()
    }

    pub(super) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.harness.run_steps(3);
    }

    fn bounds(&mut self, entity: Entity) -> [Vec2; 2] {
        let bounds = bevy_graze::live::placed::<bevy_graze2d::Types2d>(self.world(), entity)
            .unwrap()
            .unwrap()
            .bounds();
        [bounds.min, bounds.max]
    }
}

#[test]
fn each_edit_is_one_step_that_can_be_undone_and_redone() {
    let edits: [fn(&mut Rig); 12] = [
        |rig| rig.drag(Modifiers::NONE, &[vec2(100.0, 0.0), vec2(110.0, 9.0), vec2(120.0, 20.0)]),
        |rig| rig.drag(Modifiers::NONE, &[vec2(140.0, 20.0), vec2(150.0, 20.0), vec2(160.0, 20.0)]),
        |rig| rig.enter(Role::SpinButton, "Radius", "123"),
        |rig| rig.enter(Role::SpinButton, "Degrees", "45"),
        |rig| rig.enter(Role::TextInput, "Name", "moon"),
        |rig| rig.click("Swept"),
        |rig| rig.click("Mirror X"),
        |rig| rig.click("Wall"),
        |rig| rig.click("Duplicate"),
        |rig| rig.click("Delete"),
        |rig| ["Layers", "Wall meets Wall"].into_iter().for_each(|label| rig.click(label)),
        |rig| ["Step", "Counted"].into_iter().for_each(|label| rig.click(label)),
    ];
    let mut rig = Rig::new();
    let mut scenes = vec![rig.scene()];
    for edit in edits {
        edit(&mut rig);
        assert_ne!(scenes.last(), Some(&rig.scene()), "edit {}", scenes.len());
        scenes.push(rig.scene());
    }
    for expected in scenes.iter().rev().skip(1) {
        rig.click("Undo");
        assert_eq!(rig.scene(), *expected);
    }
    for expected in &scenes[1..] {
        rig.press(Modifiers::COMMAND, Key::Y);
        assert_eq!(rig.scene(), *expected);
    }
}

#[test]
fn an_undo_leaves_what_the_game_has_done_since() {
    let mut rig = Rig::new();
    let ball = rig.ball;
    rig.select(ball);
    rig.enter(Role::SpinButton, "Position", "5");
    rig.world().get_mut::<Transform>(ball).unwrap().translation.y = 70.0;
    rig.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(rig.get::<Transform>(ball).translation, vec3(80.0, 70.0, 0.0));
}

#[test]
fn a_deleted_entity_comes_back_with_its_children_and_the_games_components() {
    let mut rig = Rig::new();
    let (wall, ball) = (rig.wall, rig.ball);
    let lamp = rig.world().spawn((Collider::circle(1.0), ChildOf(wall), Disabled)).id();
    rig.world().entity_mut(wall).insert(Pushable);
    rig.select(wall);
    rig.press(Modifiers::NONE, Key::Delete);
    rig.click("Find");
    assert!(rig.contacts() == 0 && rig.shows("1 found"));
    rig.click("Undo");
    assert!(rig.contacts() == 1 && rig.shows("3 found"));
    assert!(
        rig.world().entity(wall).contains::<Pushable>()
            && rig.world().entity(lamp).contains::<Disabled>()
    );

    // A copy that can no longer be redone is not kept.
    rig.select(ball);
    rig.press(Modifiers::COMMAND, Key::D);
    let copy = rig.inspector().selected.unwrap();
    rig.click("Undo");
    rig.drag(Modifiers::NONE, &[Vec2::ZERO, vec2(0.0, 20.0)]);
    assert!(copy != ball && rig.world().get_entity(copy).is_err());
}

#[test]
fn a_copy_has_the_children_but_not_the_key_and_is_dragged_off_its_original() {
    let mut rig = Rig::new();
    let ball = rig.ball;
    rig.world().entity_mut(ball).insert(CollisionKey(7)).with_child((Collider::circle(3.0), Swept));
    rig.select(ball);
    rig.press(Modifiers::COMMAND, Key::D);
    let copy = rig.inspector().selected.unwrap();
    rig.drag(Modifiers::NONE, &[vec2(100.0, 20.0), vec2(200.0, 20.0)]);
    assert_eq!(
        [ball, copy].map(|entity| rig.get::<Transform>(entity).translation.x),
        [80.0, 180.0]
    );
    let child = rig.world().get::<Children>(copy).unwrap()[0];
    assert_eq!(
        (rig.get(child), rig.get::<CollisionLayers>(copy)),
        (Collider::circle(3.0), rig.get(ball))
    );
    assert!(
        rig.world().entity(child).contains::<Swept>()
            && !rig.world().entity(copy).contains::<CollisionKey>()
    );
}

#[test]
fn a_corner_resizes_a_box_from_the_opposite_one() {
    for collider in [
        Collider::rectangle(100.0, 200.0),
        Collider::ellipse(50.0, 100.0),
        Collider::capsule(50.0, 100.0),
    ] {
        for has_child in [false, true] {
            let mut rig = Rig::new();
            let wall = rig.wall;
            let turned = Transform::from_rotation(bevy_graze::angles::turn_of(180.0))
                .with_scale(vec3(-1.0, 1.0, 1.0));
            rig.world().entity_mut(wall).insert((collider.clone(), turned));
            has_child.then(|| rig.world().spawn((Transform::IDENTITY, ChildOf(wall))).id());
            rig.select(wall);
            rig.drag(
                Modifiers::NONE,
                &[vec2(-50.0, -100.0), vec2(-90.0, -90.0), vec2(-30.0, -60.0)],
            );
            let [min, max] = rig.bounds(wall);
            assert!(
                min.abs_diff_eq(vec2(-30.0, -60.0), 0.3) && max.abs_diff_eq(vec2(50.0, 100.0), 0.3),
                "{min} {max}"
            );
            assert_eq!(rig.get::<Transform>(wall) == turned, has_child);
        }
    }
}

#[test]
fn moves_corners_and_turns_snap() {
    let mut rig = Rig::new();
    rig.click("Snap");
    rig.enter(Role::SpinButton, "Spacing", "25");
    rig.drag(Modifiers::NONE, &[Vec2::ZERO, vec2(-31.0, 44.0)]);
    assert_eq!(rig.get::<Transform>(rig.wall).translation, vec3(-25.0, 50.0, 0.0));
    rig.drag(Modifiers::NONE, &[vec2(25.0, 150.0), vec2(-19.0, 108.0)]);
    assert_eq!(
        (rig.get(rig.wall), rig.get::<Transform>(rig.wall).translation),
        (Collider::rectangle(50.0, 150.0), vec3(-50.0, 25.0, 0.0))
    );
    rig.drag(Modifiers::NONE, &[vec2(-50.0, 124.0), vec2(-100.0, 125.0)]);
    assert_eq!(rig.get::<Transform>(rig.wall).rotation, bevy_graze::angles::turn_of(30.0));
}

#[test]
fn find_shows_children_under_their_parents_which_can_be_folded_and_edited() {
    let mut rig = Rig::new();
    let (ship, ball) = (rig.world().spawn((Name::new("ship"), Transform::IDENTITY)).id(), rig.ball);
    rig.world().entity_mut(ball).insert(ChildOf(ship));
    rig.click("Find");
    let corner = |rig: &Rig, name| {
        egui_kittest::kittest::Queryable::get_by_label(&rig.harness, name).rect().min
    };
    let (parent, child) = (corner(&rig, "ship"), corner(&rig, "ball"));
    assert!(child.x > parent.x && child.y > parent.y);
    rig.click("Collapse ship");
    assert!(!rig.shows("ball"));
    rig.enter(Role::TextInput, "Name", "BAL");
    assert!(rig.shows("ball") && rig.shows("ship") && !rig.shows("wall"));

    rig.click("ship");
    rig.click("Edit");
    rig.enter(Role::SpinButton, "Position", "500");
    assert_eq!(rig.contacts(), 0);
}
