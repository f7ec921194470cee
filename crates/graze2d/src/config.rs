//! The settings of a step.

#[cfg(feature = "bevy")]
use {bevy_ecs::prelude::*, bevy_reflect::prelude::*};

/// The settings of collision detection. In Bevy it is a resource, which may change at any time.
///
/// ```
/// # use graze2d::{CollisionConfig, Touching};
/// let config = CollisionConfig::default().with_touching(Touching::Counted);
/// assert_eq!(config.touching, Touching::Counted);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(default, deny_unknown_fields)
)]
#[cfg_attr(
    feature = "bevy",
    derive(Resource, Reflect),
    reflect(Resource, Clone, Debug, Default, PartialEq),
    type_path = "graze2d"
)]
#[non_exhaustive]
pub struct CollisionConfig {
    /// How candidate pairs are found.
    pub broad_phase: BroadPhase,
    /// Whether shapes that exactly touch collide.
    pub touching: Touching,
    /// The most pairs that a step handles, counting those whose bounds overlap. The default is 2,000,000.
    ///
    /// It keeps a bug, such as 50,000 colliders on one point, from taking all memory. Past it, the
    /// colliders with the most neighbours are *piled*: they do not collide with each other until there is
    /// room again. All other pairs are found as ever.
    pub max_pairs: u32,
}

impl Default for CollisionConfig {
    fn default() -> Self {
        Self { broad_phase: BroadPhase::Auto, touching: Touching::Ignored, max_pairs: 2_000_000 }
    }
}

impl CollisionConfig {
    /// Sets how candidate pairs are found.
    #[must_use]
    pub fn with_broad_phase(mut self, broad_phase: BroadPhase) -> Self {
        self.broad_phase = broad_phase;
        self
    }

    /// Sets whether shapes that exactly touch collide.
    #[must_use]
    pub fn with_touching(mut self, touching: Touching) -> Self {
        self.touching = touching;
        self
    }

    /// Sets the most pairs that a step handles.
    #[must_use]
    pub fn with_max_pairs(mut self, max_pairs: u32) -> Self {
        self.max_pairs = max_pairs;
        self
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
    /// Sweeps what moves, and keeps what rests in an R-tree once there is enough of it to pay.
    #[default]
    Auto,
    /// Sweeps every collider in every step in which one has changed.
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
    pub(crate) fn collides(self, distance: f32, reach: f32) -> bool {
        (distance < reach) | ((self == Self::Counted) & (distance == reach))
    }
}
