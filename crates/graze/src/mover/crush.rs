//! A body that something has moved into, because there was no room to push it away.
//!
//! It is *pressed* by that collider until the two are apart. The only way out is the one in which it was
//! pushed, whatever has become the shortest since, so it is never thrown aside or through a floor. It can
//! still walk out sideways. A body that ends its move pressed is crushed.

use smallvec::SmallVec;

use super::{
    Past, SLACK, Touch, Walk,
    obstacles::{Obstacle, ends_within},
    planes::{Need, Plane},
    slide::{GRAZING, MOST_SLIDES},
};
use crate::{ConvexCore, ConvexPiece, Dimension, Path, PlacedShape, Vector};

/// A body is squeezed out from between two surfaces at up to this many times their speed, which is when
/// they are 15° from parallel. Between flatter ones it is crushed.
const MOST_SQUEEZED: f32 = 4.0;

/// Two normals whose cosine is above this push the same way.
const SAME_WAY: f32 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Pressed<D: Dimension> {
    pub(super) touch: Touch<D>,
    /// The body is clear of it once its place, along the normal, is at least this. `None` until it is measured.
    pub(super) level: Option<f32>,
}

impl<D: Dimension> Walk<'_, D> {
    pub(super) fn recall_crushers(&mut self, past: &Past<D::Vector>) {
        self.log.pressed.extend(past.crushers.iter().map(|&(slot, normal)| {
            let plane = Plane::new(normal, self.options);
            let (part, point) = (D::NO_PART, self.obstacles.middle(self.at));
            let touch = Touch { slot, part, plane, point, travelled: 0.0, is_one_way: false };
            Pressed { touch, level: None }
        }));
    }

    /// Finds how deep each crusher of the last step now is, and forgets those that have let go.
    pub(super) fn measure_crushers(&mut self) {
        let mut all = std::mem::take(&mut self.log.pressed);
        all.retain_mut(|pressed| {
            pressed.level = pressed.level.or_else(|| self.level_of(&mut pressed.touch));
            pressed.level.is_some()
        });
        self.log.pressed = all;
    }

    /// The level of the collider of `touch`, if the body overlaps it. It also brings `touch` up to date.
    fn level_of(&mut self, touch: &mut Touch<D>) -> Option<f32> {
        let (area, normal) =
            (self.obstacles.area(self.at, D::Vector::ZERO, 0.0), touch.plane.normal);
        self.obstacles.cover(area);
        let (mut depth, slot) = (None::<f32>, touch.slot);
        for (body, obstacle) in
            self.obstacles.pairs(self.at, area).filter(|pair| pair.1.slot == slot)
        {
            let core = obstacle.shape.core();
            let Some(contact) = core.contact_within(&body, 0.0) else { continue };
            // The body comes back from beyond it, until they touch.
            let beyond = core.projection(normal)[1] - body.projection(normal)[0] + self.skin();
            let (path, far) =
                (Path { direction: -normal, length: beyond }, body.moved(normal * beyond));
            let impact = far.cast(path, core, self.obstacles.coordinates(), GRAZING);
            let own = impact.map_or(0.0, |impact| beyond - impact.distance);
            if depth.is_none_or(|depth| own > depth) {
                (depth, touch.part, touch.point) = (Some(own), obstacle.part, contact.point);
            }
        }
        let mut around = self.obstacles.solids_around(self.obstacles.center(self.at));
        // A mesh has no inside, but a closed one that has come down round the body still holds it.
        let is_enclosed = || {
            let center = (self.obstacles.origin + self.obstacles.center(self.at), D::NO_PART);
            let shape = self
                .obstacles
                .scene
                .store()
                .shape(slot)
                .filter(|shape| D::Vector::AXES > 2 && !shape.is_convex());
            shape.is_some_and(|shape| {
                [normal, -normal].into_iter().all(|way| ends_within::<D>(shape, center, way))
            })
        };
        let depth = depth.or_else(|| {
            (around.any(|(solid, _)| solid == slot) || is_enclosed()).then_some(f32::INFINITY)
        })?;
        Some(self.at.dot(normal) + depth)
    }

    /// Whether a side of `obstacle`, which is now where `core` is, belongs to what presses the body and no
    /// longer stops it. That is all of the collider but for a part that the body is clear of and pressed towards.
    #[inline]
    pub(super) fn has_passed_into(
        &self,
        obstacle: &Obstacle<D>,
        core: &D::Core<'_>,
        normal: D::Vector,
    ) -> bool {
        self.log.pressed.iter().filter(|pressed| pressed.touch.slot == obstacle.slot).any(
            |pressed| {
                let (out, skin) = (pressed.touch.plane.normal, self.skin());
                let front = pressed.level.map_or(f32::MIN, |level| {
                    level + self.obstacles.lowest(D::Vector::ZERO, out) + skin
                });
                let is_behind = core.projection(out)[1]
                    <= front.max(-self.obstacles.lowest(self.at, -out) - skin);
                // Only from within is an edge met on its back or its end.
                obstacle.face.is_some_and(|face| face.dot(normal) < SAME_WAY)
                    || self
                        .obstacles
                        .scene
                        .store()
                        .placed(obstacle.slot)
                        .is_back_face(obstacle.part, normal)
                    || normal.dot(out) > SAME_WAY
                    || (normal.dot(out) < -SAME_WAY && is_behind)
                    || self.overlaps_core(core, self.at)
            },
        )
    }

    /// Whether any piece of the body at `at` overlaps or touches `core`.
    pub(super) fn overlaps_core(&self, core: &D::Core<'_>, at: D::Vector) -> bool {
        self.obstacles.body(at).any(|body| core.contact_within(&body, 0.0).is_some())
    }

    /// Whether going `way` is no more than a body may be squeezed by surfaces that advance by `advance`,
    /// besides a `wish` of its own.
    pub(super) fn is_gentle(&self, way: D::Vector, advance: f32, wish: f32) -> bool {
        way.length() <= MOST_SQUEEZED * (advance + self.skin()) + wish
    }

    /// Moves out of the way of all that presses the body, as far as there is room. Another body may also
    /// `need` it to go some way.
    #[inline(never)]
    pub(super) fn escape(&mut self, need: Option<Need<D::Vector>>) {
        let (start, skin) = (self.at, self.skin());
        let mut walls = SmallVec::<[Plane<D::Vector>; 4]>::new();
        for _ in 0..MOST_SLIDES {
            let of_pressed = self.log.pressed.iter().map(|Pressed { touch, level }| {
                let distance =
                    level.unwrap_or(f32::INFINITY) + skin - self.at.dot(touch.plane.normal);
                Need { plane: touch.plane, distance }
            });
            let of_other = need.map(|Need { plane, distance }| Need {
                plane,
                distance: distance - (self.at - start).dot(plane.normal),
            });
            let mut needs: SmallVec<[Need<D::Vector>; 4]> = of_pressed.chain(of_other).collect();
            let deepest = needs.iter().map(|need| need.distance).fold(0.0, f32::max);
            if deepest <= SLACK * skin || deepest.is_infinite() {
                break;
            }
            needs.extend(walls.iter().map(|&plane| Need { plane, distance: 0.0 }));
            let Some(push) =
                self.push_for(&needs).filter(|&push| self.is_gentle(push, deepest, 0.0))
            else {
                break;
            };
            let before = self.at;
            let stops = self.advance(push);
            let Some(first) = stops.first().map(|stop| stop.touch.plane) else { break };
            let left = push - (self.at - before);
            stops.iter().for_each(|stop| self.note_block(stop.touch, left));
            if self.at.distance(before) > skin {
                walls.clear();
            } else if walls.iter().any(|wall| wall.is_like(&first)) {
                break;
            }
            walls.push(first);
        }
        self.log.pushed += self.at - start;
        // A one-way platform that finds no room just passes through.
        let at = self.at;
        self.log.pressed.retain(|Pressed { touch, level }| {
            !touch.is_one_way && level.is_none_or(|level| level - at.dot(touch.plane.normal) > skin)
        });
    }
}
