//! How options and planes are saved, and how release 0.1 saved them.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{MoveOptions, Plane, Planes};

#[derive(Serialize, Deserialize)]
#[serde(remote = "MoveOptions", rename = "MoveOptions", default = "MoveOptions::default")]
struct Fields {
    up: Option<Vec2>,
    cosine: f32,
    creeps: bool,
    snap: Option<f32>,
    step_height: f32,
    drops: bool,
    corner_nudge: f32,
    keeps_floor_velocity: bool,
}

crate::grown!(MoveOptions, Fields, {
    type First = Option<Vec2>;
    type Rest = (f32, bool, Option<f32>, f32, bool);
    const MARK: Self::First = Some(Vec2::ZERO);

    fn upgrade(up: Self::First, (cosine, creeps, snap, step_height, drops): Self::Rest) -> Self {
        Self { up, cosine, creeps, snap, step_height, drops, ..Self::default() }
    }
});

/// [`Planes`] as release 0.1 wrote them in a binary format.
#[derive(Deserialize)]
pub struct OldPlanes(Vec<Plane>, Option<Vec2>, bool);

impl From<OldPlanes> for Planes {
    fn from(OldPlanes(list, up, creeps): OldPlanes) -> Self {
        let options = MoveOptions { up, creeps, ..MoveOptions::default() };
        Self::new(&options, list.into_iter().map(|plane| (plane, 0.0)))
    }
}
