//! Bodies that fly in straight lines, and stop at, bounce off or pierce what they meet.
//!
//! A flight is a row of *legs*. Each finds all that the body [`touches`] on its way, by their relative motion,
//! as far as the first that blocks it. It reports what it has [entered](pierce) before that, stops a small gap
//! short, and goes on with the time that is left.

mod occupancy;
mod pierce;
mod targets;
mod touches;

use smallvec::SmallVec;
pub use targets::Traffic;
use touches::Touch;

use crate::{
    Bounds, Dimension, PlacedShape, Vector,
    broad::Slot,
    limits::{MAX_BOUNCES, MIN_SIZE},
    step::Pipeline,
};

/// The gap that a body keeps, as a fraction of its size.
const SKIN: f32 = 1.0 / 4096.0;

/// It is also at least this fraction of the coordinates.
const LEAST_SKIN: f32 = 8.0 * f32::EPSILON;

/// A body leaves a surface at no less than this fraction of its speed, so that rounding does not bring it back.
const LEAST_REBOUND: f32 = 8.0 * f32::EPSILON;

/// It stays clear of a surface that turns for at least this share of a step.
const SHORTEST_HOP: f32 = 1.0 / 16.0;

/// No step is longer, so that its square is finite.
const LONGEST: f32 = 1e18;

/// What a projectile does at a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, PartialEq),
    type_path = "graze2d"
)]
#[non_exhaustive]
pub enum Response {
    /// It stops just short, and its velocity becomes zero.
    #[default]
    Stop,
    /// It is reflected, and flies on.
    Bounce,
    /// It flies on through.
    Pierce,
}

/// How a projectile flies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot<V, Id> {
    /// For each second.
    pub velocity: V,
    /// The layers that it bounces off.
    pub bounce: u32,
    /// The layers that it pierces.
    pub pierce: u32,
    /// The share of its speed into a surface that it bounces back with.
    pub restitution: f32,
    /// A collider or an owner that it never meets.
    pub shooter: Option<Id>,
}

impl<V: Vector, Id> Shot<V, Id> {
    /// Its launch for a step of `seconds`, with no parent and within nothing. `ignored` is its shooter's owner.
    #[inline]
    pub fn launch(&self, slot: Slot, seconds: f32, ignored: Option<u32>) -> Launch<'static, V> {
        let Self { velocity, bounce, pierce, restitution, .. } = *self;
        let (velocity, carried) = (velocity.finite_part(), V::ZERO);
        Launch {
            slot,
            velocity,
            seconds,
            carried,
            bounce,
            pierce,
            restitution,
            ignored,
            inside: &[],
        }
    }
}

/// A projectile at the start of a step.
#[derive(Clone, Copy)]
pub struct Launch<'a, V: Vector> {
    /// Its collider, which takes part.
    pub slot: Slot,
    /// For each second. It is finite.
    pub velocity: V,
    /// How long the step is.
    pub seconds: f32,
    /// How far its parent has taken it since the last step.
    pub carried: V,
    /// The layers that it bounces off.
    pub bounce: u32,
    /// The layers that it pierces, whatever else they are on.
    pub pierce: u32,
    /// The share of its speed into a surface that it bounces back with.
    pub restitution: f32,
    /// An owner whose colliders it does not meet.
    pub ignored: Option<u32>,
    /// The colliders that it has pierced and is still within.
    pub inside: &'a [Slot],
}

/// What a projectile did in a step.
#[derive(Default)]
pub struct Flight<D: Dimension> {
    /// How far it is from where the store has it.
    pub offset: D::Vector,
    /// Its velocity at the end.
    pub velocity: D::Vector,
    /// The surfaces that it met, in the order of time.
    pub strikes: Vec<Strike<D>>,
    /// The colliders that it has pierced and is still within.
    pub inside: SmallVec<[Slot; 2]>,
}

impl<D: Dimension> Flight<D> {
    /// Whether it ended at a surface that stops it.
    pub fn has_stopped(&self) -> bool {
        self.strikes.last().is_some_and(|strike| strike.response == Response::Stop)
    }
}

/// A projectile's meeting with one surface.
#[derive(Clone, Copy)]
pub struct Strike<D: Dimension> {
    /// The collider.
    pub slot: Slot,
    /// Its part or cell.
    pub part: D::Part,
    /// When in the step, from 0 to 1.
    pub time: f32,
    /// Where on the surface, in the world.
    pub point: D::Vector,
    /// The normal, which points out of the surface.
    pub normal: D::Vector,
    /// How far the projectile then was from where the store has it.
    pub offset: D::Vector,
    /// The velocity that it came with.
    pub velocity: D::Vector,
    /// What it did.
    pub response: Response,
}

/// A flight that is under way, in a frame whose origin is the centre of the body as it is placed.
struct Flyer<'a, D: Dimension> {
    pipeline: &'a Pipeline<D>,
    traffic: &'a Traffic<D::Vector>,
    launch: &'a Launch<'a, D::Vector>,
    origin: D::Vector,
    body: SmallVec<[D::Piece<'a>; 1]>,
    bounds: Bounds<D::Vector>,
    time: f32,
    flight: Flight<D>,
    /// What it has met once and does not meet again in this step.
    done_with: SmallVec<[Slot; 2]>,
    /// The pace of the surface that it last bounced off.
    last_surface: D::Vector,
}

