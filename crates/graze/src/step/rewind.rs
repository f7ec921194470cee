//! Making a pipeline remember another step than its last.
//!
//! A step's results depend on the colliders, on the last step's pairs, and on where each collider was
//! in that step. All else is a cache, which stays: only what it has wrong is tested again.

use super::Pipeline;
use crate::{
    Dimension, Flip,
    broad::Slot,
    pairs::{Overlap, Tracker},
    store::LastPose,
};

impl<D: Dimension> Pipeline<D> {
    /// Takes it that the last step was number `step`, and that it found `pairs` and these `poses`.
    /// It comes right after [`Self::reorder`]. The pairs need no ids, and may be in any order.
    pub fn rewind<R: Flip>(
        &mut self,
        tracker: &mut Tracker<D::Contact, R>,
        step: u64,
        poses: impl IntoIterator<Item = (Slot, LastPose<D::Pose>)>,
        pairs: impl IntoIterator<Item = (Overlap<D::Contact>, Option<R>)>,
    ) {
        let store = &mut self.store;
        store.set_last_poses(poses);

        // A pair of which neither side has changed is not tested, so it must be as the cache has it.
        let cached = tracker.replace(step, pairs, store.proxies());
        for (list, other) in [(&cached, tracker.overlaps()), (tracker.overlaps(), &cached)] {
            for overlap in list.iter() {
                let is_alike = |twin: &Overlap<D::Contact>| {
                    (twin.contact, twin.has_crossed) == (overlap.contact, overlap.has_crossed)
                };
                if store.proxies().is_still(&overlap.pair)
                    && !other.get(&overlap.pair).is_some_and(is_alike)
                {
                    store.mark_changed(overlap.pair.slots[0]);
                }
            }
        }
    }
}
