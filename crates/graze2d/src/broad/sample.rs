//! A few colliders that stand for all, to plan an index by.
//!
//! A plan changes speed and never a result. Made afresh from a sample, it costs the same in a world
//! of any size, and one stray collider cannot spoil it.

use arrayvec::ArrayVec;

use super::proxy::{Proxies, Proxy, Slot};

pub(super) const SAMPLE_SIZE: usize = 64;

pub(super) struct Sample<'a> {
    pub(super) proxies: ArrayVec<&'a Proxy, SAMPLE_SIZE>,
    /// How many colliders it stands for.
    pub(super) population: usize,
}

impl<'a> Sample<'a> {
    pub(super) fn new(members: &[Slot], proxies: Proxies<'a>) -> Self {
        // Steps of the golden ratio spread evenly, and fall in with no pattern of spawning.
        const GOLDEN: u32 = 0x9E37_79B9;
        let size = members.len().div_ceil(4).min(SAMPLE_SIZE) as u32;
        let pick = |index: u32| {
            let place = (u64::from(index.wrapping_mul(GOLDEN)) * members.len() as u64) >> 32;
            proxies.get(members[place as usize])
        };
        Self { proxies: (0..size).map(pick).collect(), population: members.len() }
    }
}