impl<D: Dimension> Pipeline<D> {
    /// Flies a projectile through one step, among the colliders as they have been traced and the `traffic`.
    pub fn fly(&self, launch: &Launch<D::Vector>, traffic: &Traffic<D::Vector>) -> Flight<D> {
        let shape = self.store.placed(launch.slot);
        let origin = shape.center();
        let (velocity, inside) = (launch.velocity, launch.inside.into());
        let mut flyer = Flyer {
            pipeline: self,
            traffic,
            launch,
            origin,
            body: shape.convex_pieces(origin),
            bounds: shape.bounds().moved(-origin),
            time: 0.0,
            flight: Flight { offset: -launch.carried, velocity, strikes: Vec::new(), inside },
            done_with: SmallVec::new(),
            last_surface: D::Vector::ZERO,
        };
        if !(0..=MAX_BOUNCES).any(|_| flyer.leg()) {
            // It is caught between two walls that close on it, and keeps none of their speed.
            flyer.flight.velocity = flyer.flight.velocity.clamp_length_max(velocity.length());
        }
        flyer.flight
    }
}

#[inline]
fn skin_of<V: Vector>(bounds: Bounds<V>, coordinates: f32) -> f32 {
    (SKIN * (bounds.max - bounds.min).max_element())
        .max(LEAST_SKIN * coordinates)
        .max(SKIN * MIN_SIZE)
}

impl<D: Dimension> Flyer<'_, D> {
    /// How far it would go in a whole step.
    fn pace(&self) -> D::Vector {
        let motion = self.flight.velocity * self.launch.seconds;
        let excess = (motion.abs().max_element() / LONGEST).max(1.0);
        self.launch.carried + if excess.is_finite() { motion / excess } else { D::Vector::ZERO }
    }

    /// Where this leg has it at `time`.
    fn at(&self, time: f32) -> D::Vector {
        self.flight.offset + self.pace() * (time - self.time)
    }

    fn skin(&self, at: D::Vector) -> f32 {
        skin_of(self.bounds, (self.origin.abs() + at.abs()).max_element())
    }

    /// Flies to the next surface that blocks it. Returns whether the flight is over.
    fn leg(&mut self) -> bool {
        let (blocking, entering) = self.touches();
        let block = self.first_block(blocking);
        let end = block.as_ref().map_or(1.0, |(time, _)| *time);
        self.pierce(entering, end);
        (self.flight.offset, self.time) = (self.at(end), end);
        let Some((_, touch)) = block else { return true };

        // A surface that turns can keep catching up with it.
        let is_same = |last: &Strike<D>| {
            (last.slot, last.part) == (touch.target.slot, touch.part)
                && touch.target.turning.is_some()
        };
        if !self.flight.strikes.last().is_some_and(is_same) {
            self.strike(&touch, end);
        }
        if touch.target.response == Response::Bounce {
            self.bounce(&touch);
        } else {
            self.flight.velocity = D::Vector::ZERO;
            self.flight.offset += self.launch.carried * (1.0 - end);
        }
        touch.target.response == Response::Stop
    }

    fn strike(&mut self, touch: &Touch<D>, time: f32) {
        self.flight.strikes.push(Strike {
            slot: touch.target.slot,
            part: touch.part,
            time,
            point: self.origin + touch.point,
            normal: touch.normal + D::Vector::ZERO,
            offset: self.at(time),
            velocity: self.flight.velocity,
            response: touch.target.response,
        });
    }

    fn bounce(&mut self, touch: &Touch<D>) {
        let Launch { seconds, carried, restitution, .. } = *self.launch;
        let Touch { target, normal, is_inside, .. } = touch;
        // What has moved into it would speed it up in every step.
        let surface = if *is_inside {
            D::Vector::ZERO
        } else {
            target.pace_at(touch.point, touch.time, self.origin)
        };
        let relative = self.flight.velocity + (carried - surface) / seconds;
        let closing = (-relative.dot(*normal)).max(0.0);
        // A bat that drives it against a wall would speed it up without end, so it does that once in a step.
        let approach = (surface - std::mem::replace(&mut self.last_surface, surface)).dot(*normal);
        let is_squeezed = approach > 0.01 * surface.length()
            && self.flight.strikes.iter().rev().skip(1).any(|strike| strike.slot == target.slot);
        let gain = if is_squeezed { 2.0 * approach / seconds } else { 0.0 };
        let rebound = (closing * restitution - gain).max(LEAST_REBOUND * relative.length());
        // A surface that turns comes after it. It leaves fast enough to stay ahead of that for a while.
        let rebound = target.turning.map_or(rebound, |motion| {
            let Bounds { min, max } = target.shape.bounds();
            let speeds = 2.0 * relative.length()
                + (motion.turn() * min.distance(max) + surface.length()) / seconds;
            rebound.max(0.5 * SHORTEST_HOP * motion.turn() * speeds)
        });
        // Another projectile bounces too, as one of equal mass.
        let share = if target.is_projectile { 0.5 } else { 1.0 };
        let velocity =
            self.flight.velocity + *normal * (share * (closing + rebound)) + D::Vector::ZERO;
        if velocity.is_finite() {
            self.flight.velocity = velocity;
        }
        if target.is_projectile || (*is_inside && target.moves()) {
            self.done_with.push(target.slot);
        }
    }
}
