//! Sweep-and-prune within one bin of [strips](super::strips).
//!
//! 1. Order the boxes by their left edge. A rough order will do, because each box also records the
//!    leftmost edge among itself and all that follow, and that is what ends a scan.
//! 2. Lay them out in flat columns, one run for each [class](super::classes).
//! 3. Compare each box with those that follow it, eight at a time, in each class that it can meet.
//! 4. Keep a pair only in the bin that holds the bottom of its overlap, so that it is found once.

use wide::f32x8;

use super::{
    classes::{CLASSES, Classes},
    limit::Meter,
    proxy::{Pair, Proxies, Proxy, Slot},
    strips::Strips,
};
use crate::CollisionLayers;

const LANES: usize = 8;

/// Groups of overlapping boxes are turned into pairs once this many wait, while still in the cache.
const MAX_WAITING: usize = 256;

/// A rough order is good enough while a box shares its cell with no more than this many on average.
const MAX_CROWDING: u64 = 8;

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Sweeper {
    boxes: Vec<Entry>,
    /// Indices into `boxes`, from left to right.
    order: Vec<u32>,
    cell_of: Vec<u32>,
    cell_ends: Vec<u32>,
    columns: Columns,
}

#[derive(Clone, Copy)]
struct Entry {
    proxy: Proxy,
    slot: Slot,
    strip: i32,
    class: u8,
    has_changed: bool,
}

/// The boxes of each class in order, each run followed by [`LANES`] that overlap nothing.
#[derive(Default)]
struct Columns {
    min_x: Vec<f32>,
    max_x: Vec<f32>,
    min_y: Vec<f32>,
    max_y: Vec<f32>,
    /// The least `min_x` from here to the end of the run.
    leftmost: Vec<f32>,
    /// Indices into [`Sweeper::boxes`].
    entry: Vec<u32>,
}

/// One box, and those of the [`LANES`] from a place in the columns that overlap it.
#[derive(Clone, Copy, Default)]
struct Group {
    entry: u32,
    place: u32,
    lanes: u32,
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
        let slots = strips.slots_in(bin);
        if slots.len() < 2 || meter.is_spent() {
            return;
        }
        self.boxes.clear();
        self.boxes.extend(slots.iter().map(|&slot| {
            let proxy = *proxies.get(slot);
            let strip = strips.ruler.strip(proxy.bounds.min.y);
            let class = classes.class_of(proxy.layers) as u8;
            Entry { proxy, slot, strip, class, has_changed: proxies.has_changed(slot) }
        }));
        let census = Census::of(&self.boxes);
        let rivals = census.rivals();
        if rivals == [0; CLASSES] {
            return;
        }
        self.sort(census.left_edges);
        let mut next = self.columns.fill(&self.boxes, &self.order, census.counts);

        let (boxes, columns) = (self.boxes.as_slice(), &self.columns);
        let belongs_here = |strip: i32| strips.ruler.bin(strip) == bin;
        let mut groups = [Group::default(); MAX_WAITING];
        let mut waiting = 0;
        for &entry in &self.order {
            let Entry { proxy, class, .. } = &boxes[entry as usize];
            let class = usize::from(*class) % CLASSES;
            next[class] += 1;
            let mut classes_left = rivals[class];
            while classes_left != 0 {
                let mut place = next[classes_left.trailing_zeros() as usize % CLASSES];
                classes_left &= classes_left - 1;
                loop {
                    let lanes = columns.overlaps(place, proxy);
                    groups[waiting] = Group { entry, place: place as u32, lanes };
                    waiting += usize::from(lanes != 0);
                    if waiting == MAX_WAITING {
                        meter.add(make_pairs(&mut groups, boxes, columns, belongs_here, pairs));
                        if meter.is_spent() {
                            return;
                        }
                        waiting = 0;
                    }
                    place += LANES;
                    if columns.leftmost[place - 1] > proxy.bounds.max.x {
                        break;
                    }
                }
            }
        }
        meter.add(make_pairs(&mut groups[..waiting], boxes, columns, belongs_here, pairs));
    }

    /// One pass of a counting sort, into as many cells as there are boxes. Where strays or clusters
    /// crowd the boxes into a few cells, a comparison sort finishes the job.
    fn sort(&mut self, [left, right]: [f32; 2]) {
        let count = self.boxes.len();
        let cells_per_unit = count as f32 / (right - left);
        let cell = |entry: &Entry| ((entry.proxy.bounds.min.x - left) * cells_per_unit) as i32;
        self.cell_of.clear();
        self.cell_of
            .extend(self.boxes.iter().map(|entry| (cell(entry) as u32).min(count as u32 - 1)));

        self.cell_ends.clear();
        self.cell_ends.resize(count, 0);
        let ends = self.cell_ends.as_mut_slice();
        for &cell in &self.cell_of {
            ends[cell as usize] += 1;
        }
        let (mut end, mut crowding) = (0, 0);
        for cell in ends.iter_mut() {
            crowding += u64::from(*cell) * u64::from(*cell);
            end += *cell;
            *cell = end;
        }
        self.order.resize(count, 0);
        for (entry, &cell) in self.cell_of.iter().enumerate() {
            ends[cell as usize] -= 1;
            self.order[ends[cell as usize] as usize] = entry as u32;
        }

        if crowding > MAX_CROWDING * count as u64 {
            let left_edge = |entry: u32| self.boxes[entry as usize].proxy.bounds.min.x;
            self.order.sort_unstable_by(|&a, &b| left_edge(a).total_cmp(&left_edge(b)));
        }
    }
}

