//! How a body moves.

/// Declares `MoveOptions`.
#[macro_export]
macro_rules! declare_move_options {
    ($crate_name:tt; $(MoveOptions { $(#[$move_options:meta])* })?) => {
        #[cfg(feature = "bevy")]
        use bevy_reflect::prelude::*;
        use graze::MoveSettings;

        use crate::dimension::Vector;

        /// How a body moves and slides. The default is top-down: there is no up, so every hit is a wall.
        ///
        /// Distances are in the units of the world. Nothing else depends on them. To reflection it is one value.
        ///
        $($(#[$move_options])*)?
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[cfg_attr(
            feature = "bevy",
            derive(Reflect),
            reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize),
            type_path = $crate_name
        )]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct MoveOptions(MoveSettings<Vector>);

        impl AsRef<MoveSettings<Vector>> for MoveOptions {
            #[inline]
            fn as_ref(&self) -> &MoveSettings<Vector> {
                &self.0
            }
        }

        impl MoveOptions {
            /// Up is +Y, and floors are up to and including 45°. A body does not creep down them, keeps its
            /// speed across the screen on them, and stays on them as it walks downhill.
            pub const fn platformer() -> Self {
                Self(MoveSettings::PLATFORMER)
            }

            /// Sets which way is up, at any length. Zero is top-down, where only dropping has any effect.
            #[must_use]
            pub fn with_up(mut self, up: impl Into<Vector>) -> Self {
                self.0.up = up.into().try_normalize();
                self
            }

            /// Sets the steepest floor, in radians. What is steeper is a wall, and cannot be walked up.
            #[must_use]
            pub fn with_steepest_floor(self, radians: f32) -> Self {
                Self(self.0.with_steepest_floor(radians))
            }

            /// Sets whether a body slides along a sloped floor as it does along a wall, as on ice.
            #[must_use]
            pub fn with_creep(mut self, creeps: bool) -> Self {
                self.0.creeps = creeps;
                self
            }

            /// Has a body that walks off a floor go down on to any other within `distance`, as down stairs.
            ///
            /// It still follows slopes at any speed, but with 0 it leaves the ground at every crest. One that moves upwards is never pulled down.
            #[must_use]
            pub fn with_snap_distance(mut self, distance: f32) -> Self {
                self.0.snap = Some(distance);
                self
            }

            /// Has a body on a floor walk up steps of up to `height`.
            #[must_use]
            pub fn with_step_height(mut self, height: f32) -> Self {
                self.0.step_height = height;
                self
            }

            /// Has a body slip past a corner that it clips by up to `distance`, and not stop at it: the edge of a
            /// ceiling in a jump, or the side of a doorway. It is never nudged off a floor, nor up a step.
            #[must_use]
            pub fn with_corner_nudge(mut self, distance: f32) -> Self {
                self.0.corner_nudge = distance;
                self
            }

            /// Sets whether a `Mover` that jumps or walks off a moving floor keeps that floor's velocity.
            ///
            /// The part along up is added to its `velocity`. The part across moves it, besides its `velocity`, until
            /// it lands or meets a wall. So it lasts even if the game sets the velocity across in every step.
            #[must_use]
            pub fn with_floor_velocity_kept(mut self, keeps_floor_velocity: bool) -> Self {
                self.0.keeps_floor_velocity = keeps_floor_velocity;
                self
            }

            /// Sets whether one-way platforms let the body through. One move is enough to drop off one.
            #[must_use]
            pub fn with_drop_through(mut self, drops: bool) -> Self {
                self.0.drops = drops;
                self
            }
        }
    };
}
