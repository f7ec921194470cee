//! The order in which the two shapes of a pair are tested.

use std::{cmp::Ordering, hint::select_unpredictable};

use crate::PlacedCollider;

/// Two shapes, ordered by kind and then by their geometry alone.
///
/// A pair is thus computed one way, whichever side asks: rounding and ties cannot tell them apart.
#[derive(Clone, Copy)]
pub(crate) struct Ordered<'a> {
    pub(crate) a: &'a PlacedCollider,
    pub(crate) b: &'a PlacedCollider,
    /// Whether it is `b` that asks.
    pub(crate) is_swapped: bool,
}

impl<'a> Ordered<'a> {
    #[inline]
    pub(crate) fn new(a: &'a PlacedCollider, b: &'a PlacedCollider) -> Self {
        let (a_x, b_x) = (a.map.translation.x, b.map.translation.x);
        let is_same_kind = a.kind == b.kind;
        let mut swap = (a.kind > b.kind) | (is_same_kind & (a_x > b_x));
        if is_same_kind & (a_x == b_x) {
            swap = numbers_of(a).partial_cmp(numbers_of(b)) == Some(Ordering::Greater);
        }
        Self {
            a: select_unpredictable(swap, b, a),
            b: select_unpredictable(swap, a, b),
            is_swapped: swap,
        }
    }
}

/// Every number that tells two shapes at one X apart.
pub(crate) fn numbers_of(shape: &PlacedCollider) -> impl Iterator<Item = f32> {
    let vectors = [shape.map.x_axis, shape.map.y_axis].into_iter();
    let vectors = vectors.chain(shape.polygon().vertices());
    [shape.map.translation.y, shape.radius].into_iter().chain(vectors.flat_map(<[f32; 2]>::from))
}
