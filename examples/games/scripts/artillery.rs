//! Plays the artillery game, and compares the ground's collider with its picture.

mod console;
mod waiting;

use bevy::image::{CompressedImageFormats, ImageLoader};
use console::Console;

use super::*;

impl Console {
    /// The game once its ground has loaded, and the gunner has landed.
    fn at_start() -> Self {
        let mut console = Self::new(|app| {
            let loader = ImageLoader::new(CompressedImageFormats::NONE);
            app.init_asset::<Image>().register_asset_loader(loader).add_plugins(game);
        });
        console.wait_for::<Player>();
        console.hold(&[], 90);
        console
    }

    fn gunner(&mut self) -> (Vec2, Moved) {
        let mut query = self.world_mut().query::<&Mover>();
        let moved = query.single(self.world()).unwrap().moved().clone();
        (self.places::<Player>()[0], moved)
    }

    fn fire(&mut self, angle: f32) {
        let mut query = self.world_mut().query::<&mut Barrel>();
        query.single_mut(self.world_mut()).unwrap().0 = angle;
        self.frame(&[KeyCode::Space]);
    }

    /// How many of a grid of pixels are not as solid as the collider, by over two pixels.
    fn mismatches(&mut self) -> usize {
        let mut query = self.world_mut().query_filtered::<(&Collider, &Sprite), With<Ground>>();
        let (collider, sprite) = query.single(self.world()).unwrap();
        let image = self.world().resource::<Assets<Image>>().get(&sprite.image).unwrap();
        let ground = collider.at(Vec2::ZERO).unwrap();
        let rows = (0..image.height()).step_by(5);
        let pixels = rows.flat_map(|y| (0..image.width()).step_by(5).map(move |x| uvec2(x, y)));
        let is_wrong = |pixel: &UVec2| {
            let at = (pixel.as_vec2() + 0.5 - image.size_f32() / 2.0) * vec2(1.0, -1.0);
            let depth = -ground.separation(&Collider::circle(0.0).at(at).unwrap()).distance;
            let is_drawn = image.get_color_at(pixel.x, pixel.y).unwrap().alpha() > 0.5;
            depth.abs() > 2.0 && is_drawn != (depth > 0.0)
        };
        pixels.filter(is_wrong).count()
    }
}

#[test]
fn the_gunner_walks_over_the_traced_hills_without_a_stop_or_a_hop() {
    let mut console = Console::at_start();
    let (start, _) = console.gunner();
    for _ in 0..420 {
        console.frame(&[KeyCode::ArrowRight]);
        let (at, moved) = console.gunner();
        assert!(moved.floor.is_some() && moved.wall.is_none(), "{at}");
    }
    assert!((console.gunner().0.x - start.x - 7.0 * WALK).abs() < 1.0);
}

#[test]
fn shells_carve_the_ground_as_it_is_drawn_and_do_not_move_the_gunner() {
    let mut console = Console::at_start();
    let ((start, _), status) = (console.gunner(), console.status());
    for shot in 0..30 {
        console.fire(0.5 + 0.025 * shot as f32);
        console.hold(&[], 10);
    }
    console.hold(&[], 200);
    assert!(console.places::<Projectile>().is_empty() && console.status() != status);
    assert_eq!((console.gunner().0, console.mismatches()), (start, 0));
}

#[test]
fn the_gunner_falls_into_a_crater_walks_in_it_and_jumps_out() {
    let mut console = Console::at_start();
    let (start, _) = console.gunner();
    console.fire(-1.57);
    console.hold(&[], 60);
    let (bottom, moved) = console.gunner();
    assert!(moved.floor.is_some() && (start.y - bottom.y - BLAST).abs() < 2.0, "{start} {bottom}");

    console.hold(&[KeyCode::ArrowRight], 40);
    let (side, moved) = console.gunner();
    assert!(moved.wall.is_some() && side.x > bottom.x + 20.0 && side.y > bottom.y + 10.0, "{side}");
    console.hold(&[KeyCode::ArrowRight, KeyCode::KeyZ], 80);
    assert!(console.gunner().0.x > start.x + 100.0 && console.gunner().1.floor.is_some());
}
