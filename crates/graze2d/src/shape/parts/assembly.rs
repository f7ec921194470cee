//! The surfaces and pieces of a shape that never changes, each in a tree.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use glam::Vec2;
use graze::bvh::{Bvh, MovingBox, Probe, STOP};

use super::{PartId, Surface, rounded};
use crate::{Bounds, Collider, PlacedCollider, Pose, shape::rings::fill};

/// A convex piece, in the space of its shape.
pub(super) struct Piece {
    pub(super) shape: PlacedCollider,
    pub(super) part: PartId,
}

pub(super) struct Pieces {
    pub(super) list: Vec<Piece>,
    pub(super) tree: Bvh<Vec2>,
}

impl Pieces {
    pub(super) fn new(list: Vec<Piece>) -> Self {
        Self { tree: Bvh::over(list.len(), |index| list[index].shape.bounds()), list }
    }
}

/// What lies within the surfaces. Polygons and polylines make their pieces when first asked: a test
/// against a convex shape needs none.
pub(super) enum Inside {
    /// A polyline's: each surface that is listed at an even place is a piece.
    Nothing,
    /// A polygon's: what these rings enclose.
    Rings(fill::Tidy),
    /// A compound's: its pieces.
    Pieces,
}

pub(crate) struct Assembly {
    pub(crate) bounds: Bounds,
    pub(super) surfaces: Vec<Surface>,
    tree: Bvh<Vec2>,
    inside: Inside,
    pieces: OnceLock<Pieces>,
    /// The last rounding that was asked for, and what [`Self::grown`] gave.
    grown: Mutex<(f32, Option<Arc<Self>>)>,
}

impl Assembly {
    pub(super) fn new(surfaces: Vec<Surface>, inside: Inside) -> Self {
        Self {
            bounds: surfaces.iter().map(Surface::bounds).fold(Bounds::NOWHERE, Bounds::union),
            tree: Bvh::over(surfaces.len(), |index| surfaces[index].bounds()),
            surfaces,
            inside,
            pieces: OnceLock::new(),
            grown: Mutex::default(),
        }
    }

    pub(super) fn of_pieces(surfaces: Vec<Surface>, pieces: Pieces) -> Self {
        Self { pieces: pieces.into(), ..Self::new(surfaces, Inside::Pieces) }
    }

    /// Its surfaces when it is grown by `rounding`, if that closes a gap.
    pub(super) fn grown(&self, rounding: f32) -> Option<Arc<Self>> {
        let mut last = self.grown.lock().unwrap_or_else(PoisonError::into_inner);
        if last.0 != rounding {
            let pieces = || {
                self.pieces().list.iter().map(|piece| (piece.shape.clone(), piece.part)).collect()
            };
            let grown = self
                .has_gap_within(rounding)
                .then(|| rounded::grown(pieces(), rounding, Some(self)));
            *last = (rounding, grown.flatten().map(Arc::new));
        }
        last.1.clone()
    }

    /// Whether its parts are its edges, and not its pieces.
    pub(super) fn is_polygon(&self) -> bool {
        matches!(self.inside, Inside::Rings(_))
    }

    /// Those of a polygon.
    pub(in crate::shape) fn rings(&self) -> &[Vec<Vec2>] {
        if let Inside::Rings(tidy) = &self.inside { &tidy.rings } else { &[] }
    }

    /// Its points, if it is a polyline.
    pub(super) fn polyline(&self) -> Option<Vec<Vec2>> {
        let first = self.surfaces.first().filter(|_| matches!(self.inside, Inside::Nothing))?;
        let ends = self.surfaces.iter().step_by(2).map(|line| line.ends[1]);
        Some([first.ends[0]].into_iter().chain(ends).collect())
    }

    /// Visits the surfaces that `probe` reaches within `limit`. `visit` returns the limit from then on.
    #[inline]
    pub(super) fn search(
        &self,
        probe: impl Probe<Vector = Vec2>,
        limit: f32,
        mut visit: impl FnMut(&Surface) -> f32,
    ) {
        self.tree.search(probe, limit, |index| visit(&self.surfaces[index]));
    }

    pub(super) fn visit_pieces(&self, area: Bounds, mut visit: impl FnMut(&Piece)) {
        let pieces = self.pieces();
        pieces.tree.search(area, 0.0, |index| {
            visit(&pieces.list[index]);
            0.0
        });
    }

