//! The inspector, driven through its widgets and with the pointer, over a headless app.

mod editing;
mod long_use;
mod movers;
mod parts;
mod saving;
mod spaces;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_egui::egui::{self, Event, Key, Modifiers, PointerButton, accesskit::Role};
use bevy_graze2d::{Shape, prelude::*};
use egui_kittest::{
    Harness, Node,
    kittest::{NodeT, Queryable},
};

use crate::{CollisionInspector, Editor, Types, overlay::Lens};

/// One point for each unit, with the world's origin at (400, 300) and Y up.
const LENS: Lens =
    Lens(Pose { x_axis: Vec2::X, y_axis: Vec2::NEG_Y, translation: vec2(-400.0, 300.0) });

collision_layers! {
    enum Layer { Wall, Hero }
}

#[derive(Resource, Default)]
struct Ticks(u32);

/// A wall, and a ball that sinks 10 into its right side.
struct Rig {
    harness: Harness<'static, App>,
    wall: Entity,
    ball: Entity,
}

impl Rig {
    fn new() -> Self {
        Self::with(|_| {})
    }

    fn with(set_up: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin))
            .init_resource::<CollisionInspector>()
            .init_resource::<CollisionDebug>()
            .init_resource::<Ticks>()
            .insert_resource(LayerNames::of::<Layer>())
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .add_systems(FixedUpdate, |mut ticks: ResMut<Ticks>| ticks.0 += 1);
        set_up(&mut app);
        bevy_graze::inspector::add_logic::<Types, Editor>(&mut app);
        let wall =
            app.world_mut().spawn((Name::new("wall"), Collider::rectangle(100.0, 200.0))).id();
        let place = Transform::from_xyz(80.0, 0.0, 0.0);
        let layers = CollisionLayers::new(Layer::Hero, u32::MAX);
        let ball =
            app.world_mut().spawn((Name::new("ball"), Collider::circle(40.0), place, layers)).id();

        let frame = |ui: &mut egui::Ui, app: &mut App| {
            app.update();
            bevy_graze::inspector::show::<Types, Editor>(ui.ctx(), app.world_mut(), Some(LENS));
        };
        let mut harness = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, app);
        harness.run_steps(3);
        Self { harness, wall, ball }
    }

    fn world(&mut self) -> &mut World {
        self.harness.state_mut().world_mut()
    }

    fn get<C: Component + Clone>(&mut self, entity: Entity) -> C {
        self.world().get::<C>(entity).unwrap().clone()
    }

    fn inspector(&mut self) -> Mut<'_, CollisionInspector> {
        self.world().resource_mut()
    }

    fn contacts(&mut self) -> usize {
        self.world().resource::<CollisionStats>().counts.contacts
    }

    /// Clicks the last widget with this label. A form has "Is on" first, and "Accepts" last.
    #[track_caller]
    fn click(&mut self, label: &str) {
        for act in [|it: &Node| it.scroll_to_me(), |it: &Node| it.click()] {
            let mut widgets = self.harness.get_all_by_label(label);
            act(&widgets.rfind(|widget| widget.accesskit_node().role() != Role::Label).unwrap());
            drop(widgets);
            self.harness.run_steps(3);
        }
    }

    #[track_caller]
    fn enter(&mut self, role: Role, label: &str, text: &str) {
        self.harness.get_all_by_role_and_label(role, label).next().unwrap().focus();
        self.harness.run_steps(2);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        text.chars().for_each(|letter| self.harness.event(Event::Text(letter.into())));
        self.harness.key_press(Key::Enter);
        self.harness.run_steps(3);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Presses at the first point of the world, moves through the others, and lets go.
    fn drag(&mut self, modifiers: Modifiers, path: &[Vec2]) {
        let points: Vec<egui::Pos2> = path.iter().map(|&point| LENS.to_screen(point)).collect();
        let button = |pos, pressed| Event::PointerButton {
            pos,
            pressed,
            modifiers,
            button: PointerButton::Primary,
        };
        self.harness.hover_at(points[0]);
        self.harness.event_modifiers(button(points[0], true), modifiers);
        for &point in &points {
            self.harness.event_modifiers(Event::PointerMoved(point), modifiers);
        }
        self.harness.event_modifiers(button(points[points.len() - 1], false), modifiers);
        self.harness.run_steps(3);
    }

    fn select(&mut self, entity: Entity) {
        self.inspector().selected = Some(entity);
        self.harness.run_steps(3);
    }
}

