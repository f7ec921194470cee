//! Plays the game with no window, at 60 frames a second.

use std::time::Duration;

use bevy::{
    gltf::GltfPlugin, input::mouse::AccumulatedMouseMotion, mesh::MeshPlugin,
    time::TimeUpdateStrategy, world_serialization::WorldSerializationPlugin,
};

use super::*;

#[derive(Deref, DerefMut)]
struct Console(App);

impl Console {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((
            MinimalPlugins,
            AssetPlugin::default(),
            TransformPlugin,
            WorldSerializationPlugin,
        ))
        .add_plugins((MeshPlugin, GltfPlugin::default(), CollisionPlugin, game))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
        .init_resource::<ButtonInput<KeyCode>>()
        .init_resource::<ButtonInput<MouseButton>>()
        .init_resource::<AccumulatedMouseMotion>()
        .finish();
        let has_loaded = (0..6000).any(|_| {
            app.update();
            std::thread::sleep(Duration::from_millis(5));
            app.world_mut().query::<&Walker>().iter(app.world()).count() == 1
        });
        assert!(has_loaded);
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        Self(app)
    }

    fn frame(&mut self, key: Option<KeyCode>) {
        let mut keys = self.world_mut().resource_mut::<ButtonInput<KeyCode>>();
        keys.reset_all();
        key.into_iter().for_each(|key| keys.press(key));
        self.update();
    }

    fn player(&mut self) -> (Mut<'_, Walker>, Vec3, bool) {
        let mut players = self.world_mut().query::<(&mut Walker, &Transform, &Mover)>();
        let (walker, transform, mover) = players.single_mut(self.world_mut()).unwrap();
        (walker, transform.translation - Vec3::Y * 0.5 * USUAL_HEIGHT, mover.is_on_floor())
    }

    fn place_of(&mut self, name: &str) -> Vec3 {
        let mut nodes = self.world_mut().query::<(&Name, &Transform)>();
        nodes.iter(self.world()).find(|node| node.0.as_str() == name).unwrap().1.translation
    }

    /// Walks straight to a place at full speed, and returns its height and how many frames were spent in the air.
    fn walk_to(&mut self, x: f32, z: f32) -> (f32, usize) {
        let mut in_the_air = 0;
        for _ in 0..(vec2(x, z).distance(self.player().1.xz()) * 12.0) as u32 + 5 {
            let (mut walker, feet, is_on_floor) = self.player();
            if vec2(x, z).distance(feet.xz()) < 0.06 {
                return (feet.y, in_the_air);
            }
            walker.angles.x = ops::atan2(feet.x - x, feet.z - z);
            in_the_air += usize::from(!is_on_floor);
            self.frame(Some(KeyCode::KeyW));
        }
        panic!("on its way to ({x}, {z}) it got to {}", self.player().1);
    }

    #[track_caller]
    fn stroll(&mut self, route: &[[f32; 3]]) {
        for &[x, y, z] in route {
            let (height, in_the_air) = self.walk_to(x, z);
            assert!(
                (height - y).abs() < 0.1 && in_the_air == 0,
                "at ({x}, {z}): {height}, {in_the_air}"
            );
        }
    }

    fn wait_for_lift(&mut self, is_there: impl Fn(f32) -> bool) {
        let has_come = (0..900).any(|_| {
            self.frame(None);
            is_there(self.place_of("Lift").y)
        });
        assert!(has_come);
    }
}

#[test]
fn every_gem_is_reached_by_the_mound_the_stairs_the_ramp_and_the_lift() {
    let mut console = Console::new();
    console.frame(None);
    console.stroll(&[
        [0.0, 1.0, 1.0],
        [-5.0, 0.0, 0.0],
        [-5.0, 2.4, -9.0],
        [-10.5, 2.4, -8.0],
        [-10.5, 0.0, 3.0],
    ]);
    console.stroll(&[[-9.0, 0.0, 9.0], [10.0, 0.0, 9.0], [8.0, 0.0, -2.0]]);
    console.wait_for_lift(|height| height > 1.0);
    console.wait_for_lift(|height| height < 0.06);
    console.stroll(&[[8.0, 0.15, -4.5]]);
    console.wait_for_lift(|height| height > 3.89);
    console.stroll(&[[8.0, 4.0, -9.0]]);
    assert_eq!(console.world().resource::<Score>().gems, 5);
}

#[test]
fn crates_are_pushed_and_the_lift_crushes() {
    let mut console = Console::new();
    console.frame(None);
    console.stroll(&[[4.5, 0.0, 6.0], [4.5, 0.0, 0.0]]);
    for (name, place) in [
        ("Crate.1", vec3(4.5, 0.5, -0.85)),
        ("Crate.2", vec3(4.5, 0.5, -1.85)),
        ("Crate.3", vec3(4.5, 1.5, -1.85)),
    ] {
        assert!(
            console.place_of(name).abs_diff_eq(place, 0.1),
            "{name}: {}",
            console.place_of(name)
        );
    }
    console.stroll(&[[8.0, 0.0, 0.0]]);
    console.wait_for_lift(|height| height > 3.0);
    console.stroll(&[[8.0, 0.0, -4.5]]);
    console.wait_for_lift(|height| height < 0.06);
    assert!(console.player().1.abs_diff_eq(START, 0.01), "{}", console.player().1);
}

#[test]
fn balls_ricochet_eight_times_and_stay_in_the_court() {
    let mut console = Console::new();
    let mut balls = console.world_mut().query_filtered::<&Transform, With<Ball>>();
    for frame in 0..1500 {
        console.player().0.angles = vec2(0.1 * frame as f32, -0.1);
        console.frame((frame < 200 && frame % 5 == 0).then_some(KeyCode::KeyF));
        let is_inside =
            |place: Vec3| (0.0..7.0).contains(&place.y) && place.xz().abs().max_element() < 12.0;
        assert!(
            balls.iter(console.world()).all(|ball| is_inside(ball.translation)),
            "frame {frame}"
        );
    }
    assert_eq!(console.world().resource::<Score>().ricochets, 8 * 40);
}
