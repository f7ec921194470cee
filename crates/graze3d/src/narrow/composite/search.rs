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

/// Hits whose distances differ by less than this fraction are at once.
const SAME_DISTANCE: f32 = 2e-6;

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
    let ([body, target], mut best): (_, Option<(CastHit, bool)>) = (pair.0, None);
    let limit = |best: &Option<(CastHit, bool)>| {
        best.map_or(path.length, |(best, _)| best.distance * (1.0 + SAME_DISTANCE))
    };
    for own in 0..body.len() {
        let core = body.piece(own);
        target.visit_along(bounds_of(&core), path.direction.as_dvec3(), limit(&best), |other| {
            let Some(hit) = cast::between(path, core, target.piece(other), coordinates, grazing)
            else {
                return limit(&best);
            };
            let hit = CastHit { part: target.part(other), own_part: body.part(own), ..hit };
            let found =
                (hit, !target.is_exposed(other, hit.point.as_dvec3(), hit.normal.as_dvec3()));
            // At a seam, the piece that shows an exposed side gives the normal.
            let order = |(hit, is_buried): (CastHit, bool)| {
                (!hit.started_inside, is_buried, hit.distance, hit.part, hit.own_part)
            };
            let is_sooner =
                |best: (CastHit, bool)| hit.distance * (1.0 + SAME_DISTANCE) < best.0.distance;
            if best.is_none_or(|known| {
                is_sooner(known) || (hit.distance <= limit(&best) && order(found) < order(known))
            }) {
                best = Some(found);
            }
            limit(&best)
        });
    }
    // A ray that starts on a buried side starts inside.
    let (hit, is_buried) = best?;
    let is_within = is_buried && hit.distance == 0.0 && matches!(grazing, Grazing::Ray);
    Some(CastHit { started_inside: hit.started_inside || is_within, ..hit })
}
