//! The first piece of a shape that a ray or another shape meets on its path.

use graze::{Grazing, PartId};

use super::{
    SAME_DIRECTION, Solid,
    solid::{Area, bounds_of},
};
use crate::narrow::{
    cast::{self, CastHit, Meeting, Path},
    convex::{Wanted, penetration},
    core::Core,
};

/// Hits whose distances differ by less than this fraction are at once.
const SAME_DISTANCE: f32 = 2e-6;

/// A cast at a later piece goes this fraction beyond the best so far, so that a tie is no graze at the end of its path.
const NEARLY: f32 = 0.01;

/// Where a piece of the body meets the piece `other` of the target.
#[derive(Clone, Copy)]
struct Found<'a> {
    meeting: Meeting,
    own: Core<'a>,
    own_rank: (PartId, usize),
    other: usize,
}

/// A search, in the frame of its target.
pub(crate) struct FirstHit<'a> {
    target: Solid<'a>,
    path: Path,
    /// As for [`cast::between`].
    coordinates: f32,
    grazing: Grazing,
    best: Option<Found<'a>>,
    limit: f32,
}

impl<'a> FirstHit<'a> {
    #[inline(always)]
    pub(crate) fn new(target: Solid<'a>, path: Path, coordinates: f32, grazing: Grazing) -> Self {
        Self { target, path, coordinates, grazing, best: None, limit: path.length }
    }

    /// That of `body`.
    #[inline]
    pub(crate) fn of_solid(&mut self, body: &Solid<'a>) -> Option<CastHit> {
        let area = if body.is_convex() { Area::default() } else { self.target.bounds() };
        body.visit_along(area, -self.path.direction.as_dvec3(), self.limit, |own| {
            self.try_piece(&body.piece(own), body.rank(own));
            self.limit
        });
        self.hit()
    }

    /// That of a ray from the frame's origin.
    #[inline]
    pub(crate) fn of_ray(&mut self) -> Option<CastHit> {
        self.try_piece(&Core::point(glam::DVec3::ZERO), (PartId::NONE, 0));
        self.hit()
    }

    fn try_piece(&mut self, own: &Core<'a>, own_rank: (PartId, usize)) {
        let target = self.target;
        let area = if target.is_convex() { Area::default() } else { bounds_of(own) };
        target.visit_along(area, self.path.direction.as_dvec3(), self.limit, |other| {
            if let Some(meeting) = self.meet(own, other, self.grazing) {
                let found = Found { meeting, own: *own, own_rank, other };
                if self.best.as_ref().is_none_or(|known| self.beats(&found, known))
                    && !self.is_ghost(&found)
                {
                    (self.best, self.limit) = (Some(found), latest(&meeting));
                }
            }
            self.limit
        });
    }

    #[inline(always)]
    fn meet(&self, own: &Core, other: usize, grazing: Grazing) -> Option<Meeting> {
        let near =
            Path { length: (self.limit * (1.0 + NEARLY)).min(self.path.length), ..self.path };
        cast::between(near, own, &self.target.piece(other), self.coordinates, grazing)
    }

    /// At a seam, the piece that shows an exposed side gives the normal.
    fn beats(&self, found: &Found, known: &Found) -> bool {
        let is_same_plane = found.meeting.normal.dot(known.meeting.normal) > SAME_DIRECTION;
        let order = |it: &Found| {
            let (Meeting { started_inside, distance, .. }, is_buried) =
                (it.meeting, !is_same_plane && self.is_buried(it));
            (!started_inside, is_buried, distance as f32, self.target.rank(it.other), it.own_rank)
        };
        latest(&found.meeting) < known.meeting.distance as f32
            || (found.meeting.distance as f32 <= self.limit && order(found) < order(known))
    }

    fn is_buried(&self, Found { meeting, own, other, .. }: &Found) -> bool {
        let point = meeting.point(self.path, own, &self.target.piece(*other));
        !self.target.is_exposed(*other, point, -meeting.normal)
    }

    /// What has no width is stopped by a seam, but not by one in a floor that it slides over.
    #[inline]
    fn is_ghost(&self, Found { meeting, own, other, .. }: &Found) -> bool {
        let slides = || {
            let halfway = own.moved(self.path.direction.as_dvec3() * (0.5 * meeting.distance));
            !self.target.visit(bounds_of(&halfway), |index| {
                penetration(
                    &halfway,
                    &self.target.piece(index),
                    Wanted::within(self.target.tolerance(index)),
                )
                .is_none()
            })
        };
        matches!(self.grazing, Grazing::Shape { seams: [true, true] })
            && own.radius == 0.0
            && own.hull.facets.len() <= 2
            && self.meet(own, *other, Grazing::Shape { seams: [false; 2] }).is_none()
            && slides()
    }

    #[inline]
    fn hit(&self) -> Option<CastHit> {
        let best @ Found { meeting, own, own_rank, other } = self.best.as_ref()?;
        let (target, is_ray) = (&self.target, matches!(self.grazing, Grazing::Ray));
        // A ray that starts on a buried side starts inside.
        let is_within =
            meeting.distance == 0.0 && is_ray && !target.is_surface() && self.is_buried(best);
        Some(CastHit {
            started_inside: meeting.started_inside || is_within,
            part: target.part(*other),
            is_back_face: target.is_back_face(*other, -meeting.normal),
            own_part: own_rank.0,
            ..meeting.hit(self.path, own, &target.piece(*other))
        })
    }
}

fn latest(meeting: &Meeting) -> f32 {
    meeting.distance as f32 * (1.0 + SAME_DISTANCE)
}
