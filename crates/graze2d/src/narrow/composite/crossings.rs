//! Which pieces of one shape overlap which surfaces of another.
//!
//! Along a rim there are about as many such crossings as pieces and surfaces. Where long teeth interlock, each crosses
//! many, and no push frees them. Only the deeper crossings are then kept, so that the work grows no faster than the teeth.

use std::collections::BTreeMap;

use super::{Contact, Meeting};
use crate::{
    Touching,
    shape::{MOST_AT_ONCE, Surface},
};

/// Up to so many are all kept.
const FEW: usize = 256;

/// A body that overlaps a surface, with their plain contact.
pub(super) struct Crossing {
    pub(super) body: usize,
    pub(super) surface: Surface,
    pub(super) plain: Contact,
}

impl Meeting<'_> {
    /// In the order of the bodies. The second is how many of those have been looked at.
    pub(super) fn crossings(&self, touching: Touching) -> (Vec<Crossing>, usize) {
        let (mut all, mut seen) = (Vec::new(), 0);
        while seen < self.bodies.len() && all.len() < MOST_AT_ONCE {
            self.visit_overlaps(&self.bodies[seen], touching, |&surface, _, plain| {
                all.push(Crossing { body: seen, surface, plain });
                all.len() < MOST_AT_ONCE
            });
            seen += 1;
        }
        if all.len() > FEW {
            thin_out(&mut all, seen);
        }
        (all, seen)
    }
}

/// Keeps the deepest of each body and of each surface, and of the rest as many as make one for each of those.
fn thin_out(all: &mut Vec<Crossing>, bodies: usize) {
    let (mut of_bodies, mut of_surfaces) = (vec![None; bodies], BTreeMap::new());
    let name = |Surface { ends: [start, end], .. }: Surface| {
        [start.x, start.y, end.x, end.y].map(f32::to_bits)
    };
    for crossing in all.iter() {
        let depth = Some(crossing.plain.depth);
        for most in
            [&mut of_bodies[crossing.body], of_surfaces.entry(name(crossing.surface)).or_default()]
        {
            *most = if depth > *most { depth } else { *most };
        }
    }
    let room = (of_bodies.iter().flatten().count() + of_surfaces.len()).max(FEW);
    if all.len() > room {
        let rank = |it: &Crossing| {
            let is_deepest = [of_bodies[it.body], of_surfaces[&name(it.surface)]]
                .contains(&Some(it.plain.depth));
            if is_deepest { f32::INFINITY } else { it.plain.depth }
        };
        let ranks = Vec::from_iter(all.iter().map(rank));
        let (least, mut ranks) = (
            *ranks.clone().select_nth_unstable_by(room - 1, |a, b| b.total_cmp(a)).1,
            ranks.into_iter(),
        );
        all.retain(|_| ranks.next() >= Some(least));
    }
}
