//! What is left of a motion among the planes that touch, and the least push that satisfies them.
//!
//! An answer lies on at most one plane for each axis, so both are found exactly, by trying each choice.

use smallvec::SmallVec;

use super::MoveSettings;
use crate::Vector;

/// Directions within this many radians are alike, and a motion this close to a plane runs along it.
pub(super) const LEVEL: f32 = 1e-4;

/// A crease between two walls can be walked up while the sine of its slope is below this, which is 14°.
const GULLY: f32 = 0.25;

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
pub(super) struct Plane<V: Vector> {
    /// It points out of the obstacle.
    pub(super) normal: V,
    pub(super) role: Role,
}

impl<V: Vector> Plane<V> {
    #[inline]
    pub(super) fn new(normal: V, options: &MoveSettings<V>) -> Self {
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
    pub(super) fn push_axis(&self, up: Option<V>) -> V {
        match up {
            Some(up) if self.role == Role::Wall => {
                self.normal.reject_from_normalized(up).normalize_or(self.normal)
            }
            _ => self.normal,
        }
    }

    #[inline]
    fn opposes(&self, motion: V) -> bool {
        motion.dot(self.normal) < -LEVEL * motion.abs().max_element()
    }

    /// What is left of a `motion` that goes into this plane.
    #[inline]
    fn deflect(&self, motion: V, up: Option<V>, creeps: bool) -> V {
        let Some(up) = up else { return self.normal.along_plane(motion) };
        let (rise, climb) = (self.normal.dot(up), motion.dot(up));
        let across = motion - up * climb;
        let is_inwards = across.dot(self.normal) < 0.0;
        match self.role {
            Role::Floor if !creeps => across - up * (across.dot(self.normal) / rise),
            Role::Perch if !is_inwards => across,
            Role::Perch if climb <= 0.0 => {
                let level = self.normal.tangents(up).into_iter().skip(1);
                level.fold(V::ZERO, |way, level| way + level * motion.dot(level))
            }
            // Pushing against a steep slope neither lifts a body nor holds it there.
            Role::Wall | Role::Perch if rise > LEVEL && is_inwards => {
                let tangents = self.normal.tangents(up);
                let (uphill, level) = (tangents[0], tangents.into_iter().skip(1));
                let fall = uphill
                    * if climb > 0.0 { climb / uphill.dot(up) } else { climb * uphill.dot(up) };
                level.fold(fall, |way, level| way + level * motion.dot(level))
            }
            _ => self.normal.along_plane(motion),
        }
    }
}

/// What is left of `motion` that goes into none of `planes`.
#[inline]
pub(super) fn deflect<V: Vector>(motion: V, planes: &[Plane<V>], up: Option<V>, creeps: bool) -> V {
    let mut opposing =
        planes.iter().rev().filter(|plane| motion.dot(plane.normal) < 0.0).peekable();
    if opposing.peek().is_none() {
        return motion;
    }
    let ways = opposing.map(|plane| plane.deflect(motion, up, creeps));
    let creases = pairs(planes).filter_map(|two| along_crease(motion, two, up, creeps));
    let creases = (V::AXES > 2).then_some(creases).into_iter().flatten();
    ways.chain(creases)
        .find(|&way| !planes.iter().any(|plane| plane.opposes(way)))
        .unwrap_or_default()
}

/// What is left of `motion` along the line in which two planes meet.
fn along_crease<V: Vector>(
    motion: V,
    [a, b]: [&Plane<V>; 2],
    up: Option<V>,
    creeps: bool,
) -> Option<V> {
    let along = V::crease([a.normal, b.normal], LEVEL)?;
    let Some(up) = up else { return Some(along * motion.dot(along)) };
    let (rise, climb, level) = (along.dot(up), motion.dot(up), along.reject_from_normalized(up));
    let is_uphill = motion.dot(level) * rise > 0.0;
    let is_steep = a.role != Role::Floor && b.role != Role::Floor && rise.abs() > GULLY;
    let share = match () {
        // As against one steep slope, a push neither lifts a body nor holds it there.
        () if is_steep && is_uphill && climb > 0.0 => climb / rise,
        () if is_steep && is_uphill => climb * rise,
        // As on any floor, the fall does not take a body along, and the slope does not slow it.
        () if !is_steep && !creeps && (a.is_floor() || b.is_floor()) => {
            motion.dot(level) / level.length_squared()
        }
        () => motion.dot(along),
    };
    Some(along * share)
}

/// What is left of a level `motion` that goes into none of the walls among `planes`, as if they were upright.
fn along_walls<V: Vector>(motion: V, planes: &[Plane<V>], up: V) -> V {
    let walls = planes.iter().filter(|plane| plane.role == Role::Wall);
    let walls: SmallVec<[Plane<V>; 4]> =
        walls.map(|wall| Plane { normal: wall.push_axis(Some(up)), ..*wall }).collect();
    deflect(motion, &walls, None, false)
}

/// Each item with each that comes before it.
#[inline]
fn pairs<T>(items: &[T]) -> impl Iterator<Item = [&T; 2]> {
    items
        .iter()
        .enumerate()
        .flat_map(|(index, first)| items[..index].iter().map(move |second| [first, second]))
}

/// How far a body must go along the normal of a plane, at least.
#[derive(Clone, Copy)]
pub(super) struct Need<V: Vector> {
    pub(super) plane: Plane<V>,
    pub(super) distance: f32,
}

impl<V: Vector> Need<V> {
    #[inline]
    pub(super) fn is_met_by(&self, push: V, slack: f32) -> bool {
        push.dot(self.plane.normal)
            >= self.distance - slack - 4.0 * f32::EPSILON * push.abs().max_element()
    }
}

/// The shortest push that meets all `needs`, within `slack`, if any does.
pub(super) fn least_push<V: Vector>(needs: &[Need<V>], slack: f32) -> Option<V> {
    let singles = needs.iter().map(|need| need.plane.normal * need.distance);
    let plane = |need: &Need<V>| (need.plane.normal, need.distance);
    let on_two = pairs(needs).filter_map(|two| V::meet(&two.map(plane), LEVEL));
    let thirds = if V::AXES > 2 { needs } else { &[] };
    let on_three = thirds.iter().enumerate().flat_map(|(index, third)| {
        pairs(&needs[..index]).filter_map(move |[a, b]| V::meet(&[a, b, third].map(plane), LEVEL))
    });
    let pushes = [V::ZERO].into_iter().chain(singles).chain(on_two).chain(on_three);
    pushes
        .filter(|&push| needs.iter().all(|need| need.is_met_by(push, slack)))
        .reduce(|a, b| if b.length_squared() < a.length_squared() { b } else { a })
}

/// The surfaces that a move met, which a velocity must not go into.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Planes<V: Vector> {
    #[cfg_attr(feature = "serde", serde(with = "crate::small_list"))]
    list: SmallVec<[Plane<V>; 3]>,
    up: Option<V>,
    creeps: bool,
    /// How many at the end of the list moved away from the body, and the share of its motion that they let it make.
    #[cfg_attr(feature = "serde", serde(default))]
    receding: (u32, f32),
}

