//! What a body does on a floor: step up, keep to the ground, drop through it, and ride it.

use glam::Vec2;

use super::{
    Touch, Walk,
    obstacles::Obstacle,
    planes::{LEVEL, Plane, Role},
    settle::AllNear,
    within_reason,
};
use crate::{Bounds, CollisionLayers, broad::Slot};

/// In skins: how far a body goes on to a step at least, and into a platform that it drops through.
/// Both are more than it would slip off, or be lifted back.
const FIRM: f32 = 5.0;

/// A floor that has turned further in one move than the angle of this cosine was flipped or replaced,
/// and its turn is not followed.
const FLIPPED: f32 = 0.7;

/// Where a body stood on a collider, and where that collider then was.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Foothold {
    center: Vec2,
    axis: Vec2,
    /// From the centre.
    arm: Vec2,
}

impl<F: Fn(Slot, CollisionLayers) -> bool> Walk<'_, F> {
    /// Moves by `motion` from a place where it `stood` on a floor or not, and returns what is then near.
    pub(super) fn walk(&mut self, motion: Vec2, stood: Option<Touch>) -> AllNear {
        self.obstacles.heeds_one_way = !self.options.drops;
        let drops = self.options.drops && stood.is_some_and(|floor| floor.is_one_way);
        if let Some(floor) = stood.filter(|_| drops) {
            self.advance(floor.plane.normal * (-FIRM * self.skin()));
        }
        let start = self.at;
        self.slide(motion);
        let Some(up) = self.options.up.filter(|&up| motion.dot(up) <= 0.0 && !drops) else {
            return self.near();
        };

        let sideways = up.perp() * motion.dot(up.perp()).signum();
        let (across, hit) =
            (motion.dot(sideways), |role| self.hits.iter().any(|hit| hit.plane.role == role));
        let is_grounded = stood.is_some() || hit(Role::Floor);
        let left = across - (self.at - start).dot(sideways);
        if self.options.step_height > 0.0
            && is_grounded
            && left > LEVEL * across
            && (hit(Role::Wall) || hit(Role::Perch))
        {
            self.step_up(up, sideways, left);
        }

        let near = self.near();
        if stood.is_none()
            || near.iter().any(|near| self.touches(near) && near.touch.plane.is_floor())
        {
            return near;
        }
        // At a crest it must also come down what it climbed past the top.
        let along_slopes = (across * self.options.gradient() + (self.at - start).dot(up).max(0.0))
            .min(self.obstacles.size().max_element());
        let distance = self.options.snap.unwrap_or(along_slopes);
        if distance > 0.0 && self.land(up, distance).is_some() { self.near() } else { near }
    }

    /// Goes down on to a floor within `distance`, and returns it. With none there, it stays where it is.
    fn land(&mut self, up: Vec2, distance: f32) -> Option<Touch> {
        let before = (self.at, self.travelled);
        let stops = self.advance(within_reason(up * -(distance + self.skin())));
        let floor = stops.first().map(|stop| stop.touch).filter(|touch| touch.plane.is_floor());
        if floor.is_none() {
            (self.at, self.travelled) = before;
        }
        floor
    }

    /// Goes up, `sideways` by `distance`, and down again. Unless that ends on a step, it is undone.
    fn step_up(&mut self, up: Vec2, sideways: Vec2, distance: f32) {
        let (start, travelled, skin) = (self.at, self.travelled, self.skin());
        let (foot, height) = (self.obstacles.lowest(start, up), self.options.step_height);
        let hits = std::mem::take(&mut self.hits);
        self.advance(within_reason(up * (height + skin)));
        self.slide(sideways * distance.max(FIRM * skin));
        let floor = self.land(up, (self.at - start).dot(up) + skin);
        let has_stepped = (self.at - start).dot(sideways) > 2.0 * skin
            && floor.is_some_and(|floor| floor.point.dot(up) - foot <= height + skin);

        let on_the_way = std::mem::replace(&mut self.hits, hits);
        if has_stepped {
            // The step did not block it after all.
            self.hits.retain(|hit| hit.plane.role != Role::Wall);
            on_the_way.into_iter().chain(floor).for_each(|touch| self.note(touch));
        } else {
            (self.at, self.travelled) = (start, travelled);
        }
    }

    /// The touch of the body at `at` with `point` of `obstacle`.
    #[inline]
    pub(super) fn touch(&self, obstacle: &Obstacle, at: Vec2, normal: Vec2, point: Vec2) -> Touch {
        let mut plane = Plane::new(normal, self.options);
        if self.options.step_height > 0.0
            && plane.role == Role::Wall
            && self.is_perch(at, normal, point)
        {
            plane.role = Role::Perch;
        }
        let (slot, part, is_one_way) = (obstacle.slot, obstacle.part, obstacle.one_way.is_some());
        Touch { slot, part, plane, point, travelled: self.travelled, is_one_way }
    }

    /// Whether `point` is the edge of a floor, under the body at `at` and within a step of its foot.
    fn is_perch(&self, at: Vec2, normal: Vec2, point: Vec2) -> bool {
        let Some(up) = self.options.up.filter(|&up| normal.dot(up) > LEVEL) else { return false };
        let (skin, height) = (self.skin(), point.dot(up) - self.obstacles.lowest(at, up));
        let has_floor_there = |obstacle: &Obstacle| {
            let core = obstacle.shape.core();
            let mut floors =
                core.edge_normals().filter(|face| self.options.is_walkable(face.dot(up)));
            floors.any(|face| (core.shadow(face)[1] - point.dot(face)).abs() <= skin)
        };
        (2.0 * skin..=self.options.step_height).contains(&height)
            && self
                .obstacles
                .within(Bounds::of_point(point).grown(Vec2::splat(skin)))
                .any(has_floor_there)
    }

    pub(super) fn foothold(&self, floor: &Touch) -> Option<Foothold> {
        let map = self.obstacles.query.store.shape(floor.slot)?.map;
        let arm = (self.obstacles.origin - map.translation) + floor.point;
        Some(Foothold { center: map.translation, axis: map.x_axis, arm })
    }

    /// Follows the point at which the body stood on the collider in `slot`.
    pub(super) fn ride(&mut self, slot: Slot, foothold: &Foothold) {
        let Some(map) = self.obstacles.query.store.shape(slot).map(|shape| shape.map) else {
            return;
        };
        let [then, now] = [foothold.axis, map.x_axis].map(Vec2::normalize_or_zero);
        let turn = Vec2::new(then.dot(now), then.perp_dot(now));
        let has_turned = turn.x > FLIPPED && turn.y != 0.0;
        let swing = if has_turned { turn.rotate(foothold.arm) - foothold.arm } else { Vec2::ZERO };
        let carry = within_reason(map.translation - foothold.center + swing);
        let Some(up) = self.options.up.filter(|_| has_turned) else {
            return self.slide_ignoring(slot, carry);
        };
        // The body does not turn, so a corner of it would dig in. It is lifted clear, and set down.
        let lift = turn.y.abs() * self.obstacles.size().element_sum();
        self.slide_ignoring(slot, carry + up * lift);
        if self.land(up, 2.0 * lift).is_none() {
            self.advance(up * -lift);
        }
    }
}
