//! A few colliders that stand for all, to plan an index by.
//!
//! A plan changes speed and never a result. Made afresh from a sample, it costs the same in a world
//! of any size, and one stray collider cannot spoil it.

use arrayvec::ArrayVec;

use super::proxy::{Proxies, Proxy, Slot};
use crate::Vector;

pub(super) const SAMPLE_SIZE: usize = 64;

/// The golden ratio's fraction of 2³². Its multiples spread evenly, and fall in with no pattern of numbering.
pub(super) const GOLDEN: u32 = 0x9E37_79B9;

pub(super) struct Sample<'a, V: Vector> {
    pub(super) proxies: ArrayVec<&'a Proxy<V>, SAMPLE_SIZE>,
    /// How many colliders it stands for.
    pub(super) population: usize,
}

impl<'a, V: Vector> Sample<'a, V> {
    pub(super) fn new(members: &[Slot], proxies: Proxies<'a, V>) -> Self {
        let size = members.len().div_ceil(4).min(SAMPLE_SIZE) as u32;
        let pick = |index: u32| {
            let place = (u64::from(index.wrapping_mul(GOLDEN)) * members.len() as u64) >> 32;
            proxies.get(members[place as usize])
        };
        Self { proxies: (0..size).map(pick).collect(), population: members.len() }
    }
}
