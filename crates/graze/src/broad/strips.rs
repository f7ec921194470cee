//! Cuts space into strips along X, in each of which sweep-and-prune runs by itself.
//!
//! A sweep along X alone compares each box with all that share its X, however far apart on the other axes. In
//! strips a few boxes wide it compares only neighbours, and each strip is a task of its own. In 2D the strips are
//! cut along Y. In 3D they are cut along Y and along Z.
//!
//! Strips are numbered from 0 on each of those axes, and share *bins* by their numbers modulo a power of two.
//! Nothing depends on the world's extent, so distant clusters and strays cost no more than a compact world. Each
//! collision space adds its own offset to the numbers, so that spaces on the same coordinates fill different bins.
//!
//! A long row would fill only a few strips. Another axis then takes the place of X, for all of the sweep.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::{
    proxy::{Proxies, Slot},
    sample::{GOLDEN, SAMPLE_SIZE, Sample},
};
use crate::{
    Bounds, Vector,
    buffer::clear_for,
    limits::MIN_SIZE,
    math::ordered,
    threads::{Threads, share, useful_threads},
};

/// A strip's width, in typical boxes. Narrower strips hold more copies of boxes that straddle them,
/// and wider ones compare more boxes that are apart.
const BOXES_PER_STRIP: f32 = 6.0;

/// There is a bin for about this many boxes, enough to repay the cost of starting on one.
const BOXES_PER_BIN: usize = 32;

/// Strips grow wider until a box is, on average, in no more than this many.
const MAX_COPIES: usize = 3;

/// Binning this many boxes takes about as long as waking a thread.
const BOXES_PER_THREAD: usize = 4000;

/// The sweep runs along another axis than X if that spreads the boxes over this many times the bins.
const SWAP_GAIN: u32 = 4;

/// Which strip a point is in, and which bin that has.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StripLayout<V: Vector> {
    /// Along each axis of the [view](Self::view) but the first.
    strips_per_unit: V,
    /// One less than the number of bins.
    bin_mask: u32,
    /// How many low bits of a bin's number come from the first axis across the sweep. The rest come from the second.
    low_bits: u32,
    sweep_axis: usize,
}

impl<V: Vector> StripLayout<V> {
    fn plan(sample: &Sample<V>) -> Self {
        let bins_used = |layout: Self| {
            let spans = sample.proxies.iter().map(|proxy| layout.span(proxy.bounds, 0));
            let bins = spans.map(|span| layout.bin(|across| span.first[across]));
            // Both axes must count towards a number below 64.
            let folded = bins.map(|bin| (bin + 11 * (bin >> layout.low_bits)) % 64);
            folded.fold(0_u64, |bins, bin| bins | 1 << bin).count_ones()
        };
        let layouts = (0..V::AXES).map(|axis| Self::along(axis, sample));
        let rated = layouts.map(|layout| (layout, bins_used(layout)));
        let best =
            rated.reduce(|best, next| if next.1 >= SWAP_GAIN * best.1 { next } else { best });
        best.map(|(layout, _)| layout).unwrap_or_default()
    }

