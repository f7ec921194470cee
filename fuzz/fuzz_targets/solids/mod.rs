//! 3D shapes and poses from a fuzzer's bytes. Most numbers are round, so that things line up and tie.

#![allow(dead_code, reason = "each target uses a part")]

use graze3d::{Collider, Heightfield, Pose, UVec2, Vec3, angles::rotation_of};
use libfuzzer_sys::arbitrary::Unstructured;

fn byte(input: &mut Unstructured) -> u8 {
    input.arbitrary().unwrap_or(0)
}

fn number(input: &mut Unstructured) -> f32 {
    match byte(input) {
        255 => input.arbitrary().unwrap_or(0.0),
        near @ 240.. => f32::from(near % 4) + f32::from(byte(input)) * 1e-7,
        round => f32::from(round % 17) * 0.25 * if round < 120 { 1.0 } else { -1.0 },
    }
}

fn vector(input: &mut Unstructured) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| number(input)))
}

pub fn round_vector(input: &mut Unstructured) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| f32::from(byte(input) % 9) - 4.0))
}

pub fn points(input: &mut Unstructured, most: u8) -> Vec<Vec3> {
    let (count, pose) = (1 + byte(input) % most, pose(input));
    (0..count).map(|_| pose.transform_point(vector(input))).collect()
}

pub fn pose(input: &mut Unstructured) -> Pose {
    let (kind, place) = (byte(input) % 8, vector(input));
    let degrees = round_vector(input) * if kind < 3 { 45.0 } else { number(input) };
    match kind {
        0 => place.into(),
        6 => Pose::new(place, rotation_of(degrees.as_dvec3().into()), vector(input)),
        7 => Pose {
            x_axis: vector(input),
            y_axis: vector(input),
            z_axis: vector(input),
            translation: place,
        },
        _ => Pose::new(place, rotation_of(degrees.as_dvec3().into()), Vec3::ONE),
    }
}

pub fn collider(input: &mut Unstructured, depth: u8) -> Collider {
    let (kind, size) = (byte(input), vector(input).abs());
    let collider = match kind % 12 {
        0 => Ok(Collider::sphere(size.x)),
        1 => Ok(Collider::capsule(size.x, size.y)),
        2 => Ok(Collider::cylinder(size.x, size.y)),
        3 => Ok(Collider::cone(size.x, size.y)),
        4 | 5 => Collider::convex_hull(points(input, 8)),
        6 if depth > 0 => Collider::compound(
            (0..=byte(input) % 4).map(|_| (collider(input, depth - 1), pose(input))),
        ),
        9 | 10 => {
            let points = points(input, 8);
            let mut corner =
                |_| u32::from(byte(input)) % (points.len() as u32 + u32::from(kind > 250));
            Collider::triangle_mesh(
                points.clone(),
                Vec::from_iter((0..8).map(|_| std::array::from_fn(&mut corner))),
            )
        }
        11 => {
            let cells = UVec2::new(1 + u32::from(byte(input) % 9), 2);
            Heightfield::new(cells, size.truncate(), |_| number(input) * 0.25)
                .map(Collider::heightfield)
        }
        _ => Ok(Collider::cuboid(size.x, size.y, size.z)),
    };
    collider.unwrap_or_default().rounded(if kind > 220 { number(input) } else { 0.0 })
}
