//! Cuts the plane into horizontal strips, which are swept one by one.
//!
//! A sweep along X alone compares each box with all that share its X, however far apart in Y. In
//! strips a few boxes tall it compares only neighbours, and each strip is a task of its own.
//!
//! Strips are numbered from Y = 0 and share *bins* by their number modulo a power of two. Nothing
//! depends on the world's extent, so distant clusters and strays cost no more than a compact world.
//!
//! A long row would fill only a few strips. X and Y then swap places, for all of the sweep.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec2, Vec2Swizzles};

use super::{
    proxy::{Proxies, Slot},
    sample::{SAMPLE_SIZE, Sample},
};
use crate::{
    Bounds,
    bits::ordered,
    limits::MIN_SIZE,
    threads::{Threads, share, useful_threads},
};

/// A strip's height, in typical boxes. Lower strips hold more copies of boxes that straddle them,
/// and taller ones compare more boxes that are apart in Y.
const BOXES_PER_HEIGHT: f32 = 6.0;

/// There is a bin for about this many boxes, enough to repay the cost of starting on one.
const BOXES_PER_BIN: usize = 32;

/// Strips grow taller until a box is, on average, in no more than this many.
const MAX_COPIES: usize = 3;

/// Binning this many boxes takes about as long as waking a thread.
const BOXES_PER_THREAD: usize = 4000;

/// Strips stand upright if that spreads the boxes over this many times the bins.
const SWAP_GAIN: u32 = 4;

/// Which strip a height is in.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ruler {
    strips_per_unit: f32,
    /// One less than the number of bins.
    bin_mask: u32,
    is_upright: bool,
}

impl Ruler {
    fn plan(sample: &Sample) -> Self {
        let bin_mask = (sample.population / BOXES_PER_BIN).next_power_of_two() as u32 - 1;
        let [level, upright] = [false, true].map(|is_upright| {
            let ruler = Self { strips_per_unit: 0.0, bin_mask, is_upright };
            Self { strips_per_unit: 1.0 / strip_height(sample, ruler), ..ruler }
        });
        let bins_used = |ruler: Self| {
            let spans = sample.proxies.iter().map(|proxy| ruler.span(proxy.bounds));
            spans.fold(0_u64, |bins, span| bins | 1 << (ruler.bin(span.first) % 64)).count_ones()
        };
        if bins_used(upright) >= SWAP_GAIN * bins_used(level) { upright } else { level }
    }

    /// `bounds` as the sweep sees them.
    #[inline]
    pub(super) fn view(&self, bounds: Bounds) -> Bounds {
        if self.is_upright { Bounds { min: bounds.min.yx(), max: bounds.max.yx() } } else { bounds }
    }

    /// Never decreases as `y` grows, which is all that the sweep relies on.
    #[inline]
    pub(super) fn strip(&self, y: f32) -> i32 {
        (y * self.strips_per_unit) as i32
    }

    /// From one edge between strips to the next.
    pub(super) fn spacing(&self) -> Vec2 {
        self.view(Bounds::of_point(Vec2::new(0.0, 1.0 / self.strips_per_unit))).min
    }

    #[inline]
    pub(super) fn bin(&self, strip: i32) -> usize {
        (strip as u32 & self.bin_mask) as usize
    }

    #[inline]
    fn span(&self, bounds: Bounds) -> Span {
        let bounds = self.view(bounds);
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
    /// Threads bin their shares of the colliders apart, and a bin is what all have put in it.
    shares: Vec<Share>,
}

/// Neighbouring shares are written at once, so each has a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Share {
    spans: Vec<Span>,
    /// Where each bin starts in `slots`, and where the last one ends. Empty if the boxes were too tall.
    starts: Vec<u32>,
    slots: Vec<Slot>,
}

