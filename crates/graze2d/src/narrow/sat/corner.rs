//! The closest points of two cores that are nearest to each other at a vertex of each.

use std::hint::select_unpredictable;

use glam::Vec2;

use super::clip::FacingEdges;
use crate::narrow::convex::Core;

/// The vertices of `a` and `b` that are their closest points, if two vertices are.
///
/// They are ends of the facing edges, unless rounding chose the wrong one of several edges that
/// are almost in line. So that guess is checked, and a search backs it up.
#[inline]
pub(super) fn facing_corners(
    a: &Core,
    b: &Core,
    edges: &FacingEdges,
    tolerance: f32,
) -> Option<[Vec2; 2]> {
    let ([a0, a1], [b0, b1]) = (edges.reference, edges.incident);
    let guess = nearer(nearer([a0, b0], [a1, b0]), nearer([a0, b1], [a1, b1]));
    if are_closest(a, b, guess, tolerance) {
        return Some(guess);
    }
    let [on_b, on_a] = search(b, a, [guess[1], guess[0]]);
    Some(search(a, b, [on_a, on_b])).filter(|&pair| are_closest(a, b, pair, tolerance))
}

#[inline]
fn nearer(first: [Vec2; 2], second: [Vec2; 2]) -> [Vec2; 2] {
    let is_nearer = second[0].distance_squared(second[1]) < first[0].distance_squared(first[1]);
    select_unpredictable(is_nearer, second, first)
}

/// Two points are the closest if, along the line through them, the cores are as far apart as they.
#[inline]
fn are_closest(a: &Core, b: &Core, [on_a, on_b]: [Vec2; 2], tolerance: f32) -> bool {
    let Some(axis) = (on_b - on_a).try_normalize() else {
        return false;
    };
    let beyond_a = (a.vertex(a.lowest_vertex(-axis)) - on_a).dot(axis);
    let beyond_b = (on_b - b.vertex(b.lowest_vertex(axis))).dot(axis);
    beyond_a + beyond_b <= tolerance
}

/// Improves on `best` with each vertex of `a`, and the vertices of `b` that lie opposite it.
#[cold]
fn search(a: &Core, b: &Core, mut best: [Vec2; 2]) -> [Vec2; 2] {
    for (edge, normal) in a.edge_normals().enumerate() {
        let opposite = b.lowest_vertex(normal);
        for on_b in [b.previous(opposite), opposite, b.next(opposite)] {
            for on_a in [edge, a.next(edge)] {
                best = nearer(best, [a.vertex(on_a), b.vertex(on_b)]);
            }
        }
    }
    best
}
