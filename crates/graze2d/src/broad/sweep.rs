//! Sweep-and-prune within one bin of [strips](super::strips).
//!
//! 1. Order the boxes by their left edge. A rough order will do, because each box also records the
//!    leftmost edge among itself and all that follow, and that is what ends a scan.
//! 2. Lay them out in flat columns, one run for each [class](super::classes).
//! 3. Compare each box with those that follow it, eight at a time, in each class that it can meet.
//! 4. Keep a pair only in the bin that holds the bottom of its overlap, so that it is found once.

use wide::f32x8;

use super::{
    census::{Census, Entry},
    classes::{CLASSES, Classes},
    limit::Meter,
    proxy::{Pair, Proxies, Slot},
    strips::{Ruler, Strips},
};
use crate::{
    Bounds,
    bits::{ones, ordered},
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
    cells: Vec<u32>,
    cell_ends: Vec<u32>,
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
struct Columns<'a> {
    min_x: &'a [f32],
    max_x: &'a [f32],
    min_y: &'a [f32],
    max_y: &'a [f32],
    /// The least `min_x` of this box and all that follow it, in any class.
    leftmost: &'a [f32],
    slots: &'a [Slot],
}

/// One box, and those of the [`LANES`] from another place in the columns that overlap it.
#[derive(Clone, Copy, Default)]
struct Group {
    own: u32,
    first: u32,
    lanes: u32,
}

/// The groups that wait to become pairs, and all that this takes.
struct Found<'a, 'm> {
    waiting: &'a mut Waiting,
    /// How many groups there are.
    count: usize,
    meter: &'a mut Meter<'m>,
    pairs: &'a mut Vec<Pair>,
    proxies: Proxies<'a>,
    ruler: Ruler,
    bin: usize,
}

impl Sweeper {
    /// Appends the pairs that belong to `bin` and of which at least one side has changed.
    pub(super) fn sweep(
        &mut self,
        bin: usize,
        strips: &Strips,
        classes: &Classes,
        proxies: Proxies,
        meter: &mut Meter,
        pairs: &mut Vec<Pair>,
    ) {
        if strips.count_in(bin) < 2 || meter.is_spent() {
            return;
        }
        let ruler = strips.ruler;
        let census =
            Census::take(strips.slots_in(bin), proxies, ruler, classes, &mut self.boxes.unsorted);
        let rivals = census.rivals();
        if rivals == [0; CLASSES] {
            return;
        }
        self.boxes.sort(census.left_edges);
        let (columns, entries, mut next) = self.boxes.lay_out(census.counts, proxies, ruler);

        let mut found =
            Found { waiting: &mut self.waiting, count: 0, meter, pairs, proxies, ruler, bin };
        if let Some(only) = census.counts.iter().position(|&count| count == entries.len()) {
            for own in next[only]..next[only] + entries.len() {
                columns.scan(own, own + 1, &mut found);
            }
        } else {
            for entry in entries {
                let class = entry.class as usize % CLASSES;
                let own = next[class];
                next[class] += 1;
                for rival in ones(rivals[class]) {
                    columns.scan(own, next[rival % CLASSES], &mut found);
                }
            }
        }
        found.make_pairs(&columns);
    }
}

impl Boxes {
    /// One pass of a counting sort, into as many cells as there are boxes. Where strays or clusters
    /// crowd the boxes into a few cells, a comparison sort finishes the job.
    fn sort(&mut self, [left, right]: [f32; 2]) {
        let count = self.unsorted.len();
        let (cells_per_unit, last) = (count as f32 / (right - left), count as u32 - 1);
        let cell = |entry: &Entry| (((entry.left - left) * cells_per_unit) as i32 as u32).min(last);
        self.cells.clear();
        self.cells.extend(self.unsorted.iter().map(cell));

        self.cell_ends.clear();
        self.cell_ends.resize(count, 0);
        let ends = self.cell_ends.as_mut_slice();
        for &cell in &self.cells {
            ends[cell as usize] += 1;
        }
        let (mut end, mut crowding) = (0, 0);
        for cell in ends.iter_mut() {
            crowding += u64::from(*cell) * u64::from(*cell);
            end += *cell;
            *cell = end;
        }
        self.entries.resize(count, Entry::default());
        let entries = self.entries.as_mut_slice();
        for (&entry, &cell) in self.unsorted.iter().zip(&self.cells) {
            ends[cell as usize] -= 1;
            entries[ends[cell as usize] as usize] = entry;
        }

        if crowding > MAX_CROWDING * count as u64 {
            entries.sort_unstable_by_key(|entry| ordered(entry.left));
        }
    }

