//! What becomes of a body's velocity from one move to the next.
//!
//! Many games set the velocity across anew in each step, and only add to the fall. What must outlast
//! that is kept here, so that they get the same motion at any frame rate.

use glam::Vec2;

use super::{Body, Move, MoveOptions, Origin};
use crate::store::Store;

/// The part of a body's motion that is not in its velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Momentum {
    /// The velocity across that it took from the floor that it left.
    drift: Vec2,
    /// Its velocity before and after a slope that it creeps down turned that.
    turned: Option<[Vec2; 2]>,
}

impl Momentum {
    /// Restores the fall that a slope turned into a `velocity` across, if the game has undone that.
    #[inline]
    pub fn resume(&self, velocity: &mut Vec2, options: &MoveOptions) {
        if let Some(([before, after], up)) = self.turned.zip(options.up) {
            let distance_across =
                |other: Vec2| (*velocity - other).reject_from_normalized(up).length();
            let has_jumped = velocity.dot(up) > after.dot(up).max(0.0);
            if distance_across(before) < distance_across(after) && !has_jumped {
                *velocity += up * (before - after).dot(up);
            }
        }
    }

    /// Adds its drift in `seconds` to the motion of `body`. One that has been put elsewhere loses that.
    #[inline]
    pub fn drift(&mut self, body: &mut Body, store: &Store, seconds: f32) {
        if self.drift != Vec2::ZERO && body.origin(store) == Origin::Placed {
            self.drift = Vec2::ZERO;
        }
        body.motion += self.drift * seconds;
    }

    /// Clips `velocity` by a move that took `seconds`, and returns the momentum after it.
    #[inline]
    pub fn after(
        &self,
        done: &Move,
        (velocity, was_on_floor): (&mut Vec2, bool),
        options: &MoveOptions,
        seconds: f32,
    ) -> Self {
        let before = std::mem::replace(velocity, done.planes.clip(*velocity));
        let Some(up) = options.up else { return Self::default() };
        if let Some((_, floor)) = done.floor {
            // On a floor, the velocity is relative to that.
            let rise = done.floor_velocity(seconds).dot(up).min(velocity.dot(up));
            if !was_on_floor && rise > 0.0 {
                *velocity -= up * rise;
            }
            let is_turned = options.creeps && done.wall.is_none() && floor.normal != up;
            return Self { drift: Vec2::ZERO, turned: is_turned.then_some([before, *velocity]) };
        }
        let mut drift = self.drift;
        if let Some(carried) =
            done.carried.filter(|_| options.keeps_floor_velocity && !done.is_crushed)
        {
            drift = per_second(carried, seconds);
            *velocity = done.planes.clip(*velocity + up * drift.dot(up));
        }
        Self {
            drift: done.planes.clip(drift.reject_from_normalized(up)).reject_from_normalized(up),
            turned: None,
        }
    }
}

impl Move {
    /// The velocity of the point underfoot, in a step that took `seconds`.
    #[inline]
    pub fn floor_velocity(&self, seconds: f32) -> Vec2 {
        per_second(self.floor_travel, seconds)
    }
}

#[inline]
fn per_second(travel: Vec2, seconds: f32) -> Vec2 {
    Some(travel / seconds + Vec2::ZERO).filter(|velocity| velocity.is_finite()).unwrap_or_default()
}
