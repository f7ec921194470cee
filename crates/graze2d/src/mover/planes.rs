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
        let role = match () {
            () if options.is_floor(normal) => Role::Floor,
            () if options.is_floor(-normal) => Role::Ceiling,
            () => Role::Wall,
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

    /// The direction in which it pushes a body that stays on its floor.
    #[inline]
    pub(super) fn push_axis(&self, up: Option<Vec2>) -> Vec2 {
        match up {
            Some(up) if self.role == Role::Wall => {
                self.normal.reject_from_normalized(up).normalize_or(self.normal)
            }
            _ => self.normal,
        }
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

/// How far a body must go along the normal of a plane, at least.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub(super) plane: Plane,
    pub(super) distance: f32,
}

impl Need {
    #[inline]
    pub(super) fn is_met_by(&self, push: Vec2, slack: f32) -> bool {
        push.dot(self.plane.normal)
            >= self.distance - slack - 4.0 * f32::EPSILON * push.abs().max_element()
    }
}

/// The shortest push that meets all `needs`, within `slack`, if any does.
pub(super) fn least_push(needs: &[Need], slack: f32) -> Option<Vec2> {
    let singles = needs.iter().map(|need| need.plane.normal * need.distance);
    let pairs = needs.iter().enumerate().flat_map(|(index, first)| {
        needs[..index].iter().filter_map(move |second| {
            let (a, b) = (first.plane.normal, second.plane.normal);
            (a.perp_dot(b).abs() > LEVEL)
                .then(|| (a.perp() * second.distance - b.perp() * first.distance) / a.perp_dot(b))
        })
    });
    let pushes = [Vec2::ZERO].into_iter().chain(singles).chain(pairs);
    pushes
        .filter(|&push| needs.iter().all(|need| need.is_met_by(push, slack)))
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
    /// How many at the end of the list moved away from the body, and the share of its motion that they let it make.
    #[cfg_attr(feature = "serde", serde(default))]
    receding: (u32, f32),
}

impl Planes {
    /// Each plane comes with the share of the body's motion that it gave way to.
    #[inline]
    pub(super) fn new(options: &MoveOptions, planes: impl Iterator<Item = (Plane, f32)>) -> Self {
        let (mut list, mut receding) =
            (SmallVec::<[Plane; 3]>::new(), SmallVec::<[Plane; 3]>::new());
        let mut least = 1.0_f32;
        for (plane, give) in planes {
            let known = if give > 0.0 { &mut receding } else { &mut list };
            if !known.iter().any(|known| known.is_like(&plane)) {
                known.push(plane);
            }
            least = if give > 0.0 { least.min(give) } else { least };
        }
        let count = receding.len() as u32;
        list.extend(receding);
        Self {
            list,
            up: options.up,
            creeps: options.creeps,
            receding: (count, if count > 0 { least } else { 0.0 }),
        }
    }

    /// What is left of `velocity`.
    #[inline]
    pub fn clip(&self, velocity: Vec2) -> Vec2 {
        if self.list.is_empty() {
            return velocity + Vec2::ZERO;
        }
        let (count, give) = self.receding;
        let by_all = || self.clip_by(velocity, &self.list);
        let by_firm =
            || self.clip_by(velocity, &self.list[..self.list.len().saturating_sub(count as usize)]);
        match give {
            1.0 => by_firm(),
            0.0 => by_all(),
            _ => by_all() * (1.0 - give) + by_firm() * give,
        }
    }

    /// A floor takes only the fall, so a slope never throws a body. A wall, however it leans, takes none
    /// of the fall or the rise: that would be lost, step after step, in a game that sets the rest anew.
    fn clip_by(&self, velocity: Vec2, planes: &[Plane]) -> Vec2 {
        let Some(up) = self.up else {
            return deflect(velocity, planes, None, self.creeps) + Vec2::ZERO;
        };
        let holds = |plane: &Plane| plane.is_floor() && !self.creeps;
        let level = planes.iter().any(holds).then_some(Plane { normal: up, role: Role::Floor });
        let velocity = velocity - level.map_or(Vec2::ZERO, |_| up * velocity.dot(up).min(0.0));
        let planes: SmallVec<[Plane; 4]> =
            planes.iter().copied().filter(|plane| !holds(plane)).chain(level).collect();
        let deflected = |velocity| deflect(velocity, &planes, self.up, self.creeps);

        let mut opposing = planes.iter().filter(|plane| plane.opposes(velocity)).peekable();
        if opposing.peek().is_none() || opposing.any(|plane| plane.role != Role::Wall) {
            return deflected(velocity) + Vec2::ZERO;
        }
        let (climb, across) = (up * velocity.dot(up), velocity.reject_from_normalized(up));
        let share = (deflected(velocity).dot(across) / across.length_squared()).clamp(0.0, 1.0);
        let climb = if deflected(climb) == Vec2::ZERO { Vec2::ZERO } else { climb };
        climb + if share > 0.0 { across * share } else { Vec2::ZERO } + Vec2::ZERO
    }
}
