//! Areas as *rings*: closed lists of points that have the solid on their left.

mod boundary;
pub(super) mod fill;

pub use boundary::{Outline, OutlineKind};
use glam::Vec2;

pub(super) fn edges_of(ring: &[Vec2]) -> impl Iterator<Item = [Vec2; 2]> {
    let closing = ring.last().zip(ring.first()).map(|(&last, &first)| [last, first]);
    ring.array_windows().copied().chain(closing)
}

/// Which side of `edge` a point is on. The left is positive.
pub(super) fn side_of(edge: [Vec2; 2], point: Vec2) -> f64 {
    let [start, end] = edge.map(|end| end.as_dvec2());
    (end - start).perp_dot(point.as_dvec2() - start)
}

/// It is negative for a hole.
fn area_of(ring: &[Vec2]) -> f64 {
    0.5 * edges_of(ring).map(|edge| side_of(edge, ring[0])).sum::<f64>()
}

pub(super) fn counter_clockwise(mut ring: Vec<Vec2>) -> Vec<Vec2> {
    if area_of(&ring) < 0.0 {
        ring.reverse();
    }
    ring
}

/// Whether a ring only turns left, and goes round once: the tip of a needle passes for a left turn.
pub(super) fn is_convex(ring: &[Vec2]) -> bool {
    let corners = || edges_of(ring).zip(ring.iter().cycle().skip(2));
    let is_leftmost = |&([before, at], after): &([Vec2; 2], &Vec2)| {
        at.to_array() < before.to_array() && at.to_array() < after.to_array()
    };
    corners().all(|(edge, &next)| side_of(edge, next) >= 0.0)
        && corners().filter(is_leftmost).count() == 1
}

/// How far a corner sticks out of the line between its neighbours, or for a spike, how thick that is. It is negative
/// in a dent.
pub(super) fn height_of([before, at, after]: [Vec2; 3]) -> f64 {
    let sides = [before.distance(at), at.distance(after), after.distance(before)];
    let longest = sides.into_iter().fold(f32::MIN_POSITIVE, f32::max);
    side_of([before, at], after) / f64::from(longest)
}

/// Takes out each corner that `is_needless` between its neighbours, until none is. Under three are none.
pub(super) fn prune<T: Copy>(ring: &mut Vec<T>, is_needless: impl Fn([T; 3]) -> bool) {
    let (mut first, mut count) = (0, 0);
    for index in 0..ring.len() {
        while count >= 2 && is_needless([ring[count - 2], ring[count - 1], ring[index]]) {
            count -= 1;
        }
        ring[count] = ring[index];
        count += 1;
    }
    while count - first >= 3 {
        if is_needless([ring[count - 2], ring[count - 1], ring[first]]) {
            count -= 1;
        } else if is_needless([ring[count - 1], ring[first], ring[first + 1]]) {
            first += 1;
        } else {
            ring.truncate(count);
            ring.drain(..first);
            return;
        }
    }
    ring.clear();
}
