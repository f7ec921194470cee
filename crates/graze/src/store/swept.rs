//! Swept colliders: what each met on its path since the last step.

use super::Store;
use crate::{
    Affine, CollisionLayers, ConvexPiece, Dimension, Flip, Manifold, Path, PlacedShape, Vector,
    broad::{Pair, Slot, flag},
    cast::Touch,
    cast::Turning,
    pairs::OverlapList,
};

/// A cast can stop short by this fraction of the coordinates.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// A path that turns is followed to within this fraction of the swept shape's size.
const TOLERANCE: f32 = 1.0 / 1024.0;

/// When in a step two first met, from 0 to 1, and their contact then.
struct Meeting<D: Dimension> {
    fraction: f32,
    contact: D::Contact,
    /// If one turns: whether they have done more than come to touch.
    has_passed: Option<bool>,
}

impl<D: Dimension> Store<D> {
    /// Sets whether a collider is tested along its path.
    pub fn set_swept(&mut self, slot: Slot, is_swept: bool) {
        let flags = &mut self.flags[slot as usize];
        if (*flags & flag::SWEPT != 0) != is_swept {
            *flags ^= flag::SWEPT;
            self.swept = if is_swept { self.swept + 1 } else { self.swept - 1 };
            self.keep_paths();
        }
    }

    /// The swept colliders that moved in the last step.
    pub fn swept_paths(&self) -> impl Iterator<Item = Slot> {
        let slots = 0..if self.swept == 0 { 0 } else { self.flags.len() as Slot };
        slots.filter(|&slot| self.is_swept(slot) && self.has_moved(slot))
    }

    /// Traces what is swept or can meet something that is. The next step places it again.
    pub(crate) fn trace_swept(&mut self, ancestors: impl Fn(Slot, &mut Vec<[D::Pose; 2]>)) {
        if self.swept > 0 {
            let swept = self
                .flags
                .iter()
                .zip(&self.proxies)
                .filter(|(flags, _)| **flags & flag::SWEPT != 0);
            let all =
                swept.fold(CollisionLayers::NONE, |layers, (_, proxy)| layers.union(proxy.layers));
            self.trace_where(
                |flags, layers| flags & flag::SWEPT != 0 || layers.meets(all),
                ancestors,
            );
        }
    }

    #[inline]
    fn is_swept(&self, slot: Slot) -> bool {
        self.flags[slot as usize] & flag::SWEPT != 0 && self.start(slot).is_some()
    }

    /// The contact at impact of two that do not collide at the end of the step, if they met on the way.
    #[inline]
    pub(crate) fn crossing(
        &self,
        pair: &Pair,
        last: &OverlapList<D::Contact>,
    ) -> Option<D::Contact> {
        let Meeting { fraction, contact, has_passed } = self.meeting(pair, last)?;
        // Two that end as they met, and still closing, have only come to touch. They meet in the next
        // step, if at all.
        let [a, b] = pair.slots;
        let (shape, other) = (self.shape(a)?, self.shape(b)?);
        let has_passed = has_passed.unwrap_or_else(|| {
            let relative = self.travel(a).unwrap_or_default() - self.travel(b).unwrap_or_default();
            if shape.is_convex() && other.is_convex() {
                return shape.gap(other).normal.dot(relative) <= 0.0;
            }
            let coordinates =
                shape.bounds().magnitude().min(other.bounds().magnitude()) + relative.length();
            (1.0 - fraction) * contact.normal().dot(relative) > ROUNDING * coordinates
        });
        (fraction < 1.0 && has_passed).then_some(contact)
    }

    /// When in this step the two first met, from 0 to 1, and their contact then. That takes a swept
    /// side that has not jumped, and some relative motion. `last` is the last step's overlaps.
    #[inline]
    pub(crate) fn impact(
        &self,
        pair: &Pair,
        last: &OverlapList<D::Contact>,
    ) -> Option<(f32, D::Contact)> {
        let meeting = if self.swept == 0 { None } else { self.meeting(pair, last) };
        meeting.map(|meeting| (meeting.fraction, meeting.contact))
    }

