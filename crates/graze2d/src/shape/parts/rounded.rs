//! The surfaces of a shape with parts whose rounding closes a gap.
//!
//! Rounding mostly just moves each surface outwards. Where two face each other across less than twice the
//! radius, they bury each other, and the surfaces are worked out anew from the rounded pieces.

use glam::Vec2;
use graze::bvh::STOP;

use super::{PartId, Surface, assembly::Assembly, exposure::Heap};
use crate::{Bounds, PlacedCollider, Pose};

/// Two surfaces face each other if the cosine between their normals is below this.
const FACING: f32 = -0.01;

/// The surfaces of `pieces` that are grown by `rounding`, unless they are too tangled to work out.
pub(super) fn grown(
    pieces: Vec<(PlacedCollider, PartId)>,
    rounding: f32,
    sharp: Option<&Assembly>,
) -> Option<Assembly> {
    let mut heap = Heap::default();
    for (piece, part) in pieces {
        heap.add_piece(piece.carried(rounding, &Pose::IDENTITY)?, part, None).ok()?;
    }
    let mut assembly = heap.assemble().ok()?;
    // A polygon's parts are its edges, which its pieces do not know.
    for surface in assembly.surfaces.iter_mut().filter(|surface| surface.part == PartId::NONE) {
        surface.part = sharp.map_or(PartId::NONE, |sharp| sharp.edge_under(surface));
    }
    Some(assembly)
}

impl Assembly {
    /// Whether `rounding` makes two surfaces that face each other meet.
    pub(super) fn has_gap_within(&self, rounding: f32) -> bool {
        self.surfaces.iter().any(|surface| {
            let mut is_closed = false;
            self.search(surface.bounds().grown(Vec2::splat(2.0 * rounding)), 0.0, |other| {
                is_closed = faces(surface, other, rounding) && faces(other, surface, rounding);
                if is_closed { STOP } else { 0.0 }
            });
            is_closed
        })
    }

    /// The edge that `surface` has grown from.
    fn edge_under(&self, surface: &Surface) -> PartId {
        let middle = surface.ends[0].midpoint(surface.ends[1]);
        let mut best = (f32::INFINITY, PartId::NONE);
        self.search(
            Bounds::of_point(middle).grown(Vec2::splat(0.5 * surface.radius)),
            0.0,
            |edge| {
                let [start, end] = edge.ends;
                let share = ((middle - start).dot(end - start) / start.distance_squared(end))
                    .clamp(0.0, 1.0);
                let rank = (middle.distance(start + (end - start) * share), edge.part);
                best = if rank < best { rank } else { best };
                0.0
            },
        );
        best.1
    }
}

/// Whether `other` lies ahead of `surface`, within their radii and twice `rounding`, and is turned towards it.
fn faces(surface: &Surface, other: &Surface, rounding: f32) -> bool {
    let reach = surface.radius + other.radius + 2.0 * rounding;
    if surface.is_arc() || other.is_arc() {
        // An arc faces many ways, so any that is near and is not this one's own corner may do.
        return !other.ends.iter().any(|end| surface.ends.contains(end));
    }
    let (along, [start, end]) = (surface.normal.perp(), surface.ends);
    let [low, high] = other.ends.map(|it| (it - start).dot(surface.normal));
    let [own, others] = [[start, end], other.ends].map(|ends| ends.map(|it| it.dot(along)));
    // Those of a bumpy line may be turned towards each other too, but lie side by side.
    let aside = (own[0].min(own[1]) - others[0].max(others[1]))
        .max(others[0].min(others[1]) - own[0].max(own[1]));
    surface.normal.dot(other.normal) < FACING
        && low.max(high) > 1e-4 * reach
        && (aside <= 0.0 || aside <= 1.01 * low.min(high))
        && low.min(high) < reach
}