#[test]
fn the_broad_phase_and_the_touching_policy_can_be_tuned() {
    let mut rig = Rig::new();
    rig.click("R-tree");
    rig.click("Counted");
    let expected = CollisionConfig::default()
        .with_broad_phase(BroadPhase::RTree)
        .with_touching(Touching::Counted);
    assert_eq!(*rig.world().resource::<CollisionConfig>(), expected);
}

#[test]
fn drawing_can_be_switched_by_part_by_layer_and_by_entity() {
    let mut rig = Rig::new();
    rig.click("View");
    rig.click("Bounds");
    rig.click("Hero");
    let debug = rig.world().resource::<CollisionDebug>().clone();
    assert_eq!(
        [DebugElement::Bounds, DebugElement::Normals].map(|part| debug.layers(part)),
        [u32::MAX, !0b10]
    );

    rig.select(rig.ball);
    rig.click("Drawing");
    rig.click("Hide");
    assert_eq!(
        rig.get::<ColliderDebug>(rig.ball),
        ColliderDebug::default().with(DebugElement::Normals, false)
    );
}

#[test]
fn pausing_stops_time_and_detection_and_a_step_is_one_of_each() {
    let mut rig = Rig::new();
    let clocks = |rig: &mut Rig| {
        (rig.world().resource::<Ticks>().0, rig.world().resource::<CollisionStats>().step)
    };
    rig.click("Pause");
    let (ticks, steps) = clocks(&mut rig);
    rig.harness.run_steps(5);
    assert_eq!(clocks(&mut rig), (ticks, steps));
    rig.click("Step once");
    assert_eq!(clocks(&mut rig), (ticks + 1, steps + 1));

    rig.drag(Modifiers::NONE, &[vec2(100.0, 0.0), vec2(200.0, 0.0)]);
    assert_eq!(
        (rig.contacts(), clocks(&mut rig).0),
        (0, ticks + 1),
        "an edit shows, and no time passes"
    );
    rig.click("Pause");
    assert!(clocks(&mut rig).0 > ticks + 1);
}

#[test]
fn a_click_selects_the_smallest_collider_and_edits_nothing() {
    let mut rig = Rig::new();
    let before = CollisionScene::capture(rig.world());
    for (point, expected) in [
        (vec2(0.0, 0.0), Some(rig.wall)),
        (vec2(45.0, 0.0), Some(rig.ball)),
        (vec2(0.0, 200.0), None),
    ] {
        rig.drag(Modifiers::NONE, &[point, point + 1.0]);
        assert_eq!(rig.inspector().selected, expected);
    }
    rig.click("Pick");
    rig.drag(Modifiers::NONE, &[Vec2::ZERO, vec2(50.0, 0.0)]);
    assert_eq!(rig.inspector().selected, None);
    assert_eq!(CollisionScene::capture(rig.world()), before);
}

#[test]
fn a_click_on_the_window_does_not_reach_the_world_under_it() {
    let mut rig = Rig::new();
    rig.world().spawn(Collider::rectangle(5000.0, 5000.0));
    rig.click("Events");
    assert_eq!(rig.inspector().selected, None);
}

#[test]
fn a_child_of_a_mirrored_parent_follows_the_pointer() {
    let mut rig = Rig::new();
    let parent = rig.world().spawn(Transform::from_scale(vec3(-2.0, 2.0, 1.0))).id();
    let ball = rig.ball;
    rig.world().entity_mut(ball).insert(ChildOf(parent));
    rig.drag(Modifiers::NONE, &[vec2(-170.0, 10.0), vec2(-150.0, 50.0)]);
    assert_eq!(rig.get::<Transform>(ball).translation, vec3(70.0, 20.0, 0.0));
}

