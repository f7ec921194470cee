//! Sweeping the body, and sliding along what stops it.

use smallvec::SmallVec;

use super::{
    Touch, Walk,
    corners::{Detour, Detours, Nudge, detours, lip},
    planes::{Plane, deflect},
};
use crate::{ConvexCore, ConvexPiece, Dimension, Grazing, Path, Vector};

/// The most times that one motion is turned. What is left of it then is lost.
pub(super) const MOST_SLIDES: usize = 16;

/// A long sweep looks this many sizes of the body ahead, and twice as far each time that is clear.
const FIRST_STRETCH: f32 = 4.0;

/// A body within this many skins of what it moves against stays where it is, and so does not tremble.
const CLOSE_ENOUGH: f32 = 1.25;

/// A body is stopped by what it would overlap, and a line also by the seam between two surfaces.
pub(super) const GRAZING: Grazing = Grazing::Shape { seams: [true; 2] };

/// Where a sweep meets an obstacle.
#[derive(Clone, Copy)]
pub(super) struct Stop<D: Dimension> {
    pub(super) touch: Touch<D>,
    /// How far the body can go until they touch.
    pub(super) distance: f32,
    /// The way past the obstacle, if it is only a lip.
    lip: Option<Detour<D::Vector>>,
    /// The ways past it across the sweep, and whether it is met on a face. They are worked out only for options that need them.
    pub(super) detours: Detours<D::Vector>,
    pub(super) is_on_face: bool,
}

pub(super) type Stops<D> = SmallVec<[Stop<D>; 2]>;

impl<D: Dimension> Walk<'_, D> {
    /// Moves by `motion`, along whatever is in its way.
    pub(super) fn slide(&mut self, motion: D::Vector, nudge: Nudge) {
        let mut planes = SmallVec::<[Plane<D::Vector>; 4]>::new();
        planes.extend(self.log.pressed.iter().map(|pressed| pressed.touch.plane));
        let (mut left, pressing, mut slip) = (1.0, planes.len(), None);
        for _ in 0..MOST_SLIDES {
            let way = deflect(motion * left, &planes, self.options.up, self.options.creeps);
            let (start, skin) = (self.at, self.skin());
            let stops = self.advance_along(way, !planes.is_empty());
            let Some(first) = stops.first() else { return };
            let gone = self.at.distance(start);
            let rest = (1.0 - gone / way.length()).max(0.0);
            left *= rest;
            let may_nudge = nudge != Nudge::Never && self.options.corner_nudge > 0.0;
            slip = first.lip.and_then(|lip| self.slip_past(lip, slip));
            slip = slip.or_else(|| may_nudge.then(|| self.nudge(first, way, nudge))?);
            if slip.is_some() {
                continue;
            }
            // A lip beside what really blocks is a seam.
            let blocks = |stop: &&Stop<D>| {
                stop.lip.is_none() && stop.touch.plane.is_like(&first.touch.plane)
            };
            for stop in [first].into_iter().chain(stops[1..].iter().filter(blocks)) {
                self.note_block(stop.touch, way * rest);
            }
            if gone > skin {
                planes.truncate(pressing);
            } else if planes.contains(&first.touch.plane) {
                return;
            }
            planes.push(first.touch.plane);
        }
    }

    /// Moves by `motion` in a straight line, until it is a skin from something. Returns that, and then
    /// whatever else it would meet within a skin.
    pub(super) fn advance(&mut self, motion: D::Vector) -> Stops<D> {
        self.advance_along(motion, false)
    }

    fn advance_along(&mut self, motion: D::Vector, is_sliding: bool) -> Stops<D> {
        let Some(Path { direction, length }) = Path::new(motion, motion.length()) else {
            return Stops::new();
        };
        let (mut left, mut stretch) =
            (length, FIRST_STRETCH * self.obstacles.size().max_element().max(self.skin()));
        loop {
            let (length, skin) = (left.min(stretch), self.skin());
            let mut stops = self.sweep(direction, length + 2.0 * skin, is_sliding, None);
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
            self.log.travelled += gone;
            (left, stretch) = (left - gone, 2.0 * stretch);
            if free < length {
                stops.iter_mut().for_each(|stop| stop.touch.travelled = self.log.travelled);
                return stops;
            } else if left <= 0.0 {
                return Stops::new();
            }
        }
    }

    /// The first obstacle within `length`, and those that are met within a skin after it. Lips are last.
    /// Their detours are along `hint`, or else each has its own.
    pub(super) fn sweep(
        &mut self,
        direction: D::Vector,
        length: f32,
        is_sliding: bool,
        hint: Option<D::Vector>,
    ) -> Stops<D> {
        let (skin, mut stops) = (self.skin(), Stops::new());
        let area = self.obstacles.area(self.at, direction * length, 0.25 * skin);
        self.obstacles.cover(area);
        let mut path = Path { direction, length };
        for (body, obstacle) in self.obstacles.pairs(self.at, area) {
            let core = obstacle.shape.core();
            let Some(impact) = body.cast(path, core, self.obstacles.coordinates(), GRAZING) else {
                continue;
            };
            let (normal, body) = (impact.normal, body.moved(direction * impact.distance));
            if normal.dot(direction) >= 0.0
                || (impact.started_inside && obstacle.one_way.is_some())
                || !self.is_blocked_by(obstacle, &body, normal)
                || self.has_passed_into(obstacle, &core, normal)
            {
                continue;
            }
            let has_reach = self.options.reach() > 0.0;
            stops.push(Stop {
                touch: self.touch(
                    obstacle,
                    self.at + direction * impact.distance,
                    normal,
                    impact.point,
                ),
                distance: impact.distance,
                lip: lip::<D>((&body, &core), (normal, direction), is_sliding, skin),
                detours: if has_reach {
                    let hint = hint.unwrap_or_else(|| body.way_past(&core, direction, normal));
                    detours::<D>(&body, &core, direction, hint)
                } else {
                    D::Vector::across(|_| Default::default())
                },
                is_on_face: self.options.corner_nudge > 0.0 && core.has_face(normal),
            });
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
}
