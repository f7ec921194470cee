//! How a body moves.

#[cfg(feature = "bevy")]
use bevy_reflect::prelude::*;
use glam::Vec2;

/// A floor may be this much steeper, as a cosine, so that rounding does not refuse one at the limit.
const SLOPE_SLACK: f32 = 1e-4;

/// No floor is steeper than 89°, whose cosine this is.
const STEEPEST: f32 = 0.017_452_4;

/// How a body moves and slides. The default is top-down: there is no up, so every hit is a wall.
///
/// Distances are in the units of the world. Nothing else depends on them. To reflection it is one value.
///
/// ```
/// # use graze2d::MoveOptions;
/// let on_stairs = MoveOptions::platformer().with_step_height(8.0).with_snap_distance(8.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize),
    type_path = "graze2d"
)]
pub struct MoveOptions {
    pub(super) up: Option<Vec2>,
    /// That of the steepest floor.
    pub(super) cosine: f32,
    pub(super) creeps: bool,
    /// `None` follows the slopes of floors.
    pub(super) snap: Option<f32>,
    pub(super) step_height: f32,
    pub(super) drops: bool,
    pub(super) corner_nudge: f32,
    pub(super) keeps_floor_velocity: bool,
}

impl Default for MoveOptions {
    fn default() -> Self {
        Self::platformer().with_up(Vec2::ZERO)
    }
}

impl MoveOptions {
    /// Up is +Y, and floors are up to and including 45°. A body does not creep down them, keeps its
    /// speed across the screen on them, and stays on them as it walks downhill.
    pub const fn platformer() -> Self {
        let cosine = std::f32::consts::FRAC_1_SQRT_2;
        Self {
            up: Some(Vec2::Y),
            cosine,
            creeps: false,
            snap: None,
            step_height: 0.0,
            drops: false,
            corner_nudge: 0.0,
            keeps_floor_velocity: false,
        }
    }

    /// Sets which way is up, at any length. Zero is top-down, where only dropping has any effect.
    #[must_use]
    pub fn with_up(self, up: impl Into<Vec2>) -> Self {
        Self { up: up.into().try_normalize(), ..self }
    }

    /// Sets the steepest floor, in radians. What is steeper is a wall, and cannot be walked up.
    #[must_use]
    pub fn with_steepest_floor(self, radians: f32) -> Self {
        let angle = radians.clamp(0.0, std::f32::consts::FRAC_PI_2);
        Self { cosine: libm::cosf(angle).max(STEEPEST), ..self }
    }

    /// Sets whether a body slides along a sloped floor as it does along a wall, as on ice.
    #[must_use]
    pub fn with_creep(self, creeps: bool) -> Self {
        Self { creeps, ..self }
    }

    /// Has a body that walks off a floor go down on to any other within `distance`, as down stairs.
    ///
    /// It still follows slopes at any speed, but with 0 it leaves the ground at every crest. One that moves upwards is never pulled down.
    #[must_use]
    pub fn with_snap_distance(self, distance: f32) -> Self {
        Self { snap: Some(distance), ..self }
    }

    /// Has a body on a floor walk up steps of up to `height`.
    #[must_use]
    pub fn with_step_height(self, height: f32) -> Self {
        Self { step_height: height, ..self }
    }

    /// Has a body slip past a corner that it clips by up to `distance`, and not stop at it: the edge of a
    /// ceiling in a jump, or the side of a doorway. It is never nudged off a floor, nor up a step.
    #[must_use]
    pub fn with_corner_nudge(self, distance: f32) -> Self {
        Self { corner_nudge: distance, ..self }
    }

    /// Sets whether a `Mover` that jumps or walks off a moving floor keeps that floor's velocity.
    ///
    /// The part along up is added to its `velocity`. The part across moves it, besides its `velocity`, until
    /// it lands or meets a wall. So it lasts even if the game sets the velocity across in every step.
    #[must_use]
    pub fn with_floor_velocity_kept(self, keeps_floor_velocity: bool) -> Self {
        Self { keeps_floor_velocity, ..self }
    }

    /// Sets whether one-way platforms let the body through. One move is enough to drop off one.
    #[must_use]
    pub fn with_drop_through(self, drops: bool) -> Self {
        Self { drops, ..self }
    }

    /// How much further than its motion a move can take a body.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        self.step_height.max(self.snap.unwrap_or(0.0)).max(self.corner_nudge).max(0.0)
    }

    /// Whether a surface with this `normal` is a floor.
    #[inline]
    pub(super) fn is_floor(&self, normal: Vec2) -> bool {
        self.up.is_some_and(|up| self.is_walkable(normal.dot(up)))
    }

    /// Whether a surface whose normal rises by `rise` is a floor.
    #[inline]
    fn is_walkable(&self, rise: f32) -> bool {
        rise >= self.cosine.max(STEEPEST) - SLOPE_SLACK
    }

    /// How far a floor can fall for each unit across.
    pub(super) fn gradient(&self) -> f32 {
        let cosine = self.cosine.max(STEEPEST) - SLOPE_SLACK;
        (1.0 - cosine * cosine).max(0.0).sqrt() / cosine
    }
}
