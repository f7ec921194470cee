//! Any shape as convex ones in the frame of a test: its pieces, or the edges of its boundary.

use glam::Vec2;
use smallvec::{SmallVec, smallvec};

use crate::narrow::{cast::Path, convex::Core};
use crate::{
    Bounds, PlacedCollider,
    shape::{PartId, PlacedParts, Surface},
};

/// A surface that is shorter than the root of this is a point: its normal would underflow.
const LEAST_SQUARED: f32 = 1e-30;

/// A convex shape in the frame of a test.
pub enum Convex<'a> {
    /// One that the shape holds.
    Borrowed(Core<'a>),
    /// One that was made for the test.
    Owned(Box<PlacedCollider>),
}

impl Convex<'_> {
    /// The whole capsule of which `surface` is one side, in the frame around `origin`.
    #[inline]
    pub(super) fn of_surface(parts: &PlacedParts, origin: Vec2, surface: &Surface) -> Option<Self> {
        let Some(radius) = parts.radius_of(surface) else {
            return Some(Self::Owned(Box::new(parts.flattened(origin, surface)?)));
        };
        let (pose, [start, end]) = (parts.pose(origin), surface.ends);
        let half = pose.transform_vector((end - start) * 0.5);
        // Halving the difference is exact more often than halving the sum.
        let center = pose.transform_point(start) + half;
        let is_point = half.length_squared() < LEAST_SQUARED;
        let core = if is_point { Core::point(center) } else { Core::segment(center, half) };
        Some(Self::Borrowed(Core { radius, ..core }))
    }

    #[inline]
    pub(crate) fn core(&self) -> Core<'_> {
        match self {
            Self::Borrowed(core) => *core,
            Self::Owned(shape) => Core::new(shape, Vec2::ZERO),
        }
    }
}

/// What fills the shape, in the frame around `origin`.
#[inline]
pub(crate) fn convex_pieces(shape: &PlacedCollider, origin: Vec2) -> SmallVec<[Convex<'_>; 1]> {
    match shape.parts() {
        None => smallvec![Convex::Borrowed(Core::new(shape, origin))],
        Some(parts) => {
            let pieces = parts.pieces(origin, Bounds::EVERYWHERE).into_iter();
            pieces.map(|(piece, _)| Convex::Owned(Box::new(piece))).collect()
        }
    }
}

/// Visits a convex shape, or else each surface near `area` of the frame around `origin`, with its
/// part and, unless it is an arc, its normal.
#[inline]
pub(crate) fn visit_boundary<'a>(
    shape: &'a PlacedCollider,
    origin: Vec2,
    area: Bounds,
    mut visit: impl FnMut(Convex<'a>, PartId, Option<Vec2>),
) {
    let Some(parts) = shape.parts() else {
        return visit(Convex::Borrowed(Core::new(shape, origin)), PartId::NONE, None);
    };
    parts.visit_in(origin, area, |surface| {
        if let Some(edge) = Convex::of_surface(parts, origin, surface) {
            visit(
                edge,
                surface.part,
                (!surface.is_arc()).then(|| parts.world_normal(surface.normal)),
            );
        }
        0.0
    });
}

/// The same for each surface near the path of `start` along `way`, roughly in order. `visit` returns
/// the share of the way that counts from then on.
#[inline]
pub(crate) fn visit_boundary_along<'a>(
    shape: &'a PlacedCollider,
    origin: Vec2,
    start: Bounds,
    way: Vec2,
    mut visit: impl FnMut(Convex<'a>, PartId, Option<Vec2>) -> f32,
) {
    let Some((parts, path)) = shape.parts().zip(Path::new(way, way.length())) else {
        return visit_boundary(shape, origin, start, |piece, part, face| {
            _ = visit(piece, part, face)
        });
    };
    let mut length = path.length;
    parts.visit_along(origin, start, (path.direction, length), |surface| {
        if let Some(edge) = Convex::of_surface(parts, origin, surface) {
            let face = (!surface.is_arc()).then(|| parts.world_normal(surface.normal));
            length = length.min(path.length * visit(edge, surface.part, face));
        }
        length
    });
}
