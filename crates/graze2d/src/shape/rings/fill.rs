//! What outlines enclose. This is the only use of `i_overlay` and `i_triangle`.
//!
//! Both work in whole numbers. Scaling by a power of two takes each vertex there and back exactly.

use glam::{DVec2, Vec2};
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

/// A point of a [`Lattice`].
pub(in crate::shape) type Whole = IntPoint<i64>;

type Ring = Vec<Whole>;

/// An outline, and then its holes.
pub(in crate::shape) type Island = Vec<Vec<Vec2>>;

/// The scale from finite points to whole numbers.
pub(in crate::shape) struct Lattice(f64);

impl Lattice {
    pub(in crate::shape) fn new(points: impl IntoIterator<Item = Vec2>) -> Self {
        let (_, exponent) = libm::frexpf(Bounds::of_points(points).magnitude().min(f32::MAX));
        Self(libm::ldexp(1.0, BITS - exponent))
    }

    pub(in crate::shape) fn whole(&self, point: DVec2) -> Whole {
        let whole = (point * self.0).as_i64vec2();
        Whole::new(whole.x, whole.y)
    }

    pub(in crate::shape) fn point(&self, at: &Whole) -> Vec2 {
        (DVec2::new(at.x as f64, at.y as f64) / self.0).as_vec2()
    }

    pub(in crate::shape) fn ring(&self, points: &[Vec2]) -> Ring {
        points.iter().map(|point| self.whole(point.as_dvec2())).collect()
    }

    fn points(&self, ring: &Ring) -> Vec<Vec2> {
        without_repeats(ring.iter().map(|at| self.point(at)).collect())
    }

    fn tidy(&self, shapes: &[Vec<Ring>]) -> Tidy {
        let is_rounded = !shapes.iter().flatten().flatten().all(Self::is_exact);
        Tidy { rings: self.rings(shapes.iter().flatten()), is_rounded }
    }

    fn is_exact(at: &Whole) -> bool {
        [at.x, at.y].iter().all(|&whole| whole as f32 as i64 == whole)
    }

    fn rings<'a>(&self, rings: impl IntoIterator<Item = &'a Ring>) -> Vec<Vec<Vec2>> {
        rings.into_iter().map(|ring| self.points(ring)).filter(|ring| ring.len() > 2).collect()
    }
}

/// Rounding can make neighbours equal.
pub(in crate::shape) fn without_repeats(mut ring: Vec<Vec2>) -> Vec<Vec2> {
    ring.dedup();
    if ring.first() == ring.last() {
        ring.pop();
    }
    ring
}

fn on_lattice(rings: &[Vec<Vec2>]) -> (Lattice, Vec<Ring>) {
    let lattice = Lattice::new(rings.iter().flatten().copied());
    let rings = rings.iter().filter(|ring| ring.len() > 2).map(|ring| lattice.ring(ring)).collect();
    (lattice, rings)
}

/// Rings that have the solid on their left.
pub(in crate::shape) struct Tidy {
    pub(in crate::shape) rings: Vec<Vec<Vec2>>,
    /// Whether a crossing was rounded, which can turn a sliver inside out. If not, no rings cross.
    pub(in crate::shape) is_rounded: bool,
}

/// The rings around what is in the first of `rings` and in none of the others. A ring that crosses
/// itself is filled by the even-odd rule.
pub(in crate::shape) fn tidy(rings: &[Vec<Vec2>]) -> Tidy {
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
    lattice.tidy(&shapes)
}

/// The rings around what is in an odd number of `rings`.
pub(in crate::shape) fn even_odd(rings: &[Vec<Vec2>]) -> Tidy {
    let (lattice, rings) = on_lattice(rings);
    lattice.tidy(&rings.simplify(FillRule::EvenOdd, IntOverlayOptions::keep_all_points()))
}

/// What finite rings enclose, which have the solid on their left and may overlap.
pub(in crate::shape) fn union(rings: &[Vec<Vec2>]) -> Vec<Island> {
    let (lattice, rings) = on_lattice(rings);
    let shapes = Overlay::from_subj(&rings).overlay(OverlayRule::Subject, FillRule::Positive);
    let is_left = |shape: &&Vec<Ring>| lattice.points(&shape[0]).len() > 2;
    shapes.iter().filter(is_left).map(|shape| lattice.rings(shape)).collect()
}

/// The rings around what `ground` encloses and `hole` does not. A sliver that is inside out is dropped.
pub(in crate::shape) fn difference(
    ground: &Vec<Ring>,
    hole: &[Vec<Vec2>],
    lattice: &Lattice,
) -> Vec<Ring> {
    let hole: Vec<Ring> = hole.iter().map(|ring| lattice.ring(ring)).collect();
    let options = IntOverlayOptions::keep_all_points();
    let mut overlay =
        Overlay::from_subj_and_clip_custom(ground, &hole, options, Default::default());
    overlay.overlay(OverlayRule::Difference, FillRule::Positive).concat()
}

/// Convex polygons that fill tidy rings.
pub(in crate::shape) fn convex_pieces(rings: &[Vec<Vec2>]) -> Vec<Vec<Vec2>> {
    let (lattice, rings) = on_lattice(rings);
    lattice.rings(&rings.triangulate().into_delaunay().to_convex_polygons())
}

/// Triangles that do.
pub(in crate::shape) fn triangles(rings: &[Vec<Vec2>]) -> Vec<[Vec2; 3]> {
    let (lattice, rings) = on_lattice(rings);
    let mesh = rings.triangulate().into_delaunay().into_triangulation::<usize>();
    let triangles = mesh.triangles().map(|corners| corners.map(|at| lattice.point(&at)));
    triangles.filter(|&[a, b, c]| super::side_of([a, b], c) > 0.0).collect()
}
