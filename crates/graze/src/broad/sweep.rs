//! Sweep-and-prune within one bin of [strips](super::strips).
//!
//! 1. Order the boxes by their left edge. A rough order will do, because each box also records the
//!    leftmost edge among itself and all that follow, and that is what ends a scan.
//! 2. Lay them out in flat columns, one run for each [class](super::classes).
//! 3. Compare each box with those that follow it, eight at a time, in each class that it can meet.
//! 4. Keep a pair only in the bin that holds the least corner of its overlap, so that it is found once.

use std::marker::PhantomData;

use wide::f32x8;

use super::{
    bin_stats::{BinStats, Entry},
    classes::{CLASSES, Classes},
    limit::PairBudget,
    proxy::{Pair, Proxies, Slot},
    strips::{StripLayout, Strips},
};
use crate::{
    Bounds, Vector,
    math::{MAX_AXES, ones, ordered},
    sort::CountingSort,
};

const LANES: usize = 8;

/// Groups of overlapping boxes are turned into pairs once this many wait, while still in the cache.
const MAX_WAITING: usize = 64;

/// A rough order is good enough while a box shares its cell with no more than this many on average.
const MAX_CROWDING: u64 = 8;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Sweeper {
    boxes: Boxes,
    waiting: Waiting,
}

/// The part of it that holds a bin's boxes.
#[derive(Default)]
struct Boxes {
    unsorted: Vec<Entry>,
    /// From left to right.
    entries: Vec<Entry>,
    sorter: CountingSort,
    sides: Vec<f32>,
    slots: Vec<Slot>,
}

/// The part in which overlaps wait to become pairs.
struct Waiting {
    groups: [Group; MAX_WAITING],
    places: [[u32; 2]; MAX_WAITING * LANES],
}

impl Default for Waiting {
    fn default() -> Self {
        Self { groups: [Group::default(); _], places: [[0; 2]; _] }
    }
}

