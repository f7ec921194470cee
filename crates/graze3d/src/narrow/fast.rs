//! Shortcuts for spheres, capsules and cuboids. Each gives what the general test does, or leaves the pair to that.

use glam::{DMat3, DVec3};

use super::{
    convex::{self, Overlap, Wanted, too_close},
    core::{Axis, Core},
    patch::{between_edges, slop},
    sat::Best,
    segments::{closest_between, closest_on},
};
use crate::{pose::cofactors, shape::Kind};

/// The kinds are in order.
#[inline]
pub(super) fn overlap(kinds: (Kind, Kind), a: &Core, b: &Core, wanted: Wanted) -> Option<Overlap> {
    let axis = match kinds {
        (Kind::Sphere, Kind::Sphere) => between_points(a, b, [a.center, b.center]),
        (Kind::Sphere, Kind::Capsule) => {
            between_points(a, b, [a.center, closest_on(ends(b), a.center)])
        }
        (Kind::Sphere, Kind::Cuboid) => {
            between_points(a, b, [a.center, closest_in_cuboid(b, a.center)])
        }
        (Kind::Capsule, Kind::Capsule) => {
            let segments = [ends(a), ends(b)];
            if let Some(axis) = between_points(a, b, closest_between(segments[0], segments[1])) {
                let depth = wanted.depth(a, b, axis)?;
                let patch = between_edges(segments, [a.radius, b.radius], axis.normal, slop(a, b));
                return Some(Overlap { normal: axis.normal, depth, patch });
            }
            None
        }
        (Kind::Cuboid, Kind::Cuboid) => {
            let reach = a.radius + b.radius + wanted.margin + too_close(a, b);
            // Of boxes that are apart, the gap along an axis may be less than the distance.
            Some(between_cuboids(a, b, reach)?).filter(|axis| axis.separation < 0.0)
        }
        _ => None,
    };
    match axis {
        Some(axis) => Some(Overlap::along(a, b, axis.normal, wanted.depth(a, b, axis)?)),
        None => convex::overlap(a, b, wanted),
    }
}

#[inline(always)]
fn ends(capsule: &Core) -> [DVec3; 2] {
    [capsule.vertex(0), capsule.vertex(1)]
}

/// The axis through the closest points of two cores, unless they meet.
#[inline(always)]
fn between_points(a: &Core, b: &Core, [on_a, on_b]: [DVec3; 2]) -> Option<Axis> {
    let separation = on_a.distance(on_b);
    (separation > too_close(a, b)).then(|| Axis { normal: (on_b - on_a) / separation, separation })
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

/// The separating axis test on six faces and nine pairs of edges. It gives none if a gap exceeds `reach`.
#[inline]
fn between_cuboids(a: &Core, b: &Core, reach: f64) -> Option<Axis> {
    let (offset, mut best) = (b.center - a.center, Best::new(a, b));
    // The axis from `a` to `b`, and the overlap times its length.
    let test = |axis: DVec3| {
        let extent = |axes: &DMat3| axes.mul_transpose_vec3(axis).abs().element_sum();
        let along = axis.dot(offset);
        let overlap = extent(&a.axes) + extent(&b.axes) - along.abs();
        let is_far = overlap < 0.0 && overlap * overlap > reach * reach * axis.length_squared();
        (!is_far).then_some((axis * (along + 0.0).signum(), overlap))
    };
    let [own, others] = [a, b].map(|core| [core.axes.x_axis, core.axes.y_axis, core.axes.z_axis]);
    for [x, y, z] in [own, others] {
        for normal in [y.cross(z), z.cross(x), x.cross(y)] {
            let ((normal, overlap), length) = (test(normal)?, normal.length());
            best.offer_face(normal / length, overlap / length);
        }
    }
    for edge in own {
        for other in others {
            let (axis, overlap) = test(edge.cross(other))?;
            best.offer_edges(axis, overlap);
        }
    }
    Some(best.axis())
}
