//! Shortcuts for a sphere, a capsule or a cuboid against a triangle of a surface.

use glam::DVec3;

use super::{
    core::{Axis, Closest, Core},
    sat::Best,
    segments::{closest_between, closest_on},
};

/// Edges whose squared sine is below this give no axis but rounding.
pub(super) const PARALLEL: f64 = 1e-15;

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub(super) corners: [DVec3; 3],
    /// That of its front, at any length.
    pub(super) normal: DVec3,
}

impl Triangle {
    #[inline(always)]
    pub(super) fn new(corners @ [a, b, c]: [DVec3; 3]) -> Self {
        Self { corners, normal: (b - a).cross(c - a) }
    }

    #[inline(always)]
    pub(super) fn edges(&self) -> [[DVec3; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }

    /// How far `point` is in front of it, times the length of the normal.
    #[inline(always)]
    fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point - self.corners[0])
    }

    #[inline(always)]
    fn is_beyond(&self, [from, to]: [DVec3; 2], point: DVec3) -> bool {
        (to - from).cross(point - from).dot(self.normal) < 0.0
    }

    /// Whether `point` is straight over or under it.
    #[inline(always)]
    pub(super) fn is_under(&self, point: DVec3) -> bool {
        let [a, b, c] = self.edges();
        !(self.is_beyond(a, point) | self.is_beyond(b, point) | self.is_beyond(c, point))
    }

    /// The axis to its face from a point at this [`height`](Self::height).
    #[inline(always)]
    fn face_axis(&self, height: f64) -> Axis {
        let shrink = self.normal.length_recip();
        Axis {
            normal: self.normal * (shrink * away(height, self.normal)),
            separation: height.abs() * shrink,
        }
    }
}

/// The sign that turns `normal` towards its plane from a point at `height`. One in the plane is taken to be above it.
#[inline(always)]
fn away(height: f64, normal: DVec3) -> f64 {
    -if height == 0.0 { normal.y + 0.0 } else { height }.signum()
}

#[inline(always)]
fn shorter(a: DVec3, b: DVec3) -> DVec3 {
    if b.length_squared() < a.length_squared() { b } else { a }
}

#[inline(always)]
pub(super) fn from_sphere(a: &Core, b: &Core, reach: f64) -> Closest {
    let triangle = Triangle::new(b.corners());
    let height = triangle.height(a.center);
    if height * height > reach * reach * triangle.normal.length_squared() {
        return Closest::Far;
    }
    let mut nearest = None;
    for edge in triangle.edges() {
        if triangle.is_beyond(edge, a.center) {
            let offset = closest_on(edge, a.center) - a.center;
            nearest = Some(nearest.map_or(offset, |known| shorter(known, offset)));
        }
    }
    match nearest {
        Some(offset) if offset.length_squared() > reach * reach => Closest::Far,
        Some(offset) => Closest::along(offset, a, b),
        None => Closest::Found(triangle.face_axis(height)),
    }
}

#[inline(always)]
pub(super) fn from_capsule(a: &Core, b: &Core, reach: f64) -> Closest {
    let (triangle, ends) = (Triangle::new(b.corners()), [a.vertex(0), a.vertex(1)]);
    let heights = [triangle.height(ends[0]), triangle.height(ends[1])];
    let (near, far) = if heights[0].abs() <= heights[1].abs() { (0, 1) } else { (1, 0) };
    let crosses = heights[0] * heights[1] <= 0.0;
    if crosses {
        let share = heights[0] / (heights[0] - heights[1]);
        if !share.is_finite() {
            return Closest::Together;
        } else if triangle.is_under(ends[0] + (ends[1] - ends[0]) * share) {
            return Closest::Found(through(&triangle, ends, heights, Best::new(a, b)));
        }
    } else if heights[near] * heights[near] > reach * reach * triangle.normal.length_squared() {
        return Closest::Far;
    } else if triangle.is_under(ends[near]) {
        return Closest::Found(triangle.face_axis(heights[near]));
    }
    // Only an edge that some of the segment is beyond can be the closest.
    let is_beyond =
        |&edge: &[DVec3; 2]| triangle.is_beyond(edge, ends[0]) | triangle.is_beyond(edge, ends[1]);
    let to_edges = triangle.edges().into_iter().filter(is_beyond).map(|edge| {
        let [on_segment, on_edge] = closest_between(ends, edge);
        on_edge - on_segment
    });
    let to_face = [near, far].into_iter().filter(|&end| crosses && triangle.is_under(ends[end]));
    let to_face =
        to_face.map(|end| triangle.normal * (-heights[end] / triangle.normal.length_squared()));
    to_face
        .chain(to_edges)
        .reduce(shorter)
        .map_or(Closest::Together, |offset| Closest::along(offset, a, b))
}