/// Turns groups into pairs, and returns how many it looked at. Neither the size of a group nor a
/// pair's fate can be predicted, so this is one flat loop that branches on neither.
fn make_pairs(
    groups: &mut [Group],
    boxes: &[Entry],
    columns: &Columns,
    belongs_here: impl Fn(i32) -> bool,
    pairs: &mut Vec<Pair>,
) -> usize {
    let (mut index, mut seen) = (0, 0);
    while let Some(group) = groups.get_mut(index) {
        seen += 1;
        let place = group.place + group.lanes.trailing_zeros();
        let (a, b) = (&boxes[group.entry as usize], &boxes[columns.entry[place as usize] as usize]);
        group.lanes &= group.lanes - 1;
        index += usize::from(group.lanes == 0);

        let is_wanted = belongs_here(a.strip.max(b.strip))
            & (a.has_changed | b.has_changed)
            & a.proxy.may_meet(&b.proxy);
        let kept = pairs.len() + usize::from(is_wanted);
        pairs.push(Pair::new((a.slot, &a.proxy), (b.slot, &b.proxy)));
        pairs.truncate(kept);
    }
    seen
}

/// What a bin holds.
struct Census {
    counts: [usize; CLASSES],
    layers: [CollisionLayers; CLASSES],
    has_changed: [bool; CLASSES],
    /// The least and the greatest left edge.
    left_edges: [f32; 2],
}

impl Census {
    fn of(boxes: &[Entry]) -> Self {
        let mut census = Self {
            counts: [0; CLASSES],
            layers: [CollisionLayers::NONE; CLASSES],
            has_changed: [false; CLASSES],
            left_edges: [f32::INFINITY, f32::NEG_INFINITY],
        };
        for entry in boxes {
            let class = usize::from(entry.class) % CLASSES;
            census.counts[class] += 1;
            census.layers[class] = census.layers[class].union(entry.proxy.layers);
            census.has_changed[class] |= entry.has_changed;
            let (x, [left, right]) = (entry.proxy.bounds.min.x, census.left_edges);
            census.left_edges =
                [if x < left { x } else { left }, if x > right { x } else { right }];
        }
        census
    }

    /// For each class, one bit for each class with which it can form a new pair here.
    fn rivals(&self) -> [u32; CLASSES] {
        std::array::from_fn(|a| {
            (0..CLASSES).fold(0, |rivals, b| {
                let is_news = self.has_changed[a] | self.has_changed[b];
                rivals | u32::from(is_news & self.layers[a].meets(self.layers[b])) << b
            })
        })
    }
}

impl Columns {
    /// Lays out the boxes, and returns where the run of each class starts.
    fn fill(
        &mut self,
        boxes: &[Entry],
        order: &[u32],
        counts: [usize; CLASSES],
    ) -> [usize; CLASSES] {
        let length = boxes.len() + CLASSES * LANES;
        let [min_x, max_x, min_y, max_y, leftmost] = [
            &mut self.min_x,
            &mut self.max_x,
            &mut self.min_y,
            &mut self.max_y,
            &mut self.leftmost,
        ]
        .map(|column| {
            column.resize(length, 0.0);
            &mut column[..length]
        });
        self.entry.resize(length, 0);

        let mut end = 0;
        let mut places = counts.map(|count| {
            end += count + LANES;
            min_x[end - LANES..end].fill(f32::INFINITY);
            leftmost[end - LANES..end].fill(f32::INFINITY);
            end - LANES
        });
        for &entry in order.iter().rev() {
            let Entry { proxy: Proxy { bounds, .. }, class, .. } = &boxes[entry as usize];
            let place = &mut places[usize::from(*class) % CLASSES];
            let after = leftmost[*place];
            *place -= 1;
            (min_x[*place], max_x[*place]) = (bounds.min.x, bounds.max.x);
            (min_y[*place], max_y[*place]) = (bounds.min.y, bounds.max.y);
            leftmost[*place] = if bounds.min.x < after { bounds.min.x } else { after };
            self.entry[*place] = entry;
        }
        places
    }

    /// One bit for each of the [`LANES`] boxes from `place` that overlaps `proxy`.
    #[inline]
    fn overlaps(&self, place: usize, proxy: &Proxy) -> u32 {
        let lanes = |column: &[f32]| {
            let mut lanes = [0.0; LANES];
            lanes.copy_from_slice(&column[place..place + LANES]);
            f32x8::from_array(lanes)
        };
        let (min, max) = (proxy.bounds.min, proxy.bounds.max);
        let along_x = lanes(&self.min_x).simd_le(max.x) & lanes(&self.max_x).simd_ge(min.x);
        let along_y = lanes(&self.min_y).simd_le(max.y) & lanes(&self.max_y).simd_ge(min.y);
        (along_x & along_y).to_bitmask()
    }
}
