//! The path that a pose takes from one step to the next.
//!
//! Each transform in a chain of ancestors goes from its last value to its new one: its translation and
//! scale along a line, and its rotation by the shorter arc. Mirroring is not motion, and happens at once.

use glam::Vec2;

use crate::{Bounds, Pose};

/// A transform that turns and stretches by less than this, in radians, only differs by rounding.
const RIGID: f32 = 4.0 * f32::EPSILON;

/// A collider has leapt if it goes this many times as far as in the step before.
const SUDDEN: f32 = 2.0;

/// One transform of a chain, relative to the one before it.
#[derive(Clone, Copy, Debug)]
struct Link {
    from: Pose,
    /// Where it ends, but turned back by `angle`.
    to: Pose,
    angle: f32,
}

impl Link {
    fn new(from: Pose, to: Pose) -> Self {
        let from = mirrored_like(from, &to);
        let angle = libm::atan2f(from.x_axis.perp_dot(to.x_axis), from.x_axis.dot(to.x_axis));
        Self { from, to: turned(to, -angle), angle }
    }

    fn at(&self, time: f32) -> Pose {
        let axes = self.from.axes() + (self.to.axes() - self.from.axes()) * time;
        let translation =
            self.from.translation + (self.to.translation - self.from.translation) * time;
        turned(Pose::of_axes(axes, translation), self.angle * time)
    }

    /// How far it turns, in radians, plus the fraction by which it stretches.
    fn turn(&self) -> f32 {
        let stretch = |from: Vec2, to: Vec2| from.distance(to) / from.length().max(to.length());
        let Self { from, to, angle } = self;
        angle.abs() + stretch(from.x_axis, to.x_axis).max(stretch(from.y_axis, to.y_axis))
    }

    /// No length is multiplied by much more.
    fn scale(&self) -> f32 {
        let axes = [self.from.x_axis, self.from.y_axis, self.to.x_axis, self.to.y_axis];
        axes.into_iter().map(Vec2::length).fold(0.0, f32::max)
    }
}

fn turned(pose: Pose, angle: f32) -> Pose {
    if angle == 0.0 {
        return pose;
    }
    let (sin, cos) = libm::sincosf(angle);
    let turn = Vec2::new(cos, sin);
    Pose { x_axis: turn.rotate(pose.x_axis), y_axis: turn.rotate(pose.y_axis), ..pose }
}

/// `pose`, mirrored if `other` is. Of the two axes that could be flipped, it takes the one that leaves
/// the smaller turn.
fn mirrored_like(pose: Pose, other: &Pose) -> Pose {
    match pose.x_axis.dot(other.x_axis) {
        _ if pose.winding() == other.winding() => pose,
        ..0.0 => Pose { x_axis: -pose.x_axis, ..pose },
        _ => Pose { y_axis: -pose.y_axis, ..pose },
    }
}

/// The path of a pose through one step, from time 0 to time 1.
#[derive(Clone, Debug)]
pub struct Motion {
    start: Pose,
    end: Pose,
    /// From the root down. There are none if nothing turns or stretches.
    links: Vec<Link>,
    /// The sum of the links' turns.
    turn: f32,
    /// What is added to the whole path at its start, and at its end.
    shifts: [Vec2; 2],
    /// By how much the pose changed in the step before. `None` if no leap is too sudden for it.
    before: Option<Pose>,
}

impl Motion {
    /// The path from one pose to another, if they differ and are finite.
    #[inline]
    pub fn new(start: Pose, end: Pose) -> Option<Self> {
        Self::of_chain(&[[start, end]])
    }

    /// The path of the last of a chain of poses, each the child of the one before. Each is given in the
    /// world, at the start and at the end.
    #[inline]
    pub fn of_chain(chain: &[[Pose; 2]]) -> Option<Self> {
        let &[start, end] = chain.last()?;
        if start == end || !(start.is_finite() && end.is_finite()) {
            None
        } else if chain.iter().all(|[start, end]| start.axes() == end.axes()) {
            Some(Self::straight(start, end))
        } else {
            Self::turning(chain)
        }
    }

    fn turning(chain: &[[Pose; 2]]) -> Option<Self> {
        let (mut links, mut above) = (Vec::new(), [Pose::IDENTITY; 2]);
        for poses in chain {
            links.push(Link::new(above[0].relative(&poses[0]), above[1].relative(&poses[1])));
            above = *poses;
        }
        let turn: f32 = links.iter().map(Link::turn).sum();
        let start = links.iter().fold(Pose::IDENTITY, |pose, link| pose.compose(&link.from));
        let end = above[1];
        if !(start.is_finite() && turn.is_finite()) {
            None
        } else if turn > RIGID {
            Some(Self { links, turn, ..Self::straight(start, end) })
        } else {
            Self::new(Pose { translation: start.translation, ..end }, end)
        }
    }

