//! From every surface that is touched, to the contacts that matter.
//!
//! A box that has sunk into a plank overlaps its top, its ends and perhaps its underside. Pushing it
//! up frees it from all of them, so only that is a contact. In a corner, neither push frees the other
//! surface, and there are two.

use std::cmp::Ordering;

use glam::Vec2;
use smallvec::SmallVec;

use super::{
    super::{
        contact::Contact,
        convex::Core,
        fast,
        sat::{self, Face, clip::FacingEdges},
    },
    Contacts, Meeting,
    touch::{Exit, Touch},
};
use crate::{
    Touching,
    shape::{PartId, SAME_DIRECTION},
};

/// A touch is compared with at most this many contacts before it, which bounds the work for a large
/// body over a whole level.
const MOST_COMPARED: usize = 32;

/// A push helps a body off an edge if it is within 84° of the shortest way. Perpendicular ones do not.
const HELPS: f32 = 0.1;

impl Meeting<'_> {
    /// The contacts, deepest first, as seen from the bodies.
    pub(super) fn select(&self, touches: &mut [Touch]) -> Contacts {
        if let [touch] = touches {
            return [self.contact(&touch.exit, touch.exit.span, &[touch])].into_iter().collect();
        }
        touches.sort_unstable_by(in_order_of_trust);

        let seated = touches.iter().take(MOST_COMPARED).filter(|touch| touch.exit.is_seated);
        let is_spurious = |touch: &Touch| {
            !touch.exit.is_seated && seated.clone().any(|other| self.overrules(&other.exit, touch))
        };
        let (mut kept, spurious): (SmallVec<[&Touch; 8]>, SmallVec<[&Touch; 8]>) =
            touches.iter().partition(|touch| !is_spurious(touch));
        kept.sort_by(|a, b| a.exit.depth.total_cmp(&b.exit.depth));

        // The exits that count, and the touches in the line of each.
        let mut lines = SmallVec::<[&Exit; 4]>::new();
        let mut members = SmallVec::<[(usize, &Touch); 8]>::new();
        for (index, &touch) in kept.iter().chain(&spurious).enumerate() {
            let earlier = lines.len().saturating_sub(MOST_COMPARED)..lines.len();
            if let Some(line) = earlier.clone().find(|&line| are_in_line(lines[line], &touch.exit))
            {
                members.push((line, touch));
            } else if index < kept.len()
                && !lines[earlier].iter().any(|exit| self.makes_needless(exit, touch))
            {
                members.push((lines.len(), touch));
                lines.push(&touch.exit);
            }
        }

        members.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.exit.span[0].total_cmp(&b.1.exit.span[0])));
        let (mut contacts, mut members) = (Contacts::new(), members.into_iter().peekable());
        while let Some((line, first)) = members.next() {
            let (mut span, mut joined) =
                (first.exit.span, SmallVec::<[&Touch; 8]>::from_elem(first, 1));
            let body = &self.bodies[first.body].core;
            let slack =
                4.0 * self.solid.tolerance(&first.edge.core(), body, first.exit.normal.perp());
            while let Some((_, next)) =
                members.next_if(|next| next.0 == line && next.1.exit.span[0] <= span[1] + slack)
            {
                span[1] = span[1].max(next.exit.span[1]);
                joined.push(next);
            }
            if !lines[line].is_seated || joined.iter().any(|touch| touch.exit.is_seated) {
                contacts.push(self.contact(lines[line], span, &joined));
            }
        }
        contacts.sort_by(|a, b| {
            b.depth
                .total_cmp(&a.depth)
                .then(preference(-b.normal).total_cmp(&preference(-a.normal)))
        });
        contacts
    }

    /// Whether a seated `exit` shows that a `touch` which is not seated tells nothing new.
    fn overrules(&self, exit: &Exit, touch: &Touch) -> bool {
        // Where the cores are apart, the seated exits are all the nearest points that there are.
        // Otherwise a long way out at the back must not hide a short one at the front.
        let is_behind =
            exit.depth > touch.exit.depth && exit.normal.dot(touch.exit.normal) < -HELPS;
        touch.is_shallow || (!is_behind && self.makes_needless(exit, touch))
    }

    /// Whether a body that has taken `exit` no longer needs that of `touch`.
    fn makes_needless(&self, exit: &Exit, touch: &Touch) -> bool {
        if !touch.exit.is_seated && exit.normal.dot(touch.shortest) > HELPS {
            return true;
        }
        // A push of no length frees nothing, and nor does one that leaves the body inside.
        let mut body = self.bodies[touch.body].core;
        body.map.translation += exit.normal * exit.depth;
        let left = fast::between(&touch.edge.core(), &body, Touching::Ignored, 0.0);
        let tolerance = exit.tolerance + touch.exit.tolerance;
        // A point on the surface may pass for inside, though.
        let is_on_surface = self.bodies[touch.body].is_thin() && exit.depth <= tolerance;
        let stays_inside = || {
            self.is_inside(&self.bodies[touch.body])
                && self.solid.parts.encloses(self.solid.origin, body.inner_point())
        };
        touch.exit.depth > 2.0 * tolerance
            && left.is_none_or(|left| left.depth <= tolerance)
            && (is_on_surface || !stays_inside())
    }

    /// The contact along `exit` with a stretch of surface that `touches` make up.
    fn contact(&self, exit: &Exit, span: [f32; 2], touches: &[&Touch]) -> Contact {
        let (along, first) = (exit.normal.perp(), touches[0].body);
        let mut contact = self.clip(exit, span, first);
        for touch in touches.iter().filter(|touch| touch.body != first) {
            let other = self.clip(exit, span, touch.body);
            let points = || contact.points().iter().chain(other.points()).copied();
            let order = |a: &Vec2, b: &Vec2| a.dot(along).total_cmp(&b.dot(along));
            if let (Some(a), Some(b)) = (points().min_by(order), points().max_by(order)) {
                let [a, b] = if (a.x, a.y) <= (b.x, b.y) { [a, b] } else { [b, a] };
                contact = Contact::new(contact.normal, contact.depth, a).with_second_point(b);
            }
        }

        // The part is the one under the middle of the contact.
        let points = contact.points();
        let middle = points[0].midpoint(points[points.len() - 1]).dot(along);
        let rank = |touch: &Touch| {
            let [from, to] = touch.exit.span;
            ((from - middle).max(middle - to), !touch.exit.is_seated, touch.part)
        };
        let own_part = |touch: &&Touch| match touch.exit.own_part {
            PartId::NONE => self.nearest_part(&self.bodies[touch.body], touch.exit.rest),
            known => known,
        };
        let best = touches.iter().map(|touch| rank(touch)).reduce(|a, b| if b < a { b } else { a });
        let own_part = touches.iter().filter(|touch| Some(rank(touch)) == best).map(own_part).min();
        best.zip(own_part)
            .map_or(contact, |((.., part), own_part)| contact.with_part_ids([own_part, part]))
    }

    /// The points at which one body passes through the line of `exit`, within `span`.
    fn clip(&self, exit: &Exit, span: [f32; 2], body: usize) -> Contact {
        let (body, normal, along) = (&self.bodies[body].core, exit.normal, exit.normal.perp());
        let [left, right] = body.projection(along);
        let [from, to] = span.map(|end| end.max(left).min(right));
        let height = body.projection(normal)[0] + exit.depth;
        let line =
            Core::segment(normal * height + along * from.midpoint(to), along * (0.5 * (to - from)));
        let face = Face { edge: 0, normal, separation: body.radius - exit.depth };
        let mut contact =
            FacingEdges::new(&line, body, face).clipper.contact(0.0, body.radius).flipped();
        // A line counts as touching from a rounding away.
        contact.depth = exit.depth.max(0.0) + 0.0;
        contact
    }
}

/// Seated exits first, then shallow ones. The rest only makes the order independent of the index.
pub(super) fn in_order_of_trust(a: &Touch, b: &Touch) -> Ordering {
    (b.exit.is_seated.cmp(&a.exit.is_seated))
        .then(a.exit.depth.total_cmp(&b.exit.depth))
        .then_with(|| preference(b.exit.normal).total_cmp(&preference(a.exit.normal)))
        .then(a.exit.span[0].total_cmp(&b.exit.span[0]))
        .then(a.exit.span[1].total_cmp(&b.exit.span[1]))
        .then((a.part, a.body).cmp(&(b.part, b.body)))
}

/// As between convex shapes: vertical before horizontal, then up before down, then right before left.
fn preference(normal: Vec2) -> f32 {
    normal.y.abs() + sat::lean(normal.x, normal.y)
}

pub(super) fn are_in_line(a: &Exit, b: &Exit) -> bool {
    a.normal.abs_diff_eq(b.normal, SAME_DIRECTION)
        && (a.depth - b.depth).abs() <= a.tolerance + b.tolerance
}