/// The boxes of each class in order, each run followed by [`LANES`] that overlap nothing.
#[derive(Clone, Copy)]
struct Columns<'a, V: Vector> {
    /// For each axis of the sweep's view, the least and the greatest coordinate. Spare axes are empty.
    sides: [[&'a [f32]; 2]; MAX_AXES],
    /// The least left edge of this box and all that follow it, in any class.
    leftmost: &'a [f32],
    slots: &'a [Slot],
    vector: PhantomData<V>,
}

/// One box, and those of the [`LANES`] from another place in the columns that overlap it.
#[derive(Clone, Copy, Default)]
struct Group {
    own: u32,
    first: u32,
    lanes: u32,
}

/// The groups that wait to become pairs, and all that this takes.
struct Found<'a, 'm, V: Vector> {
    waiting: &'a mut Waiting,
    /// How many groups there are.
    count: usize,
    budget: &'a mut PairBudget<'m>,
    pairs: &'a mut Vec<Pair>,
    proxies: Proxies<'a, V>,
    layout: StripLayout<V>,
    bin: usize,
}

impl Sweeper {
    /// Appends the pairs that belong to `bin` and of which at least one side has changed.
    pub(super) fn sweep<V: Vector>(
        &mut self,
        bin: usize,
        strips: &Strips<V>,
        classes: &Classes,
        proxies: Proxies<V>,
        budget: &mut PairBudget,
        pairs: &mut Vec<Pair>,
    ) {
        if strips.count_in(bin) < 2 || budget.is_spent() {
            return;
        }
        let layout = strips.layout;
        let stats = BinStats::collect(
            strips.slots_in(bin),
            proxies,
            layout,
            classes,
            &mut self.boxes.unsorted,
        );
        let class_masks = stats.class_masks();
        if class_masks == [0; CLASSES] {
            return;
        }
        self.boxes.sort(stats.left_edges);
        let (columns, entries, mut next) = self.boxes.lay_out(stats.counts, proxies, layout);

        let mut found =
            Found { waiting: &mut self.waiting, count: 0, budget, pairs, proxies, layout, bin };
        if let Some(only) = stats.counts.iter().position(|&count| count == entries.len()) {
            for own in next[only]..next[only] + entries.len() {
                columns.scan(own, own + 1, &mut found);
            }
        } else {
            for entry in entries {
                let class = entry.class as usize % CLASSES;
                let own = next[class];
                next[class] += 1;
                for other in ones(class_masks[class]) {
                    columns.scan(own, next[other % CLASSES], &mut found);
                }
            }
        }
        found.make_pairs(&columns);
    }
}

impl Boxes {
    /// One pass of a counting sort, into as many cells as there are boxes. Where strays or clusters
    /// crowd the boxes into a few cells, a comparison sort finishes the job.
    #[inline]
    fn sort(&mut self, [left, right]: [f32; 2]) {
        let count = self.unsorted.len();
        let (cells_per_unit, last) = (count as f32 / (right - left), count as u32 - 1);
        let cell = |entry: &Entry| (((entry.left - left) * cells_per_unit) as i32 as u32).min(last);
        if !self.sorter.sort((&mut self.unsorted, &mut self.entries), (count, cell), MAX_CROWDING) {
            self.entries.sort_unstable_by_key(|entry| ordered(entry.left));
        }
    }

    /// Returns the columns, the entries, and where the run of each class starts.
    #[inline(always)]
    fn lay_out<V: Vector>(
        &mut self,
        counts: [usize; CLASSES],
        proxies: Proxies<V>,
        layout: StripLayout<V>,
    ) -> (Columns<'_, V>, &[Entry], [usize; CLASSES]) {
        let length = self.entries.len() + CLASSES * LANES;
        self.sides.resize(self.sides.len().max((2 * V::AXES + 1) * length), 0.0);
        self.slots.resize(self.slots.len().max(length), 0);
        let slots = &mut self.slots[..length];
        let (leftmost, mut rest) = self.sides.split_at_mut(length);
        let mut column = |axis: usize| {
            let column;
            (column, rest) =
                std::mem::take(&mut rest).split_at_mut(if axis < V::AXES { length } else { 0 });
            column
        };
        let sides = [[column(0), column(0)], [column(1), column(1)], [column(2), column(2)]];

        let mut end = 0;
        let mut places = counts;
        for place in &mut places {
            end += *place + LANES;
            sides[0][0][end - LANES..end].fill(f32::INFINITY);
            leftmost[end - LANES..end].fill(f32::INFINITY);
            *place = end - LANES;
        }
        let mut least = f32::INFINITY;
        for entry in self.entries.iter().rev() {
            let Bounds { min, max } = layout.view(proxies.get(entry.slot).bounds);
            let class = entry.class as usize % CLASSES;
            let place = places[class] - 1;
            places[class] = place;
            for axis in 0..V::AXES {
                (sides[axis][0][place], sides[axis][1][place]) = (min[axis], max[axis]);
            }
            // The least of all classes is no greater than that of its own, and so ends no scan too soon.
            least = if min[0] < least { min[0] } else { least };
            (leftmost[place], slots[place]) = (least, entry.slot);
        }
        let [[a, b], [c, d], [e, f]] = sides;
        let sides = [[&*a, &*b], [&*c, &*d], [&*e, &*f]];
        (Columns { sides, leftmost, slots, vector: PhantomData }, &self.entries, places)
    }
}

impl<V: Vector> Columns<'_, V> {
    /// Compares the box at `own` with those from `first` on.
    #[inline(always)]
    fn scan(&self, own: usize, mut first: usize, found: &mut Found<V>) {
        let min = V::from_fn(|axis| self.sides[axis][0][own]);
        let max = V::from_fn(|axis| self.sides[axis][1][own]);
        loop {
            let lanes = self.overlaps(first, Bounds { min, max });
            found.waiting.groups[found.count % MAX_WAITING] =
                Group { own: own as u32, first: first as u32, lanes };
            found.count += usize::from(lanes != 0);
            if found.count == MAX_WAITING {
                found.make_pairs(self);
                if found.budget.is_spent() {
                    return;
                }
            }
            first += LANES;
            if self.leftmost[first - 1] > max[0] {
                return;
            }
        }
    }

    /// Writes the candidates among `places` that belong to `bin` to the start of `list`, and returns how many.
    #[inline(always)]
    fn keep_pairs(
        &self,
        places: &[[u32; 2]],
        (proxies, space_of): (Proxies<V>, impl Fn(Slot) -> u32),
        (layout, bin): (StripLayout<V>, usize),
        list: &mut [Pair],
    ) -> usize {
        let mut kept = 0;
        for &[own, other] in places {
            let (own, other) = (own as usize, other as usize);
            let (a, b) = (self.slots[own], self.slots[other]);
            let (of_a, of_b, space) = (proxies.get(a), proxies.get(b), space_of(a));
            list[kept] = Pair::new((a, of_a), (b, of_b));
            let strip = |across: usize| {
                let low = self.sides[across + 1][0];
                layout.strip(
                    across,
                    if low[own] < low[other] { low[other] } else { low[own] },
                    space,
                )
            };
            let is_wanted = (layout.bin(strip) == bin)
                & (proxies.has_changed(a) | proxies.has_changed(b))
                & of_a.may_meet(of_b)
                & (space == space_of(b));
            kept += usize::from(is_wanted);
        }
        kept
    }

    /// One bit for each of the [`LANES`] boxes from `first` that overlaps `own`.
    #[inline(always)]
    fn overlaps(&self, first: usize, own: Bounds<V>) -> u32 {
        let lanes = |column: &[f32]| {
            let mut lanes = [0.0; LANES];
            lanes.copy_from_slice(&column[first..first + LANES]);
            f32x8::from_array(lanes)
        };
        let along = |axis: usize| {
            let [low, high] = self.sides[axis];
            lanes(low).simd_le(own.max[axis]) & lanes(high).simd_ge(own.min[axis])
        };
        (1..V::AXES).fold(along(0), |all, axis| all & along(axis)).to_bitmask()
    }
}

impl<V: Vector> Found<'_, '_, V> {
    /// Turns the groups into pairs. Neither the size of a group nor a
    /// pair's fate can be predicted, so these are flat loops that branch on neither.
    #[inline(never)]
    fn make_pairs(&mut self, columns: &Columns<V>) {
        let Self {
            waiting: &mut Waiting { ref mut groups, ref mut places },
            ref mut pairs,
            proxies,
            layout,
            bin,
            ..
        } = *self;
        let mut count = std::mem::take(&mut self.count);
        if self.budget.is_spent() {
            return;
        }
        let mut seen = 0;
        // Each round takes one box from each group, and drops the groups that are then empty.
        while count > 0 {
            for index in 0..std::mem::take(&mut count) {
                let Group { own, first, lanes } = groups[index];
                places[seen] = [own, first + lanes.trailing_zeros()];
                seen += 1;
                groups[count] = Group { own, first, lanes: lanes & (lanes - 1) };
                count += usize::from(lanes & (lanes - 1) != 0);
            }
        }

        let first = pairs.len();
        pairs.resize(first + seen, Pair::default());
        let (places, list) = (&places[..seen], &mut pairs[first..]);
        let kept = if proxies.spaces.is_empty() {
            columns.keep_pairs(places, (proxies, |_| 0), (layout, bin), list)
        } else {
            columns.keep_pairs(places, (proxies, |slot| proxies.space(slot)), (layout, bin), list)
        };
        pairs.truncate(first + kept);
        self.budget.add(seen);
    }
}
