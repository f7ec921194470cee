//! Pushing overlapping bodies apart.
//!
//! Every pair asks for its share of its overlap at once, and each body takes the sum. No body sees
//! another's answer, so the order of the pairs does not matter.

use crate::{Dimension, Manifold, PlacedShape, Vector, broad::Slot, pairs::Overlap, store::Store};

/// Weights are kept within this and its reciprocal, where one is as good as fixed beside the other.
const HEAVIEST: f32 = 1e12;

/// A body stops pressing on when what is ahead overlaps it by this fraction of its size. Otherwise a
/// thousand that walk to one point would squeeze those in the middle flat.
const JAMMED: f32 = 0.25;

/// The pushes on the bodies of a crowd.
#[derive(Default)]
pub struct Crowding<V: Vector> {
    /// By slot.
    members: Vec<CrowdMember<V>>,
}

#[derive(Clone, Copy)]
struct CrowdMember<V: Vector> {
    /// The sum of its pushes, and of its shares. Narrow terms add up exactly in them, in any order.
    push: V::Array<f64>,
    shares: f64,
    /// 0 for a collider that is not in the crowd.
    weight: f32,
    /// The way in which it wants to go, and its share of the deepest overlap that way.
    heading: V,
    jam: f32,
}

impl<V: Vector> CrowdMember<V> {
    /// `overlap` points at the other body.
    #[inline]
    fn give_way(&mut self, overlap: V, share: f32) {
        (0..V::AXES).for_each(|axis| self.push[axis] -= f64::from(overlap[axis] * share));
        self.shares += f64::from(share);
        self.jam = self.jam.max(overlap.dot(self.heading) * share);
    }
}

impl<V: Vector> Crowding<V> {
    /// Works out the pushes from the last step's overlaps. Each member is a slot, a weight and a velocity.
    pub fn solve<'a, D: Dimension<Vector = V>>(
        &mut self,
        store: &Store<D>,
        members: impl Iterator<Item = (Slot, f32, D::Vector)>,
        overlaps: impl Iterator<Item = &'a Overlap<D::Contact>>,
    ) {
        self.members.clear();
        let outsider = CrowdMember {
            push: D::Vector::array(|_| 0.0),
            shares: 0.0,
            weight: 0.0,
            heading: D::Vector::ZERO,
            jam: 0.0,
        };
        self.members.resize(store.proxies().flags.len(), outsider);
        for (slot, weight, velocity) in members {
            let member = &mut self.members[slot as usize];
            member.weight =
                if weight.is_nan() { 1.0 } else { weight.clamp(1.0 / HEAVIEST, HEAVIEST) };
            member.heading = velocity.normalize_or_zero();
        }
        for Overlap { pair, contact, .. } in overlaps {
            let [a, b] = pair.slots.map(|slot| slot as usize);
            let [weight_a, weight_b] = [a, b].map(|slot| self.members[slot].weight);
            if weight_a == 0.0
                || weight_b == 0.0
                || store.space(pair.slots[0]) != store.space(pair.slots[1])
            {
                continue;
            }
            // Ties go along an axis, which would spread bodies on one point into a line.
            let center = |slot| store.shape(slot).map(|shape| shape.center());
            let is_tie = contact.normal().element_product() == 0.0
                && center(pair.slots[0]) == center(pair.slots[1]);
            let normal = if is_tie {
                let [from, to] = pair.slots.map(|slot| bearing::<D::Vector>(store.seed(slot)));
                (to - from).normalize_or(D::Vector::X)
            } else {
                contact.normal()
            };
            let (overlap, per_weight) = (normal * contact.depth(), 1.0 / (weight_a + weight_b));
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
    pub fn motion<D: Dimension<Vector = V>>(
        &self,
        store: &Store<D>,
        slot: Slot,
        motion: D::Vector,
    ) -> D::Vector {
        let Some(member) = self.members.get(slot as usize) else { return motion };
        // Shares that add up to more than 1 are scaled down, or a packed crowd would overshoot and shake.
        let push = D::Vector::from_fn(|axis| (member.push[axis] / member.shares.max(1.0)) as f32);
        if member.jam == 0.0 {
            return motion + push;
        }
        // An equal's share is half of an overlap.
        let room = JAMMED * store.proxies().get(slot).bounds.half_size().min_element();
        motion * (1.0 - member.jam / room).max(0.0) + push
    }
}

/// A point of the unit square for each seed. Those of successive seeds are spread evenly. In 3D it is on the ground.
fn bearing<V: Vector>(seed: u64) -> V {
    // The two fractions of the plastic number, in 64 bits.
    let fraction = |axis| match axis {
        0 => 0xc13f_a9a9_02a6_328f_u64,
        last if last == V::AXES - 1 => 0x91e1_0da5_c79e_7b1d,
        _ => 0,
    };
    V::from_fn(|axis| seed.wrapping_mul(fraction(axis)) as f32 / u64::MAX as f32)
}