    #[inline]
    fn straight(start: Pose, end: Pose) -> Self {
        Self { start, end, links: Vec::new(), turn: 0.0, shifts: [Vec2::ZERO; 2], before: None }
    }

    /// `motion`, or standing still, with a shift that goes from the first of `shifts` to the second.
    #[inline]
    pub(crate) fn shifted(motion: Option<Self>, shifts: [Vec2; 2]) -> Option<Self> {
        let still =
            || (shifts[0] != shifts[1]).then(|| Self::straight(Pose::IDENTITY, Pose::IDENTITY));
        motion.or_else(still).map(|motion| Self { shifts, ..motion })
    }

    /// Says by how much each number of the pose changed in the step before. This one is `pace` times
    /// as long.
    #[inline]
    #[must_use]
    pub fn after(self, before: Pose, pace: f32) -> Self {
        Self {
            before: Some(Pose::of_axes(before.axes() * pace, before.translation * pace)),
            ..self
        }
    }

    /// How far it turns and stretches in all, in radians. It is 0 for a straight path.
    #[inline]
    pub(crate) fn turn(&self) -> f32 {
        self.turn
    }

    /// The map that takes each point from where it ends to where it is at `time`, in the frame around
    /// `origin`.
    #[inline]
    pub(crate) fn back_to(&self, time: f32, origin: Vec2) -> Pose {
        let lag = (self.shifts[0] - self.shifts[1]) * (1.0 - time);
        if self.links.is_empty() || time >= 1.0 {
            return ((self.start.translation - self.end.translation) * (1.0 - time) + lag).into();
        }
        let then =
            self.links.iter().fold(Pose::IDENTITY, |pose, link| pose.compose(&link.at(time)));
        let in_frame =
            |pose: Pose| Pose { translation: pose.translation - origin + self.shifts[1], ..pose };
        let back = in_frame(then).compose(&in_frame(self.end).inverse());
        Pose { translation: back.translation + lag, ..back }
    }

    /// How far the point that ends at `point` has come.
    #[inline]
    pub fn travel_to(&self, point: Vec2) -> Vec2 {
        -self.back_to(0.0, point).translation
    }

    /// How far the point that starts at `point` has gone by `time`.
    #[inline]
    pub(crate) fn travel_from(&self, point: Vec2, time: f32) -> Vec2 {
        if self.links.is_empty() {
            return self.travel_to(point) * time;
        }
        let end = self.back_to(0.0, point).inverse_transform_point(Vec2::ZERO);
        self.back_to(time, point).transform_point(end)
    }

    /// Whether the part of a shape that is nearest to `point` has gone further than `limit`, and much
    /// further than in the step before. The shape ends within `bounds`.
    pub(crate) fn leaps(&self, point: Vec2, bounds: Bounds, limit: f32) -> bool {
        let Some(before) = self.before else { return false };
        let point = (point - self.shifts[1]).max(bounds.min).min(bounds.max);
        let local = self.end.inverse_transform_point(point);
        let distance = self.start.transform_point(local).distance(point);
        distance > limit && distance > SUDDEN * before.transform_point(local).length()
    }

    /// How far any point of a shape that ends within `bounds` can leave the line between its two ends,
    /// in a `span` of time.
    pub(crate) fn bend(&self, bounds: Bounds, span: f32) -> f32 {
        // From the shape up: how far its points are from each link's origin, and how fast they go.
        let corners = bounds.corners().map(|corner| self.end.inverse_transform_point(corner));
        let (mut reach, mut speed) =
            (corners.into_iter().map(Vec2::length).fold(0.0, f32::max), 0.0);
        for link in self.links.iter().rev() {
            let [from, to] = [link.from.translation, link.to.translation];
            reach *= link.scale();
            speed = speed * link.scale() + reach * link.turn() + from.distance(to);
            reach += from.length().max(to.length());
        }
        // The acceleration is at most twice the speed times the rate of turn.
        speed * span * (0.25 * self.turn * span).min(0.5)
    }

    /// The bounds of the whole path of a shape that ends within `bounds`.
    pub(crate) fn swept(&self, bounds: Bounds) -> Bounds {
        let origin = bounds.center();
        let start = bounds.moved(-origin).mapped(&self.back_to(0.0, origin)).moved(origin);
        let all = start.union(bounds);
        let rounding = 4.0 * f32::EPSILON * all.magnitude();
        let bend = if self.links.is_empty() { 0.0 } else { self.bend(bounds, 1.0) };
        let all = all.grown(Vec2::splat(bend + rounding));
        if all.min.is_finite() && all.max.is_finite() { all } else { bounds }
    }
}
