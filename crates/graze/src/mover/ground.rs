//! What a body does on a floor: step up, keep to the ground, and drop through it.

use super::{
    Touch, Walk,
    corners::{Detour, Nudge},
    obstacles::Obstacle,
    one_way::DROP,
    planes::{LEVEL, Plane, Role},
    settle::AllNear,
};
use crate::{Bounds, ConvexCore, ConvexPiece, Dimension, Vector, limits::MAX_SIZE};

/// In skins: how far a body goes on to a step at least, which is more than it would slip off.
const FIRM: f32 = 5.0;

/// No step is higher than this many of the body's sizes. From further up it could not come back exactly.
const HIGHEST_STEP: f32 = 256.0;

/// A body that is set down slides off at most this many steep slopes on its way.
const MOST_SLOPES: usize = 4;

impl<D: Dimension> Walk<'_, D> {
    /// Moves by `motion` from a place where it `stood` on a floor or not, and returns what is then near.
    pub(super) fn walk(&mut self, motion: D::Vector, stood: Option<Touch<D>>) -> AllNear<D> {
        self.obstacles.heeds_one_way = !self.options.drops;
        let drops = self.options.drops && stood.is_some_and(|floor| floor.is_one_way);
        if let Some(floor) = stood.filter(|_| drops) {
            self.advance(floor.plane.normal * (-DROP * self.skin()));
        }
        let start = self.at;
        self.slide(motion, if stood.is_some() { Nudge::Ceilings } else { Nudge::Always });
        let Some(up) = self.options.up.filter(|&up| motion.dot(up) <= 0.0 && !drops) else {
            return self.near();
        };

        let levels = up.tangents(motion);
        let level = levels[0];
        let sideways = level * motion.dot(level).signum();
        let (across, hit) =
            (motion.dot(sideways), |role| self.log.hits.iter().any(|hit| hit.plane.role == role));
        let is_grounded = stood.is_some() || hit(Role::Floor);
        let left = across - (self.at - start).dot(sideways);
        if self.options.step_height > 0.0
            && is_grounded
            && left > LEVEL * across
            && (hit(Role::Wall) || hit(Role::Perch))
        {
            // What a wall has turned aside has been walked already, and is taken back.
            let turned =
                levels.into_iter().skip(1).map(|aside| aside * (self.at - start).dot(aside)).next();
            let (way, left) = turned.map_or((sideways, left), |turned| {
                (sideways * left - turned).normalize_and_length()
            });
            self.step_up(up, (way, left), (start, across));
        }

        let near = self.near();
        let Some(stood) = stood.filter(|_| self.floor_among(&near).is_none()) else { return near };
        // It follows the slope that it was on at any speed. At a crest it must also come down what it
        // climbed past the top.
        let normal = stood.plane.normal;
        let downhill = across * normal.dot(sideways).max(0.0) / normal.dot(up);
        let past_crest = across * self.options.gradient() + (self.at - start).dot(up).max(0.0);
        let along_slopes = past_crest.min(downhill + self.obstacles.size().max_element());
        let distance = match self.options.snap {
            Some(snap) if snap > 0.0 => snap.max(along_slopes),
            Some(_) => 0.0,
            None => along_slopes,
        };
        if distance > 0.0 && self.land(up, distance, (sideways, across)).is_some() {
            self.near()
        } else {
            near
        }
    }

    /// Goes down on to a floor within `distance`, and returns it. With none there, it stays where it is.
    /// It slides back down a steep slope that it has run into by going so far `across`, and with a snap distance
    /// it gets clear of a corner that it is rolling off.
    pub(super) fn land(
        &mut self,
        up: D::Vector,
        distance: f32,
        (sideways, across): (D::Vector, f32),
    ) -> Option<Touch<D>> {
        let (start, travelled) = (self.at, self.log.travelled);
        let (mut way, distance) = (-up, distance.min(MAX_SIZE) + self.skin());
        for _ in 0..MOST_SLOPES {
            let left = distance - (start - self.at).dot(up);
            let Some(&stop) = self.advance(way * left).first() else { break };
            let normal = stop.touch.plane.normal;
            // In space it may have left a ledge beside the slope, and then falls down that.
            let is_thrown = || {
                (self.at - start).reject_from_normalized(up).length() > across + FIRM * self.skin()
            };
            if D::Vector::AXES > 2 && way != -up && is_thrown() {
                break;
            } else if stop.touch.plane.is_floor() {
                return Some(stop.touch);
            } else if normal.dot(sideways) < -LEVEL {
                let uphill = if D::Vector::AXES > 2 {
                    -stop.touch.plane.push_axis(Some(up))
                } else {
                    sideways
                };
                way = uphill * (normal.dot(up) / normal.dot(uphill)) - up;
                continue;
            }
            let width = self.obstacles.size().dot(sideways.abs());
            let is_onwards = |&(way, needed): &Detour<D::Vector>| {
                way.dot(sideways) > 0.0 && needed <= 0.25 * width
            };
            let onwards = stop
                .detours
                .into_iter()
                .flatten()
                .find(is_onwards)
                .filter(|_| self.options.snap.is_some());
            if onwards.and_then(|detour| self.slip_past(detour, None)).is_none() {
                break;
            }
        }
        (self.at, self.log.travelled) = (start, travelled);
        None
    }

    /// Goes up, `sideways` by `distance`, and down again. Unless that ends on a step, it is undone. The whole move
    /// began at `first`, and is to go so far `across`.
    fn step_up(
        &mut self,
        up: D::Vector,
        (sideways, distance): (D::Vector, f32),
        (first, across): (D::Vector, f32),
    ) {
        let (start, travelled, skin) = (self.at, self.log.travelled, self.skin());
        let height =
            self.options.step_height.min(HIGHEST_STEP * self.obstacles.size().max_element());
        let foot = self.obstacles.lowest(start, up);
        let (hits, blocks) = (std::mem::take(&mut self.log.hits), self.blocks.take());
        self.advance(up * (height + skin));
        self.slide(sideways * distance.max(FIRM * skin), Nudge::Never);
        // In space, a wall up there can turn it the way that it has already gone.
        let excess = (self.at - first).reject_from_normalized(up).length() - across;
        if D::Vector::AXES > 2 && excess > FIRM * skin {
            self.advance((start - self.at).reject_from_normalized(up).clamp_length_max(excess));
        }
        let floor = self.land(up, (self.at - start).dot(up) + skin, (D::Vector::ZERO, 0.0));
        // Beside a wall it can go only a part of the way, but it does rise.
        let gone = self.at - start;
        let has_risen = D::Vector::AXES > 2
            && gone.dot(up) > FIRM * skin
            && gone.reject_from_normalized(up).length() > skin;
        let has_stepped = (gone.dot(sideways) > 2.0 * skin || has_risen)
            && floor.is_some_and(|floor| floor.point.dot(up) - foot <= height + skin);

        let on_the_way = std::mem::replace(&mut self.log.hits, hits);
        self.blocks = blocks;
        if has_stepped {
            // The step did not block it after all.
            self.log.hits.retain(|hit| hit.plane.role != Role::Wall);
            on_the_way.into_iter().chain(floor).for_each(|touch| self.note(touch));
        } else {
            (self.at, self.log.travelled) = (start, travelled);
        }
    }

    /// The touch of the body at `at` with `point` of `obstacle`.
    #[inline]
    pub(super) fn touch(
        &self,
        obstacle: &Obstacle<D>,
        at: D::Vector,
        normal: D::Vector,
        point: D::Vector,
    ) -> Touch<D> {
        let mut plane = Plane::new(normal, self.options);
        if self.options.step_height > 0.0
            && plane.role == Role::Wall
            && self.is_perch(at, normal, point)
        {
            plane.role = Role::Perch;
        }
        let (slot, part, is_one_way) = (obstacle.slot, obstacle.part, obstacle.one_way.is_some());
        Touch { slot, part, plane, point, travelled: self.log.travelled, is_one_way }
    }

    /// Whether `point` is the edge of a floor, under the body at `at` and within a step of its foot.
    fn is_perch(&self, at: D::Vector, normal: D::Vector, point: D::Vector) -> bool {
        let Some(up) = self.options.up.filter(|&up| normal.dot(up) > LEVEL) else { return false };
        let (skin, height) = (self.skin(), point.dot(up) - self.obstacles.lowest(at, up));
        let has_floor_there = |obstacle: &Obstacle<D>| {
            let core = obstacle.shape.core();
            let mut floors = core.face_normals().filter(|face| self.options.is_floor(*face));
            floors.any(|face| (core.projection(face)[1] - point.dot(face)).abs() <= skin)
        };
        (2.0 * skin..=self.options.step_height).contains(&height)
            && self
                .obstacles
                .within(Bounds::of_point(point).grown(D::Vector::splat(skin)))
                .any(has_floor_there)
    }
}
