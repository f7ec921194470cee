//! What becomes of a body's velocity from one move to the next.
//!
//! Many games set the velocity across anew in each step, and only add to the fall. What must outlast
//! that is kept here, so that they get the same motion at any frame rate.

use super::{Body, Move, MoveSettings, Origin};
use crate::{Dimension, Vector, store::Store};

/// The part of a body's motion that is not in its velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Momentum<V: Vector> {
    /// The velocity across that it took from the floor that it left.
    drift: V,
    /// Its velocity before and after a slope that it creeps down turned that.
    turned: Option<[V; 2]>,
}

impl<V: Vector> Momentum<V> {
    /// Restores the fall that a slope turned into a `velocity` across, if the game has undone that.
    #[inline]
    pub fn resume(&self, velocity: &mut V, options: &MoveSettings<V>) {
        if let Some(([before, after], up)) = self.turned.zip(options.up) {
            let distance_across =
                |other: V| (*velocity - other).reject_from_normalized(up).length();
            let has_jumped = velocity.dot(up) > after.dot(up).max(0.0);
            if distance_across(before) < distance_across(after) && !has_jumped {
                *velocity += up * (before - after).dot(up);
            }
        }
    }

    /// Adds its drift in `seconds` to the motion of `body`. One that has been put elsewhere loses that.
    #[inline]
    pub fn drift<D: Dimension<Vector = V>>(
        &mut self,
        body: &mut Body<D>,
        store: &Store<D>,
        seconds: f32,
    ) {
        if self.drift != D::Vector::ZERO && body.origin(store) == Origin::Placed {
            self.drift = D::Vector::ZERO;
        }
        body.motion += self.drift * seconds;
    }

    /// Clips `velocity` by a move that took `seconds`, and returns the momentum after it.
    #[inline]
    pub fn after<D: Dimension<Vector = V>>(
        &self,
        done: &Move<D>,
        (velocity, was_on_floor): (&mut D::Vector, bool),
        options: &MoveSettings<D::Vector>,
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
            return Self {
                drift: D::Vector::ZERO,
                turned: is_turned.then_some([before, *velocity]),
            };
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

impl<D: Dimension> Move<D> {
    /// The velocity of the point underfoot, in a step that took `seconds`.
    #[inline]
    pub fn floor_velocity(&self, seconds: f32) -> D::Vector {
        per_second(self.floor_travel, seconds)
    }
}

#[inline]
fn per_second<V: Vector>(travel: V, seconds: f32) -> V {
    Some(travel / seconds + V::ZERO).filter(|velocity| velocity.is_finite()).unwrap_or_default()
}
