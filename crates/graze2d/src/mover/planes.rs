//! What is left of a motion among the planes that touch, and the least push that satisfies them.
//!
//! In two dimensions an answer lies on at most two planes, so both are found exactly, by trying each.

use glam::Vec2;
use smallvec::SmallVec;

use super::MoveOptions;

/// Directions within this many radians are alike, and a motion this close to a plane runs along it.
pub(super) const LEVEL: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Role {
    Floor,
    /// The corner of a step, on which a round body rests as on a floor, but which it cannot slide up.
    Perch,
    Wall,
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Plane {
    /// It points out of the obstacle.
    pub(super) normal: Vec2,
    pub(super) role: Role,
}

impl Plane {
    #[inline]
    pub(super) fn new(normal: Vec2, options: &MoveOptions) -> Self {
        let role = match options.up.map(|up| normal.dot(up)) {
            Some(rise) if options.is_walkable(rise) => Role::Floor,
            Some(rise) if options.is_walkable(-rise) => Role::Ceiling,
            _ => Role::Wall,
        };
        Self { normal, role }
    }

    #[inline]
    pub(super) fn is_floor(&self) -> bool {
        matches!(self.role, Role::Floor | Role::Perch)
    }

    #[inline]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.normal.abs_diff_eq(other.normal, LEVEL)
    }

    #[inline]
    fn opposes(&self, motion: Vec2) -> bool {
        motion.dot(self.normal) < -LEVEL * motion.abs().max_element()
    }

    /// What is left of a `motion` that goes into this plane.
    #[inline]
    fn deflect(&self, motion: Vec2, up: Option<Vec2>, creeps: bool) -> Vec2 {
        let along = self.normal.perp();
        let Some(up) = up else { return along * motion.dot(along) };
        let (rise, climb) = (self.normal.dot(up), motion.dot(up));
        let across = motion - up * climb;
        let is_inwards = across.dot(self.normal) < 0.0;
        match self.role {
            Role::Floor if !creeps => across - up * (across.dot(self.normal) / rise),
            Role::Perch if !is_inwards => across,
            Role::Perch if climb <= 0.0 => Vec2::ZERO,
            // Pushing against a steep slope neither lifts a body nor holds it there.
            Role::Wall | Role::Perch if rise > LEVEL && is_inwards => {
                along * if climb > 0.0 { climb / along.dot(up) } else { climb * along.dot(up) }
            }
            _ => along * motion.dot(along),
        }
    }
}

/// What is left of `motion` that goes into none of `planes`.
#[inline]
pub(super) fn deflect(motion: Vec2, planes: &[Plane], up: Option<Vec2>, creeps: bool) -> Vec2 {
    let mut opposing =
        planes.iter().rev().filter(|plane| motion.dot(plane.normal) < 0.0).peekable();
    if opposing.peek().is_none() {
        return motion;
    }
    let mut ways = opposing.map(|plane| plane.deflect(motion, up, creeps));
    ways.find(|&way| !planes.iter().any(|plane| plane.opposes(way))).unwrap_or_default()
}

/// The shortest push that goes at least each distance along its normal, within `slack`, if any does.
pub(super) fn least_push(needs: &[(Vec2, f32)], slack: f32) -> Option<Vec2> {
    let singles = needs.iter().map(|&(normal, need)| normal * need);
    let pairs = needs.iter().enumerate().flat_map(|(index, &(a, need_a))| {
        let crossing = needs[..index].iter().filter(move |(b, _)| a.perp_dot(*b).abs() > LEVEL);
        crossing.map(move |&(b, need_b)| (a.perp() * need_b - b.perp() * need_a) / a.perp_dot(b))
    });
    let pushes = [Vec2::ZERO].into_iter().chain(singles).chain(pairs);
    pushes
        .filter(|push| needs.iter().all(|&(normal, need)| push.dot(normal) >= need - slack))
        .reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a })
}

/// The surfaces that a move met, which a velocity must not go into.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Planes {
    #[cfg_attr(feature = "serde", serde(with = "crate::small_list"))]
    list: SmallVec<[Plane; 3]>,
    up: Option<Vec2>,
    creeps: bool,
}

impl Planes {
    pub(super) fn new(options: &MoveOptions, planes: impl Iterator<Item = Plane>) -> Self {
        let mut list = SmallVec::<[Plane; 3]>::new();
        for plane in planes {
            if !list.iter().any(|known| known.is_like(&plane)) {
                list.push(plane);
            }
        }
        Self { list, up: options.up, creeps: options.creeps }
    }

    /// What is left of `velocity`. A floor takes only its fall, so a slope never throws a body.
    pub fn clip(&self, velocity: Vec2) -> Vec2 {
        let holds = |plane: &Plane| plane.is_floor() && !self.creeps;
        let fall = self
            .up
            .filter(|_| self.list.iter().any(holds))
            .map(|up| up * velocity.dot(up).min(0.0));
        let level = fall.and(self.up).map(|normal| Plane { normal, role: Role::Floor });
        let others: SmallVec<[Plane; 4]> =
            self.list.iter().copied().filter(|plane| !holds(plane)).chain(level).collect();
        deflect(velocity - fall.unwrap_or_default(), &others, self.up, self.creeps) + Vec2::ZERO
    }
}
