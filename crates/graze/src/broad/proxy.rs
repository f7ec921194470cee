//! All that the broad phase and the pair tracking know of a collider.

use crate::{Bounds, CollisionLayers, Vector, bvh::Leaf};

/// Where a collider is stored. Slots are dense, and reused, so no result depends on them.
pub type Slot = u32;

/// A collider without its shape.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Proxy<V: Vector> {
    pub(crate) bounds: Bounds<V>,
    pub(crate) layers: CollisionLayers,
    /// Colliders of one owner never pair.
    pub(crate) owner: u32,
    /// Its place in the order of all results.
    pub(crate) id: u32,
    pub(crate) _alignment: V::ProxyAlignment,
}

impl<V: Vector> Proxy<V> {
    /// Whether layers and owners allow the two to collide.
    #[inline]
    pub(crate) fn may_meet(&self, other: &Self) -> bool {
        self.layers.meets(other.layers) & (self.owner != other.owner)
    }
}

/// What has happened to a slot. One byte, so that a resting world is passed over quickly.
pub(crate) mod flag {
    /// It holds a valid collider at a valid pose.
    pub(crate) const ACTIVE: u8 = 1;
    /// Since the last step it has appeared, gone, or changed in a way that can change its pairs.
    pub(crate) const CHANGED: u8 = 2;
    /// Its pose must be read again.
    pub(crate) const STALE: u8 = 4;
    /// It is invalid and skipped, and that has been reported.
    pub(crate) const FAULTY: u8 = 8;
    /// It has been removed, and becomes free when the step ends.
    pub(crate) const LEAVING: u8 = 16;
    /// It is tested along its path.
    pub(crate) const SWEPT: u8 = 32;
    /// It has changed and been placed since the last step, so what a tree has of it is out of date. Unlike [`CHANGED`], this is
    /// set only where the queries' index hears of it.
    pub(crate) const OUTDATED: u8 = 64;

    /// How many slots are ruled out at once.
    pub(crate) const RUN: usize = 64;

    /// Whether any of `flags` has `flag`.
    #[inline]
    pub(crate) fn any(flags: &[u8], flag: u8) -> bool {
        flags.iter().fold(0, |all, flags| all | flags) & flag != 0
    }

    /// One bit for each of a run of `flags` that has all of `flag`.
    #[inline]
    pub(crate) fn which(flags: &[u8], flag: u8) -> u64 {
        let flag = wide::u8x16::splat(flag);
        crate::math::bits_where(flags, |flags| (flags & flag).simd_eq(flag))
    }
}

/// The proxies and flags of all slots.
#[derive(Clone, Copy)]
pub(crate) struct Proxies<'a, V: Vector> {
    pub(crate) proxies: &'a [Proxy<V>],
    pub(crate) flags: &'a [u8],
    /// As far as the last slot that has been in another space than 0. Most games have none.
    pub(crate) spaces: &'a [u32],
}

impl<'a, V: Vector> Proxies<'a, V> {
    #[inline]
    pub(crate) fn get(&self, slot: Slot) -> &'a Proxy<V> {
        &self.proxies[slot as usize]
    }

    #[inline]
    pub(crate) fn has_changed(&self, slot: Slot) -> bool {
        self.flags[slot as usize] & flag::CHANGED != 0
    }

    #[inline]
    pub(crate) fn is_outdated(&self, slot: Slot) -> bool {
        self.flags[slot as usize] & flag::OUTDATED != 0
    }

    #[inline]
    pub(crate) fn space(&self, slot: Slot) -> u32 {
        self.spaces.get(slot as usize).copied().unwrap_or(0)
    }

    /// What a BVH holds of a collider.
    #[inline]
    pub(crate) fn leaf(&self, slot: Slot) -> Leaf<V> {
        let proxy = self.get(slot);
        Leaf {
            bounds: proxy.bounds,
            layers: proxy.layers.memberships,
            space: Some(self.space(slot)),
        }
    }

    /// The slots that take part.
    pub(crate) fn active(&self) -> impl Iterator<Item = Slot> + use<'a, V> {
        (0..).zip(self.flags).filter(|(_, flags)| *flags & flag::ACTIVE != 0).map(|(slot, _)| slot)
    }

    /// Whether neither side has changed.
    #[inline]
    pub(crate) fn is_still(&self, pair: &Pair) -> bool {
        !pair.slots.iter().any(|&slot| self.has_changed(slot))
    }

    #[inline]
    pub(crate) fn pair(&self, [a, b]: [Slot; 2]) -> Pair {
        Pair::new((a, self.get(a)), (b, self.get(b)))
    }
}

/// Two colliders, the one with the lower id first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair {
    /// Their ids.
    pub ids: [u32; 2],
    /// Their slots.
    pub slots: [Slot; 2],
}

impl Pair {
    #[inline]
    pub(crate) fn new<V: Vector>(a: (Slot, &Proxy<V>), b: (Slot, &Proxy<V>)) -> Self {
        // With the id in the high half, one comparison orders both id and slot.
        let [a, b] = [a, b].map(|(slot, proxy)| u64::from(proxy.id) << 32 | u64::from(slot));
        let sides = [a.min(b), a.max(b)];
        Self { ids: sides.map(|side| (side >> 32) as u32), slots: sides.map(|side| side as u32) }
    }

    /// The place of this pair in every list of results.
    #[inline]
    pub(crate) fn key(&self) -> u64 {
        u64::from(self.ids[0]) << 32 | u64::from(self.ids[1])
    }
}
