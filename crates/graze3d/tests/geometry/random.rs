//! Random shapes and pairs, with many that are coincident, thin or nearly parallel.

use fastrand::Rng;
use glam::DMat3;
use graze3d::Bounds;

use super::{oracle::Cloud, *};

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) collider: Collider,
    pub(crate) pose: Pose,
    /// What it was made from.
    pub(crate) points: Vec<Vec3>,
    pub(crate) radius: f32,
}

impl Sample {
    pub(crate) fn placed(&self) -> PlacedCollider {
        at(self.collider.clone(), self.pose)
    }

    pub(crate) fn cloud(&self) -> Cloud {
        let Pose { x_axis, y_axis, z_axis, translation } = self.pose;
        let matrix = DMat3::from_cols(x_axis.as_dvec3(), y_axis.as_dvec3(), z_axis.as_dvec3());
        let points =
            self.points.iter().map(|point| matrix * point.as_dvec3() + translation.as_dvec3());
        Cloud { points: points.collect(), radius: f64::from(self.radius) * matrix.x_axis.length() }
    }
}

pub(crate) fn vector(rng: &mut Rng) -> Vec3 {
    vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

pub(crate) fn direction(rng: &mut Rng) -> Vec3 {
    vector(rng).normalize_or(Vec3::X)
}

pub(crate) fn degrees(rng: &mut Rng) -> [f64; 3] {
    match rng.u8(..4) {
        0 => [(); 3].map(|()| 45.0 * f64::from(rng.u8(..8))),
        _ => [(); 3].map(|()| 360.0 * rng.f64()),
    }
}

/// A shape of about this size, with these angles, near the origin.
pub(crate) fn shape(rng: &mut Rng, size: f32, degrees: [f64; 3]) -> Sample {
    let mut half = (vector(rng).abs() + 0.2) * size;
    for axis in 0..3 {
        half[axis] *= [1.0, 1.0, 1.0, 1.0, 1.0, 1e-2, 1e-4, 0.0][rng.usize(..8)];
        half[axis] *= f32::from(half[axis] > 1e-7);
    }
    let (count, away) = (rng.usize(4..9), vector(rng) * size * [0.0, 20.0][rng.usize(..2)]);
    let tilt = turned(away, if rng.bool() { [0.0; 3] } else { self::degrees(rng) });
    let cloud: Vec<Vec3> = (0..count).map(|_| tilt.transform_point(vector(rng) * half)).collect();
    let (collider, points, mut radius, away) = match rng.u8(..9) {
        0 => (Collider::sphere(half.x), vec![Vec3::ZERO], half.x, Vec3::ZERO),
        1 => (
            Collider::capsule(half.x, 2.0 * half.y),
            vec![Vec3::Y * half, Vec3::NEG_Y * half],
            half.x,
            Vec3::ZERO,
        ),
        2..5 => (
            Collider::from_corners(-half, half),
            Bounds { min: -half, max: half }.corners().collect(),
            0.0,
            Vec3::ZERO,
        ),
        5 => (Collider::segment(cloud[0], cloud[1]), cloud[..2].to_vec(), 0.0, away),
        6 => (Collider::triangle(cloud[0], cloud[1], cloud[2]), cloud[..3].to_vec(), 0.0, away),
        _ => (Collider::convex_hull(cloud.clone()).unwrap(), cloud, 0.0, away),
    };
    let rounding = if rng.u8(..5) == 0 { 0.3 * size * (rng.f32() + 0.01) } else { 0.0 };
    radius += rounding;
    let mut pose = turned(Vec3::ZERO, degrees);
    match rng.u8(..8) {
        0 => pose.x_axis = -pose.x_axis,
        1 if radius == 0.0 => {
            (pose.x_axis, pose.y_axis) = (pose.x_axis * 3.0 + pose.z_axis, pose.y_axis * -0.1)
        }
        _ => {}
    }
    pose.translation = -pose.transform_vector(away);
    Sample { collider: collider.rounded(rounding), pose, points, radius }
}

pub(crate) fn pair(rng: &mut Rng) -> [Sample; 2] {
    let (size, angles) = ([0.002, 0.1, 1.0, 50.0, 1e6][rng.usize(..5)], degrees(rng));
    let mut first = shape(rng, size, angles);
    let nudge = [0.0, 1e-5, 1e-3, 0.1][rng.usize(..4)];
    let other_size = size * [1.0, 1.0, 1.0, 0.1, 0.003][rng.usize(..5)];
    let mut second = match rng.u8(..6) {
        0 => first.clone(),
        1 | 2 => {
            let nearly = angles.map(|angle| angle + nudge * rng.f64());
            shape(rng, other_size, nearly)
        }
        _ => {
            let angles = degrees(rng);
            shape(rng, other_size, angles)
        }
    };
    second.pose.translation += size
        * match rng.u8(..8) {
            0 => Vec3::ZERO,
            1 => first.pose.x_axis * rng.f32(),
            2 | 3 => vector(rng) * 0.1,
            _ => vector(rng),
        };
    let far = vector(rng) * size * [0.0, 0.0, 100.0][rng.usize(..3)];
    (first.pose.translation, second.pose.translation) =
        (first.pose.translation + far, second.pose.translation + far);
    [first, second]
}

/// The error that is allowed: a tenth of what is promised, and the rounding of the coordinates.
pub(crate) fn tolerance(samples: &[Sample]) -> f64 {
    let of = |sample: &Sample| {
        let coordinates = sample.pose.translation.length() + 4.0 * sample.points[0].length();
        1e-5 * sample.cloud().size() + 3e-7 * f64::from(coordinates)
    };
    samples.iter().map(of).sum::<f64>() + 1e-30
}
