//! Sweeping the body, and sliding along what stops it.

use arrayvec::ArrayVec;
use glam::Vec2;
use smallvec::SmallVec;

use super::{
    Touch, Walk,
    planes::{Plane, deflect},
};
use crate::{
    CollisionLayers,
    broad::Slot,
    narrow::{Grazing, Path},
};

/// The most times that one motion is turned. What is left of it then is lost.
const MOST_SLIDES: usize = 16;

/// A long sweep looks this many sizes of the body ahead, and twice as far each time that is clear.
const FIRST_STRETCH: f32 = 4.0;

/// A body within this many skins of what it moves against stays where it is, and so does not tremble.
const CLOSE_ENOUGH: f32 = 1.25;

/// A corner that reaches no more than this many skins into the body's way is a lip, which the body
/// slips past. That is what lets it into a gap of exactly its own size.
const LIP: f32 = 2.0;

/// Where a sweep meets an obstacle.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub(super) touch: Touch,
    /// How far the body can go until they touch.
    distance: f32,
    /// The way past the obstacle and how far that is, if it is only a lip.
    lip: Option<(Vec2, f32)>,
}

impl<F: Fn(Slot, CollisionLayers) -> bool> Walk<'_, F> {
    /// Moves by `motion`, along whatever is in its way.
    pub(super) fn slide(&mut self, motion: Vec2) {
        let (mut left, mut planes) = (1.0, ArrayVec::<Plane, MOST_SLIDES>::new());
        for _ in 0..MOST_SLIDES {
            let way = deflect(motion * left, &planes, self.options.up, self.options.creeps);
            let (start, skin) = (self.at, self.skin());
            let stops = self.advance(way);
            let Some(&first) = stops.first() else { return };
            let gone = self.at.distance(start);
            left *= (1.0 - gone / way.length()).max(0.0);
            if first.lip.is_some_and(|lip| self.slip_past(lip)) {
                continue;
            }
            // A lip beside what really blocks is a seam.
            for stop in stops
                .iter()
                .filter(|stop| stop.lip.is_none() && stop.touch.plane.is_like(&first.touch.plane))
            {
                self.note(stop.touch);
            }
            self.note(first.touch);
            if gone > skin {
                planes.clear();
            } else if planes.iter().any(|plane| plane.is_like(&first.touch.plane)) {
                return;
            }
            planes.push(first.touch.plane);
        }
    }

    /// Moves by `motion` in a straight line, until it is a skin from something. Returns that, and then
    /// whatever else it would meet within a skin.
    pub(super) fn advance(&mut self, motion: Vec2) -> SmallVec<[Stop; 4]> {
        let Some(Path { direction, length }) = Path::new(motion, motion.length()) else {
            return SmallVec::new();
        };
        let (mut left, mut stretch) =
            (length, FIRST_STRETCH * self.obstacles.size().max_element().max(self.skin()));
        loop {
            let (length, skin) = (left.min(stretch), self.skin());
            let mut stops = self.sweep(direction, length + 2.0 * skin);
            let free = stops.first().map_or(length, |stop| {
                let closing = -stop.touch.plane.normal.dot(direction);
                if stop.distance * closing > CLOSE_ENOUGH * skin {
                    stop.distance - skin / closing
                } else {
                    0.0
                }
            });
            let gone = free.min(length);
            // A move that is not stopped is exactly its motion.
            self.at +=
                if gone == left && left == motion.length() { motion } else { direction * gone };
            (self.travelled, left, stretch) = (self.travelled + gone, left - gone, 2.0 * stretch);
            if free < length {
                stops.iter_mut().for_each(|stop| stop.touch.travelled = self.travelled);
                return stops;
            } else if left <= 0.0 {
                return SmallVec::new();
            }
        }
    }

    /// The first obstacle within `length`, and those that are met within a skin after it. Lips are last.
    fn sweep(&mut self, direction: Vec2, length: f32) -> SmallVec<[Stop; 4]> {
        let (skin, mut stops) = (self.skin(), SmallVec::<[Stop; 4]>::new());
        let area = self.obstacles.area(self.at, direction * length, 0.25 * skin);
        self.obstacles.cover(area);
        let mut path = Path { direction, length };
        for (body, obstacle) in self.obstacles.pairs(self.at, area) {
            let (core, grazing) = (obstacle.shape.core(), Grazing::Shape { seams: [true; 2] });
            let Some(impact) = path.between(body, core, self.obstacles.coordinates(), grazing)
            else {
                continue;
            };
            let normal = impact.normal;
            let is_within_platform = impact.started_inside && obstacle.one_way.is_some();
            if is_within_platform || normal.dot(direction) >= 0.0 || !obstacle.blocks_with(normal) {
                continue;
            }
            let along = normal.perp();
            let (own, other) =
                (body.moved(direction * impact.distance).shadow(along), core.shadow(along));
            let lips = [(along, other[1] - own[0]), (-along, own[1] - other[0])];
            let lip = lips
                .into_iter()
                .find(|lip| lip.1 <= LIP * skin && own[1] - own[0] > 4.0 * LIP * skin);
            let touch =
                self.touch(obstacle, self.at + direction * impact.distance, normal, impact.point);
            stops.push(Stop { touch, distance: impact.distance, lip });
            path.length = path.length.min(impact.distance + skin);
        }
        stops.retain(|stop| stop.distance <= path.length);
        let nearest = stops.iter().fold(f32::MAX, |nearest, stop| nearest.min(stop.distance));
        stops.sort_by(|a, b| {
            a.lip.is_some().cmp(&b.lip.is_some()).then(a.distance.total_cmp(&b.distance))
        });
        stops.iter_mut().take(1).for_each(|first| first.distance = nearest);
        stops
    }

    /// Moves aside by at least `needed`, if there is room, and tells whether there was.
    fn slip_past(&mut self, (way, needed): (Vec2, f32)) -> bool {
        let (needed, skin) = (needed.max(0.0), self.skin());
        let most = needed + 2.0 * skin;
        let room = self.sweep(way, most).first().map_or(most, |stop| stop.distance);
        let has_room = room >= needed - skin / 64.0;
        if has_room {
            self.at += way * needed.midpoint(room);
        }
        has_room
    }
}
