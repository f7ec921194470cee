//! The nearest pieces of two shapes, and the first that meet on a path.

use graze::Grazing;

use super::{
    super::{
        cast::{self, CastHit, Path},
        convex::{self, Wanted},
    },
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

/// Where a piece of the first shape first meets one of the second, as in [`cast::between`].
pub(crate) fn cast(pair: &Pair, path: Path, coordinates: f32, grazing: Grazing) -> Option<CastHit> {
    let ([body, target], mut best): (_, Option<CastHit>) = (pair.0, None);
    let limit = |best: &Option<CastHit>| best.map_or(path.length, |best| best.distance);
    for own in 0..body.len() {
        let core = body.piece(own);
        target.visit_along(bounds_of(&core), path.direction.as_dvec3(), limit(&best), |other| {
            let hit = cast::between(path, core, target.piece(other), coordinates, grazing);
            let hit = hit.map(|hit| CastHit {
                part: target.part(other),
                own_part: body.part(own),
                ..hit
            });
            let order = |hit: &CastHit| (hit.distance, !hit.started_inside, hit.part, hit.own_part);
            if hit.is_some_and(|hit| best.is_none_or(|best| order(&hit) < order(&best))) {
                best = hit;
            }
            limit(&best)
        });
    }
    best
}
