//! The separating axis test, for any two convex shapes.
//!
//! 1. Along each edge normal of both cores, measure how far the other core lies outside. If that
//!    exceeds the two radii, the shapes are apart. Otherwise keep the greatest: the axis of least
//!    penetration. Its edge is the *reference edge*.
//! 2. If the cores overlap, or the other core is nearest to a point within that edge, the normal is
//!    the edge's, and the points come from [clipping](clip).
//! 3. Otherwise two [corners](corner) face each other, no edge normal is the right axis,
//!    and the corners meet as two circles do.

pub(crate) mod circles;
pub(crate) mod clip;
mod corner;

use std::{
    hint::select_unpredictable,
    ops::{Add, Mul},
};

use circles::Circle;
use clip::FacingEdges;
use glam::Vec2;
use wide::f32x4;

use super::{
    contact::Contact,
    convex::{Core, Vectors},
};
use crate::{Touching, shape::LANES};

/// Two distances count as equal within this fraction of the pair's coordinates. That is about
/// eight roundings, and well below the 1e-5 promised for depths.
pub(crate) const TOLERANCE: f32 = 1.0 / (1 << 20) as f32;

/// Beyond this distance a square would overflow, and the largest shape is lost in the rounding.
pub(crate) const FAR: f32 = 1e19;

/// An edge of one core, taken as an axis.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    /// The edge's index in its polygon.
    pub(crate) edge: usize,
    /// Its outward normal.
    pub(crate) normal: Vec2,
    /// How far the other core lies outside it. Negative where they overlap.
    pub(crate) separation: f32,
}

/// The contact of two cores in one frame, of which at least one has an edge.
///
/// Those up to `margin` apart have one too, whose depth is negative.
#[inline(never)]
pub(crate) fn contact(a: &Core, b: &Core, touching: Touching, margin: f32) -> Option<Contact> {
    let reach = a.radius + b.radius + margin;

    let mut best = BestAxes::new();
    best.try_edges(a, b, false, reach)?;
    best.try_edges(b, a, true, reach)?;
    let (face, is_on_b) = best.finish();
    if !touching.collides(face.separation, reach) {
        return None;
    }

    clip_or_corner(a, b, (face, is_on_b), touching, margin)
}

/// Steps 2 and 3, for the best face and whether it is on `b`.
fn clip_or_corner(
    a: &Core,
    b: &Core,
    (face, is_on_b): (Face, bool),
    touching: Touching,
    margin: f32,
) -> Option<Contact> {
    let reference = select_unpredictable(is_on_b, b, a);
    let incident = select_unpredictable(is_on_b, a, b);
    let mut edges = FacingEdges::new(reference, incident, face);
    let tolerance = TOLERANCE * (a.extent() + b.extent()).max_element();
    let mut corners = None;
    if !edges.clipper.meet_within_reference(|| tolerance) {
        if face.separation > -tolerance {
            corners = corner::facing_corners(reference, incident, &edges, tolerance);
        }
        if corners.is_none() {
            // A point in line with a segment has no separating edge, and this far off, no direction.
            if (b.map.translation - a.map.translation).abs().max_element() > FAR {
                return None;
            }
            edges.widen(reference, incident, tolerance);
        }
    }
    let contact = match corners {
        Some([on_reference, on_incident]) => circles::contact(
            Circle { center: on_reference, radius: reference.radius },
            Circle { center: on_incident, radius: incident.radius },
            touching,
            margin,
        )?,
        None => edges.clipper.contact(reference.radius, incident.radius),
    };
    Some(contact.flipped_if(is_on_b))
}

/// The axis of greatest separation that each lane has seen.
struct BestAxes {
    separation: f32x4,
    preference: f32x4,
    normals: Vectors,
    /// Twice the edge's index, plus one if it is the second shape's. An `f32` holds that exactly.
    label: f32x4,
}

impl BestAxes {
    #[inline]
    fn new() -> Self {
        let lowest = f32x4::splat(f32::NEG_INFINITY);
        let normals = Vectors { x: f32x4::ZERO, y: f32x4::ONE };
        Self { separation: lowest, preference: lowest, normals, label: f32x4::ZERO }
    }

    /// Tries each edge of `core`, and returns `None` as soon as one separates by over `reach`.
    #[inline(always)]
    fn try_edges(&mut self, core: &Core, other: &Core, is_second: bool, reach: f32) -> Option<()> {
        let mut label = f32x4::from_array([0.0, 2.0, 4.0, 6.0]) + f32::from(u8::from(is_second));
        for edges in core.polygon.edges() {
            let normals = core.normals(&edges);
            let separation = core.separations(&edges, normals, other);
            // Shapes too far apart to subtract give a NaN, which is not within reach either.
            if !separation.simd_le(reach).all() {
                return None;
            }
            let preference = preference(normals, is_second);
            let is_better = separation.simd_gt(self.separation)
                | (separation.simd_eq(self.separation) & preference.simd_gt(self.preference));
            self.separation = is_better.select(separation, self.separation);
            self.preference = is_better.select(preference, self.preference);
            self.normals.x = is_better.select(normals.x, self.normals.x);
            self.normals.y = is_better.select(normals.y, self.normals.y);
            self.label = is_better.select(label, self.label);
            label += f32x4::splat(2.0 * LANES as f32);
        }
        Some(())
    }

    /// The best axis of any lane, and whether its edge is the second shape's.
    ///
    /// A spare lane never wins: the edge that it repeats is as good, and sits in a lower lane.
    #[inline]
    fn finish(&self) -> (Face, bool) {
        let separation = self.separation.fast_reduce_max();
        let lowest = f32x4::splat(f32::NEG_INFINITY);
        let preference = self.separation.simd_eq(separation).select(self.preference, lowest);
        let winners = preference.simd_eq(preference.fast_reduce_max()).to_bitmask();
        let lane = winners.trailing_zeros() as usize % LANES;
        let label = self.label.as_array()[lane] as i32 as usize;
        (Face { edge: label / 2, normal: self.normals.lane(lane), separation }, label % 2 == 1)
    }
}

/// Breaks ties between axes: vertical before horizontal, then up before down, then right before
/// left, as seen from the first shape.
#[inline]
pub(crate) fn preference(normals: Vectors, is_second: bool) -> f32x4 {
    let lean = lean(normals.x, normals.y);
    normals.y.abs() + if is_second { -lean } else { lean }
}

/// The part of that preference that tells a normal from its opposite.
#[inline]
pub(crate) fn lean<T: Mul<f32, Output = T> + Add<Output = T>>(x: T, y: T) -> T {
    y * (1.0 / 1024.0) + x * (1.0 / 32768.0)
}
