//! The boundary of any shape, as whole outlines and as triangles.

use glam::Vec2;

use super::{counter_clockwise, fill, height_of, prune};
use crate::{
    Bounds, PlacedCollider, Pose,
    shape::parts::{FLUSH, PlacedParts, Surface, key_of},
};

/// One of the [outlines](PlacedCollider::outlines) of a shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outline {
    /// In world space. Those of a solid or a hole do not repeat the first at the end.
    pub points: Vec<Vec2>,
    /// What they outline.
    pub kind: OutlineKind,
}

/// What an [`Outline`] outlines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutlineKind {
    /// The outside of a solid island. It runs counter-clockwise.
    Solid,
    /// A hole in the last island before it. It runs clockwise.
    Hole,
    /// A chain of segments with no inside, or one point. A closed chain ends with its first point.
    Line,
}

impl PlacedCollider {
    /// The boundary of any shape in world space, as a navigation mesh or a shadow caster wants it.
    ///
    /// Parts that overlap or lie flush are merged, and outlines do not cross. Each island is followed by its holes, and
    /// lines come last. A full turn of what is round takes about `segments_per_turn` segments, whose ends lie on it.
    ///
    /// ```
    /// # use graze2d::{Collider, OutlineKind, Vec2};
    /// let tile = Collider::rectangle(2.0, 2.0);
    /// let wall = Collider::compound([(tile.clone(), Vec2::ZERO), (tile, Vec2::new(2.0, 0.0))])?;
    ///
    /// let outlines = wall.at(Vec2::new(10.0, 0.0))?.outlines(16);
    /// assert_eq!((outlines.len(), outlines[0].kind, outlines[0].points.len()), (1, OutlineKind::Solid, 4));
    /// assert!(outlines[0].points.contains(&Vec2::new(13.0, 1.0)));
    /// # Ok::<(), graze2d::ShapeError>(())
    /// ```
    pub fn outlines(&self, segments_per_turn: u16) -> Vec<Outline> {
        let islands = self.islands(|piece| inscribed(piece, segments_per_turn));
        let rings = islands.into_iter().flat_map(|island| island.into_iter().enumerate());
        let rings = rings.map(|(index, points)| Outline {
            points,
            kind: if index == 0 { OutlineKind::Solid } else { OutlineKind::Hole },
        });
        let lines = self.lines().into_iter();
        rings.chain(lines.map(|points| Outline { points, kind: OutlineKind::Line })).collect()
    }

    /// Triangles in world space that fill its [outlines](Self::outlines). They run counter-clockwise and do not overlap.
    ///
    /// ```
    /// # use graze2d::{Collider, Vec2};
    /// let triangles = Collider::rectangle(4.0, 3.0).at(Vec2::ZERO)?.triangles(16);
    /// let area: f32 = triangles.iter().map(|&[a, b, c]| (b - a).perp_dot(c - a) / 2.0).sum();
    /// assert_eq!(area, 12.0);
    /// # Ok::<(), graze2d::ShapeError>(())
    /// ```
    pub fn triangles(&self, segments_per_turn: u16) -> Vec<[Vec2; 3]> {
        fill::triangles(&self.islands(|piece| inscribed(piece, segments_per_turn)).concat())
    }

    /// For each island, its outline and then its holes. `ring_of` gives the points around a convex shape.
    pub(in crate::shape) fn islands(
        &self,
        ring_of: impl Fn(&Self) -> Vec<Vec2>,
    ) -> Vec<fill::Island> {
        let Some(parts) = self.parts() else {
            return fill::union(&[counter_clockwise(ring_of(self))]);
        };
        // In its own space, what is flush or in line is exactly so.
        let (own, pose) = (parts.unposed(), parts.pose(Vec2::ZERO));
        let mut islands = match own.sharp_faces().and_then(|faces| chained(&faces)) {
            Some(rings) => fill::union(&rings),
            None => union_of_pieces(&own, ring_of),
        };
        for ring in islands.iter_mut().flatten() {
            ring.iter_mut().for_each(|point| *point = pose.transform_point(*point));
            if pose.winding() < 0.0 {
                ring.reverse();
            }
        }
        islands
    }

    /// What it has of no thickness.
    pub(in crate::shape) fn lines(&self) -> Vec<Vec<Vec2>> {
        let ends_of = |piece: &Self| {
            (piece.radius() == 0.0 && piece.vertices().len() < 3)
                .then(|| piece.vertices().collect())
        };
        let Some(parts) = self.parts() else { return ends_of(self).into_iter().collect() };
        let (own, pose) = (parts.unposed(), parts.pose(Vec2::ZERO));
        let mut lines = own.polyline().map_or_else(Vec::new, |points| vec![points]);
        if lines.is_empty() && !own.is_polygon() {
            own.visit_batches(Vec2::ZERO, Bounds::EVERYWHERE, |pieces| {
                lines.extend(pieces.iter().filter_map(|(piece, _)| ends_of(piece)));
                false
            });
        }
        lines.iter_mut().flatten().for_each(|point| *point = pose.transform_point(*point));
        lines
    }
}

fn inscribed(piece: &PlacedCollider, segments_per_turn: u16) -> Vec<Vec2> {
    piece.outline(segments_per_turn.max(3)).collect()
}

/// The rings that `faces` make, if each starts exactly where another ends.
fn chained(faces: &[Surface]) -> Option<Vec<Vec<Vec2>>> {
    let [by_start, by_end] = [0, 1].map(|end| {
        let mut order: Vec<_> =
            faces.iter().map(|face| key_of(face.ends[end])).zip(0_usize..).collect();
        order.sort_unstable();
        order
    });
    let mut next = vec![None; faces.len()];
    for ((start, after), (end, before)) in by_start.into_iter().zip(by_end) {
        next[before] = Some((start == end).then_some(after)?);
    }
    let ring = |mut face: usize| {
        let mut ring = Vec::new();
        while let Some(after) = next[face].take() {
            ring.push(faces[face].ends[0]);
            face = after;
        }
        ring
    };
    Some((0..faces.len()).map(ring).filter(|ring| ring.len() > 2).collect())
}

/// Rounding can leave a crack between flush pieces, so the sharp ones are grown by that much.
fn union_of_pieces(
    parts: &PlacedParts,
    ring_of: impl Fn(&PlacedCollider) -> Vec<Vec2>,
) -> Vec<fill::Island> {
    let (mut rings, slack) = (Vec::new(), FLUSH * parts.local_bounds().magnitude());
    parts.visit_batches(Vec2::ZERO, Bounds::EVERYWHERE, |pieces| {
        let ring = |piece: &PlacedCollider| match piece.vertices().len() {
            _ if piece.radius() > 0.0 => Some(ring_of(piece)),
            ..3 => None,
            _ => Some(piece.carried(slack, &Pose::IDENTITY)?.outline(1).collect()),
        };
        rings.extend(pieces.iter().filter_map(|(piece, _)| ring(piece)).map(counter_clockwise));
        false
    });
    let mut islands = fill::union(&rings);
    for island in &mut islands {
        let is_flat = |corner| height_of(corner).abs() <= 2.0 * f64::from(slack);
        island.iter_mut().for_each(|ring| prune(ring, is_flat));
    }
    islands.retain(|island| !island[0].is_empty());
    islands.iter_mut().for_each(|island| island.retain(|ring| !ring.is_empty()));
    islands
}
