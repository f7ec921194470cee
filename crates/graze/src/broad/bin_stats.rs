//! What one bin holds, and which of its [classes](super::classes) are worth keeping apart there.

use super::{
    classes::{CLASSES, Classes, MIXED},
    proxy::{Proxies, Slot},
    strips::StripLayout,
};
use crate::{CollisionLayers, Vector};

/// A quiet class is kept apart where it has more than one in this many of a bin's boxes, or more than
/// so many. Fewer have few overlaps among them, and every class costs the others a scan.
const LEAST_SHARE: usize = 4;
const LEAST_COUNT: usize = 100;

/// One of a bin's boxes.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) left: f32,
    pub(super) slot: Slot,
    pub(super) class: u32,
}

pub(super) struct BinStats {
    pub(super) counts: [usize; CLASSES],
    /// The least and the greatest left edge.
    pub(super) left_edges: [f32; 2],
    layers: [CollisionLayers; CLASSES],
    has_changed: [bool; CLASSES],
}

impl BinStats {
    /// Lists the boxes in `entries`, and counts them.
    #[inline]
    pub(super) fn collect<'a, V: Vector>(
        slots: impl Iterator<Item = &'a [Slot]>,
        proxies: Proxies<V>,
        layout: StripLayout<V>,
        classes: &Classes,
        entries: &mut Vec<Entry>,
    ) -> Self {
        entries.clear();
        for slots in slots {
            let left = |slot| layout.view(proxies.get(slot).bounds).min[0];
            entries.extend(slots.iter().map(|&slot| Entry { left: left(slot), slot, class: 0 }));
        }
        if classes.are_all_mixed() {
            return Self::count(entries, proxies, |_| MIXED);
        }
        let stats = Self::count(entries, proxies, |layers| classes.class_of(layers));
        stats.without_small_classes(entries)
    }

    /// For each class, one bit for each class with which it can form a new pair here.
    #[inline]
    pub(super) fn class_masks(&self) -> [u64; CLASSES] {
        std::array::from_fn(|a| {
            (0..CLASSES).fold(0, |mask, b| {
                let is_news = self.has_changed[a] | self.has_changed[b];
                mask | u64::from(is_news & self.layers[a].meets(self.layers[b])) << b
            })
        })
    }

    #[inline(always)]
    fn count<V: Vector>(
        entries: &mut [Entry],
        proxies: Proxies<V>,
        class_of: impl Fn(CollisionLayers) -> usize,
    ) -> Self {
        let (mut counts, mut has_changed) = ([0; CLASSES], [false; CLASSES]);
        let mut layers = [CollisionLayers::NONE; CLASSES];
        let (mut left, mut right) = (f32::INFINITY, f32::NEG_INFINITY);
        for entry in entries {
            let own = proxies.get(entry.slot).layers;
            let class = class_of(own) % CLASSES;
            entry.class = class as u32;
            counts[class] += 1;
            layers[class] = layers[class].union(own);
            has_changed[class] |= proxies.has_changed(entry.slot);
            left = if entry.left < left { entry.left } else { left };
            right = if entry.left > right { entry.left } else { right };
        }
        Self { counts, left_edges: [left, right], layers, has_changed }
    }

    #[inline]
    fn without_small_classes(mut self, entries: &mut [Entry]) -> Self {
        let is_small = |count| (1..=LEAST_COUNT.min(entries.len() / LEAST_SHARE)).contains(&count);
        let moves: [bool; CLASSES] =
            std::array::from_fn(|class| class != MIXED && is_small(self.counts[class]));
        for class in (0..CLASSES).filter(|&class| moves[class]) {
            self.counts[MIXED] += std::mem::take(&mut self.counts[class]);
            self.layers[MIXED] = self.layers[MIXED].union(self.layers[class]);
            self.layers[class] = CollisionLayers::NONE;
            self.has_changed[MIXED] |= self.has_changed[class];
        }
        if moves.contains(&true) {
            for Entry { class, .. } in entries {
                *class = [*class, MIXED as u32][usize::from(moves[*class as usize % CLASSES])];
            }
        }
        self
    }
}
