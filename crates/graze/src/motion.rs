//! The path that a pose takes from one step to the next.
//!
//! Each transform in a chain of ancestors goes from its last value to its new one: its translation and
//! scale along a line, and its rotation by the shorter arc. Mirroring is not motion, and happens at once.

use crate::{Affine, Bounds, Dimension, Vector};

/// A transform that turns and stretches by less than this, in radians, only differs by rounding.
const RIGID: f32 = 4.0 * f32::EPSILON;

/// A collider has leapt if it goes this many times as far as in the step before.
const SUDDEN: f32 = 2.0;

/// One transform of a chain, relative to the one before it.
#[derive(Clone, Copy, Debug)]
struct Link<D: Dimension> {
    from: D::Pose,
    /// Where it ends, but turned back by `turn`.
    to: D::Pose,
    turn: <D::Pose as Affine>::Turn,
    angle: f32,
}

impl<D: Dimension> Link<D> {
    fn new(from: D::Pose, to: D::Pose) -> Self {
        let from = from.mirrored_like(&to);
        let (turn, angle) = from.turn_to(&to);
        Self { from, to: to.turned(turn, -1.0), turn, angle }
    }

    fn at(&self, time: f32) -> D::Pose {
        self.from.zip_with(&self.to, |from, to| from + (to - from) * time).turned(self.turn, time)
    }

    /// How far it turns, in radians, plus the fraction by which it stretches.
    fn turn(&self) -> f32 {
        let stretch =
            |(from, to): (D::Vector, D::Vector)| from.distance(to) / from.length().max(to.length());
        self.angle
            + self.from.columns().zip(self.to.columns()).map(stretch).fold(f32::NAN, f32::max)
    }

    /// No length is multiplied by much more.
    fn scale(&self) -> f32 {
        self.from.columns().chain(self.to.columns()).map(D::Vector::length).fold(0.0, f32::max)
    }
}

/// The path of a pose through one step, from time 0 to time 1.
#[derive(Clone, Debug)]
pub struct Motion<D: Dimension> {
    start: D::Pose,
    end: D::Pose,
    /// From the root down. There are none if nothing turns or stretches.
    links: Vec<Link<D>>,
    /// The sum of the links' turns.
    turn: f32,
    /// What is added to the whole path at its start, and at its end.
    shifts: [D::Vector; 2],
    /// By how much the pose changed in the step before. `None` if no leap is too sudden for it.
    before: Option<D::Pose>,
}

impl<D: Dimension> Motion<D> {
    /// The path from one pose to another, if they differ and are finite.
    #[inline]
    pub fn new(start: D::Pose, end: D::Pose) -> Option<Self> {
        Self::of_chain(&[[start, end]])
    }

    /// The path of the last of a chain of poses, each the child of the one before. Each is given in the
    /// world, at the start and at the end.
    #[inline]
    pub fn of_chain(chain: &[[D::Pose; 2]]) -> Option<Self> {
        let &[start, end] = chain.last()?;
        if start == end || !(start.is_finite() && end.is_finite()) {
            None
        } else if chain.iter().all(|[start, end]| start.has_axes_of(end)) {
            Some(Self::straight(start, end))
        } else {
            Self::turning(chain)
        }
    }

    fn turning(chain: &[[D::Pose; 2]]) -> Option<Self> {
        let (mut links, mut above) = (Vec::new(), [D::Pose::default(); 2]);
        for poses in chain {
            links.push(Link::new(above[0].relative(&poses[0]), above[1].relative(&poses[1])));
            above = *poses;
        }
        let turn: f32 = links.iter().map(Link::turn).sum();
        let start = links.iter().fold(D::Pose::default(), |pose, link| pose.compose(&link.from));
        let end = above[1];
        if !(start.is_finite() && turn.is_finite()) {
            None
        } else if turn > RIGID {
            Some(Self { links, turn, ..Self::straight(start, end) })
        } else {
            Self::new(end.with_translation(start.translation()), end)
        }
    }

    #[inline]
    fn straight(start: D::Pose, end: D::Pose) -> Self {
        Self {
            start,
            end,
            links: Vec::new(),
            turn: 0.0,
            shifts: [D::Vector::ZERO; 2],
            before: None,
        }
    }

