//! The body, and what is around it, as convex shapes.
//!
//! A collider of several parts gives one obstacle for each exposed edge, so that a grid and a row of
//! separate tiles are the same to the mover.

use glam::Vec2;
use smallvec::SmallVec;

use super::MoveOptions;
use crate::{
    Bounds, CollisionLayers, PlacedCollider,
    broad::Slot,
    narrow::{Convex, Core},
    query::Query,
    shape::{PartId, PlacedParts},
};

/// A one-way obstacle blocks only with normals within 60° of its solid side, whose cosine this is.
const ONE_WAY: f32 = 0.5;

pub(super) struct Obstacle<'a> {
    pub(super) shape: Convex<'a>,
    pub(super) bounds: Bounds,
    pub(super) slot: Slot,
    pub(super) part: PartId,
    /// The outward normal of its only solid side.
    pub(super) one_way: Option<Vec2>,
}

impl Obstacle<'_> {
    #[inline]
    pub(super) fn blocks_with(&self, normal: Vec2) -> bool {
        self.one_way.is_none_or(|side| side.dot(normal) >= ONE_WAY)
    }
}

pub(super) struct Obstacles<'a, F> {
    pub(super) query: &'a Query<'a, F>,
    /// Where the frame's origin is in the world.
    pub(super) origin: Vec2,
    /// The body's pieces, and its bounds, at that origin.
    body: SmallVec<[Convex<'a>; 1]>,
    bounds: Bounds,
    /// A collider that does not block for now.
    pub(super) ignored: Option<Slot>,
    pub(super) heeds_one_way: bool,
    /// What has been gathered, in the order of ids, and from where.
    list: SmallVec<[Obstacle<'a>; 8]>,
    solids: SmallVec<[(Slot, &'a PlacedParts); 2]>,
    covered: Bounds,
    /// How much more is gathered than is asked for, so that most moves gather once.
    margin: f32,
}

impl<'a, F: Fn(Slot, CollisionLayers) -> bool> Obstacles<'a, F> {
    #[inline]
    pub(super) fn new(
        query: &'a Query<'a, F>,
        shape: &'a PlacedCollider,
        options: &MoveOptions,
        motion: Vec2,
    ) -> Self {
        let origin = shape.map.translation;
        let body = shape.convex_pieces(origin);
        let bounds = body
            .iter()
            .map(|piece| piece.core().bounds())
            .fold(Bounds::of_point(Vec2::ZERO), Bounds::union);
        let size = 2.0 * bounds.half_size().max_element();
        let reach = motion.abs().element_sum()
            + options.step_height.max(options.snap.unwrap_or(0.0)).max(0.0);
        Self {
            query,
            origin,
            body,
            bounds,
            ignored: None,
            heeds_one_way: true,
            list: SmallVec::new(),
            solids: SmallVec::new(),
            covered: Bounds::NOWHERE,
            margin: reach.min(size) + size / 64.0,
        }
    }

    #[inline]
    pub(super) fn size(&self) -> Vec2 {
        self.bounds.max - self.bounds.min
    }

    /// The least `point.dot(axis)` of the body at `at`.
    pub(super) fn lowest(&self, at: Vec2, axis: Vec2) -> f32 {
        at.dot(axis)
            + self.body.iter().map(|piece| piece.core().shadow(axis)[0]).fold(f32::MAX, f32::min)
    }

    /// The bounds of the body on its way from `at` by `motion`, and `margin` more.
    #[inline]
    pub(super) fn area(&self, at: Vec2, motion: Vec2, margin: f32) -> Bounds {
        let (min, max) = (at + motion.min(Vec2::ZERO), at + motion.max(Vec2::ZERO));
        Bounds { min: self.bounds.min + min, max: self.bounds.max + max }.grown(Vec2::splat(margin))
    }

    /// Makes sure that all in `area` has been gathered.
    #[inline]
    pub(super) fn cover(&mut self, area: Bounds) {
        if !(self.covered.min.cmple(area.min).all() && self.covered.max.cmpge(area.max).all()) {
            self.gather(area.grown(Vec2::splat(self.margin)));
        }
    }

    fn gather(&mut self, area: Bounds) {
        let (origin, store) = (self.origin, self.query.store);
        self.list.clear();
        self.solids.clear();
        self.covered = area;
        let in_world = Bounds { min: area.min + origin, max: area.max + origin };
        for slot in self.query.admitted_in(in_world.grown(origin.abs() * (2.0 * f32::EPSILON))) {
            let shape = store.placed(slot);
            let (whole, first) = (store.one_way(slot), self.list.len());
            self.solids
                .extend(shape.parts().filter(|_| whole.is_none()).map(|parts| (slot, parts)));
            shape.visit_boundary(origin, area, |piece, part, face| {
                let one_way = whole.or_else(|| shape.parts()?.one_way(part));
                let obstacle =
                    Obstacle { bounds: piece.core().bounds(), shape: piece, slot, part, one_way };
                // An edge has two sides, and the underside of a platform must not catch what is within it.
                if face.is_none_or(|face| obstacle.blocks_with(face)) {
                    self.list.push(obstacle);
                }
            });
            self.list[first..].sort_by_key(|obstacle| obstacle.part);
        }
    }

    /// The obstacles that block, of those in `area`, which has been covered.
    #[inline]
    pub(super) fn within(&self, area: Bounds) -> impl Iterator<Item = &Obstacle<'a>> {
        self.list.iter().filter(move |obstacle| {
            obstacle.bounds.intersects(&area)
                && Some(obstacle.slot) != self.ignored
                && (self.heeds_one_way || obstacle.one_way.is_none())
        })
    }

    /// Each piece of the body at `at`, with each obstacle in `area`.
    #[inline]
    pub(super) fn pairs(
        &self,
        at: Vec2,
        area: Bounds,
    ) -> impl Iterator<Item = (Core<'_>, &Obstacle<'a>)> {
        self.within(area).flat_map(move |obstacle| {
            self.body.iter().map(move |piece| (piece.core().moved(at), obstacle))
        })
    }

    /// A point that is inside the body at `at`.
    #[inline]
    pub(super) fn center(&self, at: Vec2) -> Vec2 {
        at + self.body.first().map_or(Vec2::ZERO, |piece| piece.core().inner_point())
    }

    /// A collider of several parts that holds `point`, which has been covered, in a part that is solid.
    #[inline]
    pub(super) fn solid_around(&self, point: Vec2) -> Option<Slot> {
        self.solids
            .iter()
            .find(|(_, parts)| parts.blocks_at(self.origin, point))
            .map(|&(slot, _)| slot)
    }

    /// A bound on the numbers that obstacles were computed from.
    #[inline]
    pub(super) fn coordinates(&self) -> Vec2 {
        2.0 * self.origin.abs()
    }
}
