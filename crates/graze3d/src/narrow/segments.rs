//! The closest points of two line segments.

use glam::DVec3;

/// Segments whose squared sine is below this are parallel.
pub(super) const PARALLEL: f64 = 1e-8;

/// The point of `segment` that is closest to `point`.
#[inline]
pub(super) fn closest_on([from, to]: [DVec3; 2], point: DVec3) -> DVec3 {
    let along = to - from;
    from + along * share(along.dot(point - from), along.length_squared())
}

/// A point of each that are as close as any. Either may have no length.
#[inline]
pub(super) fn closest_between(a: [DVec3; 2], b: [DVec3; 2]) -> [DVec3; 2] {
    let (along, other) = (a[1] - a[0], b[1] - b[0]);
    let across = along.cross(other);
    // Where the two lines are closest, and then each end's answer to the other.
    let on_a =
        a[0] + along * share((b[0] - a[0]).cross(other).dot(across), across.length_squared());
    let on_b = closest_on(b, on_a);
    [closest_on(a, on_b), on_b]
}

/// The quotient, from 0 to 1.
#[inline(always)]
fn share(part: f64, whole: f64) -> f64 {
    (part / (whole + f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
