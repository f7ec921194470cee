//! Cuts the plane into horizontal strips, which are swept one by one.
//!
//! A sweep along X alone compares each box with all that share its X, however far apart in Y. In
//! strips a few boxes tall it compares only neighbours, and each strip is a task of its own.
//!
//! Strips are numbered from Y = 0 and share *bins* by their number modulo a power of two. Nothing
//! depends on the world's extent, so distant clusters and strays cost no more than a compact world.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{
    proxy::{Proxies, Slot},
    sample::{SAMPLE_SIZE, Sample},
};
use crate::{Bounds, MIN_SIZE};

/// A strip's height, in typical boxes. Lower strips hold more copies of boxes that straddle them,
/// and taller ones compare more boxes that are apart in Y.
const BOXES_PER_HEIGHT: f32 = 6.0;

/// There is a bin for about this many boxes, enough to repay the cost of starting on one.
const BOXES_PER_BIN: usize = 32;

/// Strips grow taller until a box is, on average, in no more than this many.
const MAX_COPIES: usize = 3;

/// Which strip a height is in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ruler {
    strips_per_unit: f32,
    /// One less than the number of bins.
    bin_mask: u32,
}

impl Ruler {
    /// Never decreases as `y` grows, which is all that the sweep relies on.
    #[inline]
    pub(super) fn strip(&self, y: f32) -> i32 {
        (y * self.strips_per_unit) as i32
    }

    pub(super) fn strip_height(&self) -> f32 {
        1.0 / self.strips_per_unit
    }

    #[inline]
    pub(super) fn bin(&self, strip: i32) -> usize {
        (strip as u32 & self.bin_mask) as usize
    }

    #[inline]
    fn span(&self, bounds: &Bounds) -> Span {
        let first = self.strip(bounds.min.y);
        let more = self.strip(bounds.max.y).wrapping_sub(first) as u32;
        Span { first, more: more.min(self.bin_mask) }
    }
}

/// The strips that a box is in: at most one for each bin.
#[derive(Clone, Copy)]
struct Span {
    first: i32,
    more: u32,
}

/// The colliders in each bin.
#[derive(Default)]
pub(super) struct Strips {
    pub(super) ruler: Ruler,
    spans: Vec<Span>,
    /// Where each bin starts in `slots`, and where the last one ends.
    starts: Vec<u32>,
    slots: Vec<Slot>,
}

impl Strips {
    pub(super) fn fill(&mut self, members: &[Slot], proxies: Proxies, sample: &Sample) {
        let bins = (members.len() / BOXES_PER_BIN).next_power_of_two();
        self.ruler =
            Ruler { strips_per_unit: 1.0 / strip_height(sample), bin_mask: bins as u32 - 1 };
        // This ends: at worst the strips are infinitely tall, and every box is in one.
        let copies = loop {
            let ruler = self.ruler;
            self.spans.clear();
            self.spans.extend(members.iter().map(|&slot| ruler.span(&proxies.get(slot).bounds)));
            let copies: u64 = self.spans.iter().map(|span| u64::from(span.more) + 1).sum();
            if copies <= (MAX_COPIES * members.len()) as u64 {
                break copies as usize;
            }
            self.ruler.strips_per_unit *= 0.25;
        };

        // A counting sort that fills each bin from its end. Whether a box straddles two strips is a
        // coin toss, so a box that does not is sent to one more bin, which is never read.
        self.starts.clear();
        self.starts.resize(bins + 1, 0);
        let (ruler, starts) = (self.ruler, self.starts.as_mut_slice());
        for span in &self.spans {
            for_each_bin(ruler, span, |bin, copies| starts[bin] += copies);
        }
        let mut end = 0;
        for start in starts.iter_mut() {
            end += *start;
            *start = end;
        }
        self.slots.resize(copies + 1, 0);
        let slots = self.slots.as_mut_slice();
        for (span, &slot) in self.spans.iter().zip(members).rev() {
            for_each_bin(ruler, span, |bin, copies| {
                starts[bin] -= copies;
                slots[starts[bin] as usize] = slot;
            });
        }
    }

    #[inline]
    pub(super) fn slots_in(&self, bin: usize) -> &[Slot] {
        &self.slots[self.starts[bin] as usize..self.starts[bin + 1] as usize]
    }

    /// The `index`th of `count` runs of bins that hold about equally many boxes.
    pub(super) fn share_of_bins(&self, index: usize, count: usize) -> Range<usize> {
        let (&total, starts) = self.starts.split_last().unwrap_or((&0, &[]));
        let first_bin = |index: usize| {
            let boxes_before = u64::from(total) * index as u64 / count as u64;
            starts.partition_point(|&start| u64::from(start) < boxes_before)
        };
        first_bin(index)..first_bin(index + 1)
    }
}

/// Calls `visit` with each bin of `span` and 1, and perhaps with the spare bin and 0.
#[inline(always)]
fn for_each_bin(ruler: Ruler, span: &Span, mut visit: impl FnMut(usize, u32)) {
    let bin = |step: u32| ruler.bin(span.first.wrapping_add_unsigned(step));
    let (straddles, spare_bin) = (span.more > 0, ruler.bin_mask as usize + 1);
    visit(bin(0), 1);
    visit(std::hint::select_unpredictable(straddles, bin(1), spare_bin), u32::from(straddles));
    for step in 1..span.more.max(1) {
        visit(bin(step + 1), 1);
    }
}

fn strip_height(sample: &Sample) -> f32 {
    let sorted = |value: fn(&Bounds) -> f32| {
        let values = sample.proxies.iter().map(|proxy| value(&proxy.bounds));
        let mut values: ArrayVec<f32, SAMPLE_SIZE> = values.collect();
        values.sort_unstable_by(f32::total_cmp);
        values
    };
    // The tallest eighth are left out: a few walls say nothing about the crowd between them.
    let heights = sorted(|bounds| bounds.max.y - bounds.min.y);
    let usual = &heights[..heights.len() - heights.len() / 8];
    let height = BOXES_PER_HEIGHT * usual.iter().sum::<f32>() / usual.len() as f32;
    if height >= MIN_SIZE {
        return height;
    }
    // Points have no height, so their spread decides: about √n strips over the middle half.
    let levels = sorted(|bounds| bounds.min.y);
    let spread = levels[levels.len() * 3 / 4] - levels[levels.len() / 4];
    (spread / (sample.population as f32).sqrt()).max(MIN_SIZE)
}
