//! What outlines enclose. This is the only use of `i_overlay` and `i_triangle`.
//!
//! Both work in whole numbers. Scaling by a power of two takes each vertex there and back exactly.

use glam::Vec2;
use i_triangle::{
    i_overlay::{
        core::{
            fill_rule::FillRule,
            overlay::{IntOverlayOptions, Overlay},
            overlay_rule::OverlayRule,
            simplify::Simplify,
        },
        i_float::int::point::IntPoint,
    },
    int::triangulatable::IntTriangulatable,
};

use crate::Bounds;

/// The largest coordinate is scaled to just under 2 to this power. The crates allow 61.
const BITS: i32 = 56;

type Ring = Vec<IntPoint<i64>>;

/// The scale from finite points to whole numbers.
struct Lattice(f64);

impl Lattice {
    fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        let (_, exponent) = libm::frexpf(Bounds::of_points(points).magnitude().min(f32::MAX));
        Self(libm::ldexp(1.0, BITS - exponent))
    }

    fn ring(&self, points: &[Vec2]) -> Ring {
        let whole = |point: &Vec2| (point.as_dvec2() * self.0).as_i64vec2();
        points.iter().map(whole).map(|point| IntPoint::new(point.x, point.y)).collect()
    }

    /// Crossings are rounded, which can make neighbours equal.
    fn points(&self, ring: &Ring) -> Vec<Vec2> {
        let number = |whole: i64| (whole as f64 / self.0) as f32;
        let mut points: Vec<Vec2> =
            ring.iter().map(|at| Vec2::new(number(at.x), number(at.y))).collect();
        points.dedup();
        if points.first() == points.last() {
            points.pop();
        }
        points
    }

    fn is_exact(at: &IntPoint<i64>) -> bool {
        [at.x, at.y].iter().all(|&whole| whole as f32 as i64 == whole)
    }

    fn rings<'a>(&self, rings: impl IntoIterator<Item = &'a Ring>) -> Vec<Vec<Vec2>> {
        rings.into_iter().map(|ring| self.points(ring)).filter(|ring| ring.len() > 2).collect()
    }
}

/// Rings that have the solid on their left.
pub(super) struct Tidy {
    pub(super) rings: Vec<Vec<Vec2>>,
    /// Whether a crossing was rounded, which can turn a sliver inside out. If not, no rings cross.
    pub(super) is_rounded: bool,
}

/// The rings around what is in the first of `rings` and in none of the others. A ring that crosses
/// itself is filled by the even-odd rule.
pub(super) fn tidy(rings: &[Vec<Vec2>]) -> Tidy {
    let lattice = Lattice::new(rings.iter().flatten().copied());
    let options = IntOverlayOptions::keep_all_points();
    let mut filled = (rings.iter().map(|ring| lattice.ring(ring))).map(|ring| match ring.len() {
        ..3 => Vec::new(),
        _ => ring.simplify(FillRule::EvenOdd, options),
    });
    let mut shapes = filled.next().unwrap_or_default();
    let holes: Vec<Vec<Ring>> = filled.flatten().collect();
    if !holes.is_empty() {
        shapes = Overlay::from_subj_and_clip_custom(&shapes, &holes, options, Default::default())
            .overlay(OverlayRule::Difference, FillRule::NonZero);
    }
    let is_rounded = !shapes.iter().flatten().flatten().all(Lattice::is_exact);
    Tidy { rings: lattice.rings(shapes.iter().flatten()), is_rounded }
}

/// The union of finite triangles in either winding: for each island, its outline and then its holes.
pub(super) fn islands(triangles: &[[Vec2; 3]]) -> Vec<Vec<Vec<Vec2>>> {
    let lattice = Lattice::new(triangles.as_flattened().iter().copied());
    let counter_clockwise = |corners: &[Vec2; 3]| {
        let mut ring = lattice.ring(corners);
        if (ring[1] - ring[0]).cross_product(ring[2] - ring[0]) < 0 {
            ring.reverse();
        }
        ring
    };
    let rings: Vec<Ring> = triangles.iter().map(counter_clockwise).collect();
    let shapes = rings.simplify(FillRule::NonZero, IntOverlayOptions::default());
    let is_left = |shape: &&Vec<Ring>| lattice.points(&shape[0]).len() > 2;
    shapes.iter().filter(is_left).map(|shape| lattice.rings(shape)).collect()
}

/// Convex polygons that fill what [`tidy`] returned.
pub(super) fn convex_pieces(rings: &[Vec<Vec2>]) -> Vec<Vec<Vec2>> {
    let lattice = Lattice::new(rings.iter().flatten().copied());
    let rings: Vec<Ring> = rings.iter().map(|ring| lattice.ring(ring)).collect();
    lattice.rings(&rings.triangulate().into_delaunay().to_convex_polygons())
}
