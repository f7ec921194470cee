//! The distance between two hulls, by Gilbert, Johnson and Keerthi.
//!
//! It is the distance from the origin to their Minkowski difference. Keep up to four points of that, find the point
//! of their simplex that is nearest to the origin, and add the vertex that lies furthest towards the origin from there.

use arrayvec::ArrayVec;
use glam::DVec3;

use super::core::{Axis, Closest, Core};

/// It ends once the distance is known to this fraction.
const CONVERGED: f64 = 1e-13;

/// Hulls of a million vertices take under half of these.
const MOST_STEPS: usize = 128;

type Simplex = ArrayVec<DVec3, 4>;

/// Looks no further than `reach`, and takes hulls within `least` of each other as together.
#[inline]
pub(super) fn closest(a: &Core, b: &Core, reach: f64, least: f64) -> Closest {
    let (mut simplex, mut nearest) = (Simplex::new(), b.inner_point() - a.inner_point());
    let mut squared = nearest.length_squared();
    for step in 1.. {
        if squared <= least * least {
            break;
        }
        let point = b.vertex(b.support(-nearest)) - a.vertex(a.support(nearest));
        // Over the length of `nearest`, this is the gap along it.
        let gap = nearest.dot(point);
        if gap > 0.0 && gap * gap > reach * reach * squared {
            return Closest::Far;
        }
        let mut is_done =
            squared - gap <= CONVERGED * squared || simplex.contains(&point) || step == MOST_STEPS;
        if !is_done {
            simplex.push(point);
            let next = reduce(&mut simplex);
            // A flat tetrahedron may seem to hold the origin, where a gap proves that it does not.
            is_done =
                (step > 1 && next.length_squared() >= squared) || (simplex.is_empty() && gap > 0.0);
            if !is_done {
                (nearest, squared) = (next, next.length_squared());
                continue;
            }
        }
        if gap > 0.5 * squared {
            let separation = squared.sqrt();
            return Closest::Found(Axis { normal: nearest / separation, separation });
        }
        break;
    }
    Closest::Together
}

/// The point of the simplex that is nearest to the origin. Only the corners that it needs are kept, the newest last.
#[inline]
fn reduce(simplex: &mut Simplex) -> DVec3 {
    let (nearest, kept) = match simplex[..] {
        [a, b] => on_segment(a, b),
        [a, b, c] => on_triangle(a, b, c),
        [a, b, c, d] => on_tetrahedron(a, b, c, d),
        _ => return simplex[0],
    };
    *simplex = kept;
    nearest
}

#[inline]
fn on_segment(a: DVec3, b: DVec3) -> (DVec3, Simplex) {
    let edge = b - a;
    if b.dot(edge) <= 0.0 {
        (b, Simplex::from_iter([b]))
    } else if a.dot(edge) >= 0.0 {
        (a, Simplex::from_iter([a]))
    } else {
        // Unlike a sum of the ends, this is at right angles to the edge however near the origin it is.
        (edge.cross(a.cross(edge)) / edge.length_squared(), Simplex::from_iter([a, b]))
    }
}

#[inline]
fn on_triangle(a: DVec3, b: DVec3, c: DVec3) -> (DVec3, Simplex) {
    let normal = (a - c).cross(b - c);
    let is_beyond = |from: DVec3, to: DVec3| from.cross(to - from).dot(normal) <= 0.0;
    match (is_beyond(b, c), is_beyond(c, a)) {
        (true, true) => nearer(on_segment(b, c), on_segment(a, c)),
        (true, false) => on_segment(b, c),
        (false, true) => on_segment(a, c),
        _ if is_beyond(a, b) => on_segment(a, b),
        _ => (normal * (normal.dot(c) / normal.length_squared()), Simplex::from_iter([a, b, c])),
    }
}

fn on_tetrahedron(a: DVec3, b: DVec3, c: DVec3, d: DVec3) -> (DVec3, Simplex) {
    let facing = [(a, b, c), (b, c, a), (c, a, b)].into_iter().filter(|&(p, q, opposite)| {
        let normal = (p - d).cross(q - d);
        normal.dot(d) * normal.dot(opposite - d) >= 0.0
    });
    facing
        .map(|(p, q, _)| on_triangle(p, q, d))
        .reduce(nearer)
        .unwrap_or((DVec3::ZERO, Simplex::new()))
}

#[inline]
fn nearer(a: (DVec3, Simplex), b: (DVec3, Simplex)) -> (DVec3, Simplex) {
    if b.0.length_squared() < a.0.length_squared() { b } else { a }
}
