//! Shortcuts for spheres, capsules and cuboids. Each gives what the general test does, or leaves the pair to that.

use glam::{DMat3, DVec3};

use super::{
    core::{Axis, Closest, Core},
    sat::Best,
    segments::{closest_between, closest_on},
    triangle::{self, PARALLEL},
};
use crate::{pose::cofactors, shape::Kind};

/// Looks no further than `reach`. The kinds are in order.
#[inline(always)]
pub(super) fn closest(a: &Core, b: &Core, reach: f64) -> Closest {
    // Of cores that are apart, the gap along an axis may be less than the distance.
    let if_overlapping = |found: Option<Axis>| match found {
        None => Closest::Far,
        Some(axis) if axis.separation < 0.0 => Closest::Found(axis),
        Some(_) => Closest::Together,
    };
    let between = |[on_a, on_b]: [DVec3; 2]| Closest::along(on_b - on_a, a, b);
    match (a.kind, b.kind) {
        (Kind::Sphere, Kind::Sphere) => between([a.center, b.center]),
        (Kind::Sphere, Kind::Capsule) => between([a.center, closest_on(ends(b), a.center)]),
        (Kind::Sphere, Kind::Cuboid) => between([a.center, closest_in_cuboid(b, a.center)]),
        (Kind::Sphere, Kind::Triangle) => triangle::from_sphere(a, b, reach),
        (Kind::Capsule, Kind::Capsule) => between(closest_between(ends(a), ends(b))),
        (Kind::Capsule, Kind::Cuboid) => if_overlapping(between_segment_and_cuboid(a, b, reach)),
        (Kind::Capsule, Kind::Triangle) => triangle::from_capsule(a, b, reach),
        (Kind::Cuboid, Kind::Cuboid) => if_overlapping(between_cuboids(a, b, reach)),
        (Kind::Cuboid, Kind::Triangle) => if_overlapping(triangle::from_cuboid(a, b, reach)),
        _ => Closest::Together,
    }
}

#[inline(always)]
fn ends(capsule: &Core) -> [DVec3; 2] {
    [capsule.vertex(0), capsule.vertex(1)]
}

#[inline(always)]
fn closest_in_cuboid(cuboid: &Core, point: DVec3) -> DVec3 {
    // The point's true coordinates, since the axes are at right angles only to the rounding of `f32`.
    let cofactors = cofactors(&cuboid.axes);
    let local = cofactors.mul_transpose_vec3(point - cuboid.center)
        / cofactors.x_axis.dot(cuboid.axes.x_axis);
    let beyond = local - local.clamp(DVec3::NEG_ONE, DVec3::ONE);
    if beyond.cmpne(DVec3::ZERO).bitmask().count_ones() == 1 {
        // Over a face, the way there is along its normal.
        let normal = cofactors.col(beyond.abs().max_position());
        return point - normal * (normal.dot(cuboid.axes * beyond) / normal.length_squared());
    }
    point - cuboid.axes * beyond
}

/// The separating axis test on three faces and three edges. It gives none if a gap exceeds `reach`.
#[inline(never)]
fn between_segment_and_cuboid(a: &Core, b: &Core, reach: f64) -> Option<Axis> {
    let ([from, to], normals, mut best) = (ends(a), cofactors(&b.axes), Best::new(a, b));
    let (half, offset) = (0.5 * (to - from), b.center - from.midpoint(to));
    let (reaches, along) =
        (normals.mul_transpose_vec3(half).abs(), normals.mul_transpose_vec3(offset));
    let overlaps = reaches + normals.x_axis.dot(b.axes.x_axis).abs() - along.abs();
    for axis in 0..3 {
        let shrink = normals.col(axis).length_recip();
        best.offer_face(
            normals.col(axis) * shrink.copysign(along[axis] + 0.0),
            overlaps[axis] * shrink,
        );
    }
    for edge in 0..3 {
        let axis = half.cross(b.axes.col(edge));
        if axis.length_squared()
            > PARALLEL * half.length_squared() * b.axes.col(edge).length_squared()
        {
            let along = axis.dot(offset);
            best.offer_edges(axis * (along + 0.0).signum(), others(reaches, edge) - along.abs());
        }
    }
    Some(best.axis()).filter(|axis| axis.separation <= reach)
}

/// The sum of the two coordinates that are not on `axis`.
#[inline(always)]
fn others(reaches: DVec3, axis: usize) -> f64 {
    reaches[(axis + 1) % 3] + reaches[(axis + 2) % 3]
}

/// The same on six faces and nine pairs of edges.
#[inline(never)]
fn between_cuboids(a: &Core, b: &Core, reach: f64) -> Option<Axis> {
    let (offset, mut best) = (b.center - a.center, Best::new(a, b));
    let is_far = |overlap: f64, squared: f64| {
        (overlap < 0.0) & (overlap * overlap > reach * reach * squared)
    };
    // How far each edge of the other box reaches along each normal. The tests of edges need the same numbers.
    let mut try_faces = |own: &DMat3, other: &DMat3| {
        let normals = cofactors(own);
        let (reaches, along) =
            ((normals.transpose() * *other).abs(), normals.mul_transpose_vec3(offset));
        let overlaps = reaches * DVec3::ONE + normals.x_axis.dot(own.x_axis).abs() - along.abs();
        let squared = DVec3::new(
            normals.x_axis.length_squared(),
            normals.y_axis.length_squared(),
            normals.z_axis.length_squared(),
        );
        if (0..3).fold(false, |any, axis| any | is_far(overlaps[axis], squared[axis])) {
            return None;
        }
        for axis in 0..3 {
            let shrink = squared[axis].sqrt().recip();
            best.offer_face(
                normals.col(axis) * shrink.copysign(along[axis] + 0.0),
                overlaps[axis] * shrink,
            );
        }
        Some(reaches)
    };
    let (of_b, of_a) = (try_faces(&a.axes, &b.axes)?, try_faces(&b.axes, &a.axes)?);

    for (own, other) in (0..9).map(|pair| (pair / 3, pair % 3)) {
        let axis = a.axes.col(own).cross(b.axes.col(other));
        let (along, squared) = (axis.dot(offset), axis.length_squared());
        let overlap = others(of_b.col(other), own) + others(of_a.col(own), other) - along.abs();
        if best.may_lose_to(overlap, squared)
            && squared
                > PARALLEL * a.axes.col(own).length_squared() * b.axes.col(other).length_squared()
        {
            if is_far(overlap, squared) {
                return None;
            }
            best.offer_edges(axis * (along + 0.0).signum(), overlap);
        }
    }
    Some(best.axis())
}