    /// `motion`, or standing still, with a shift that goes from the first of `shifts` to the second.
    #[inline]
    pub(crate) fn shifted(motion: Option<Self>, shifts: [D::Vector; 2]) -> Option<Self> {
        let still = || {
            (shifts[0] != shifts[1]).then(|| Self::straight(D::Pose::default(), D::Pose::default()))
        };
        motion.or_else(still).map(|motion| Self { shifts, ..motion })
    }

    /// Says by how much each number of the pose changed in the step before. This one is `pace` times
    /// as long.
    #[inline]
    #[must_use]
    pub fn after(self, before: D::Pose, pace: f32) -> Self {
        Self { before: Some(before.zip_with(&before, |change, _| change * pace)), ..self }
    }

    /// How far it turns and stretches in all, in radians. It is 0 for a straight path.
    #[inline]
    pub(crate) fn turn(&self) -> f32 {
        self.turn
    }

    /// The map that takes each point from where it ends to where it is at `time`, in the frame around
    /// `origin`.
    #[inline]
    pub(crate) fn back_to(&self, time: f32, origin: D::Vector) -> D::Pose {
        let lag = (self.shifts[0] - self.shifts[1]) * (1.0 - time);
        if self.links.is_empty() || time >= 1.0 {
            return ((self.start.translation() - self.end.translation()) * (1.0 - time) + lag)
                .into();
        }
        let then =
            self.links.iter().fold(D::Pose::default(), |pose, link| pose.compose(&link.at(time)));
        let in_frame =
            |pose: D::Pose| pose.with_translation(pose.translation() - origin + self.shifts[1]);
        let back = in_frame(then).compose(&in_frame(self.end).inverse());
        back.with_translation(back.translation() + lag)
    }

    /// How far the point that ends at `point` has come.
    #[inline]
    pub fn travel_to(&self, point: D::Vector) -> D::Vector {
        -self.back_to(0.0, point).translation()
    }

    /// How far the point that starts at `point` has gone by `time`.
    #[inline]
    pub(crate) fn travel_from(&self, point: D::Vector, time: f32) -> D::Vector {
        if self.links.is_empty() {
            return self.travel_to(point) * time;
        }
        let end = self.back_to(0.0, point).inverse_transform_point(D::Vector::ZERO);
        self.back_to(time, point).transform_point(end)
    }

    /// Whether the part of a shape that is nearest to `point` has gone further than `limit`, and much
    /// further than in the step before. The shape ends within `bounds`.
    pub(crate) fn leaps(&self, point: D::Vector, bounds: Bounds<D::Vector>, limit: f32) -> bool {
        let Some(before) = self.before else { return false };
        let point = (point - self.shifts[1]).max(bounds.min).min(bounds.max);
        let local = self.end.inverse_transform_point(point);
        let distance = self.start.transform_point(local).distance(point);
        distance > limit && distance > SUDDEN * before.transform_point(local).length()
    }

    /// How far any point of a shape that ends within `bounds` can leave the line between its two ends,
    /// in a `span` of time.
    pub(crate) fn bend(&self, bounds: Bounds<D::Vector>, span: f32) -> f32 {
        // From the shape up: how far its points are from each link's origin, and how fast they go.
        let corners = bounds.corners().map(|corner| self.end.inverse_transform_point(corner));
        let (mut reach, mut speed) = (corners.map(D::Vector::length).fold(0.0, f32::max), 0.0);
        for link in self.links.iter().rev() {
            let [from, to] = [link.from.translation(), link.to.translation()];
            reach *= link.scale();
            speed = speed * link.scale() + reach * link.turn() + from.distance(to);
            reach += from.length().max(to.length());
        }
        // The acceleration is at most twice the speed times the rate of turn.
        speed * span * (0.25 * self.turn * span).min(0.5)
    }

    /// The bounds of the whole path of a shape that ends within `bounds`.
    pub(crate) fn swept(&self, bounds: Bounds<D::Vector>) -> Bounds<D::Vector> {
        let origin = bounds.center();
        let start = bounds.moved(-origin).mapped(&self.back_to(0.0, origin)).moved(origin);
        let all = start.union(bounds);
        let rounding = 4.0 * f32::EPSILON * all.magnitude();
        let bend = if self.links.is_empty() { 0.0 } else { self.bend(bounds, 1.0) };
        let all = all.grown(D::Vector::splat(bend + rounding));
        if all.min.is_finite() && all.max.is_finite() { all } else { bounds }
    }
}
