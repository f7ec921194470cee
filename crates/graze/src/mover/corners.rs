//! Slipping past a corner that only just reaches into the body's way.

use super::{
    SLACK, Walk,
    planes::{LEVEL, Role},
    slide::Stop,
};
use crate::{ConvexCore, Dimension, Vector};

/// A corner that reaches no more than this many skins into the body's way is a lip, which the body
/// always slips past. That is what lets it into a gap of exactly its own size.
const LIP: f32 = 2.0;

/// A nudge must clear all that is this far ahead, as a fraction of the body's smaller side.
const LOOK_AHEAD: f32 = 0.25;

/// It clears at most this many obstacles, one behind the other.
const MOST_CORNERS: usize = 6;

/// Seen from above, a flat wall nudges only a body that meets it within 45°, whose cosine is a little more.
const HEAD_ON: f32 = 0.7;

/// A way past an obstacle, and how far that is.
pub(super) type Detour<V> = (V, f32);

/// Which corners nudge the body.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Nudge {
    Never,
    /// On a floor, a wall's corner is a step.
    Ceilings,
    Always,
}

/// Both ways along each axis that is at right angles to the way ahead.
pub(super) type Detours<V> = <V as Vector>::Across<[Detour<V>; 2]>;

/// The ways in which `body` can get clear of `obstacle` at right angles to `ahead`. The first are along `hint`.
#[inline]
pub(super) fn detours<D: Dimension>(
    body: &D::Core<'_>,
    obstacle: &D::Core<'_>,
    ahead: D::Vector,
    hint: D::Vector,
) -> Detours<D::Vector> {
    let sides = ahead.tangents(hint);
    D::Vector::across(|index| {
        let aside = sides[index];
        let (own, other) = (body.projection(aside), obstacle.projection(aside));
        [(aside, other[1] - own[0]), (-aside, own[1] - other[0])]
    })
}

/// The way past `obstacle`, if it is only a lip to a `body` that meets it with `normal`, going `ahead`.
/// `is_sliding` is whether that is along another surface.
#[inline]
pub(super) fn lip<D: Dimension>(
    (body, obstacle): (&D::Core<'_>, &D::Core<'_>),
    (normal, ahead): (D::Vector, D::Vector),
    is_sliding: bool,
    skin: f32,
) -> Option<Detour<D::Vector>> {
    let across = |axis: D::Vector| {
        let is_wide = |way| {
            let [left, right] = body.projection(way);
            right - left > 4.0 * LIP * skin
        };
        // Most lips are level or upright, which says nothing of one that is met from above or below.
        let is_vertical = axis[1].abs() > HEAD_ON;
        let hint = if is_vertical { body.way_past(obstacle, axis, normal) } else { D::Vector::Y };
        detours::<D>(body, obstacle, axis, hint)
            .into_iter()
            .flatten()
            .find(|lip| lip.1 <= LIP * skin && is_wide(lip.0))
    };
    // A round body meets a lip with a normal that is nearly across its way. So does any body that lands
    // at a shallow angle, but on a face.
    across(normal).or_else(|| {
        let is_glancing = normal.dot(ahead) > -HEAD_ON;
        is_glancing.then(|| across(ahead))?.filter(|_| is_sliding || !obstacle.has_face(normal))
    })
}

impl<D: Dimension> Walk<'_, D> {
    /// Moves aside by at least `needed`, if there is room, and returns by how much more it did so. After a
    /// `last` slip the other way, that is all the room there is.
    pub(super) fn slip_past(
        &mut self,
        (way, needed): Detour<D::Vector>,
        last: Option<Detour<D::Vector>>,
    ) -> Option<Detour<D::Vector>> {
        let (needed, skin) = (needed.max(0.0), self.skin());
        let spare = last.filter(|(last, _)| last.dot(way) < -HEAD_ON).map(|(_, spare)| spare);
        let most = spare.unwrap_or(needed + 2.0 * skin);
        let room = self.sweep(way, most, false, None).first().map_or(most, |stop| stop.distance);
        (room >= needed - SLACK * skin).then(|| {
            self.at += way * needed.midpoint(room);
            (way, 0.5 * (room - needed))
        })
    }

    /// Slips past the corner at which `motion` came to a `stop`, if the options allow it.
    #[cold]
    pub(super) fn nudge(
        &mut self,
        stop: &Stop<D>,
        motion: D::Vector,
        nudge: Nudge,
    ) -> Option<Detour<D::Vector>> {
        let plane = stop.touch.plane;
        let ahead = match self.options.up {
            _ if plane.is_floor() => return None,
            Some(up) if motion.dot(up) > 0.0 && plane.normal.dot(up) < -LEVEL => up,
            Some(up) if nudge == Nudge::Always && plane.role == Role::Wall => {
                motion.reject_from_normalized(up).normalize_or_zero()
            }
            Some(_) => return None,
            None if !stop.is_on_face => motion.normalize_or_zero(),
            None if motion.normalize_or_zero().dot(plane.normal) < -HEAD_ON => -plane.normal,
            None => return None,
        };
        // In space, each obstacle ahead suggests the axes on which all of them are passed.
        let mut hints = vec![D::Vector::Y];
        if D::Vector::AXES > 2 {
            let stops = self.sweep(ahead, self.look_ahead(), false, None);
            hints.extend(stops.iter().take(MOST_CORNERS).map(|stop| stop.detours[0][0].0));
        }
        let sides = hints
            .into_iter()
            .flat_map(|hint| (0..2 * (D::Vector::AXES - 1)).map(move |side| (hint, side)));
        let ways =
            sides.map(|side| self.detour_to(side, ahead).filter(|_| ahead.dot(plane.normal) < 0.0));
        let mut ways: Vec<Detour<D::Vector>> = ways.flatten().collect();
        ways.sort_by(|a, b| a.1.total_cmp(&b.1));
        ways.into_iter().find_map(|way| self.slip_past(way, None))
    }

    fn look_ahead(&self) -> f32 {
        (LOOK_AHEAD * self.obstacles.size().min_element()).max(4.0 * self.skin())
    }

    /// The shortest move to one `side` after which the way `ahead` is clear, if that is within a nudge.
    fn detour_to(
        &mut self,
        (hint, side): (D::Vector, usize),
        ahead: D::Vector,
    ) -> Option<Detour<D::Vector>> {
        let (start, skin, length) = (self.at, self.skin(), self.look_ahead());
        let (mut detour, mut found) = (None::<Detour<D::Vector>>, None);
        for _ in 0..MOST_CORNERS {
            let stops = self.sweep(ahead, length, false, Some(hint));
            let ways = stops.iter().map(|stop| stop.detours[side / 2][side % 2]);
            let Some((way, more)) = ways.reduce(|a, b| if b.1 > a.1 { b } else { a }) else {
                found = detour;
                break;
            };
            let needed = more + detour.map_or(0.0, |(_, needed)| needed);
            if needed > self.options.corner_nudge + LIP * skin {
                break;
            }
            (detour, self.at) = (Some((way, needed)), start + way * needed);
        }
        self.at = start;
        found
    }
}
