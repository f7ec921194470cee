//! The test of two convex shapes.

use glam::{DVec3, Vec3};

use super::{
    Contact,
    core::{Axis, Closest, Core, too_close},
    fast, gjk,
    patch::{self, Patch},
    sat,
};
use crate::Touching;

/// A depth within this fraction of the two shapes' size is the rounding of zero.
const ZERO_DEPTH: f64 = 1e-13;

/// A facet's normal is rounded, so hulls that touch may show a gap of this fraction of their size along it.
const NORMAL_ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// Which pairs are wanted.
#[derive(Clone, Copy)]
pub(crate) struct Wanted {
    /// How far apart they may be.
    pub(crate) margin: f64,
    pub(crate) touching: Touching,
}

impl Wanted {
    pub(crate) const ANY: Self = Self::within(f64::INFINITY);

    pub(crate) const fn within(margin: f64) -> Self {
        Self { margin, touching: Touching::Counted }
    }

    /// The depth of `a` and `b` along `axis`, if they are wanted.
    #[inline(always)]
    pub(super) fn depth(self, a: &Core, b: &Core, axis: Axis) -> Option<f64> {
        let depth = a.radius + b.radius - axis.separation;
        let depth = if depth.abs() <= ZERO_DEPTH * (a.size + b.size) { 0.0 } else { depth };
        let is_wanted =
            (depth > -self.margin) | (depth == -self.margin && self.touching == Touching::Counted);
        is_wanted.then_some(depth)
    }
}

impl From<Touching> for Wanted {
    #[inline(always)]
    fn from(touching: Touching) -> Self {
        Self { margin: 0.0, touching }
    }
}

/// A contact in a frame. Its depth is negative if the two are apart.
#[derive(Clone, Debug)]
pub(crate) struct Overlap {
    pub(crate) normal: DVec3,
    pub(crate) depth: f64,
    pub(crate) patch: Patch,
}

impl Overlap {
    #[inline]
    pub(crate) fn along(a: &Core, b: &Core, normal: DVec3, depth: f64) -> Self {
        Self { normal, depth, patch: patch::between(a, b, normal, depth) }
    }

    /// It in the world, from the frame at `origin`.
    #[inline]
    pub(super) fn contact(&self, origin: Vec3) -> Contact {
        let point = |index: usize| (self.patch[index].at + origin.as_dvec3()).as_vec3();
        let first = Contact::new(self.normal.as_vec3(), self.depth as f32, point(0));
        (1..self.patch.len()).fold(first, |contact, index| contact.with_point(point(index)))
    }
}

/// The normal from `a` to `b` and their depth, if they are `wanted`.
pub(crate) fn penetration(a: &Core, b: &Core, wanted: Wanted) -> Option<(DVec3, f64)> {
    let (first, second, sign) = if a.kind <= b.kind { (a, b, 1.0) } else { (b, a, -1.0) };
    in_order(first, second, wanted).map(|(normal, depth)| (normal * sign, depth))
}

/// The same for two whose kinds are in order.
#[inline(always)]
pub(crate) fn in_order(a: &Core, b: &Core, wanted: Wanted) -> Option<(DVec3, f64)> {
    let reach = a.radius + b.radius + wanted.margin + too_close(a, b);
    let axis = match fast::closest(a, b, reach) {
        Closest::Far => return None,
        Closest::Found(axis) => axis,
        Closest::Together => general(a, b, reach)?,
    };
    Some((axis.normal, wanted.depth(a, b, axis)?))
}

#[inline(never)]
fn general(a: &Core, b: &Core, reach: f64) -> Option<Axis> {
    match gjk::closest(a, b, reach, too_close(a, b)) {
        Closest::Far => None,
        Closest::Found(axis) => Some(axis),
        Closest::Together => {
            let axis = sat::least_overlap(a, b);
            let is_rounding = axis.separation < NORMAL_ROUNDING * (a.size + b.size);
            let separation = if is_rounding { axis.separation.min(0.0) } else { axis.separation };
            Some(Axis { separation, ..axis })
        }
    }
}

/// As [`penetration`], with the points.
#[inline]
pub(crate) fn overlap(a: &Core, b: &Core, wanted: Wanted) -> Option<Overlap> {
    penetration(a, b, wanted).map(|(normal, depth)| Overlap::along(a, b, normal, depth))
}
