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
};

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

    /// How far each swept collider that moved in the last step did so.
    pub fn paths(&self) -> &[(Slot, Vec2)] {
        &self.paths
    }

    /// Widens the bounds of what has moved to its whole path, if it is swept or can meet something
    /// that is. The next step places it again, and so takes that back.
    pub(super) fn widen_bounds(&mut self) {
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

    /// When in this step the two first met, from 0 to 1, and their contact then. That takes a swept
    /// side that has not jumped, some relative motion, and that they were apart at the start.
    #[inline]
    pub(super) fn impact(&self, pair: &Pair) -> Option<(f32, Contact)> {
        let [a, b] = pair.slots;
        let is_swept = |slot: Slot| {
            let flags = self.flags[slot as usize];
            let has_jumped = flags & flag::HAS_START != 0 && self.starts[slot as usize].is_nan();
            flags & flag::SWEPT != 0 && !has_jumped
        };
        if self.swept == 0 || !(is_swept(a) || is_swept(b)) {
            return None;
        }
        let [motion, other_motion] = pair.slots.map(|slot| self.motion(slot).unwrap_or_default());
        let relative = motion - other_motion;
        let path = Path::new(relative, relative.as_dvec2().length() as f32)?;
        let impact = path.of_shape(self.shape(a)?, -relative, self.shape(b)?)?;
        let fraction = impact.distance / path.length;
        let point = impact.point - other_motion * (1.0 - fraction);
        (!impact.started_inside && fraction.is_finite())
            .then(|| (fraction, Contact::new(-impact.normal, 0.0, point)))
    }

    /// How far a collider has travelled since the last step, if at all.
    #[inline]
    fn motion(&self, slot: Slot) -> Option<Vec2> {
        const MOVED: u8 = flag::ACTIVE | flag::CHANGED | flag::HAS_START;
        if self.flags[slot as usize] & MOVED != MOVED {
            return None;
        }
        let motion = self.shape(slot)?.map.translation - self.starts[slot as usize];
        (motion.is_finite() && motion != Vec2::ZERO).then_some(motion)
    }
}
