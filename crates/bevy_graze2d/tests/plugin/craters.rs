//! Ground that is blown away under and around those who stand on it.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_graze2d::prelude::*;
use fastrand::Rng;

use crate::game::{Game, Heard, at};

#[test]
fn through_1000_craters_nobody_is_moved_and_a_buried_mine_stays_buried() {
    let hill = |pixel: UVec2| pixel.y as f32 > 100.0 + 40.0 * ops::sin(pixel.x as f32 / 70.0);
    let grounds = [
        Collider::from_mask(uvec2(2000, 400), hill, 1.0).unwrap(),
        Collider::rectangle(2000.0, 250.0),
        // One long edge, which each crater on it shortens.
        Collider::polygon([
            vec2(-1e3, -200.0),
            vec2(1e3, -200.0),
            vec2(1e3, 190.3),
            vec2(-1e3, 71.7),
        ])
        .unwrap(),
    ];
    for shape in grounds {
        let (mut game, mut rng) = (Game::new(), Rng::with_seed(1));
        game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
        game.app.add_systems(Update, |mut movers: Query<&mut Mover>| {
            movers.iter_mut().for_each(|mut mover| mover.velocity.y -= 15.0);
        });
        let ground = game.add(shape);
        let mover = Mover::new(1).with_options(MoveOptions::platformer());
        let heroes =
            [(-40.0, Collider::rectangle(16.0, 32.0)), (40.0, Collider::capsule(8.0, 16.0))]
                .map(|(x, shape)| game.add((shape, mover.clone(), at(x, 200.0))));
        let mine = game.add((Collider::circle(5.0), at(0.0, -100.0)));
        let heard: Vec<_> = (0..60).flat_map(|_| game.step()).collect();
        assert_eq!(heard, [Heard::Started(ground, mine)]);

        let places =
            |game: &Game| heroes.map(|hero| game.get::<Transform>(hero).unwrap().translation);
        let before = places(&game);
        for _ in 0..1000 {
            let side = if rng.bool() { 1.0 } else { -1.0 };
            let center = vec2(side * (90.0 + 900.0 * rng.f32()), 400.0 * rng.f32() - 200.0);
            let mut shape = game.get_mut::<Collider>(ground).unwrap();
            *shape =
                shape.subtract(&Collider::circle(8.0 + 20.0 * rng.f32()), center).unwrap().unwrap();
            assert_eq!((game.step(), places(&game)), (vec![], before));
            assert!(heroes.iter().all(|&hero| game.get::<Mover>(hero).unwrap().is_on_floor()));
        }
    }
}