/// The separating axis test on the face and three edges, for a segment that goes through.
fn through(triangle: &Triangle, ends: [DVec3; 2], heights: [f64; 2], mut best: Best) -> Axis {
    let (shrink, line) = (triangle.normal.length_recip(), ends[1] - ends[0]);
    let sign = away(heights[0] + heights[1], triangle.normal);
    best.offer_face(
        triangle.normal * (shrink * sign),
        heights[0].abs().min(heights[1].abs()) * shrink,
    );
    for [from, to] in triangle.edges() {
        let axis = line.cross(to - from);
        if axis.length_squared() > PARALLEL * line.length_squared() * from.distance_squared(to) {
            let axis = axis * (heights[1] - heights[0]).signum();
            best.offer_edges(axis, axis.dot(ends[0] - from));
        }
    }
    best.axis()
}

/// The separating axis test on four faces and nine pairs of edges, in the cuboid's unit space. It gives none if a gap
/// exceeds `reach`.
#[inline(always)]
pub(super) fn from_cuboid(a: &Core, b: &Core, reach: f64) -> Option<Axis> {
    let (normals, [p, q, r]) = (a.inverse_transpose(), b.corners());
    let local = |corner: DVec3| normals.mul_transpose_vec3(corner - a.center);
    let triangle = Triangle::new([local(p), local(q), local(r)]);
    let [p, q, r] = triangle.corners;
    // The squared length in the frame of each axis of unit space.
    let squares = DVec3::new(
        normals.x_axis.length_squared(),
        normals.y_axis.length_squared(),
        normals.z_axis.length_squared(),
    );
    let is_far = |overlap: f64, squared: f64| {
        (overlap < 0.0) & (overlap * overlap > reach * reach * squared)
    };

    let (height, mut best) = (triangle.height(DVec3::ZERO), Best::new(a, b));
    let overlap = triangle.normal.abs().element_sum() - height.abs();
    let (low, high) = (p.min(q).min(r), p.max(q).max(r));
    let overlaps = 1.0 + high.min(-low);
    if (0..3).fold(is_far(overlap, squares.dot(triangle.normal * triangle.normal)), |any, axis| {
        any | is_far(overlaps[axis], squares[axis])
    }) {
        return None;
    }
    let normal = normals * triangle.normal;
    let shrink = normal.length_recip();
    best.offer_face(normal * (shrink * away(height, normal)), overlap * shrink);
    for axis in 0..3 {
        if best.may_tie_with(overlaps[axis], squares[axis]) {
            let shrink = squares[axis].sqrt().recip();
            let sign = -away(low[axis] + high[axis], -normals.col(axis));
            best.offer_face(normals.col(axis) * (shrink * sign), overlaps[axis] * shrink);
        }
    }

    for (from, to, opposite) in [(p, q, r), (q, r, p), (r, p, q)] {
        // Each coordinate is for one axis of the cuboid, crossed with the edge.
        let edge = to - from;
        let (own, other) = (edge.cross(from), edge.cross(opposite));
        let (low, high, size) = (own.min(other), own.max(other), edge.abs());
        let overlaps =
            DVec3::new(size.y + size.z, size.z + size.x, size.x + size.y) + high.min(-low);
        let parts = edge * edge;
        let lengths = DVec3::new(
            squares.y * parts.z + squares.z * parts.y,
            squares.z * parts.x + squares.x * parts.z,
            squares.x * parts.y + squares.y * parts.x,
        );
        let may_win = |axis: usize| best.may_lose_to(overlaps[axis], lengths[axis]);
        if !(may_win(0) | may_win(1) | may_win(2)) {
            continue;
        }
        for axis in 0..3 {
            if best.may_lose_to(overlaps[axis], lengths[axis])
                && parts.element_sum() - parts[axis] > PARALLEL * parts.element_sum()
            {
                if is_far(overlaps[axis], lengths[axis]) {
                    return None;
                }
                let across = DVec3::AXES[axis].cross(edge) * (low[axis] + high[axis]).signum();
                best.offer_edges(normals * across, overlaps[axis]);
            }
        }
    }
    Some(best.axis())
}
