//! A circle against a polygon whose best face is known. With one point there is nothing to clip.

use std::hint::select_unpredictable;

use super::{
    Face,
    circles::{self, Circle},
};
use crate::{Contact, Touching, narrow::convex::Core};

/// The answer, where the circle's centre is over the face or plainly off one of its corners.
///
/// Among edges that are almost in line it may be neither, and is left to the general test.
#[inline(always)]
pub(super) fn contact(
    polygon: &Core,
    face: Face,
    circle: &Core,
    touching: Touching,
    margin: f32,
) -> Option<Option<Contact>> {
    let (center, next) = (circle.map.translation, polygon.next(face.edge));
    let (start, end) = (polygon.vertex(face.edge), polygon.vertex(next));
    let tangent = face.normal.perp() * polygon.winding;
    let (is_before, is_after) =
        ((center - start).dot(tangent) < 0.0, (center - end).dot(tangent) > 0.0);
    if !(is_before | is_after) {
        let depth = polygon.radius + circle.radius - face.separation;
        return Some(Some(Contact::new(
            face.normal,
            depth,
            center - face.normal * (circle.radius - 0.5 * depth),
        )));
    }

    let (corner, neighbour) = select_unpredictable(
        is_before,
        (start, polygon.previous(face.edge)),
        (end, polygon.next(next)),
    );
    let away = center - corner;
    let is_off_corner = polygon.polygon.is_plain
        && face.separation > 0.0
        && away.dot(polygon.vertex(neighbour) - corner) <= 0.0;
    is_off_corner.then(|| {
        let corner = Circle { center: corner, radius: polygon.radius };
        circles::contact(corner, Circle { center, radius: circle.radius }, touching, margin)
    })
}
