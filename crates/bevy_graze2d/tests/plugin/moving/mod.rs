//! Moving through the world.

mod cases;
mod crowds;
mod footing;
mod ground;
mod groups;
mod machines;
mod platforms;
mod pushing;
mod riding;
mod walks;

use std::time::Duration;

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*, time::TimeUpdateStrategy};
use bevy_graze2d::prelude::*;

use crate::{game::Game, play::block};

/// A world that stands still, and a body that is moved through it by hand.
struct Walker {
    game: Game,
    body: Collider,
    options: MoveOptions,
    at: Vec2,
}

impl Walker {
    fn new(
        body: Collider,
        at: Vec2,
        options: MoveOptions,
        walls: impl IntoIterator<Item = impl Bundle>,
    ) -> Self {
        let mut game = Game::new();
        walls.into_iter().for_each(|wall| _ = game.add(wall));
        game.step();
        Self { game, body, options, at }
    }

    fn go(&mut self, x: f32, y: f32) -> Moved {
        fn go(
            In((body, at, motion, options)): In<(Collider, Vec2, Vec2, MoveOptions)>,
            spatial: SpatialQuery,
        ) -> Moved {
            spatial.move_and_slide(&body, at, motion, &options, &SpatialFilter::default())
        }
        let moved = self
            .game
            .run_system_cached_with(go, (self.body.clone(), self.at, vec2(x, y), self.options))
            .unwrap();
        self.at = moved.position;
        moved
    }

    /// Checks the position, to within 1% of the body's smaller side.
    #[track_caller]
    fn expect(&self, x: f32, y: f32) {
        let bounds = self.body.at(Vec2::ZERO).unwrap().bounds();
        assert!(
            self.at.abs_diff_eq(vec2(x, y), 0.01 * (bounds.max - bounds.min).min_element()),
            "{}",
            self.at
        );
    }
}

/// The ground below `points`, as one polygon and as separate flush pieces.
fn grounds(points: &[(f32, f32)]) -> [Vec<Collider>; 2] {
    let top: Vec<Vec2> = points.iter().map(|&point| point.into()).collect();
    let below = |point: Vec2| point.with_y(-500.0);
    let piece = |&[a, b]: &[Vec2; 2]| {
        (a.x != b.x).then(|| Collider::convex_hull([a, b, below(a), below(b)]).unwrap())
    };
    let whole =
        Collider::polygon(top.iter().copied().chain([below(top[top.len() - 1]), below(top[0])]));
    [vec![whole.unwrap()], top.array_windows().filter_map(piece).collect()]
}

/// A game in which each frame takes an eighth of a second, after one that takes none.
fn timed_game() -> Game {
    let mut game = Game::new();
    // Waking threads would take most of each frame.
    for (_, schedule) in game.app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    game.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(125)));
    game.step();
    game
}

fn position(game: &Game, entity: Entity) -> Vec2 {
    game.get::<Transform>(entity).unwrap().translation.xy()
}
