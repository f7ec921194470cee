//! Pushing overlapping bodies apart.
//!
//! Every pair asks for its share of its overlap at once, and each body takes the sum. No body sees
//! another's answer, so the order of the pairs does not matter.

use glam::{DVec2, Vec2};

use crate::{broad::Slot, pairs::Overlap, store::Store};

/// Weights are kept within this and its reciprocal, where one is as good as fixed beside the other.
const HEAVIEST: f32 = 1e12;

/// A body stops pressing on when what is ahead overlaps it by this fraction of its size. Otherwise a
/// thousand that walk to one point would squeeze those in the middle flat.
const JAMMED: f32 = 0.25;

/// The pushes on the bodies of a crowd.
#[derive(Default)]
pub struct Crowding {
    /// By slot.
    members: Vec<Member>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    /// The sum of its pushes, and of its shares. Narrow terms add up exactly in them, in any order.
    push: DVec2,
    shares: f64,
    /// 0 for a collider that is not in the crowd.
    weight: f32,
    /// The way in which it wants to go, and its share of the deepest overlap that way.
    heading: Vec2,
    jam: f32,
}

impl Member {
    /// `overlap` points at the other body.
    #[inline]
    fn give_way(&mut self, overlap: Vec2, share: f32) {
        self.push -= (overlap * share).as_dvec2();
        self.shares += f64::from(share);
        self.jam = self.jam.max(overlap.dot(self.heading) * share);
    }
}

impl Crowding {
    /// Works out the pushes from the last step's overlaps. Each member is a slot, a weight and a velocity.
    pub fn solve<'a>(
        &mut self,
        store: &Store,
        members: impl Iterator<Item = (Slot, f32, Vec2)>,
        overlaps: impl Iterator<Item = &'a Overlap>,
    ) {
        self.members.clear();
        self.members.resize(store.proxies().flags.len(), Member::default());
        for (slot, weight, velocity) in members {
            let member = &mut self.members[slot as usize];
            member.weight =
                if weight.is_nan() { 1.0 } else { weight.clamp(1.0 / HEAVIEST, HEAVIEST) };
            member.heading = velocity.normalize_or_zero();
        }
        for Overlap { pair, contact, .. } in overlaps {
            let [a, b] = pair.slots.map(|slot| slot as usize);
            let [weight_a, weight_b] = [a, b].map(|slot| self.members[slot].weight);
            if weight_a == 0.0 || weight_b == 0.0 {
                continue;
            }
            // Ties go along an axis, which would spread bodies on one point into a line.
            let center = |slot| store.shape(slot).map(|shape| shape.map.translation);
            let is_tie = contact.normal.x * contact.normal.y == 0.0
                && center(pair.slots[0]) == center(pair.slots[1]);
            let normal = if is_tie {
                let [from, to] = pair.slots.map(|slot| bearing(store.seed(slot)));
                (to - from).normalize_or(Vec2::X)
            } else {
                contact.normal
            };
            let (overlap, per_weight) = (normal * contact.depth, 1.0 / (weight_a + weight_b));
            self.members[a].give_way(overlap, weight_b * per_weight);
            self.members[b].give_way(-overlap, weight_a * per_weight);
        }
    }

    /// Forgets every push.
    pub fn clear(&mut self) {
        self.members.clear();
    }

    /// How the collider in `slot` moves, if it would make `motion` alone.
    #[inline]
    pub fn motion(&self, store: &Store, slot: Slot, motion: Vec2) -> Vec2 {
        let Some(member) = self.members.get(slot as usize) else { return motion };
        // Shares that add up to more than 1 are scaled down, or a packed crowd would overshoot and shake.
        let push = (member.push / member.shares.max(1.0)).as_vec2();
        if member.jam == 0.0 {
            return motion + push;
        }
        // An equal's share is half of an overlap.
        let room = JAMMED * store.proxies().get(slot).bounds.half_size().min_element();
        motion * (1.0 - member.jam / room).max(0.0) + push
    }
}

/// A point of the unit square for each seed. Those of successive seeds are spread evenly.
fn bearing(seed: u64) -> Vec2 {
    // The two fractions of the plastic number, in 64 bits.
    let [x, y] = [0xc13f_a9a9_02a6_328f_u64, 0x91e1_0da5_c79e_7b1d]
        .map(|fraction| seed.wrapping_mul(fraction) as f32 / u64::MAX as f32);
    Vec2::new(x, y)
}
