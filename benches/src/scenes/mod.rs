//! The scenes, as plain data that every engine is given. Sizes are in pixels, and speeds per step.

mod bodies;
mod layouts;

use std::collections::VecDeque;

use bevy::prelude::*;
pub use bodies::{Body, CHILD_OFFSET, Shape, Terrain, corners, hexagon};
use fastrand::Rng;

use crate::cases::Scene;

/// One in this many tiles wakes in each step, and then moves for so many steps.
const TILES_PER_WAKER: usize = 2000;
const STEPS_AWAKE: usize = 10;

/// A scene in motion. The movers come first.
pub struct Simulation {
    pub bodies: Vec<Body>,
    pub movers: usize,
    /// The tiles that are moving, from the one that woke first.
    awake: VecDeque<usize>,
    /// For each layer, those that it meets.
    filters: [u32; 32],
    pub terrain: Option<Terrain>,
    scene: Scene,
    pub arena: Vec2,
    rng: Rng,
}

impl Simulation {
    /// Moves the movers by one step, and returns the indices of those that are replaced.
    pub fn advance(&mut self) -> Vec<usize> {
        for body in &mut self.bodies[..self.movers] {
            body.position += body.velocity;
            body.angle += body.spin;
            let speed = body.velocity.abs();
            body.velocity = Vec2::select(body.position.cmplt(Vec2::ZERO), speed, body.velocity);
            body.velocity = Vec2::select(body.position.cmpgt(self.arena), -speed, body.velocity);
        }
        if self.scene == Scene::Waking {
            self.stir_tiles();
        }
        if self.scene != Scene::Churn {
            return Vec::new();
        }
        let replaced = self.rng.choose_multiple(0..self.movers, self.movers / 50);
        for &index in &replaced {
            self.bodies[index] = self.mover();
        }
        replaced
    }

    /// The indices of the bodies that the last step moved.
    pub fn moved(&self) -> impl Iterator<Item = usize> {
        let is_by_hand = |body: &Body| body.blocked_by.is_none() && !body.is_projectile;
        (0..self.movers)
            .filter(move |&index| is_by_hand(&self.bodies[index]))
            .chain(self.awake.iter().copied())
    }

    fn stir_tiles(&mut self) {
        let tiles = self.movers..self.bodies.len();
        let wakers = tiles.len().div_ceil(TILES_PER_WAKER);
        self.awake.extend((0..wakers).map(|_| self.rng.usize(tiles.clone())));
        self.awake.drain(..self.awake.len().saturating_sub(wakers * STEPS_AWAKE));
        self.awake.iter().for_each(|&tile| self.bodies[tile].position.y += 0.5);
    }
}
