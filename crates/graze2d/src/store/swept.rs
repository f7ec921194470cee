//! Swept colliders: the path of each since the last step, and what it met on the way.
//!
//! A path is the straight line from where the shape's centre was to where it is. The shape travels
//! it as it is turned and scaled at the end.

use glam::Vec2;

use super::Store;
use crate::{
    Bounds, CollisionLayers, Contact,
    broad::{Pair, Slot, flag},
    narrow::Path,
    pairs::OverlapList,
};

/// A cast can stop short by this fraction of the coordinates.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

impl Store {
    /// Sets whether a collider is tested along its path.
    pub fn set_swept(&mut self, slot: Slot, is_swept: bool) {
        let flags = &mut self.flags[slot as usize];
        if (*flags & flag::SWEPT != 0) != is_swept {
            *flags ^= flag::SWEPT;
            self.swept = if is_swept { self.swept + 1 } else { self.swept - 1 };
            self.keep_paths();
        }
    }

    /// How far each swept collider that moved in the last step did so.
    pub fn paths(&self) -> &[(Slot, Vec2)] {
        &self.paths
    }

    /// Widens the bounds of what has moved to its whole path, if it is swept or can meet something
    /// that is. The next step places it again, and so takes that back.
    pub(crate) fn widen_bounds(&mut self) {
        self.paths.clear();
        if self.swept == 0 {
            return;
        }
        let swept =
            self.flags.iter().zip(&self.proxies).filter(|(flags, _)| **flags & flag::SWEPT != 0);
        let layers =
            swept.fold(CollisionLayers::NONE, |layers, (_, proxy)| layers.union(proxy.layers));
        for slot in 0..self.flags.len() {
            let Some(motion) = self.travel(slot as Slot) else { continue };
            let (is_swept, proxy) = (self.flags[slot] & flag::SWEPT != 0, self.proxies[slot]);
            if is_swept || proxy.layers.meets(layers) {
                // A little more, for the rounding of the motion.
                let Bounds { min, max } = proxy.bounds.along(motion * -(1.0 + 4.0 * f32::EPSILON));
                self.widen(
                    slot as Slot,
                    Bounds { min: min.max(Vec2::MIN), max: max.min(Vec2::MAX) },
                );
            }
            if is_swept {
                self.paths.push((slot as Slot, motion));
            }
        }
    }

    /// The contact at impact of two that do not collide at the end of the step, if they met on the way.
    #[inline]
    pub(crate) fn crossing(&self, pair: &Pair, last: &OverlapList) -> Option<Contact> {
        let (fraction, contact) = self.impact(pair, last)?;
        // Two that end as they met, and still closing, have only come to touch. They meet in the next
        // step, if at all.
        let [a, b] = pair.slots;
        let (shape, other) = (self.shape(a)?, self.shape(b)?);
        let relative = self.travel(a).unwrap_or_default() - self.travel(b).unwrap_or_default();
        let has_passed = if shape.is_convex() && other.is_convex() {
            shape.separation(other).normal.dot(relative) <= 0.0
        } else {
            let coordinates =
                shape.bounds().magnitude().min(other.bounds().magnitude()) + relative.length();
            (1.0 - fraction) * contact.normal.dot(relative) > ROUNDING * coordinates
        };
        (fraction < 1.0 && has_passed).then_some(contact)
    }

    /// When in this step the two first met, from 0 to 1, and their contact then. That takes a swept
    /// side that has not jumped, and some relative motion. `last` is the last step's overlaps.
    #[inline]
    pub(crate) fn impact(&self, pair: &Pair, last: &OverlapList) -> Option<(f32, Contact)> {
        if self.swept == 0 { None } else { self.cast_pair(pair, last) }
    }

    fn cast_pair(&self, pair: &Pair, last: &OverlapList) -> Option<(f32, Contact)> {
        let [a, b] = pair.slots;
        let is_swept =
            |slot: Slot| self.flags[slot as usize] & flag::SWEPT != 0 && self.start(slot).is_some();
        if !(is_swept(a) || is_swept(b)) {
            return None;
        }
        let [motion, other_motion] = pair.slots.map(|slot| self.travel(slot).unwrap_or_default());
        let relative = motion - other_motion;
        let path = Path::new(relative, relative.as_dvec2().length() as f32)?;
        let impact = path.of_shape(self.shape(a)?, -relative, self.shape(b)?)?;
        let fraction = impact.distance / path.length;
        let point = impact.point - other_motion * (1.0 - fraction);
        // A shape that has turned or grown can start inside what it was clear of.
        let is_new = || last.get(pair).is_none() && impact.normal.dot(relative) < 0.0;
        let has_met = fraction.is_finite() && (!impact.started_inside || is_new());
        let parts = [impact.own_part, impact.part.into()];
        has_met.then(|| (fraction, Contact::new(-impact.normal, 0.0, point).with_part_ids(parts)))
    }

    /// How far the centre of a collider's shape has travelled since the last step, if at all.
    #[inline]
    fn travel(&self, slot: Slot) -> Option<Vec2> {
        if !(self.proxies().has_changed(slot) && self.has_moved(slot)) {
            return None;
        }
        let shape = self.shape(slot)?;
        let start = self.start(slot)?.pose.transform_point(shape.local_center());
        let travel = shape.map.translation - start;
        (travel.is_finite() && travel != Vec2::ZERO).then_some(travel)
    }
}
