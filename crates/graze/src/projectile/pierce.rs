//! Which touches with what a projectile pierces are entries.
//!
//! It enters a collider when it was clear of all of that just before. So the edges of one wall give one
//! entry, and the walls of one grid give one each.

use super::{
    Flyer, Response,
    targets::Target,
    touches::{FLUSH, Touch},
};
use crate::{Affine, Dimension, PlacedShape, Vector};

/// What turns by fewer radians than this in a step does not come round to a body that has left it.
const SLIGHT_TURN: f32 = 0.25;

impl<'a, D: Dimension> Flyer<'a, D> {
    /// Whether the body is on its way through a convex target, which it cannot enter again on this leg.
    pub(super) fn is_passing_through(&self, target: Target<D>) -> bool {
        let own = self.bounds.moved(self.origin + self.flight.offset);
        target.response == Response::Pierce
            && self.flight.inside.contains(&target.slot)
            && target.shape.is_convex()
            && self.body.len() == 1
            && target.turning.is_none_or(|path| path.turn() < SLIGHT_TURN)
            // The game may have put either somewhere else.
            && own.intersects(&self.pipeline.store.proxies().get(target.slot).bounds)
    }

    /// The gap within which the body may have been found to enter `target`.
    fn reach(&self, target: Target<D>, skin: f32) -> f32 {
        target.turning.map_or(skin, |_| 2.0 * self.turning_skin(target))
    }

    /// Reports each entry among `touches`, which are in the order of time, up to the time `end`.
    pub(super) fn pierce(&mut self, touches: Vec<Touch<'a, D>>, end: f32) {
        let mut entries = Vec::<&Touch<'a, D>>::new();
        for touch in touches.iter().take_while(|touch| touch.time <= end) {
            let (target, slot) = (touch.target, touch.target.slot);
            let is_at_once = |other: &&Touch<'a, D>| {
                (other.time - touch.time).abs() <= 4.0 * touch.lead.max(other.lead)
            };
            let before = (touch.time - 4.0 * touch.lead).max(self.time);
            let is_within = self.flight.inside.contains(&slot)
                && (entries
                    .iter()
                    .copied()
                    .filter(is_at_once)
                    .any(|other| other.target.slot == slot)
                    || self.is_near(
                        target,
                        before,
                        self.at(before),
                        self.reach(target, touch.skin),
                    ));
            if is_within {
                continue;
            }
            // Of the flush pieces that it meets at once, it enters the one under its centre.
            let center = self.at(touch.time) + self.bounds.center();
            let is_flush = |other: &&Touch<'a, D>| {
                other.normal.dot(touch.normal) >= FLUSH && other.hides(touch) && touch.hides(other)
            };
            let is_better =
                |other: &Touch<'a, D>| other.time <= end && other.rank(center) < touch.rank(center);
            let mut flush = touches.iter().filter(is_at_once).filter(is_flush);
            if !touch.is_inside && flush.any(is_better) {
                if !touches
                    .iter()
                    .filter(is_at_once)
                    .filter(is_flush)
                    .any(|other| is_better(other) && other.target.slot == slot)
                {
                    self.enter(slot);
                }
                continue;
            }
            if touch.is_inside || !self.is_at_seam(touch) {
                self.strike(touch, touch.time);
            }
            self.enter(slot);
            entries.push(touch);
        }

        let mut inside = std::mem::take(&mut self.flight.inside);
        let (at, skin) = (self.at(end), self.skin(self.at(end)));
        inside.retain(|&mut slot| {
            self.target(slot)
                .is_some_and(|target| self.is_near(target, end, at, self.reach(target, skin)))
        });
        self.flight.inside = inside;
    }

    fn enter(&mut self, slot: u32) {
        if !self.flight.inside.contains(&slot) {
            self.flight.inside.push(slot);
        }
    }

    /// Whether `touch` is with a corner that lies on the surface of a collider which the body has already entered.
    fn is_at_seam(&self, touch: &Touch<'a, D>) -> bool {
        let others = self.flight.inside.iter().filter(|&&slot| slot != touch.target.slot);
        !touch.is_on_face
            && others.filter_map(|&slot| self.target(slot)).any(|other| {
                let point = self.origin
                    + other.at(touch.time, self.origin).inverse_transform_point(touch.point);
                let gap = D::Shape::point(point).map(|dot| other.shape.gap(&dot).distance);
                gap.is_some_and(|gap| gap.abs() <= touch.skin)
            })
    }
}
