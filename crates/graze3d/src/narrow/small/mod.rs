//! The contact of two whole colliders that are spheres, capsules, cuboids or small hulls, several times sooner.
//!
//! Hulls are tested in `f32`, four facets at a time. Whatever that could get wrong is left to the general test: shapes
//! that barely touch, two ways out that are about as short, and edges that are almost parallel.

mod boxes;
mod clip;
mod hulls;
mod lines;
mod polytope;
mod round;
#[cfg(test)]
mod tests;

use glam::Vec3;
use polytope::Frame;

use super::Contact;
use crate::{PlacedCollider, shape::Kind};

/// In a [`Frame`], distances that differ by less than this may be the same.
const TOLERANCE: f32 = 1e-5;

/// Closest points that are nearer to each other give no certain direction.
const LEAST_DISTANCE: f32 = 0.01;

/// Of two shapes, the larger is at most so many times the size of the other, which its rounding would otherwise swamp.
const MOST_RATIO: f32 = 64.0;

/// A side is square to the normal from this cosine on, and then gives several points.
const SQUARE: f32 = super::patch::SQUARE as f32;

/// What can be said for certain of two shapes.
#[derive(Debug)]
pub(super) enum Verdict {
    Apart,
    Touch(Contact),
    /// They overlap by this depth along this normal, but the points take the general test.
    Axis(Vec3, f32),
    Unsure,
}

/// The two are convex, and their kinds are in order.
#[inline(always)]
pub(super) fn contact(a: &PlacedCollider, b: &PlacedCollider) -> Verdict {
    match b.kind {
        Kind::Sphere => return lines::of_spheres(a, b),
        Kind::Capsule => return lines::contact(a, b),
        _ => {}
    }
    let Some((frame, of_b)) = Frame::of(a, b).zip(b.packed()) else { return Verdict::Unsure };
    if (a.kind, b.kind) == (Kind::Sphere, Kind::Cuboid) {
        boxes::with_sphere(&frame, a, b)
    } else if a.kind <= Kind::Capsule {
        round::contact(&frame, a, (b, of_b))
    } else if b.kind == Kind::Cuboid {
        boxes::contact(&frame, a, b)
    } else {
        a.packed().map_or(Verdict::Unsure, |of_a| hulls::contact(&frame, (a, of_a), (b, of_b)))
    }
}

impl Verdict {
    /// That of shapes which overlap by `depth` along some axis, if that settles it or makes it a near thing.
    #[inline(always)]
    fn unless_deep(depth: f32) -> Option<Self> {
        match depth {
            _ if depth > TOLERANCE => None,
            _ if depth < -TOLERANCE => Some(Self::Apart),
            _ => Some(Self::Unsure),
        }
    }
}
