//! What a scene is made of.

use std::f32::consts::TAU;

use bevy::prelude::*;
use fastrand::Rng;

/// Where a child is, from its parent.
pub const CHILD_OFFSET: Vec3 = Vec3::new(3.0, 0.0, 0.0);

#[derive(Clone, Copy)]
pub enum Shape {
    Circle {
        radius: f32,
    },
    Rectangle {
        width: f32,
        height: f32,
    },
    Hexagon {
        radius: f32,
    },
    Capsule {
        radius: f32,
        length: f32,
    },
    /// That of [`corners`].
    Hull {
        seed: u64,
    },
}

/// One collider of many parts, at the origin, on the layers of the level's tiles.
pub enum Terrain {
    /// Its side in cells of 16 by 16, and those that are solid.
    Grid(u32, Vec<UVec2>),
    Outline(Vec<Vec2>),
}

#[derive(Clone, Copy)]
pub struct Body {
    pub shape: Shape,
    /// Memberships and filters, where they are not the default.
    pub layers: Option<(u32, u32)>,
    pub space: Option<u32>,
    pub is_mover: bool,
    pub is_swept: bool,
    pub is_projectile: bool,
    pub is_in_crowd: bool,
    /// The layers that block it, if it is a `Mover`.
    pub blocked_by: Option<u32>,
    pub blocks_characters: bool,
    /// Whether its transform is that of a parent, whose child has the collider.
    pub is_child: bool,
    /// The corner of its own arena.
    pub(super) home: Vec2,
    pub(super) position: Vec2,
    pub(super) angle: f32,
    pub velocity: Vec2,
    pub(super) spin: f32,
}

impl Body {
    pub fn transform(&self) -> Transform {
        Transform::from_translation((self.home + self.position).extend(0.0))
            .with_rotation(Quat::from_rotation_z(self.angle))
    }
}

/// Five to seven corners, unevenly spaced on an ellipse, counter-clockwise.
pub fn corners(seed: u64) -> Vec<Vec2> {
    let mut rng = Rng::with_seed(seed);
    let (sides, size) = (rng.u8(5..8), 5.0 + 4.0 * Vec2::new(rng.f32(), rng.f32()));
    let turns = (0..sides).map(|corner| (f32::from(corner) + 0.6 * rng.f32()) / f32::from(sides));
    turns.map(|turn| Rot2::radians(TAU * turn) * Vec2::X * size).collect()
}

/// Every engine is given the hull of these, as it would be that of a drawn shape.
pub fn hexagon(radius: f32) -> Vec<Vec2> {
    RegularPolygon::new(radius, 6).vertices(0.0).into_iter().collect()
}
