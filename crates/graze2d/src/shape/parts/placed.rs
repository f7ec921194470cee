//! A shape of several parts at a pose: the way between its own space and the world.
//!
//! A test works in a frame that is the world less an `origin` near the contact, as for convex shapes.

use std::{fmt, sync::Arc};

use glam::Vec2;
use graze::bvh::{Around, MovingBox, Probe};

use super::{
    Part, PartId, Surface, TileGrid,
    assembly::{Assembly, FLUSH},
    rounded,
};
use crate::{Bounds, Collider, PlacedCollider, Pose, Shape, shape::polygon::Stretched};

/// One test holds at most this many pieces, and as many touched surfaces. That bounds its memory where
/// one whole level lies on another.
pub(crate) const MOST_AT_ONCE: usize = 1 << 16;

#[derive(Clone)]
enum Parts {
    Assembly(Arc<Assembly>),
    Grid(TileGrid),
}

impl Parts {
    #[cold]
    fn grown(&self, rounding: f32) -> Option<Arc<Assembly>> {
        match self {
            Self::Assembly(assembly) => assembly.grown(rounding),
            Self::Grid(grid) => {
                let mut pieces = Vec::new();
                if 2.0 * rounding > grid.cell_size().min_element()
                    && grid.piece_count() <= MOST_AT_ONCE
                {
                    grid.visit_pieces(Bounds::EVERYWHERE, |piece, center, part| {
                        pieces
                            .extend(piece.carried(0.0, &center.into()).map(|piece| (piece, part)));
                    });
                }
                (!pieces.is_empty())
                    .then(|| rounded::grown(pieces, rounding, None))
                    .flatten()
                    .map(Arc::new)
            }
        }
    }
}

#[derive(Clone)]
pub(crate) struct PlacedParts {
    parts: Parts,
    rounding: f32,
    /// The surfaces with the rounding in them, if that closes a gap.
    grown: Option<Arc<Assembly>>,
    offset: Vec2,
    /// With the offset applied.
    pose: Pose,
    /// Undoes the axes of `pose`.
    inverse: Pose,
    /// What a radius is multiplied by, unless the pose is distorted.
    scale: f32,
    /// No length is multiplied by less.
    least_scale: f32,
    is_distorted: bool,
}

impl PlacedParts {
    /// `None` for a convex shape.
    #[inline]
    pub(crate) fn unplaced(collider: &Collider) -> Option<Self> {
        let parts = match &collider.shape {
            Shape::Polygon(polygon) if polygon.as_convex().is_none() => {
                Parts::Assembly(polygon.assembly().clone())
            }
            Shape::MultiPolygon(polygon) => Parts::Assembly(polygon.assembly().clone()),
            Shape::Polyline(line) => Parts::Assembly(line.assembly().clone()),
            Shape::Compound(compound) => Parts::Assembly(compound.assembly().clone()),
            Shape::Grid(grid) => Parts::Grid(grid.clone()),
            _ => return None,
        };
        Some(Self {
            grown: (collider.rounding > 0.0).then(|| parts.grown(collider.rounding)).flatten(),
            parts,
            rounding: collider.rounding,
            offset: collider.offset,
            pose: collider.offset.into(),
            inverse: Pose::IDENTITY,
            scale: 1.0,
            least_scale: 1.0,
            is_distorted: false,
        })
    }

    /// The same in its own space, without the offset.
    pub(in crate::shape) fn unposed(&self) -> Self {
        let mut own = Self { offset: Vec2::ZERO, ..self.clone() };
        own.move_to(&Pose::IDENTITY, false);
        own
    }

    /// Takes a pose that has been checked, and tells whether it is new.
    pub(crate) fn move_to(&mut self, pose: &Pose, is_distorted: bool) -> bool {
        let pose = Pose { translation: pose.transform_point(self.offset), ..*pose };
        let (x, y) = (pose.x_axis.as_dvec2(), pose.y_axis.as_dvec2());
        let (area, mean_squared) = (x.perp_dot(y), 0.5 * (x.length_squared() + y.length_squared()));
        let spread = (mean_squared * mean_squared - area * area).max(0.0).sqrt();
        let column = |x: f64, y: f64| Vec2::new((x / area) as f32, (y / area) as f32);
        self.inverse.x_axis = column(y.y, -x.y);
        self.inverse.y_axis = column(-y.x, x.x);
        self.scale = mean_squared.sqrt() as f32;
        self.least_scale = (area.abs() / (mean_squared + spread).sqrt()) as f32;
        self.is_distorted = is_distorted;
        std::mem::replace(&mut self.pose, pose) != pose
    }

