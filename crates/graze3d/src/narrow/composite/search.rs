//! The nearest pieces of two shapes, and the first that meet on a path.

use graze::Grazing;

use super::{
    super::{
        cast::{self, CastHit, Meeting, Path},
        convex::{self, Wanted},
    },
    Pair, SAME_DIRECTION, Touch,
    solid::{Area, bounds_of},
};

/// Hits whose distances differ by less than this fraction are at once.
const SAME_DISTANCE: f32 = 2e-6;

/// A cast at a later piece goes this fraction beyond the best so far, so that a tie is no graze at the end of its path.
const NEARLY: f32 = 0.01;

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
    let ([body, target], mut best): (_, Option<(Meeting, [usize; 2])>) = (&pair.0, None);
    let (direction, mut limit) = (path.direction.as_dvec3(), path.length);
    let is_buried = |(meeting, pieces): &(Meeting, [usize; 2])| {
        let [own, other] = pair.cores(*pieces);
        !target.is_exposed(pieces[1], meeting.point(path, &own, &other), -meeting.normal)
    };
    // At a seam, the piece that shows an exposed side gives the normal.
    let wins_tie = |found: &(Meeting, [usize; 2]), known: &(Meeting, [usize; 2])| {
        let is_same_plane = found.0.normal.dot(known.0.normal) > SAME_DIRECTION;
        let order = |it: &(Meeting, [usize; 2])| {
            let is_buried = !is_same_plane && is_buried(it);
            (!it.0.started_inside, is_buried, it.0.distance as f32, it.1[1], it.1[0])
        };
        order(found) < order(known)
    };
    let area = if body.is_convex() { Area::default() } else { target.bounds() };
    body.visit_along(area, -direction, limit, |own| {
        let core = body.piece(own);
        target.visit_along(bounds_of(&core), direction, limit, |other| {
            let near = Path { length: (limit * (1.0 + NEARLY)).min(path.length), ..path };
            if let Some(meeting) =
                cast::between(near, &core, &target.piece(other), coordinates, grazing)
            {
                let (found, latest) =
                    ((meeting, [own, other]), meeting.distance as f32 * (1.0 + SAME_DISTANCE));
                // What has no width is stopped by a seam, but not by one in a floor that it slides over.
                let is_ghost = || {
                    let halfway = core.moved(direction * (0.5 * meeting.distance));
                    let touches = |index| {
                        convex::penetration(
                            &halfway,
                            &target.piece(index),
                            Wanted::within(target.tolerance(index)),
                        )
                        .is_some()
                    };
                    let passing = Grazing::Shape { seams: [false; 2] };
                    matches!(grazing, Grazing::Shape { seams: [true, true] })
                        && body.is_thin()
                        && cast::between(near, &core, &target.piece(other), coordinates, passing)
                            .is_none()
                        && !target.visit(bounds_of(&halfway), |index| !touches(index))
                };
                if !is_ghost()
                    && best.is_none_or(|known| {
                        latest < known.0.distance as f32
                            || (meeting.distance as f32 <= limit && wins_tie(&found, &known))
                    })
                {
                    (best, limit) = (Some(found), latest);
                }
            }
            limit
        });
        limit
    });
    let best @ (meeting, pieces) = best?;
    let [own, other] = pair.cores(pieces);
    // A ray that starts on a buried side starts inside.
    let is_within = meeting.distance == 0.0
        && matches!(grazing, Grazing::Ray)
        && !target.is_surface()
        && is_buried(&best);
    Some(CastHit {
        started_inside: meeting.started_inside || is_within,
        part: target.part(pieces[1]),
        own_part: body.part(pieces[0]),
        ..meeting.hit(path, &own, &other)
    })
}
