//! Batches of spatial queries in 3D.

use std::collections::HashSet;

use bevy::prelude::*;
use fastrand::Rng;

use super::scenes::{Body, direction, height};
use crate::{
    cases::Scene,
    queries::{BATCH, Kind, STRIDES},
};

pub type Batch = crate::queries::Batch<Vec3, Dir3>;

/// How far a ray or a cast goes.
pub const LENGTH: f32 = 30.0;

/// The radius of the sphere that is overlapped.
pub const OVERLAP_RADIUS: f32 = 1.0;

/// The sides of the box that is cast.
pub const CAST_SIZE: Vec3 = vec3(0.5, 0.75, 0.5);

/// The radius and length of a character's capsule.
pub const WALKER: (f32, f32) = (0.4, 1.0);

/// The layer of the terrain and the tiles. Nothing else blocks a move.
pub const WALLS: u32 = 1;

pub fn batch(kind: Kind, scene: Scene, bodies: &[Body], seed: u64) -> Batch {
    let rng = &mut Rng::with_seed(seed);
    let places = || bodies.iter().map(|body| body.transform.translation);
    let (min, max) = (places().fold(Vec3::MAX, Vec3::min), places().fold(Vec3::MIN, Vec3::max));
    let tiles = bodies.iter().filter(|body| !body.is_mover());
    let solid: HashSet<IVec3> = tiles.map(|tile| tile.transform.translation.as_ivec3()).collect();
    let probe = || {
        let (place, way) =
            (min + (max - min) * vec3(rng.f32(), rng.f32(), rng.f32()), direction(rng));
        let above = |clearance: f32| place.with_y(height(place.xz()) + clearance);
        let cell = place.round().as_ivec3();
        match (kind, scene.has_hills()) {
            // A character starts just over the ground, and presses down as much as it goes along.
            (Kind::Moves, true) => Some((above(1.0), way.with_y(0.0).normalize() - Vec3::Y)),
            (_, true) => Some((above(0.5 + 4.5 * rng.f32()), way.with_y(-way.y.abs()))),
            // Or between two free cells, one above the other.
            (Kind::Moves, false) => (!solid.contains(&cell) && !solid.contains(&(cell + IVec3::Y)))
                .then(|| (cell.as_vec3() + 0.5 * Vec3::Y, way)),
            (_, false) => Some((place, way)),
        }
    };
    let probes = std::iter::repeat_with(probe)
        .flatten()
        .filter_map(|(place, way)| Some((place, Dir3::new(way).ok()?)));
    Batch {
        probes: probes.take(if kind == Kind::Moves { BATCH / STRIDES } else { BATCH }).collect(),
        stride: 0.125,
    }
}