    /// Returns the columns, the entries, and where the run of each class starts.
    #[inline]
    fn lay_out(
        &mut self,
        counts: [usize; CLASSES],
        proxies: Proxies,
        ruler: Ruler,
    ) -> (Columns<'_>, &[Entry], [usize; CLASSES]) {
        let length = self.entries.len() + CLASSES * LANES;
        self.sides.resize(self.sides.len().max(5 * length), 0.0);
        self.slots.resize(self.slots.len().max(length), 0);
        let slots = &mut self.slots[..length];
        let (min_x, rest) = self.sides.split_at_mut(length);
        let (max_x, rest) = rest.split_at_mut(length);
        let (min_y, rest) = rest.split_at_mut(length);
        let (max_y, rest) = rest.split_at_mut(length);
        let leftmost = &mut rest[..length];

        let mut end = 0;
        let mut places = counts.map(|count| {
            end += count + LANES;
            min_x[end - LANES..end].fill(f32::INFINITY);
            leftmost[end - LANES..end].fill(f32::INFINITY);
            end - LANES
        });
        let mut least = f32::INFINITY;
        for entry in self.entries.iter().rev() {
            let Bounds { min, max } = ruler.view(proxies.get(entry.slot).bounds);
            let class = entry.class as usize % CLASSES;
            let place = places[class] - 1;
            places[class] = place;
            (min_x[place], max_x[place], min_y[place], max_y[place]) = (min.x, max.x, min.y, max.y);
            // The least of all classes is no greater than that of its own, and so ends no scan too soon.
            least = if min.x < least { min.x } else { least };
            (leftmost[place], slots[place]) = (least, entry.slot);
        }
        (Columns { min_x, max_x, min_y, max_y, leftmost, slots }, &self.entries, places)
    }
}

impl Columns<'_> {
    /// Compares the box at `own` with those from `first` on.
    #[inline(always)]
    fn scan(&self, own: usize, mut first: usize, found: &mut Found) {
        let sides = [self.min_x[own], self.max_x[own], self.min_y[own], self.max_y[own]];
        loop {
            let lanes = self.overlaps(first, sides);
            found.waiting.groups[found.count % MAX_WAITING] =
                Group { own: own as u32, first: first as u32, lanes };
            found.count += usize::from(lanes != 0);
            if found.count == MAX_WAITING {
                found.make_pairs(self);
                if found.meter.is_spent() {
                    return;
                }
            }
            first += LANES;
            if self.leftmost[first - 1] > sides[1] {
                return;
            }
        }
    }

    /// One bit for each of the [`LANES`] boxes from `first` that overlaps the box with these sides.
    #[inline(always)]
    fn overlaps(&self, first: usize, [left, right, bottom, top]: [f32; 4]) -> u32 {
        let lanes = |column: &[f32]| {
            let mut lanes = [0.0; LANES];
            lanes.copy_from_slice(&column[first..first + LANES]);
            f32x8::from_array(lanes)
        };
        let along_x = lanes(self.min_x).simd_le(right) & lanes(self.max_x).simd_ge(left);
        let along_y = lanes(self.min_y).simd_le(top) & lanes(self.max_y).simd_ge(bottom);
        (along_x & along_y).to_bitmask()
    }
}

impl Found<'_, '_> {
    /// Turns the groups into pairs. Neither the size of a group nor a
    /// pair's fate can be predicted, so these are flat loops that branch on neither.
    #[inline(never)]
    fn make_pairs(&mut self, columns: &Columns) {
        let Self {
            waiting: &mut Waiting { ref mut groups, ref mut places },
            ref mut pairs,
            proxies,
            ruler,
            bin,
            ..
        } = *self;
        let mut count = std::mem::take(&mut self.count);
        if self.meter.is_spent() {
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

        let mut kept = pairs.len();
        pairs.resize(kept + seen, Pair::default());
        let list = pairs.as_mut_slice();
        for &[own, other] in &places[..seen] {
            let (own, other) = (own as usize, other as usize);
            let (a, b, bottoms) = (
                columns.slots[own],
                columns.slots[other],
                [columns.min_y[own], columns.min_y[other]],
            );
            let (of_a, of_b) = (proxies.get(a), proxies.get(b));
            list[kept] = Pair::new((a, of_a), (b, of_b));
            let bottom = if bottoms[0] < bottoms[1] { bottoms[1] } else { bottoms[0] };
            let is_wanted = (ruler.bin(ruler.strip(bottom)) == bin)
                & (proxies.has_changed(a) | proxies.has_changed(b))
                & of_a.may_meet(of_b);
            kept += usize::from(is_wanted);
        }
        pairs.truncate(kept);
        self.meter.add(seen);
    }
}
