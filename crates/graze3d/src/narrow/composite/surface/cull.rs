//! How deep a convex shape can be in each triangle at most, for four triangles at a time.
//!
//! It takes the gap along the triangle's normal, and that across each of its edges. The two are at right angles, so together
//! they come close to the distance. A hull counts as the box around it.

use arrayvec::ArrayVec;
use glam::{DMat3, DVec3};
use graze::unrolled;
use wide::f32x4;

use crate::{
    lanes::{LANES, Vectors},
    narrow::core::Core,
    shape::Kind,
};

/// The bound is raised by this fraction of the coordinates, which exceeds their rounding.
const SLACK: f32 = 1e-5;

/// An axis whose squared length is outside these has lost its digits, and bounds nothing.
const SQUARES: [f32; 2] = [1e-25, 1e30];

/// A shape about its centre, in units of its size.
pub(in crate::narrow::composite) struct Cull {
    /// Its core is within every sum of these, each taken from -1 to 1 times.
    arms: ArrayVec<Vectors, 3>,
    /// Its own, and that of the triangles.
    radius: f32,
    size: f32,
    /// What takes the space of the surface into those units.
    matrix: [Vectors; 3],
}

impl Cull {
    #[inline(always)]
    pub(in crate::narrow::composite) fn new(core: &Core, surface: &DMat3, radius: f64) -> Self {
        let shrink = core.size.recip();
        let arm = |arm: DVec3| Vectors::splat((arm * shrink).as_vec3());
        let mut arms = ArrayVec::new();
        match core.kind {
            Kind::Sphere => {}
            Kind::Capsule if core.hull.vertices[0] == -core.hull.vertices[1] => {
                arms.push(arm(core.axes * core.hull.vertex(0)))
            }
            _ => arms.extend(unrolled!(3, |axis| arm(core.axes.col(axis)))),
        }
        let radius = ((core.radius + radius) * shrink) as f32;
        Self {
            arms,
            radius,
            size: core.size as f32,
            matrix: unrolled!(3, |axis| arm(surface.col(axis))),
        }
    }

    /// Takes corners in the space of the surface, from the shape's centre. A bound may be infinite, but is no NaN.
    #[inline(always)]
    pub(in crate::narrow::composite) fn depths(&self, corners: [Vectors; 3]) -> [f32; LANES] {
        let corners @ [a, b, c] = unrolled!(3, |corner| corners[corner].mapped(&self.matrix));
        let normal = (b - a).cross(c - a);
        let axes = [normal, normal.cross(b - a), normal.cross(c - b), normal.cross(a - c)];
        let gaps = unrolled!(4, |axis| self.gap(&corners, axes[axis]));
        let (height, aside) = (gaps[0], gaps[1].fast_max(gaps[2]).fast_max(gaps[3]));
        let is_off_an_edge = height.simd_gt(0.0) & aside.simd_gt(0.0);
        let gap = is_off_an_edge
            .bitselect((height * height + aside * aside).sqrt(), height.fast_max(aside));
        let slack = (a.magnitude() + b.magnitude() + c.magnitude() + (1.0 + self.radius)) * SLACK;
        let depths = (slack + self.radius - gap) * self.size;
        depths.is_nan().bitselect(f32x4::splat(f32::INFINITY), depths).to_array()
    }

    #[inline(always)]
    fn gap(&self, corners: &[Vectors; 3], axis: Vectors) -> f32x4 {
        let [a, b, c] = unrolled!(3, |corner| corners[corner].dot(axis));
        let reach = self.arms.iter().fold(f32x4::ZERO, |reach, arm| reach + arm.dot(axis).abs());
        let squared = axis.dot(axis);
        let is_sound = squared.simd_gt(SQUARES[0]) & squared.simd_lt(SQUARES[1]);
        let gap = a.fast_min(b).fast_min(c).fast_max(-a.fast_max(b).fast_max(c)) - reach;
        is_sound.bitselect(gap / squared.sqrt(), f32x4::splat(f32::NEG_INFINITY))
    }
}