    /// Whether `point` is inside. On a surface, the answer may be either.
    #[inline]
    pub(super) fn encloses(&self, point: Vec2) -> bool {
        match self.inside {
            _ if !self.bounds.intersects(&Bounds::of_point(point)) => false,
            Inside::Nothing => false,
            Inside::Rings(fill::Tidy { is_rounded: true, .. }) => self.is_wound_around(point),
            Inside::Rings(_) => {
                self.is_left_of_next_edge(point).unwrap_or_else(|| self.is_wound_around(point))
            }
            Inside::Pieces => self.is_in_a_piece(point),
        }
    }

    /// Looks along +X for the nearest edge, and tells whether that faces away, unless another that
    /// faces the other way is as near.
    fn is_left_of_next_edge(&self, point: Vec2) -> Option<bool> {
        let slack = AS_NEAR * f64::from(self.bounds.magnitude());
        let [mut falling, mut rising] = [f64::INFINITY; 2];
        self.visit_crossings(point, |distance, rises| {
            let nearest = if rises { &mut rising } else { &mut falling };
            *nearest = nearest.min(distance);
            ((falling.min(rising) + slack) as f32).next_up()
        });
        let is_tie = (falling - rising).abs() <= slack;
        (!is_tie).then_some(rising < falling)
    }

    /// Counts every edge along +X, so that the two sides of a sliver cancel in either order.
    fn is_wound_around(&self, point: Vec2) -> bool {
        let mut winding = 0;
        self.visit_crossings(point, |_, rises| {
            winding += if rises { 1 } else { -1 };
            f32::INFINITY
        });
        winding > 0
    }

    /// Visits the edges along +X from `point`, with the distance to each and whether it runs
    /// upwards. `visit` returns how far to look from then on.
    #[inline]
    fn visit_crossings(&self, point: Vec2, mut visit: impl FnMut(f64, bool) -> f32) {
        let mut limit = f32::INFINITY;
        self.search(MovingBox::new(Bounds::of_point(point), Vec2::X), limit, |edge| {
            let [start, end] = edge.ends.map(|end| end.as_dvec2() - point.as_dvec2());
            if (start.y > 0.0) != (end.y > 0.0) {
                let (low, high) = if end.y > 0.0 { (start, end) } else { (end, start) };
                let distance = low.x - low.y * ((high.x - low.x) / (high.y - low.y));
                if distance >= 0.0 {
                    limit = visit(distance, end.y > 0.0);
                }
            }
            limit
        });
    }

    /// A point in the crack that rounding leaves between two flush pieces is inside too.
    fn is_in_a_piece(&self, point: Vec2) -> bool {
        let (pieces, mut is_inside) = (self.pieces(), false);
        let near = Bounds::of_point(point).grown(Vec2::splat(FLUSH * point.abs().max_element()));
        pieces.tree.search(near, 0.0, |index| {
            let piece = &pieces.list[index].shape;
            is_inside = piece.is_within(point, slack_of(piece));
            if is_inside { STOP } else { 0.0 }
        });
        is_inside
    }

    pub(super) fn pieces(&self) -> &Pieces {
        self.pieces.get_or_init(|| {
            let piece = |collider: Collider, part| {
                Some(Piece { shape: collider.at(Pose::IDENTITY).ok()?, part })
            };
            // What is smaller than the least size is left out.
            Pieces::new(match &self.inside {
                Inside::Rings(tidy) => (fill::convex_pieces(&tidy.rings).into_iter())
                    .filter_map(|corners| piece(Collider::convex_hull(corners).ok()?, PartId::NONE))
                    .collect(),
                _ => (self.surfaces.iter().step_by(2))
                    .filter_map(|line| {
                        piece(Collider::segment(line.ends[0], line.ends[1]), line.part)
                    })
                    .collect(),
            })
        })
    }
}

/// Two crossings within this fraction of the coordinates are in no certain order, even in `f64`.
const AS_NEAR: f64 = 1e-13;

/// Edges are flush if they are apart by less than this fraction of their coordinates, which is
/// about eight roundings.
pub(in crate::shape) const FLUSH: f32 = 1.0 / (1 << 20) as f32;

pub(super) fn slack_of(piece: &PlacedCollider) -> f32 {
    FLUSH * piece.bounds().magnitude()
}
