//! How options and planes are saved, and how release 0.1 saved them.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{MoveSettings, Plane, Planes};
use crate::Vector;

#[derive(Serialize, Deserialize)]
#[serde(remote = "MoveSettings", rename = "MoveOptions", default = "MoveSettings::default")]
struct Fields<V: Vector> {
    up: Option<V>,
    cosine: f32,
    creeps: bool,
    snap: Option<f32>,
    step_height: f32,
    drops: bool,
    corner_nudge: f32,
    keeps_floor_velocity: bool,
}

crate::grown!(<V> for MoveSettings<V> where [V: Vector + Serialize + DeserializeOwned], Fields<V>, {
    type First = Option<V>;
    type Rest = (f32, bool, Option<f32>, f32, bool);
    const MARK: Self::First = Some(V::ZERO);

    fn upgrade(up: Self::First, (cosine, creeps, snap, step_height, drops): Self::Rest) -> Self {
        Self { up, cosine, creeps, snap, step_height, drops, ..Self::default() }
    }
});

/// [`Planes`] as release 0.1 wrote them in a binary format.
#[derive(Deserialize)]
pub struct OldPlanes<V: Vector>(Vec<Plane<V>>, Option<V>, bool);

impl<V: Vector> From<OldPlanes<V>> for Planes<V> {
    fn from(OldPlanes(list, up, creeps): OldPlanes<V>) -> Self {
        let options = MoveSettings { up, creeps, ..MoveSettings::default() };
        Self::new(&options, list.into_iter().map(|plane| (plane, 0.0)))
    }
}