impl<V: Vector> Planes<V> {
    /// Each plane comes with the share of the body's motion that it gave way to.
    #[inline]
    pub(super) fn new(
        options: &MoveSettings<V>,
        planes: impl Iterator<Item = (Plane<V>, f32)>,
    ) -> Self {
        let (mut list, mut receding) =
            (SmallVec::<[Plane<V>; 3]>::new(), SmallVec::<[Plane<V>; 3]>::new());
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
    pub fn clip(&self, velocity: V) -> V {
        if self.list.is_empty() {
            return velocity + V::ZERO;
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
    fn clip_by(&self, velocity: V, planes: &[Plane<V>]) -> V {
        let Some(up) = self.up else {
            return deflect(velocity, planes, None, self.creeps) + V::ZERO;
        };
        let holds = |plane: &Plane<V>| plane.is_floor() && !self.creeps;
        let level = planes.iter().any(holds).then_some(Plane { normal: up, role: Role::Floor });
        let velocity = velocity - level.map_or(V::ZERO, |_| up * velocity.dot(up).min(0.0));
        let planes: SmallVec<[Plane<V>; 4]> =
            planes.iter().copied().filter(|plane| !holds(plane)).chain(level).collect();
        let deflected = |velocity| deflect(velocity, &planes, self.up, self.creeps);

        let mut opposing = planes.iter().filter(|plane| plane.opposes(velocity)).peekable();
        if opposing.peek().is_none() || opposing.any(|plane| plane.role != Role::Wall) {
            return deflected(velocity) + V::ZERO;
        }
        let (climb, across) = (up * velocity.dot(up), velocity.reject_from_normalized(up));
        let along = if V::AXES > 2 { along_walls(across, &planes, up) } else { V::ZERO };
        let inwards = across - along;
        let share =
            (deflected(velocity - along).dot(inwards) / inwards.length_squared()).clamp(0.0, 1.0);
        let climb = if deflected(climb) == V::ZERO { V::ZERO } else { climb };
        climb + along + if share > 0.0 { inwards * share } else { V::ZERO } + V::ZERO
    }
}