#[test]
fn grips_turn_and_resize_a_shape() {
    let mut rig = Rig::new();
    rig.select(rig.wall);
    rig.drag(Modifiers::ALT, &[vec2(-50.0, -100.0), vec2(-30.0, -60.0)]);
    assert_eq!(rig.get::<Collider>(rig.wall), Collider::rectangle(60.0, 120.0));
    rig.drag(Modifiers::NONE, &[vec2(0.0, 84.0), vec2(-100.0, 0.0)]);
    assert!((rig.get::<Transform>(rig.wall).rotation * Vec3::X).abs_diff_eq(Vec3::Y, 1e-6));
}

#[test]
fn a_vertex_can_be_dragged_through_the_hull_and_a_new_one_out_of_an_edge() {
    let mut rig = Rig::new();
    let hull = |points: &[Vec2]| Collider::convex_hull(points.iter().copied()).unwrap();
    let [a, b, c, wall] =
        [vec2(-100.0, 0.0), vec2(0.0, -100.0), vec2(0.0, 100.0), vec2(-100.0, 100.0)];
    let entity = rig.wall;
    rig.world().entity_mut(entity).insert(hull(&[a, b, c, wall]));
    rig.select(entity);
    rig.drag(Modifiers::NONE, &[wall, vec2(-20.0, 0.0), vec2(-120.0, 150.0)]);
    assert_eq!(rig.get::<Collider>(entity), hull(&[a, b, c, vec2(-120.0, 150.0)]));
    rig.drag(Modifiers::NONE, &[a.midpoint(b), vec2(-90.0, -90.0)]);
    assert_eq!(
        rig.get::<Collider>(entity),
        hull(&[a, b, c, vec2(-120.0, 150.0), vec2(-90.0, -90.0)])
    );
}

#[test]
fn typing_a_vertex_does_not_lose_it_on_the_way() {
    let mut rig = Rig::new();
    let kite = |x| {
        Collider::convex_hull([vec2(-50.0, 0.0), vec2(20.0, -50.0), vec2(x, 0.0), vec2(20.0, 50.0)])
            .unwrap()
    };
    let entity = rig.wall;
    rig.world().entity_mut(entity).insert(kite(60.0));
    rig.select(entity);
    rig.enter(Role::SpinButton, "Vertex 2", "120");
    assert_eq!(rig.get::<Collider>(entity), kite(120.0));
}

#[test]
fn the_form_edits_shape_pose_and_layers() {
    let mut rig = Rig::new();
    let ball = rig.ball;
    rig.select(ball);
    rig.enter(Role::SpinButton, "Radius", "12.5");
    rig.enter(Role::SpinButton, "Position", "-7");
    rig.enter(Role::SpinButton, "Degrees", "90");
    rig.click("Mirror X");
    assert_eq!(rig.get::<Collider>(ball), Collider::circle(12.5));
    assert!(
        rig.get::<Transform>(ball)
            .transform_point(Vec3::X)
            .abs_diff_eq(vec3(-7.0, -1.0, 0.0), 1e-6)
    );

    rig.harness.get_by_role_and_label(Role::ComboBox, "Kind").click();
    rig.harness.run_steps(2);
    rig.click("Rectangle");
    assert_eq!(rig.get::<Collider>(ball).shape, Shape::Rectangle { width: 25.0, height: 25.0 });

    assert_eq!(rig.contacts(), 1);
    rig.click("Wall");
    assert_eq!((rig.get(ball), rig.contacts()), (CollisionLayers::new(Layer::Hero, !1), 0));
    rig.click("Disabled");
    assert!(rig.world().entity(ball).contains::<ColliderDisabled>());
    rig.click("Delete");
    assert!(rig.world().get::<Collider>(ball).is_none() && rig.inspector().selected.is_none());
}