    /// The pose, into the frame around `origin`.
    #[inline]
    pub(crate) fn pose(&self, origin: Vec2) -> Pose {
        Pose { translation: self.pose.translation - origin, ..self.pose }
    }

    /// A normal of the shape's own space, in the world and of unit length.
    #[inline]
    pub(crate) fn world_normal(&self, normal: Vec2) -> Vec2 {
        let turned = Vec2::new(self.inverse.x_axis.dot(normal), self.inverse.y_axis.dot(normal));
        let turned = turned / turned.abs().max_element();
        turned / turned.length()
    }

    /// A normal of the world, in the shape's own space and of any length.
    #[inline]
    pub(crate) fn local_normal(&self, normal: Vec2) -> Vec2 {
        Vec2::new(self.pose.x_axis.dot(normal), self.pose.y_axis.dot(normal))
    }

    /// The radius of `surface` in the world, or `None` if the pose does not keep it round.
    #[inline]
    pub(crate) fn radius_of(&self, surface: &Surface) -> Option<f32> {
        let radius = self.local_radius(surface);
        (radius == 0.0 || !self.is_distorted).then_some(radius * self.scale)
    }

    #[inline]
    pub(crate) fn local_radius(&self, surface: &Surface) -> f32 {
        surface.radius + if self.grown.is_some() { 0.0 } else { self.rounding }
    }

    #[inline]
    pub(crate) fn local_vector(&self, vector: Vec2) -> Vec2 {
        self.inverse.transform_vector(vector)
    }

    /// A surface as a shape of its own. Under a distorted pose, a round one is a polygon.
    #[cold]
    pub(crate) fn flattened(&self, origin: Vec2, surface: &Surface) -> Option<PlacedCollider> {
        let [start, end] = surface.ends;
        let core = Stretched::segment(start * 0.5 + end * 0.5, (end - start) * 0.5);
        PlacedCollider::piece(core, self.local_radius(surface), &self.pose(origin))
    }

    /// A box in the shape's own space that holds all that could reach into `area`.
    #[inline]
    pub(crate) fn local_area(&self, origin: Vec2, area: Bounds) -> Bounds {
        let (between, half) = (area.center() - self.pose(origin).translation, area.half_size());
        let half = half + (between.abs() + half + origin.abs()) * (2.0 * FLUSH);
        let half = self.inverse.x_axis.abs() * half.x + self.inverse.y_axis.abs() * half.y;
        // Under a pose that is nearly uniform, radii are scaled by the mean and not by the least.
        let local = Bounds::of_point(self.local_vector(between))
            .grown(half + self.rounding * (self.scale / self.least_scale).min(1.01));
        if local.min.is_finite() && local.max.is_finite() { local } else { Bounds::EVERYWHERE }
    }

    /// Visits the surfaces near `area`, until `visit` returns [`STOP`](graze::bvh::STOP) and not 0.
    #[inline]
    pub(crate) fn visit_in(&self, origin: Vec2, area: Bounds, visit: impl FnMut(&Surface) -> f32) {
        let area = self.local_area(origin, area);
        self.search(area, area, 0.0, visit);
    }

    /// Visits the surfaces near the path of `start`, roughly in order. `visit` returns how far the
    /// path goes from then on.
    #[inline]
    pub(crate) fn visit_along(
        &self,
        origin: Vec2,
        start: Bounds,
        (direction, length): (Vec2, f32),
        visit: impl FnMut(&Surface) -> f32,
    ) {
        let (start, pace) = (self.local_area(origin, start), self.local_vector(direction));
        // A long path is allowed the rounding of its direction.
        let start = start.grown(Vec2::splat(FLUSH * self.local_bounds().magnitude()));
        let motion = pace * length.min(f32::MAX);
        let area = Bounds {
            min: start.min + motion.min(Vec2::ZERO),
            max: start.max + motion.max(Vec2::ZERO),
        };
        self.search(MovingBox::new(start, pace), area, length, visit);
    }

