//! Turns about Z, with the same bits on every machine.

use bevy_math::Quat;

/// A turn about Z, counter-clockwise. It has the same bits on every machine.
pub fn turn_of(degrees: f64) -> Quat {
    let (sin, cos) = libm::sincos(degrees.to_radians() / 2.0);
    // What is left of the rounding of π would keep a half turn from being exact.
    let [z, w] = [sin, cos].map(|value| if value.abs() < 1e-15 { 0.0 } else { value as f32 });
    Quat::from_xyzw(0.0, 0.0, z, w)
}

/// The angle of a turn about Z, from -360 to 360 degrees.
pub fn degrees_of(turn: Quat) -> f64 {
    2.0 * libm::atan2(f64::from(turn.z), f64::from(turn.w)).to_degrees()
}

/// The angle with the fewest decimals that reads back as exactly `rotation`, if any does.
pub fn exact_degrees(rotation: Quat) -> Option<f64> {
    let degrees = degrees_of(rotation);
    let rounded = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6].map(|unit| (degrees * unit).round() / unit);
    rounded.into_iter().find(|&degrees| turn_of(degrees) == rotation)
}
