//! How a body moves.

use crate::Vector;

/// A floor may be this much steeper, as a cosine, so that rounding does not refuse one at the limit.
const SLOPE_SLACK: f32 = 1e-4;

/// No floor is steeper than 89°, whose cosine this is.
const STEEPEST: f32 = 0.017_452_4;

/// How a body moves and slides. Each dimension wraps it in a type with builders, which describe each field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MoveSettings<V: Vector> {
    /// Of unit length. With none, every hit is a wall.
    pub up: Option<V>,
    /// That of the steepest floor.
    pub(super) cosine: f32,
    /// Whether it slides down a sloped floor.
    pub creeps: bool,
    /// How far it goes down on to another floor. `None` follows the slopes of floors.
    pub snap: Option<f32>,
    /// The highest step that it walks up.
    pub step_height: f32,
    /// Whether one-way platforms let it through.
    pub drops: bool,
    /// How far it slips aside at a corner.
    pub corner_nudge: f32,
    /// Whether it keeps the velocity of a floor that it leaves.
    pub keeps_floor_velocity: bool,
}

impl<V: Vector> Default for MoveSettings<V> {
    fn default() -> Self {
        Self { up: None, ..Self::PLATFORMER }
    }
}

impl<V: Vector> MoveSettings<V> {
    /// Up is +Y, and floors are up to and including 45°.
    pub const PLATFORMER: Self = Self {
        up: Some(V::Y),
        cosine: std::f32::consts::FRAC_1_SQRT_2,
        creeps: false,
        snap: None,
        step_height: 0.0,
        drops: false,
        corner_nudge: 0.0,
        keeps_floor_velocity: false,
    };

    /// Sets the steepest floor, in radians.
    #[must_use]
    pub fn with_steepest_floor(self, radians: f32) -> Self {
        let angle = radians.clamp(0.0, std::f32::consts::FRAC_PI_2);
        Self { cosine: libm::cosf(angle).max(STEEPEST), ..self }
    }

    /// How much further than its motion a move can take a body.
    #[inline]
    pub(super) fn reach(&self) -> f32 {
        self.step_height.max(self.snap.unwrap_or(0.0)).max(self.corner_nudge).max(0.0)
    }

    /// Whether a surface with this `normal` is a floor.
    #[inline]
    pub(super) fn is_floor(&self, normal: V) -> bool {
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