    /// Visits the surfaces within `reach` of `area`, roughly nearest first. `visit` returns the reach
    /// from then on.
    pub(crate) fn visit_around(
        &self,
        origin: Vec2,
        area: Bounds,
        reach: f32,
        mut visit: impl FnMut(&Surface) -> f32,
    ) {
        let probe = Around(self.local_area(origin, area));
        let local = |reach: f32| reach.max(0.0) / self.least_scale;
        self.search(probe, Bounds::EVERYWHERE, local(reach), |surface| local(visit(surface)));
    }

    /// The probe reaches nothing outside `area`.
    #[inline]
    fn search(
        &self,
        probe: impl Probe<Vector = Vec2>,
        area: Bounds,
        limit: f32,
        visit: impl FnMut(&Surface) -> f32,
    ) {
        match (&self.grown, &self.parts) {
            (Some(assembly), _) | (_, Parts::Assembly(assembly)) => {
                assembly.search(probe, limit, visit)
            }
            (_, Parts::Grid(grid)) => grid.search(probe, area, limit, visit),
        }
    }

    pub(in crate::shape) fn local_bounds(&self) -> Bounds {
        match &self.parts {
            Parts::Assembly(assembly) => assembly.bounds,
            Parts::Grid(grid) => grid.bounds(),
        }
    }

    /// Whether `point` is inside, perhaps before any rounding. On a surface, the answer may be either.
    #[inline]
    pub(crate) fn encloses(&self, origin: Vec2, point: Vec2) -> bool {
        let point = self.local_vector(point - self.pose(origin).translation);
        match (&self.grown, &self.parts) {
            (Some(assembly), _) | (_, Parts::Assembly(assembly)) => assembly.encloses(point),
            (_, Parts::Grid(grid)) => grid.encloses(point),
        }
    }

    /// The same, but a one-way cell holds nothing.
    #[inline]
    pub(crate) fn blocks_at(&self, origin: Vec2, point: Vec2) -> bool {
        let is_one_way = |grid: &TileGrid| {
            let cell = grid.cell_at(self.local_vector(point - self.pose(origin).translation));
            cell.is_some_and(|cell| grid.one_way_of(grid.get(cell)).is_some())
        };
        self.encloses(origin, point)
            && !matches!(&self.parts, Parts::Grid(grid) if is_one_way(grid))
    }

    /// The outward normal of the solid side of `part`, in the world, if that is a one-way cell.
    #[inline]
    pub(crate) fn one_way(&self, part: PartId) -> Option<Vec2> {
        let (Parts::Grid(grid), Some(Part::Cell(cell))) = (&self.parts, part.get()) else {
            return None;
        };
        Some(self.world_normal(grid.one_way_of(grid.get(cell))?))
    }

    /// The convex pieces near `area`, in a fixed order.
    pub(crate) fn pieces(&self, origin: Vec2, area: Bounds) -> Vec<(PlacedCollider, PartId)> {
        let mut all = Vec::new();
        self.visit_batches(origin, area, |batch| {
            all.append(batch);
            false
        });
        all
    }

    /// Visits the same pieces, at most [`MOST_AT_ONCE`] at a time, until `visit` says that it is done.
    pub(crate) fn visit_batches(
        &self,
        origin: Vec2,
        area: Bounds,
        mut visit: impl FnMut(&mut Vec<(PlacedCollider, PartId)>) -> bool,
    ) {
        let (area, pose) = (self.local_area(origin, area), self.pose(origin));
        let (mut batch, mut is_done) = (Vec::new(), false);
        let mut add = |piece: &PlacedCollider, shift: Vec2, part: PartId| {
            if batch.len() == MOST_AT_ONCE {
                is_done = visit(&mut batch);
                batch.clear();
            }
            if !is_done {
                batch.extend(self.place(piece, shift, &pose).map(|piece| (piece, part)));
            }
        };
        match &self.parts {
            Parts::Assembly(assembly) => {
                assembly.visit_pieces(area, |piece| add(&piece.shape, Vec2::ZERO, piece.part));
            }
            Parts::Grid(grid) => grid.visit_pieces(area, add),
        }
        if !is_done {
            visit(&mut batch);
        }
    }

