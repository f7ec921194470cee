//! The settings of a step.

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;

/// The settings of a step. Each dimension has a type of its own for users, so that an app can hold both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StepConfig {
    /// How candidate pairs are found.
    pub broad_phase: BroadPhase,
    /// Whether shapes that exactly touch collide.
    pub touching: Touching,
    /// The most pairs that a step handles, counting those whose bounds overlap.
    pub max_pairs: u32,
}

impl Default for StepConfig {
    fn default() -> Self {
        Self { broad_phase: BroadPhase::Auto, touching: Touching::Ignored, max_pairs: 2_000_000 }
    }
}

/// How candidate pairs are found. The choice changes speed, and never a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, Default, PartialEq),
    type_path = "graze2d"
)]
#[non_exhaustive]
pub enum BroadPhase {
    /// Uses sweep-and-prune for what moves, and keeps what rests in an R-tree once there is enough of it to pay.
    #[default]
    Auto,
    /// Uses sweep-and-prune for every collider, in every step in which one has changed.
    SweepAndPrune,
    /// Keeps what rests in one R-tree, and builds another over what moves in every step.
    RTree,
}

/// Whether shapes that touch with a depth of exactly zero collide.
///
/// The verdict is exact for unrotated boxes and circles whose coordinates and sizes are whole
/// numbers below 1,024, times one power of two. For other shapes rounding decides, so put flush
/// tiles of a size such as 0.1 on a layer that ignores itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(Clone, Debug, Default, PartialEq),
    type_path = "graze2d"
)]
pub enum Touching {
    /// They do not collide.
    #[default]
    Ignored,
    /// They collide, with a depth of zero.
    Counted,
}

impl Touching {
    /// Whether two things that are `distance` apart, and together extend by `reach`, collide.
    #[inline]
    pub fn collides(self, distance: f32, reach: f32) -> bool {
        (distance < reach) | ((self == Self::Counted) & (distance == reach))
    }
}
