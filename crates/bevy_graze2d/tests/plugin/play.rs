//! A small game: movers that are steered and fall, among things that it moves, at any frame rate.

use std::{
    ops::{Deref, DerefMut},
    time::Duration,
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_graze2d::prelude::*;

use crate::game::{Game, Heard, at};

/// The layer of colliders that name none, and that of movers.
pub(crate) const LEVEL: u32 = 0b01;
pub(crate) const ACTORS: u32 = 0b10;

pub(crate) const RATES: [f32; 3] = [30.0, 60.0, 144.0];

const GRAVITY: f32 = 900.0;

/// What the game does to a mover's velocity before each step.
#[derive(Component, Clone, Copy)]
pub(crate) enum Steer {
    /// It sets the speed across, and adds the fall.
    Run(f32),
    /// It only adds the fall.
    Fall,
    /// It sets the whole of it.
    Fly(Vec2),
}

/// The game moves it by this velocity, and turns it by this many radians a second.
#[derive(Component, Clone, Copy)]
pub(crate) struct Drive(pub(super) Vec2, pub(super) f32);

pub(crate) struct Play {
    game: Game,
    pub(crate) rate: f32,
}

/// A box and a capsule, both 16 by 32.
pub(crate) fn heroes() -> [Collider; 2] {
    [Collider::rectangle(16.0, 32.0), Collider::capsule(8.0, 16.0)]
}

pub(crate) fn block(left: f32, bottom: f32, right: f32, top: f32) -> Collider {
    Collider::from_corners(vec2(left, bottom), vec2(right, top))
}

pub(crate) fn square() -> Collider {
    Collider::rectangle(16.0, 16.0)
}

/// A row of solid cells of 16, whose top runs from the origin to the right.
pub(crate) fn row(cells: u32) -> Collider {
    let mut grid = TileGrid::new(uvec2(cells, 1), Vec2::splat(16.0)).unwrap();
    (0..cells).for_each(|x| grid.set(uvec2(x, 0), Tile::SOLID).unwrap());
    Collider::grid(grid).offset(vec2(0.0, -16.0))
}

/// A mover that the level and other movers block.
pub(crate) fn actor(options: MoveOptions, steer: Steer) -> impl Bundle {
    (
        Mover::new(LEVEL | ACTORS).with_options(options),
        CollisionLayers::new(ACTORS, u32::MAX),
        steer,
    )
}

impl Play {
    pub(crate) fn new() -> Self {
        Self::at_rate(60.0)
    }

    pub(crate) fn at_rate(rate: f32) -> Self {
        let mut play = Self { game: Game::new(), rate };
        play.set_rate(rate);
        play.step();
        play
    }

    pub(crate) fn set_rate(&mut self, rate: f32) {
        let frame = Duration::from_secs_f64(1.0 / f64::from(rate));
        self.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        self.rate = rate;
    }

    /// A platformer's mover that stands still.
    pub(crate) fn hero(&mut self, shape: &Collider, x: f32, y: f32) -> Entity {
        self.add((shape.clone(), at(x, y), actor(MoveOptions::platformer(), Steer::Run(0.0))))
    }

    /// A top-down mover.
    pub(crate) fn flyer(&mut self, shape: &Collider, place: Vec2, velocity: Vec2) -> Entity {
        self.add((shape.clone(), at(place.x, place.y), actor(default(), Steer::Fly(velocity))))
    }

    /// Steers, drives and steps.
    pub(crate) fn tick(&mut self) -> Vec<Heard> {
        fn play(
            In(seconds): In<f32>,
            mut movers: Query<(&mut Mover, &Steer)>,
            mut driven: Query<(&mut Transform, &Drive)>,
        ) {
            for (mut mover, steer) in &mut movers {
                let fallen = mover.velocity.y - GRAVITY * seconds;
                mover.velocity = match *steer {
                    Steer::Run(speed) => vec2(speed, fallen),
                    Steer::Fall => mover.velocity.with_y(fallen),
                    Steer::Fly(velocity) => velocity,
                };
            }
            for (mut transform, &Drive(velocity, spin)) in &mut driven {
                transform.translation += (velocity * seconds).extend(0.0);
                if spin != 0.0 {
                    transform.rotation =
                        (Quat::from_rotation_z(spin * seconds) * transform.rotation).normalize();
                }
            }
        }
        let seconds = 1.0 / self.rate;
        self.run_system_cached_with(play, seconds).unwrap();
        self.step()
    }

    pub(crate) fn ticks(&mut self, count: usize) {
        (0..count).for_each(|_| _ = self.tick());
    }

    pub(crate) fn steps_in(&self, seconds: f32) -> usize {
        (seconds * self.rate).round() as usize
    }

    pub(crate) fn seconds(&mut self, seconds: f32) {
        self.ticks(self.steps_in(seconds));
    }

    /// Has the game move `entity` by this much in each step.
    pub(crate) fn drive(&mut self, entity: Entity, x: f32, y: f32) {
        let velocity = vec2(x, y) * self.rate;
        self.set(entity, Drive(velocity, 0.0));
    }

    pub(crate) fn shift(&mut self, entity: Entity, x: f32, y: f32) {
        self.get_mut::<Transform>(entity).unwrap().translation += vec3(x, y, 0.0);
    }

    /// Where an entity is in the world.
    pub(crate) fn place(&self, entity: Entity) -> Vec2 {
        self.get::<GlobalTransform>(entity).unwrap().translation().xy()
    }

    pub(crate) fn mover(&mut self, entity: Entity) -> Mut<'_, Mover> {
        self.get_mut(entity).unwrap()
    }

    pub(crate) fn moved(&self, entity: Entity) -> &Moved {
        self.get::<Mover>(entity).unwrap().moved()
    }

    pub(crate) fn floor(&self, entity: Entity) -> Option<Entity> {
        self.moved(entity).floor.map(|floor| floor.entity)
    }

    /// The distance between two colliders, which is negative where they overlap.
    pub(crate) fn gap(&self, a: Entity, b: Entity) -> f32 {
        let [a, b] = [a, b].map(|entity| {
            self.get::<Collider>(entity)
                .unwrap()
                .at(self.get::<GlobalTransform>(entity).unwrap())
                .unwrap()
        });
        a.separation(&b).distance
    }

    /// Checks a place, to within a few of the gaps that a body of 16 keeps.
    #[track_caller]
    pub(crate) fn is_at(&self, entity: Entity, x: f32, y: f32) {
        let place = self.place(entity);
        assert!(
            place.abs_diff_eq(vec2(x, y), 0.15),
            "{place} is not ({x}, {y}): {:?}",
            self.moved(entity)
        );
    }
}

impl Deref for Play {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl DerefMut for Play {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.game
    }
}
