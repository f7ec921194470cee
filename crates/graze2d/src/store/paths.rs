//! Swept colliders: the path of each since the last step, and what it met on the way.
//!
//! A path is the straight line from where the shape's centre was to where it is. The shape travels
//! it as it is turned and scaled at the end.

use glam::Vec2;

use super::Store;
use crate::{
    CollisionLayers, Contact,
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
        }
    }

    /// Says that a collider did not travel to where the next step will find it.
    pub fn teleport(&mut self, slot: Slot) {
        self.starts[slot as usize] = Vec2::NAN;
        self.flags[slot as usize] |= flag::HAS_START;
    }

    /// Says that a collider has travelled by `motion` to where it has just been placed.
    pub fn set_motion(&mut self, slot: Slot, motion: Vec2) {
        if let Some(shape) = self.shape(slot) {
            self.starts[slot as usize] = shape.map.translation - motion;
            self.flags[slot as usize] |= flag::HAS_START | flag::CHANGED;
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
            let Some(motion) = self.motion(slot as Slot) else { continue };
            let (is_swept, proxy) = (self.flags[slot] & flag::SWEPT != 0, &mut self.proxies[slot]);
            if is_swept || proxy.layers.meets(layers) {
                // A little more, for the rounding of the motion.
                let back = motion * -(1.0 + 4.0 * f32::EPSILON);
                proxy.bounds.min = (proxy.bounds.min + back.min(Vec2::ZERO)).max(Vec2::MIN);
                proxy.bounds.max = (proxy.bounds.max + back.max(Vec2::ZERO)).min(Vec2::MAX);
                self.flags[slot] |= flag::STALE;
                self.stale += 1;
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
        let relative = self.motion(a).unwrap_or_default() - self.motion(b).unwrap_or_default();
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
        let is_swept = |slot: Slot| {
            let flags = self.flags[slot as usize];
            let has_jumped = flags & flag::HAS_START != 0 && self.starts[slot as usize].is_nan();
            flags & flag::SWEPT != 0 && !has_jumped
        };
        if !(is_swept(a) || is_swept(b)) {
            return None;
        }
        let [motion, other_motion] = pair.slots.map(|slot| self.motion(slot).unwrap_or_default());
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

    /// How far a collider has travelled since the last step, if at all. Right after a step, it is how
    /// far it did so in that step.
    #[inline]
    pub(crate) fn motion(&self, slot: Slot) -> Option<Vec2> {
        const MOVED: u8 = flag::ACTIVE | flag::CHANGED | flag::HAS_START;
        if self.last_flags.get(slot as usize).unwrap_or(&self.flags[slot as usize]) & MOVED != MOVED
        {
            return None;
        }
        let motion = self.shape(slot)?.map.translation - self.starts[slot as usize];
        (motion.is_finite() && motion != Vec2::ZERO).then_some(motion)
    }
}
