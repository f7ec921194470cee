//! Classes of layers, so that colliders that cannot meet are never compared.
//!
//! Bullets ignore bullets, and tiles ignore tiles. Each populous set of layers that ignores itself
//! gets a *quiet* class, which it shares with others that it cannot meet. All else is in the
//! *mixed* class. An index keeps the classes apart, and searches only those that can answer.

use arrayvec::ArrayVec;

use super::sample::{SAMPLE_SIZE, Sample};
use crate::{CollisionLayers, Vector};

/// The number of classes. Each costs a look for every collider that can meet it.
pub(super) const CLASSES: usize = 4;

pub(super) const MIXED: usize = 0;

/// Fewer colliders than this are compared faster than they are kept apart.
const MIN_QUIET_POPULATION: usize = 64;

#[derive(Clone, Debug, Default)]
pub(super) struct Classes {
    /// For each class after the mixed one, the union of its layers, which does not meet itself.
    quiet: ArrayVec<CollisionLayers, { CLASSES - 1 }>,
}

impl Classes {
    pub(super) fn plan<V: Vector>(sample: &Sample<V>) -> Self {
        let mut classes = Self::default();
        classes.learn(sample);
        classes
    }

    /// Finds a class for each populous quiet set of layers, while there is room.
    pub(super) fn learn<V: Vector>(&mut self, sample: &Sample<V>) {
        let mut tally = ArrayVec::<(CollisionLayers, usize), SAMPLE_SIZE>::new();
        let layers = sample.proxies.iter().map(|proxy| proxy.layers);
        for layers in layers.filter(|&layers| is_quiet(layers)) {
            match tally.iter_mut().find(|(seen, _)| *seen == layers) {
                Some((_, count)) => *count += 1,
                None => tally.push((layers, 1)),
            }
        }
        tally.retain(|(_, count)| {
            *count * sample.population >= MIN_QUIET_POPULATION * sample.proxies.len()
        });
        tally.sort_unstable_by_key(|&(_, count)| std::cmp::Reverse(count));

        for (layers, _) in tally {
            if let Some(class) = self.quiet.iter_mut().find(|class| is_quiet(class.union(layers))) {
                *class = class.union(layers);
            } else if !self.quiet.is_full() {
                self.quiet.push(layers);
            }
        }
    }

    #[inline]
    pub(super) fn are_all_mixed(&self) -> bool {
        self.quiet.is_empty()
    }

    #[inline]
    pub(super) fn class_of(&self, layers: CollisionLayers) -> usize {
        self.quiet.iter().zip(1..).fold(MIXED, |class, (&quiet, index)| {
            std::hint::select_unpredictable(quiet.union(layers) == quiet, index, class)
        })
    }
}

#[inline]
fn is_quiet(layers: CollisionLayers) -> bool {
    !layers.meets(layers)
}