    fn along(sweep_axis: usize, sample: &Sample<V>) -> Self {
        let bits = (sample.population / BOXES_PER_BIN).next_power_of_two().ilog2();
        let mut layout = Self {
            strips_per_unit: V::ZERO,
            bin_mask: (1 << bits) - 1,
            low_bits: bits,
            sweep_axis,
        };
        let sorted = |value: &dyn Fn(Bounds<V>) -> f32| {
            let values = sample.proxies.iter().map(|proxy| value(layout.view(proxy.bounds)));
            let mut values: ArrayVec<f32, SAMPLE_SIZE> = values.collect();
            values.sort_unstable_by_key(|&value| ordered(value));
            values
        };
        // The range of the middle half of the boxes.
        let spread = |axis: usize| {
            let levels = sorted(&|bounds| bounds.min[axis]);
            levels[levels.len() * 3 / 4] - levels[levels.len() / 4]
        };
        let width = |axis: usize| {
            // The widest eighth are left out: a few walls say nothing about the crowd between them.
            let sizes = sorted(&|bounds| bounds.max[axis] - bounds.min[axis]);
            let usual = &sizes[..sizes.len() - sizes.len() / 8];
            let width = BOXES_PER_STRIP * usual.iter().sum::<f32>() / usual.len() as f32;
            // Points have no size, so their spread decides: about √n strips over the middle half.
            if width >= MIN_SIZE {
                width
            } else {
                (spread(axis) / (sample.population as f32).sqrt()).max(MIN_SIZE)
            }
        };
        let strips_per_unit = V::from_fn(|axis| if axis == 0 { 0.0 } else { 1.0 / width(axis) });
        if V::AXES > 2 {
            // The axis with more strips gets more bits, so a flat world wastes none on its height.
            let [first, second] =
                [1, 2].map(|axis| ((spread(axis) * strips_per_unit[axis]) as u32).max(1).ilog2());
            layout.low_bits = ((bits + first).saturating_sub(second) / 2).min(bits);
        }
        Self { strips_per_unit, ..layout }
    }

    /// `bounds` as the sweep sees them: its own axis comes first.
    #[inline(always)]
    pub(super) fn view(&self, bounds: Bounds<V>) -> Bounds<V> {
        match self.sweep_axis {
            0 => bounds,
            axis => Bounds { min: bounds.min.starting_at(axis), max: bounds.max.starting_at(axis) },
        }
    }

    /// From one edge between strips to the next, on each axis of the world. It is 0 along the sweep.
    pub(super) fn spacing(&self) -> V {
        let in_view =
            V::from_fn(|axis| if axis == 0 { 0.0 } else { 1.0 / self.strips_per_unit[axis] });
        in_view.starting_at((V::AXES - self.sweep_axis) % V::AXES)
    }

    /// The number of the strip that has `coordinate` on an axis `across` the sweep. It steps up as that grows,
    /// which is all that the sweep relies on.
    #[inline(always)]
    pub(super) fn strip(&self, across: usize, coordinate: f32, space: u32) -> u32 {
        let offset = (u64::from(space.wrapping_mul(GOLDEN)) * (u64::from(self.bin_mask) + 1)) >> 32;
        ((coordinate * self.strips_per_unit[across + 1]) as i32)
            .cast_unsigned()
            .wrapping_add((offset >> (across as u32 * self.low_bits)) as u32)
    }

    /// The bin of the strip with these numbers.
    #[inline(always)]
    pub(super) fn bin(&self, strip: impl Fn(usize) -> u32) -> usize {
        let bits =
            |across: usize| (strip(across) & self.mask(across)) << (across as u32 * self.low_bits);
        (0..V::AXES - 1).fold(0, |bin, across| bin | bits(across)) as usize
    }

    #[inline(always)]
    fn mask(&self, across: usize) -> u32 {
        match across {
            _ if V::AXES == 2 => self.bin_mask,
            0 => (1 << self.low_bits) - 1,
            _ => self.bin_mask >> self.low_bits,
        }
    }

    #[inline(always)]
    fn span(&self, bounds: Bounds<V>, space: u32) -> Span<V> {
        let Bounds { min, max } = self.view(bounds);
        let first = V::across(|across| self.strip(across, min[across + 1], space));
        let more = V::across(|across| {
            self.strip(across, max[across + 1], space)
                .wrapping_sub(first[across])
                .min(self.mask(across))
        });
        Span { first, more }
    }
}

/// The strips that a box is in, on each axis across the sweep: at most one for each bin.
#[derive(Clone, Copy)]
struct Span<V: Vector> {
    first: V::Across<u32>,
    more: V::Across<u32>,
}

/// The colliders in each bin.
#[derive(Default)]
pub(super) struct Strips<V: Vector> {
    pub(super) layout: StripLayout<V>,
    /// Threads bin their shares of the colliders apart, and a bin is what all have put in it.
    shares: Vec<Share<V>>,
}