#[test]
fn showing_an_invalid_collider_lists_its_cause_and_does_not_change_it() {
    let mut rig = Rig::new();
    let ball = rig.ball;
    rig.world().entity_mut(ball).insert(Collider::circle(-3.0));
    rig.click("Find");
    rig.harness.get_by_label_contains("ball: its radius is -3").click();
    rig.click("Edit");
    assert!(rig.shows("It is skipped: its radius is -3"));
    assert_eq!(rig.get::<Collider>(ball), Collider::circle(-3.0));
}

#[test]
fn the_list_makes_only_the_rows_in_view_and_finds_one_of_100_000_by_name() {
    let mut rig = Rig::new();
    let tile = |index: usize| {
        let place = Transform::from_xyz(3.0 * index as f32, 900.0, 0.0);
        (Name::new(format!("Tile {index}")), Collider::circle(1.0), place)
    };
    let tiles: Vec<Entity> = rig.world().spawn_batch((0..100_000).map(tile)).collect();
    rig.click("Find");
    assert!(rig.shows("100,002 found"));
    assert!((10..60).contains(&rig.harness.query_all_by_label_contains("Tile").count()));
    rig.enter(Role::TextInput, "Name", "tile 98765");
    rig.click("Tile 98765");
    assert_eq!(rig.inspector().selected, Some(tiles[98_765]));
}

#[test]
fn shift_clicking_a_second_collider_explains_the_pair() {
    let mut rig = Rig::new();
    rig.drag(Modifiers::NONE, &[Vec2::ZERO]);
    rig.drag(Modifiers::SHIFT, &[vec2(100.0, 0.0)]);
    assert!(rig.shows("wall and ball collide, 10 deep along (1, 0).") && rig.shows("overlap 140"));
    rig.drag(Modifiers::NONE, &[vec2(100.0, 0.0), vec2(100.0, 140.0)]);
    assert!(
        rig.shows("ball and wall are separated by 10 along (-0.6, -0.8).") && rig.shows("gap 10")
    );
}

#[test]
fn the_log_has_normals_and_depths_and_outlives_a_despawn() {
    let mut rig = Rig::new();
    let ball = rig.ball;
    rig.world().despawn(ball);
    rig.click("Events");
    assert!(rig.shows("wall + ball: 10 along (1.00, 0.00)") && rig.shows("wall + ball: ended"));
    rig.click("Clear");
    assert!(!rig.shows("wall + ball"));
}

#[test]
fn the_grid_shows_and_changes_which_layers_meet() {
    let mut rig = Rig::new();
    rig.click("Layers");
    let is_ticked = |rig: &Rig| {
        rig.harness.get_by_label("Wall meets Hero").accesskit_node().toggled() == Some(true.into())
    };
    assert!(is_ticked(&rig));
    rig.click("Hero meets Wall");
    assert!(!is_ticked(&rig) && rig.contacts() == 0);
    rig.click("Wall meets Hero");
    assert!(is_ticked(&rig) && rig.contacts() == 1);
}

#[test]
fn save_writes_the_scene_or_says_why_not() {
    let mut rig = Rig::new();
    let folder = tempfile::tempdir().unwrap();
    for (file, message) in
        [("missing/a.collision.ron", "a.collision.ron: "), ("b.collision.ron", "Saved at step")]
    {
        rig.inspector().save_path = folder.path().join(file);
        rig.harness.get_by_role_and_label(Role::Button, "Save").click();
        rig.harness.run_steps(3);
        assert!(rig.shows(message));
    }
    assert_eq!(
        CollisionScene::load(folder.path().join("b.collision.ron")),
        CollisionScene::capture(rig.world())
    );
}

#[test]
fn closing_the_inspector_also_stops_the_drawing() {
    let mut rig = Rig::new();
    rig.click("Close window");
    assert!(!rig.shows("Pause") && !rig.world().resource::<CollisionDebug>().enabled);

    let mut keys = ButtonInput::<KeyCode>::default();
    keys.press(KeyCode::F12);
    rig.world().insert_resource(keys);
    rig.harness.step();
    assert!(rig.inspector().is_open && rig.world().resource::<CollisionDebug>().enabled);
}