    fn meeting(&self, pair: &Pair, last: &OverlapList<D::Contact>) -> Option<Meeting<D>> {
        let [a, b] = pair.slots;
        if !(self.is_swept(a) || self.is_swept(b)) {
            return None;
        } else if self.turning(a).is_some() || self.turning(b).is_some() {
            return self.turning_meeting(pair, last);
        }
        let [motion, other_motion] = pair.slots.map(|slot| self.travel(slot).unwrap_or_default());
        let relative = motion - other_motion;
        let path = Path::new(relative, relative.wide_length() as f32)?;
        let impact = self.shape(a)?.cast_along(path, -relative, self.shape(b)?)?;
        let fraction = impact.distance / path.length;
        let point = impact.point - other_motion * (1.0 - fraction);
        // A shape that is new, or has been mirrored, can start inside what it was clear of.
        let is_new = || last.get(pair).is_none() && impact.normal.dot(relative) < 0.0;
        let has_met = fraction.is_finite() && (!impact.started_inside || is_new());
        let contact = D::Contact::at_impact(-impact.normal, point, [impact.own_part, impact.part]);
        has_met.then_some(Meeting { fraction, contact, has_passed: None })
    }

    #[inline(never)]
    fn turning_meeting(&self, pair: &Pair, last: &OverlapList<D::Contact>) -> Option<Meeting<D>> {
        let last = last.get(pair);
        if last.is_some_and(|last| !last.has_crossed) {
            return None;
        }
        // The error of each span grows with the size of the body, so that is the smaller.
        let size = |slot: Slot| self.placed(slot).size();
        let is_swapped = size(pair.slots[0]) > size(pair.slots[1]);
        let [body, target] = if is_swapped { [pair.slots[1], pair.slots[0]] } else { pair.slots };
        let origin = self.placed(body).center();
        let [body_at, target_at] =
            [body, target].map(|slot| move |time| self.back_to(slot, time, origin));

        let swept = [body, target]
            .into_iter()
            .filter(|&slot| self.is_swept(slot))
            .map(size)
            .fold(f32::MAX, f32::min);
        let far = [body, target].map(|slot| self.proxies[slot as usize].bounds.magnitude());
        let tolerance = (TOLERANCE * swept).max(ROUNDING * far[0].max(far[1]));
        let turn = [body, target]
            .into_iter()
            .filter_map(|slot| self.turning(slot))
            .map(|path| path.turn())
            .sum();
        let turning =
            Turning::<D> { origin, body_at: &body_at, target_at: &target_at, turn, tolerance };
        let mut first = None::<Touch<D>>;
        for piece in self.placed(body).convex_pieces(origin) {
            let times = [0.0, first.map_or(1.0, |first| first.time)];
            first = turning.first_touch(piece.core(), self.placed(target), times).or(first);
        }
        // Two that the last step found just touching have not met again.
        let touch = first.filter(|touch| last.is_none() || touch.time > 0.0)?;

        let own_part = part_at::<D>(
            self.placed(body),
            origin + body_at(touch.time).inverse_transform_point(touch.point),
        );
        let contact =
            D::Contact::at_impact(-touch.normal, origin + touch.point, [own_part, touch.part]);
        Some(Meeting {
            fraction: touch.time,
            contact: if is_swapped { contact.flipped() } else { contact },
            has_passed: Some(!self.ends_closing(pair, touch.time, tolerance)),
        })
    }

    /// Whether two that met at `time` end the step just apart and still closing, having only come to touch.
    fn ends_closing(&self, pair: &Pair, time: f32, tolerance: f32) -> bool {
        let [a, b] = pair.slots;
        let gap = self.placed(a).gap(self.placed(b));
        let [own, other] = pair.slots.map(|slot| self.back_to(slot, time, gap.point).translation());
        gap.distance <= 2.0 * tolerance
            && (0.0..=4.0 * tolerance).contains(&(other - own).dot(gap.normal))
    }
}

/// The part of `shape` that is nearest to `point`.
fn part_at<D: Dimension>(shape: &D::Shape, point: D::Vector) -> D::Part {
    let dot = (!shape.is_convex()).then(|| D::Shape::point(point)).flatten();
    dot.map_or(D::NO_PART, |dot| shape.gap(&dot).part)
}
