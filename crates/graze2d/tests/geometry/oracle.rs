//! A slow and plain answer in `f64`, from the Minkowski difference.
//!
//! Two convex cores overlap if the hull of all differences of their vertices holds the origin. The
//! origin's distance to that hull's boundary is their depth, or their distance.

use glam::DVec2;

/// Every point within `radius` of the hull of `points`, in world space.
#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub(crate) points: Vec<DVec2>,
    pub(crate) radius: f64,
}

impl Body {
    pub(crate) fn point(point: DVec2) -> Self {
        Self { points: vec![point], radius: 0.0 }
    }

    pub(crate) fn moved(&self, offset: DVec2) -> Self {
        Self { points: self.points.iter().map(|&point| point + offset).collect(), ..*self }
    }

    /// How far the body reaches along `axis`.
    pub(crate) fn reach(&self, axis: DVec2) -> f64 {
        self.points.iter().map(|point| point.dot(axis)).fold(f64::MIN, f64::max) + self.radius
    }

    /// The longer side of its bounds.
    pub(crate) fn size(&self) -> f64 {
        let width = |axis: DVec2| self.reach(axis) + self.reach(-axis);
        width(DVec2::X).max(width(DVec2::Y))
    }

    /// Its largest coordinate.
    pub(crate) fn magnitude(&self) -> f64 {
        self.points.iter().map(|point| point.abs().max_element()).fold(0.0, f64::max)
    }
}

/// How deeply two bodies overlap. Where they are apart, it is minus their distance.
pub(crate) fn depth(a: &Body, b: &Body) -> f64 {
    let differences = a.points.iter().flat_map(|&a| b.points.iter().map(move |&b| a - b));
    let hull = hull(differences.collect());
    let edges = || (0..hull.len()).map(|index| (hull[index], hull[(index + 1) % hull.len()]));
    let distance = edges().map(|(start, end)| distance_to(start, end)).fold(f64::MAX, f64::min);
    let crosses_right = |&(start, end): &(DVec2, DVec2)| {
        (start.y > 0.0) != (end.y > 0.0) && start.lerp(end, start.y / (start.y - end.y)).x > 0.0
    };
    let is_inside = edges().filter(crosses_right).count() % 2 == 1;
    a.radius + b.radius + if is_inside { distance } else { -distance }
}

/// The distance from the origin to a segment.
fn distance_to(start: DVec2, end: DVec2) -> f64 {
    let along = end - start;
    let fraction = if along == DVec2::ZERO { 0.0 } else { -start.dot(along) / along.dot(along) };
    (start + along * fraction.clamp(0.0, 1.0)).length()
}

/// Quickhull, counter-clockwise. The library uses another algorithm.
fn hull(points: Vec<DVec2>) -> Vec<DVec2> {
    let order = |a: &&DVec2, b: &&DVec2| a.to_array().partial_cmp(&b.to_array()).unwrap();
    let left = *points.iter().min_by(order).unwrap();
    let right = *points.iter().max_by(order).unwrap();
    let mut hull = Vec::new();
    push_side(left, right, &points, &mut hull);
    push_side(right, left, &points, &mut hull);
    hull
}

fn push_side(start: DVec2, end: DVec2, points: &[DVec2], hull: &mut Vec<DVec2>) {
    let height = |point: &DVec2| (*point - start).perp_dot(end - start);
    let outside: Vec<DVec2> =
        points.iter().copied().filter(|point| *point != end && height(point) > 0.0).collect();
    match outside.iter().max_by(|a, b| height(a).total_cmp(&height(b))) {
        None => hull.push(start),
        Some(&apex) => {
            push_side(start, apex, &outside, hull);
            push_side(apex, end, &outside, hull);
        }
    }
}

#[test]
fn the_oracle_agrees_with_worked_examples() {
    let square = |radius| Body {
        points: [(0.0, 0.0), (4.0, 0.0), (4.0, 4.0), (0.0, 4.0)].map(DVec2::from).to_vec(),
        radius,
    };
    assert_eq!(depth(&square(0.0), &square(0.0).moved(DVec2::new(3.0, 1.0))), 1.0);
    assert_eq!(depth(&square(0.0), &square(0.0).moved(DVec2::new(7.0, 8.0))), -5.0);
    assert_eq!(depth(&square(2.0), &square(4.0).moved(DVec2::new(7.0, 8.0))), 1.0);
    assert_eq!(depth(&square(0.0), &Body::point(DVec2::new(1.0, 2.0))), 1.0);
}