    /// One of its pieces, which lies `shift` away in its own space, when it has `pose`.
    #[inline]
    fn place(&self, piece: &PlacedCollider, shift: Vec2, pose: &Pose) -> Option<PlacedCollider> {
        piece.carried(self.rounding, &Pose { translation: pose.transform_point(shift), ..*pose })
    }

    /// Its grid, if it is one and is not rounded.
    pub(crate) fn as_sharp_grid(&self) -> Option<&TileGrid> {
        if let (Parts::Grid(grid), 0.0) = (&self.parts, self.rounding) { Some(grid) } else { None }
    }

    /// The pieces of such a grid in each of `areas` of its own space.
    pub(crate) fn pieces_of_cells(
        &self,
        origin: Vec2,
        areas: impl IntoIterator<Item = Bounds>,
    ) -> Vec<(PlacedCollider, PartId)> {
        let (pose, mut pieces) = (self.pose(origin), Vec::new());
        for (area, grid) in areas.into_iter().zip(self.as_sharp_grid().into_iter().cycle()) {
            grid.visit_pieces(area, |piece, shift, part| {
                pieces.extend(self.place(piece, shift, &pose).map(|piece| (piece, part)));
            });
        }
        pieces
    }

    /// Visits a convex shape for each part near `area`: a piece, or an edge of a polygon.
    pub(crate) fn visit_parts(
        &self,
        origin: Vec2,
        area: Bounds,
        mut visit: impl FnMut(&PlacedCollider, PartId),
    ) {
        if self.is_polygon() {
            return self.visit_in(origin, area, |edge| {
                self.flattened(origin, edge).inspect(|piece| visit(piece, edge.part));
                0.0
            });
        }
        self.visit_batches(origin, area, |batch| {
            batch.iter().for_each(|(piece, part)| visit(piece, *part));
            false
        });
    }

    pub(in crate::shape) fn is_polygon(&self) -> bool {
        matches!(&self.parts, Parts::Assembly(assembly) if assembly.is_polygon())
    }

    /// Its points in its own space, if it is a polyline with no thickness.
    pub(in crate::shape) fn polyline(&self) -> Option<Vec<Vec2>> {
        let Parts::Assembly(assembly) = &self.parts else { return None };
        assembly.polyline().filter(|_| self.rounding == 0.0)
    }

    pub(in crate::shape) fn has_one_way_cells(&self) -> bool {
        let Parts::Grid(grid) = &self.parts else { return false };
        let mut has_any = false;
        if grid.tiles().any(|tile| grid.one_way_of(tile).is_some()) {
            grid.visit_pieces(Bounds::EVERYWHERE, |_, _, part| {
                has_any |= self.one_way(part).is_some()
            });
        }
        has_any
    }

    /// Whether it is a polyline or a compound.
    pub(crate) fn may_have_lines(&self) -> bool {
        matches!(&self.parts, Parts::Assembly(assembly) if !assembly.is_polygon())
    }

    /// Only a grid can be.
    pub(crate) fn is_empty(&self) -> bool {
        matches!(&self.parts, Parts::Grid(grid) if grid.piece_count() == 0)
    }

    pub(crate) fn piece_count(&self) -> usize {
        match &self.parts {
            Parts::Assembly(assembly) => assembly.pieces().list.len(),
            Parts::Grid(grid) => grid.piece_count(),
        }
    }

    /// Every surface, in the world and with no corners, if all are sharp faces.
    pub(in crate::shape) fn sharp_faces(&self) -> Option<Vec<Surface>> {
        let (mut faces, mut is_sharp) = (Vec::new(), self.rounding == 0.0);
        self.visit_in(Vec2::ZERO, Bounds::EVERYWHERE, |surface| {
            is_sharp &= surface.is_sharp_face();
            let [start, end] = surface.ends.map(|end| self.pose.transform_point(end));
            let ends = if self.pose.winding() > 0.0 { [start, end] } else { [end, start] };
            faces.extend((start != end).then(|| Surface::between(ends[0], ends[1], surface.part)));
            0.0
        });
        is_sharp.then_some(faces)
    }
}

impl fmt::Debug for PlacedParts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("PlacedParts").field("pose", &self.pose).finish_non_exhaustive()
    }
}
