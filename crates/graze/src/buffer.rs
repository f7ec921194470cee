//! Lists that are filled anew in every step.

/// Empties `list`, and makes room for `count` items and as many again.
///
/// A list that fits exactly must move as soon as a step has one more, and leaves a hole of used memory in the heap. Room that is
/// never written costs only addresses.
#[inline]
pub(crate) fn clear_for<T>(list: &mut Vec<T>, count: usize) {
    list.clear();
    if list.capacity() < count {
        *list = Vec::with_capacity(2 * count);
    }
}
