//! Freeing a body that overlaps something, or that something has moved into.

use glam::Vec2;
use smallvec::SmallVec;

use super::{Touch, Walk, planes::least_push, settle::AllNear};
use crate::{
    CollisionLayers,
    broad::Slot,
    narrow::{Core, Grazing, Path},
};

/// A push out of some obstacles can lead into others, and is then solved again with those too.
const MOST_PUSHES: usize = 4;

/// A body that is not buried is pushed at most this many of its sizes, as out of a narrow wedge. What
/// has moved further than that in one step has jumped, and pushes nothing.
const FURTHEST: f32 = 2.0;

/// It also tries straight ways out of up to this many times its deepest overlap. In a floor of separate
/// tiles, none of them need have the true way as its shortest.
const STRAIGHT_PER_DEPTH: f32 = 4.0;

/// A straight way out is looked for in this many strides, each this much longer than the last.
const MOST_STRIDES: usize = 96;
const GROWTH: f32 = 1.15;

impl<F: Fn(Slot, CollisionLayers) -> bool> Walk<'_, F> {
    /// Has each obstacle that moved into the body since the last step push it ahead. Its overlap alone
    /// would not tell from which side it came, and that of a one-way platform would not count.
    pub(super) fn yield_to_what_moved(&mut self) {
        let (area, skin) = (self.obstacles.area(self.at, Vec2::ZERO, 0.0), self.skin());
        self.obstacles.cover(area);
        let mut hardest: Option<(f32, Touch)> = None;
        for (body, obstacle) in self.obstacles.pairs(self.at, area) {
            let Some(motion) = self.obstacles.query.store.motion(obstacle.slot) else { continue };
            let path = Path::new(-motion, motion.length())
                .filter(|path| path.length <= FURTHEST * self.obstacles.size().max_element());
            let (core, grazing) = (obstacle.shape.core(), Grazing::Shape { seams: [false; 2] });
            if let Some(path) = path
                && let Some(impact) =
                    path.between(body.moved(motion), core, self.obstacles.coordinates(), grazing)
                && !impact.started_inside
                && obstacle.blocks_with(impact.normal)
            {
                let depth = (impact.distance - path.length) * impact.normal.dot(path.direction);
                let touch = self.touch(
                    obstacle,
                    self.at + impact.normal * depth,
                    impact.normal,
                    impact.point,
                );
                hardest = hardest.filter(|&(deepest, _)| deepest >= depth).or(Some((depth, touch)));
            }
        }
        if let Some((depth, touch)) = hardest {
            self.note(touch);
            let way =
                self.options.up.filter(|_| touch.plane.is_floor()).unwrap_or(touch.plane.normal);
            self.slide_ignoring(touch.slot, way * ((depth + skin) / way.dot(touch.plane.normal)));
        }
    }

    pub(super) fn slide_ignoring(&mut self, slot: Slot, motion: Vec2) {
        self.obstacles.ignored = Some(slot);
        self.slide(motion);
        self.obstacles.ignored = None;
    }

    /// Moves the body to the nearest place where it overlaps nothing, and brings `near` up to date.
    /// Returns `false`, and leaves it where it is, if there is no room.
    #[inline]
    pub(super) fn recover(&mut self, near: &mut AllNear) -> bool {
        if self.overlaps(near) {
            return self.recover_from_overlap(near);
        }
        if near.first().is_some_and(|nearest| nearest.gap < 0.0) {
            self.settle(near);
        }
        true
    }

    /// Whether the body, which `near` is of, is in deeper than settling can mend.
    fn overlaps(&self, near: &AllNear) -> bool {
        near.first().is_some_and(|nearest| nearest.gap < -self.skin())
            || self.obstacles.solid_around(self.obstacles.center(self.at)).is_some()
    }

    #[cold]
    fn recover_from_overlap(&mut self, near: &mut AllNear) -> bool {
        let (start, center, size) =
            (self.at, self.obstacles.center(self.at), self.obstacles.size().max_element());
        let solid = self.obstacles.solid_around(center);
        let holds_center = |core: Core| core.contact_within(&Core::point(center), 0.0).is_some();
        let area = self.obstacles.area(start, Vec2::ZERO, 0.0);
        let is_buried = solid.is_some()
            || self
                .obstacles
                .within(area)
                .any(|other| other.one_way.is_none() && holds_center(other.shape.core()));
        let deepest = near.first().map_or(0.0, |nearest| -nearest.gap);
        let reach =
            if is_buried { f32::INFINITY } else { (STRAIGHT_PER_DEPTH * deepest).min(0.5 * size) };

        let mut places: SmallVec<[Vec2; 8]> = self.pushed_out(near).into_iter().collect();
        places.retain(|place| is_buried || place.distance(start) <= FURTHEST * size);
        if places.is_empty() || near.len() > 1 || solid.is_some() {
            let from_solid = solid.and_then(|slot| self.way_out_of(slot, center));
            let axes =
                [self.options.up.unwrap_or(Vec2::Y), Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y];
            let ways =
                near.iter().map(|near| near.touch.plane.normal).chain(from_solid).chain(axes);
            for way in ways.collect::<SmallVec<[Vec2; 16]>>() {
                places.extend(self.straight_out(start, way, reach));
            }
        }

        // It must not be put through a wall, unless it is buried and there is no other way.
        let mut best: Option<((bool, f32), Vec2)> = None;
        for place in places {
            let rank =
                (self.crosses_something(start, place - start, is_buried), place.distance(start));
            if (is_buried || !rank.0)
                && best.is_none_or(|(best, _)| rank < (best.0, best.1 - self.skin()))
            {
                best = Some((rank, place));
            }
        }
        self.at = best.map_or(start, |(_, place)| place);
        *near = self.near();
        let push = self.at - start;
        let pushing =
            near.iter().filter(|near| near.touch.plane.normal.dot(push) > 0.0 || near.gap < 0.0);
        pushing.for_each(|near| self.note(near.touch));
        best.is_some()
    }

    /// Where the least push that satisfies every plane leads, if there is one.
    fn pushed_out(&mut self, near: &AllNear) -> Option<Vec2> {
        let (start, skin, mut near) = (self.at, self.skin(), near.clone());
        let (mut needs, mut place) = (SmallVec::<[(Vec2, f32); 8]>::new(), None);
        for _ in 0..MOST_PUSHES {
            let gone = self.at - start;
            needs.extend(near.iter().map(|near| {
                (near.touch.plane.normal, gone.dot(near.touch.plane.normal) - near.gap)
            }));
            let with_gap = |gap: f32| {
                needs.iter().map(|&(normal, need)| (normal, need + gap)).collect::<Vec<_>>()
            };
            let Some(push) =
                [skin, 0.0].into_iter().find_map(|gap| least_push(&with_gap(gap), skin / 64.0))
            else {
                break;
            };
            self.at = start + push;
            near = self.near();
            if !self.overlaps(&near) {
                place = Some(self.at);
                break;
            }
        }
        self.at = start;
        place
    }

    /// The first free place from `start` along `way`, within `reach`.
    fn straight_out(&mut self, start: Vec2, way: Vec2, reach: f32) -> Option<Vec2> {
        let travelled = self.travelled;
        let (mut distance, mut stride) =
            (0.0, (self.obstacles.size().max_element() / 4.0).max(4.0 * self.skin()));
        let mut place = None;
        for _ in 0..MOST_STRIDES {
            distance = (distance + stride).min(reach + self.skin());
            self.at = start + way * distance;
            let near = self.near();
            if !self.overlaps(&near) {
                // It comes back until it touches what it has left.
                self.obstacles.heeds_one_way = false;
                self.advance(way * -stride.min(distance));
                self.obstacles.heeds_one_way = true;
                place = Some(self.at);
            }
            if place.is_some() || distance >= reach {
                break;
            }
            stride *= GROWTH;
        }
        (self.at, self.travelled) = (start, travelled);
        place
    }

    /// The direction from `point` to the nearest exposed edge of the collider in `slot`.
    fn way_out_of(&self, slot: Slot, point: Vec2) -> Option<Vec2> {
        let dot = crate::Collider::circle(0.0).at(self.obstacles.origin + point).ok()?;
        Some(self.obstacles.query.store.shape(slot)?.separation(&dot).normal)
    }

    /// Whether the body's centre meets anything solid on its way from `start` by `motion`. What a body
    /// that `is_buried` already overlaps does not count.
    fn crosses_something(&mut self, start: Vec2, motion: Vec2, is_buried: bool) -> bool {
        let (area, center) =
            (self.obstacles.area(start, motion, 0.0), Core::point(self.obstacles.center(start)));
        self.obstacles.cover(area);
        let Some(path) = Path::new(motion, motion.length()) else { return false };
        self.obstacles.pairs(start, area).any(|(body, obstacle)| {
            let core = obstacle.shape.core();
            obstacle.one_way.is_none()
                && path.between(center, core, Vec2::ZERO, Grazing::Ray).is_some()
                && !(is_buried
                    && core
                        .contact_within(&body, 0.0)
                        .is_some_and(|contact| contact.depth > self.skin()))
        })
    }
}