impl Strips {
    pub(super) fn fill(
        &mut self,
        members: &[Slot],
        proxies: Proxies,
        sample: &Sample,
        threads: &dyn Threads,
    ) {
        let workers = useful_threads(threads, members.len(), BOXES_PER_THREAD);
        let parts = members.chunks(members.len().div_ceil(2 * workers - 1));
        self.shares.resize_with(parts.len(), Share::default);
        self.ruler = Ruler::plan(sample);
        let most = MAX_COPIES * members.len();
        // This ends: at worst the strips are infinitely tall, and every box is in one.
        loop {
            let tasks = self.shares.iter_mut().zip(parts.clone());
            share(threads, 0..workers, tasks, |_, (share, part)| {
                share.fill(part, proxies, self.ruler, most)
            });
            let is_filled = self.shares.iter().all(|share| !share.starts.is_empty());
            if is_filled && self.count_before(self.ruler.bin_mask as usize + 1) <= most {
                return;
            }
            self.ruler.strips_per_unit *= 0.25;
        }
    }

    #[inline]
    pub(super) fn slots_in(&self, bin: usize) -> impl Iterator<Item = &[Slot]> {
        let shares = self.shares.iter();
        shares.map(move |it| &it.slots[it.starts[bin] as usize..it.starts[bin + 1] as usize])
    }

    #[inline]
    pub(super) fn count_in(&self, bin: usize) -> usize {
        self.count_before(bin + 1) - self.count_before(bin)
    }

    /// The `index`th of `count` runs of bins that hold about equally many boxes.
    pub(super) fn share_of_bins(&self, index: usize, count: usize) -> Range<usize> {
        let bins = self.ruler.bin_mask as usize + 1;
        let first_bin = |index: usize| {
            let boxes = self.count_before(bins) as u64 * index as u64 / count as u64;
            let steps = (0..=bins.ilog2()).rev().map(|bit| 1 << bit);
            steps.fold(0, |bin, step| {
                let is_before =
                    bin + step <= bins && (self.count_before(bin + step - 1) as u64) < boxes;
                if is_before { bin + step } else { bin }
            })
        };
        first_bin(index)..first_bin(index + 1)
    }

    #[inline]
    fn count_before(&self, bin: usize) -> usize {
        self.shares.iter().map(|share| share.starts[bin] as usize).sum()
    }
}

impl Share {
    fn fill(&mut self, members: &[Slot], proxies: Proxies, ruler: Ruler, most: usize) {
        self.starts.clear();
        self.spans.clear();
        self.spans.extend(members.iter().map(|&slot| ruler.span(proxies.get(slot).bounds)));
        let copies: u64 = self.spans.iter().map(|span| u64::from(span.more) + 1).sum();
        if copies > most as u64 {
            return;
        }

        // A counting sort that fills each bin from its end. Whether a box straddles two strips is a
        // coin toss, so a box that does not is sent to one more bin, which is never read.
        self.starts.resize(ruler.bin_mask as usize + 2, 0);
        let starts = self.starts.as_mut_slice();
        for span in &self.spans {
            for_each_bin(ruler, span, |bin, copies| starts[bin] += copies);
        }
        let mut end = 0;
        for start in starts.iter_mut() {
            end += *start;
            *start = end;
        }
        self.slots.resize(copies as usize + 1, 0);
        let slots = self.slots.as_mut_slice();
        for (span, &slot) in self.spans.iter().zip(members).rev() {
            for_each_bin(ruler, span, |bin, copies| {
                starts[bin] -= copies;
                slots[starts[bin] as usize] = slot;
            });
        }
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

fn strip_height(sample: &Sample, ruler: Ruler) -> f32 {
    let sorted = |value: fn(&Bounds) -> f32| {
        let values = sample.proxies.iter().map(|proxy| value(&ruler.view(proxy.bounds)));
        let mut values: ArrayVec<f32, SAMPLE_SIZE> = values.collect();
        values.sort_unstable_by_key(|&value| ordered(value));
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
