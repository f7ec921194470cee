//! Plays the platformer.

mod console;
mod waiting;

use console::Console;

use super::*;

impl Console {
    /// The game once its level has loaded, and the hero has landed.
    fn at_start() -> Self {
        let mut console = Self::new(game);
        console.wait_for::<Player>();
        console.hold(&[], 60);
        console
    }

    fn hero(&mut self) -> (Vec2, Moved) {
        let mut query = self.world_mut().query_filtered::<&Mover, With<Player>>();
        let moved = query.single(self.world()).unwrap().moved().clone();
        (self.places::<Player>()[0], moved)
    }

    /// The middle of each shape with `C`. The origin of a Tiled object is its corner.
    fn middles<C: Component>(&mut self) -> Vec<Vec2> {
        let mut query = self.world_mut().query_filtered::<(&Collider, &GlobalTransform), With<C>>();
        let middle = |(shape, pose): (&Collider, &GlobalTransform)| {
            shape.at(pose.compute_transform()).unwrap().bounds().center()
        };
        query.iter(self.world()).map(middle).collect()
    }

    fn put_hero(&mut self, place: Vec2) {
        let mut query = self.world_mut().query_filtered::<&mut Transform, With<Player>>();
        query.single_mut(self.world_mut()).unwrap().translation = place.extend(0.0);
    }
}

#[test]
fn the_hero_pushes_the_crates_and_takes_the_coins_behind_them() {
    let mut console = Console::at_start();
    let (start, moved) = console.hero();
    assert!(moved.floor.is_some() && (start.y + 336.0).abs() < 0.1, "{start}");
    assert_eq!(console.status(), "15 coins to go");

    console.hold(&[KeyCode::ArrowRight], 90);
    // The two on the ground end in a row against the step at 256.
    let mut row = console.middles::<Pushable>();
    row.retain(|place| place.x < 300.0 && place.y < -330.0);
    row.sort_by(|a, b| a.x.total_cmp(&b.x));
    let (hero, moved) = console.hero();
    assert!(row.len() == 2 && (row[1].x - row[0].x - 24.0).abs() < 0.2, "{row:?}");
    assert!(moved.wall.is_some() && (hero.x - (256.0 - 48.0 - 9.0)).abs() < 0.3, "{hero}");
    assert_eq!(console.status(), "14 coins to go");
}

#[test]
fn the_hero_jumps_through_a_plank_and_drops_off_it() {
    let mut console = Console::at_start();
    console.put_hero(vec2(1440.0, -140.0));
    console.hold(&[], 30);
    console.hold(&[KeyCode::Space], 60);
    assert!((console.hero().0.y + 80.0).abs() < 0.1, "{:?}", console.hero());
    console.hold(&[KeyCode::ArrowDown], 2);
    console.hold(&[], 40);
    assert!((console.hero().0.y + 144.0).abs() < 0.1 && console.hero().1.floor.is_some());
}

#[test]
fn a_lift_carries_the_hero_over_the_spikes_and_those_send_it_back() {
    let mut console = Console::at_start();
    let lift = |console: &mut Console| {
        console
            .middles::<Lift>()
            .into_iter()
            .find(|lift| (900.0..1200.0).contains(&lift.x))
            .unwrap()
    };
    let on_lift = lift(&mut console) + vec2(-25.0, 23.0);
    console.put_hero(on_lift);
    console.hold(&[], 10);
    let (first, seat) = (lift(&mut console), console.hero().0 - lift(&mut console));
    console.hold(&[], 100);
    assert!(lift(&mut console).distance(first) > 80.0);
    assert!((console.hero().0 - lift(&mut console)).abs_diff_eq(seat, 0.1));

    console.hold(&[KeyCode::ArrowLeft], 15);
    console.hold(&[], 60);
    assert!((console.hero().0.x - 96.0).abs() < 0.1, "{}", console.hero().0);
}

#[test]
fn the_sword_kills_a_slime_on_the_side_that_the_hero_faces() {
    let mut console = Console::at_start();
    let slimes = console.middles::<Slime>();
    let last = slimes.iter().copied().max_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
    console.put_hero(last + vec2(-34.0, 8.0));
    console.frame(&[KeyCode::ArrowLeft]);
    console.hold(&[KeyCode::KeyX], 16);
    assert_eq!(console.middles::<Slime>().len(), slimes.len());
    console.frame(&[KeyCode::ArrowRight]);
    console.hold(&[KeyCode::KeyX], 16);
    assert_eq!(console.middles::<Slime>().len(), slimes.len() - 1);
}