/// Neighbouring shares are written at once, so each has a cache line of its own.
#[derive(Default)]
#[repr(align(128))]
struct Share<V: Vector> {
    spans: Vec<Span<V>>,
    /// Where each bin starts in `slots`, and where the last one ends. Empty if the boxes were too wide.
    starts: Vec<u32>,
    slots: Vec<Slot>,
}

impl<V: Vector> Strips<V> {
    pub(super) fn fill(
        &mut self,
        members: &[Slot],
        proxies: Proxies<V>,
        sample: &Sample<V>,
        threads: &dyn Threads,
    ) {
        let workers = useful_threads(threads, members.len(), BOXES_PER_THREAD);
        let parts = members.chunks(members.len().div_ceil(2 * workers - 1));
        self.shares.resize_with(parts.len(), Share::default);
        self.layout = StripLayout::plan(sample);
        let most = MAX_COPIES * members.len();
        // This ends: at worst the strips are infinitely wide, and every box is in one.
        loop {
            let tasks = self.shares.iter_mut().zip(parts.clone());
            share(threads, 0..workers, tasks, |_, (share, part)| {
                share.fill(part, proxies, self.layout, most)
            });
            let is_filled = self.shares.iter().all(|share| !share.starts.is_empty());
            if is_filled && self.count_before(self.layout.bin_mask as usize + 1) <= most {
                return;
            }
            self.layout.strips_per_unit = self.layout.strips_per_unit * 0.25;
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
        let bins = self.layout.bin_mask as usize + 1;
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

impl<V: Vector> Share<V> {
    fn fill(&mut self, members: &[Slot], proxies: Proxies<V>, layout: StripLayout<V>, most: usize) {
        self.starts.clear();
        self.spans.clear();
        let span = |slot, space| layout.span(proxies.get(slot).bounds, space);
        if proxies.spaces.is_empty() {
            self.spans.extend(members.iter().map(|&slot| span(slot, 0)));
        } else {
            self.spans.extend(members.iter().map(|&slot| span(slot, proxies.space(slot))));
        }
        let copies = |span: &Span<V>| {
            (0..V::AXES - 1).fold(1, |copies, across| copies * (u64::from(span.more[across]) + 1))
        };
        let copies: u64 = self.spans.iter().map(copies).sum();
        if copies > most as u64 {
            return;
        }

        // A counting sort that fills each bin from its end. Whether a box straddles two strips is a
        // coin toss, so a box that does not is sent to one more bin, which is never read.
        self.starts.resize(layout.bin_mask as usize + 2, 0);
        let starts = self.starts.as_mut_slice();
        for span in &self.spans {
            for_each_bin(layout, span, |bin, copies| starts[bin] += copies);
        }
        let mut end = 0;
        for start in starts.iter_mut() {
            end += *start;
            *start = end;
        }
        clear_for(&mut self.slots, copies as usize + 1);
        self.slots.resize(copies as usize + 1, 0);
        let slots = self.slots.as_mut_slice();
        for (span, &slot) in self.spans.iter().zip(members).rev() {
            for_each_bin(layout, span, |bin, copies| {
                starts[bin] -= copies;
                slots[starts[bin] as usize] = slot;
            });
        }
    }
}

/// Calls `visit` with each bin of `span` and 1, and perhaps with the spare bin and 0.
#[inline(always)]
fn for_each_bin<V: Vector>(
    layout: StripLayout<V>,
    span: &Span<V>,
    mut visit: impl FnMut(usize, u32),
) {
    let (straddles, spare_bin) = (span.more[0] > 0, layout.bin_mask as usize + 1);
    for row in 0..if V::AXES > 2 { span.more[1] + 1 } else { 1 } {
        let bin = |step: u32| {
            layout
                .bin(|across| span.first[across].wrapping_add(if across == 0 { step } else { row }))
        };
        visit(bin(0), 1);
        visit(std::hint::select_unpredictable(straddles, bin(1), spare_bin), u32::from(straddles));
        for step in 1..span.more[0].max(1) {
            visit(bin(step + 1), 1);
        }
    }
}
