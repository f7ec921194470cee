//! Spheres and capsules against each other, by the closest points of their cores.

use glam::DVec3;
use graze::unrolled;

use super::Verdict;
use crate::{
    Contact, PlacedCollider,
    narrow::{
        patch::{FIRST_CORNER, SLOP},
        segments::PARALLEL,
    },
};

/// A depth or a distance within this fraction of the two shapes' size may be zero.
const ROUNDING: f64 = 1e-9;

#[inline(always)]
pub(super) fn of_spheres(a: &PlacedCollider, b: &PlacedCollider) -> Verdict {
    let (offset, reach) =
        (b.center_from(a.map.translation), f64::from(a.radius) + f64::from(b.radius));
    let (distance, rounding) = (offset.length(), ROUNDING * reach);
    if distance > reach + rounding {
        return Verdict::Apart;
    } else if distance <= rounding || reach - distance <= rounding {
        return Verdict::Unsure;
    }
    let (normal, depth) = (offset * distance.recip(), reach - distance);
    let point = normal * (f64::from(a.radius) - 0.5 * depth) + a.map.translation.as_dvec3();
    Verdict::Touch(Contact::new(normal.as_vec3(), depth as f32, point.as_vec3()))
}

#[inline(never)]
pub(super) fn contact(a: &PlacedCollider, b: &PlacedCollider) -> Verdict {
    let origin = a.map.translation;
    let ((start, way), (other_start, other_way)) = (a.line_from(origin), b.line_from(origin));
    let between = other_start - start;
    let (squared, other_squared, product) =
        (way.length_squared(), other_way.length_squared(), way.dot(other_way));
    let (along, other_along) = (way.dot(between), other_way.dot(between));
    let inverse = |squared: f64| if squared > 0.0 { squared.recip() } else { 0.0 };
    let (shrink, other_shrink) = (inverse(squared), inverse(other_squared));
    // The share of each line that is closest to a share of the other.
    let on_a = |share: f64| saturated((along + share * product) * shrink);
    let on_b = |share: f64| saturated((share * product - other_along) * other_shrink);
    let points = |own: f64, other: f64| [start + way * own, other_start + other_way * other];

    let crossed = squared * other_squared - product * product;
    let (closest, second) = if crossed >= PARALLEL * squared * other_squared {
        let other =
            on_b(saturated((along * other_squared - other_along * product) * inverse(crossed)));
        (points(on_a(other), other), None)
    } else {
        let [first, second] = unrolled!(2, |end| points(on_a(end as f64), on_b(on_a(end as f64))));
        let is_nearer = second[0].distance_squared(second[1]) < first[0].distance_squared(first[1]);
        let (first, second) =
            std::hint::select_unpredictable(is_nearer, (second, first), (first, second));
        (first, Some(second))
    };

    let (radii, sizes) = (
        unrolled!(2, |i| f64::from([a, b][i].radius)),
        unrolled!(2, |i| f64::from([a, b][i].bounding_radius)),
    );
    let (offset, reach, rounding) =
        (closest[1] - closest[0], radii[0] + radii[1], ROUNDING * (sizes[0] + sizes[1]));
    if offset.length_squared() > (reach + rounding) * (reach + rounding) {
        return Verdict::Apart;
    }
    let distance = offset.length();
    if distance < rounding || reach - distance < rounding {
        return Verdict::Unsure;
    }
    // What is left of rounding would keep the normal of two upright capsules just off level.
    let normal =
        (offset * distance.recip()).map(|it| if it.abs() < 1e-3 * ROUNDING { 0.0 } else { it });
    let shift = normal * (0.5 * (radii[0] - radii[1])) + origin.as_dvec3();
    let midway = |[on_a, on_b]: [DVec3; 2]| (on_a.midpoint(on_b) + shift).as_vec3();
    let contact =
        |points| Contact::new(normal.as_vec3(), (reach - distance) as f32, midway(points));
    let slop = SLOP * if sizes[0] < sizes[1] { sizes[0] } else { sizes[1] };
    let further = |second: &[DVec3; 2]| normal.dot(second[1] - second[0]) - distance;
    let touches = |second: &[DVec3; 2]| {
        second[0].distance_squared(closest[0]) > slop * slop
            && distance + further(second) <= reach + slop
    };
    Verdict::Touch(match second.filter(touches) {
        Some(second) => {
            let leads =
                (further(&second) <= slop) & (FIRST_CORNER.dot(second[0] - closest[0]) > 0.0);
            let (first, second) =
                std::hint::select_unpredictable(leads, (second, closest), (closest, second));
            contact(first).with_point(midway(second))
        }
        None => contact(closest),
    })
}

#[inline(always)]
fn saturated(share: f64) -> f64 {
    let share = if share > 0.0 { share } else { 0.0 };
    if share < 1.0 { share } else { 1.0 }
}
