//! Rotations as three angles in degrees, with the same bits on every machine.
//!
//! The angles are about X, Y and Z. A shape is rolled about Z, then pitched about X, and then yawed about Y, which
//! is Bevy's `EulerRot::YXZ`.

use glam::{DQuat, DVec3, Quat};

/// The rotation with these angles.
///
/// ```
/// # use graze3d::{Quat, angles::rotation_of};
/// assert_eq!(rotation_of([0.0, 180.0, 0.0]), Quat::from_xyzw(0.0, 1.0, 0.0, 0.0));
/// ```
pub fn rotation_of(degrees: [f64; 3]) -> Quat {
    turned(Quat::IDENTITY, degrees)
}

/// `rotation`, and then the one with these angles.
pub fn turned(rotation: Quat, degrees: [f64; 3]) -> Quat {
    let [pitch, yaw, roll] = [0, 1, 2].map(|axis| {
        let (sin, cos) = libm::sincos(degrees[axis].to_radians() / 2.0);
        DQuat::from_vec4((DVec3::AXES[axis] * sin).extend(cos))
    });
    let product = yaw * pitch * roll * rotation.as_dquat();
    // What is left of the rounding of π would keep a half turn from being exact.
    Quat::from_array(product.to_array().map(|it| if it.abs() < 1e-15 { 0.0 } else { it as f32 }))
}

/// The angles of `rotation`. The pitch is within ±90°, and at those two there is no roll.
pub fn degrees_of(rotation: Quat) -> [f64; 3] {
    let [x, y, z] = DVec3::AXES.map(|axis| rotation.as_dquat().normalize() * axis);
    let level = (z.x * z.x + z.z * z.z).sqrt();
    let (yaw, roll) = if level > 1e-6 {
        (libm::atan2(z.x, z.z), libm::atan2(x.y, y.y))
    } else {
        (libm::atan2(-x.z, x.x), 0.0)
    };
    [libm::atan2(-z.y, level), yaw, roll].map(|angle| angle.to_degrees() + 0.0)
}

/// The angles with the fewest decimals that read back as exactly `rotation`, if any do.
pub fn exact_degrees(rotation: Quat) -> Option<[f64; 3]> {
    let degrees = degrees_of(rotation);
    let rounded = |unit: f64| degrees.map(|angle| (angle * unit).round() / unit + 0.0);
    [1.0, 1e1, 1e2, 1e3, 1e4].map(rounded).into_iter().find(|&it| rotation_of(it) == rotation)
}
