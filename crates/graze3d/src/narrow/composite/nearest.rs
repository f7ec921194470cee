//! The nearest pieces of two shapes.

use super::{
    super::convex::{self, Wanted},
    Pair, Touch,
    solid::bounds_of,
};

/// The contact of the two pieces that are nearest, for shapes that do not overlap.
pub(crate) fn nearest(pair: &Pair) -> Option<Touch> {
    let ([a, b], mut best): (_, Option<Touch>) = (pair.0, None);
    let limit =
        |best: &Option<Touch>| best.as_ref().map_or(f64::INFINITY, |best| -best.overlap.depth);
    a.visit_nearest(b.bounds(), f64::INFINITY, |own| {
        b.visit_nearest(bounds_of(&a.piece(own)), limit(&best), |other| {
            let wanted = Wanted::within(limit(&best).max(0.0));
            let found = convex::overlap(&a.piece(own), &b.piece(other), wanted);
            if let Some(overlap) = found.filter(|overlap| -overlap.depth < limit(&best)) {
                best = Some(Touch { pieces: [own, other], overlap });
            }
            limit(&best)
        });
        limit(&best)
    });
    best
}
