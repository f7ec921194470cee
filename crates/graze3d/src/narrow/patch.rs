//! The points of a contact whose normal is known.
//!
//! Each shape shows the other a side, an edge or a corner. If one shows a side that is square to the normal, what
//! the other shows is clipped to that. Otherwise two edges meet, at one point or, if they are parallel, along a line.

use arrayvec::ArrayVec;
use glam::DVec3;
use smallvec::SmallVec;

use super::{
    core::Core,
    segments::{PARALLEL, closest_between, closest_on},
};
use crate::{pose::normal_matrix, shape::Kind};

/// A side is square to the normal from this cosine on, which is 2.5°.
pub(super) const SQUARE: f64 = 0.999;

/// A corner is sharp if its edges turn back by about this cosine.
const SHARP: f64 = -0.9;

/// Points that differ by less than this fraction of the smaller shape are one, or equally deep.
pub(super) const SLOP: f64 = 1e-5;

/// Of equally deep points, the one that is furthest this way comes first. It is a corner.
pub(super) const FIRST_CORNER: DVec3 = DVec3::new(-1.0, -0.4, -0.15);

/// A point midway between two surfaces, and how far they overlap there.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) at: DVec3,
    pub(crate) depth: f64,
}

/// From one to four, the deepest first.
pub(crate) type Patch = ArrayVec<Point, 4>;

type Polygon = SmallVec<[DVec3; 16]>;

/// What of a hull is furthest in some direction.
pub(crate) struct Feature {
    /// Of the edges at the furthest vertex, the one that is most nearly square to the direction.
    pub(crate) edge: [DVec3; 2],
    /// The squarer of that edge's two facets, with the normal of its side.
    side: Option<(u32, DVec3)>,
    /// The cosine between that normal and the direction.
    pub(crate) alignment: f64,
}

impl Feature {
    #[inline]
    pub(crate) fn of(core: &Core, direction: DVec3) -> Self {
        if core.kind == Kind::Triangle {
            return Self::of_triangle(core, direction);
        }
        let (hull, vertex) = (core.hull, core.support(direction));
        let corner = core.vertex(vertex);
        if core.kind == Kind::Cuboid {
            return Self::of_cuboid(core, corner, direction);
        }
        let (mut flattest, mut slope) = (None, (1.0, 0.0));
        for edge in hull.edges_from(vertex) {
            let along = core.axes * (hull.vertex(edge.ends[1]) - hull.vertex(vertex));
            let (rise, run) = (along.dot(direction) * along.dot(direction), along.length_squared());
            if rise * slope.1 < slope.0 * run {
                (flattest, slope) = (Some((edge, along)), (rise, run));
            }
        }
        let edge = [corner, corner + flattest.map_or(DVec3::ZERO, |(_, along)| along)];
        let Some((flattest, _)) = flattest.filter(|_| !hull.facets.is_empty()) else {
            return Self { edge, side: None, alignment: 0.0 };
        };
        let matrix = normal_matrix(&core.axes);
        let side = |facet| (facet, (matrix * hull.side_normal(facet).as_dvec3()).normalize());
        let (left, right) = (side(flattest.facets[0]), side(flattest.facets[1]));
        let side = if right.1.dot(direction) > left.1.dot(direction) { right } else { left };
        Self { edge, side: Some(side), alignment: side.1.dot(direction) }
    }

    #[inline]
    fn of_triangle(core: &Core, direction: DVec3) -> Self {
        let [a, b, c] = core.corners();
        let ([a, b, c], front) = (
            match DVec3::new(a.dot(direction), b.dot(direction), c.dot(direction)).max_position() {
                0 => [a, b, c],
                1 => [b, c, a],
                _ => [c, a, b],
            },
            normal_matrix(&core.axes).y_axis.normalize(),
        );
        let slope = |to: DVec3, other: DVec3| {
            (to - a).dot(direction) * (to - a).dot(direction) * other.distance_squared(a)
        };
        let normal = front * front.dot(direction).signum();
        let is_first =
            (core.hull.facets[0].normal.y > 0.0) == (front.dot(direction).signum() > 0.0);
        let edge = [a, if slope(c, b) < slope(b, c) { c } else { b }];
        Self { edge, side: Some((u32::from(!is_first), normal)), alignment: normal.dot(direction) }
    }

    #[inline]
    fn of_cuboid(core: &Core, corner: DVec3, direction: DVec3) -> Self {
        let (axes, rises) = (&core.axes, core.axes.mul_transpose_vec3(direction));
        let slopes = rises * rises
            / DVec3::new(
                axes.x_axis.length_squared(),
                axes.y_axis.length_squared(),
                axes.z_axis.length_squared(),
            );
        let (flattest, steepest) = (slopes.min_position(), slopes.max_position());
        let outwards = |axis: usize| if rises[axis] > 0.0 { 1.0 } else { -1.0 };
        let facet = core
            .hull
            .facets
            .iter()
            .position(|facet| f64::from(facet.normal[steepest]) == outwards(steepest));
        let normal = normal_matrix(axes).col(steepest).normalize() * outwards(steepest);
        let edge = [corner, corner - axes.col(flattest) * (2.0 * outwards(flattest))];
        Self {
            edge,
            side: facet.map(|facet| (facet as u32, normal)),
            alignment: normal.dot(direction),
        }
    }

    #[inline]
    fn add_corners(&self, core: &Core, corners: &mut Polygon) {
        match self.side {
            Some((facet, _)) => {
                core.hull.visit_side(facet, |corner| corners.push(core.vertex(corner)))
            }
            None => corners.extend_from_slice(&self.edge),
        }
    }
}

#[inline]
fn slop(a: &Core, b: &Core) -> f64 {
    SLOP * a.size.min(b.size)
}

/// Where `a` and `b` touch, if they overlap by `depth` along `normal`.
#[inline]
pub(crate) fn between(a: &Core, b: &Core, normal: DVec3, depth: f64) -> Patch {
    for (core, way) in [(a, normal), (b, -normal)] {
        if core.hull.vertices.len() == 1 {
            return Patch::from_iter([Point {
                at: core.center + way * (core.radius - 0.5 * depth),
                depth,
            }]);
        }
    }
    if a.hull.vertices.len() == 2 && b.hull.vertices.len() == 2 {
        let edges = [[a.vertex(0), a.vertex(1)], [b.vertex(0), b.vertex(1)]];
        return between_edges(edges, [a.radius, b.radius], normal, slop(a, b));
    }
    between_features(a, b, normal)
}

#[inline(never)]
fn between_features(a: &Core, b: &Core, normal: DVec3) -> Patch {
    let (on_a, on_b) = (Feature::of(a, normal), Feature::of(b, -normal));
    if on_a.alignment.max(on_b.alignment) < SQUARE {
        let (mut edges, slop) = ([on_a.edge, on_b.edge], slop(a, b));
        let [from, to] = closest_between(edges[0], edges[1]);
        if (to - from).cross(normal).length_squared() > slop * slop {
            edges = [whole_edge(a, edges[0], slop), whole_edge(b, edges[1], slop)];
        }
        between_edges(edges, [a.radius, b.radius], normal, slop)
    } else if on_a.alignment >= on_b.alignment {
        clipped((a, &on_a), (b, &on_b), normal)
    } else {
        clipped((b, &on_b), (a, &on_a), -normal)
    }
}

/// `edge` with those that go on in line with it, which only rounding has kept apart.
#[cold]
fn whole_edge(core: &Core, edge: [DVec3; 2], slop: f64) -> [DVec3; 2] {
    let Some(along) = (edge[1] - edge[0]).try_normalize() else { return edge };
    let vertices = (0..core.hull.vertices.len() as u32).map(|index| core.vertex(index));
    vertices.filter(|&vertex| (vertex - edge[0]).cross(along).length() <= slop).fold(
        edge,
        |[low, high], vertex| {
            let is_beyond = |end: DVec3, way: f64| way * along.dot(vertex - end) > 0.0;
            [
                if is_beyond(low, -1.0) { vertex } else { low },
                if is_beyond(high, 1.0) { vertex } else { high },
            ]
        },
    )
}

/// The same for two edges, each with a radius.
#[inline]
fn between_edges([a, b]: [[DVec3; 2]; 2], radii: [f64; 2], normal: DVec3, slop: f64) -> Patch {
    let midway = |[on_a, on_b]: [DVec3; 2]| Point {
        at: on_a.midpoint(on_b) + normal * (0.5 * (radii[0] - radii[1])),
        depth: radii[0] + radii[1] - normal.dot(on_b - on_a),
    };
    let (along, other) = (a[1] - a[0], b[1] - b[0]);
    if along.cross(other).length_squared()
        >= PARALLEL * along.length_squared() * other.length_squared()
    {
        return Patch::from_iter([midway(closest_between(a, b))]);
    }
    let end = |end| {
        let on_a = closest_on(a, end);
        midway([on_a, closest_on(b, on_a)])
    };
    spanning(&[end(b[0]), end(b[1])], normal, slop)
}

/// Clips what `incident` shows to the side of `reference`, from which `normal` points.
fn clipped(
    (reference, side): (&Core, &Feature),
    (incident, shown): (&Core, &Feature),
    normal: DVec3,
) -> Patch {
    let (slop, winding) = (slop(reference, incident), reference.axes.determinant().signum());
    let (mut rim, mut polygon) = (Polygon::new(), Polygon::new());
    side.add_corners(reference, &mut rim);
    shown.add_corners(incident, &mut polygon);
    let (mut last, mut last_edge) = (rim[rim.len() - 1], rim[rim.len() - 1] - rim[rim.len() - 2]);
    for &corner in &rim {
        let edge = corner - last;
        clip(&mut polygon, last, edge.cross(normal) * winding, slop);
        // The slop of two sides would reach far beyond a sharp corner.
        if edge.dot(last_edge) < SHARP * edge.abs().dot(last_edge.abs()) {
            let tip = (last_edge.normalize() - edge.normalize()).reject_from_normalized(normal);
            clip(&mut polygon, last, tip, slop);
        }
        (last, last_edge) = (corner, edge);
    }

    let plane = side.side.map_or(normal, |(_, plane)| plane) / side.alignment;
    let midway = |&point: &DVec3| {
        let gap = plane.dot(point - side.edge[0]);
        Point {
            at: point - normal * (0.5 * (gap - reference.radius + incident.radius)),
            depth: reference.radius + incident.radius - gap,
        }
    };
    spanning(&polygon.iter().map(midway).collect::<SmallVec<[Point; 8]>>(), normal, slop)
}

/// Cuts off what is more than `slop` beyond the plane through `corner` that faces `outwards`.
#[inline]
fn clip(polygon: &mut Polygon, corner: DVec3, outwards: DVec3, slop: f64) {
    let (beyond, allowed) =
        (|point: DVec3| outwards.dot(point - corner), slop * outwards.abs().max_element());
    if polygon.iter().all(|&point| beyond(point) <= allowed) {
        return;
    }
    // A side wins a near tie, so the two may meet just beside it. What is nearest to it is then kept.
    let nearest =
        polygon.iter().fold(f64::INFINITY, |least, &point| least.min(beyond(point))).max(0.0);
    // What is kept is added at the end.
    let (count, mut from) = (polygon.len(), polygon[polygon.len() - 1]);
    for index in 0..count {
        let to = polygon[index];
        let (start, end) = (beyond(from) - nearest, beyond(to) - nearest);
        if (start > allowed) != (end > allowed) {
            polygon.push(from + (to - from) * (start / (start - end)).clamp(0.0, 1.0));
        }
        if end <= allowed {
            polygon.push(to);
        }
        from = to;
    }
    polygon.copy_within(count.., 0);
    polygon.truncate(polygon.len() - count);
}

/// Up to four of those `points` that touch: the deepest, the furthest from it, and those that add most area.
#[inline]
pub(super) fn spanning(points: &[Point], normal: DVec3, slop: f64) -> Patch {
    let most = points.iter().fold(f64::NEG_INFINITY, |most, point| most.max(point.depth));

    let (_, first) = best(points, most - slop, |at| at.dot(FIRST_CORNER));
    let (mut patch, least) = (Patch::from_iter([first]), most.min(0.0));
    if points.iter().filter(|point| point.depth >= least - slop).count() < 2 {
        return patch;
    }
    let (squared, second) =
        best(points, least - slop, |at| (at - first.at).cross(normal).length_squared());
    if squared <= slop * slop {
        return patch;
    }
    patch.push(second);
    let area =
        |from: Point, to: Point, at: DVec3| (to.at - from.at).cross(at - from.at).dot(normal);
    let least_area = slop * squared.sqrt();
    let (size, third) = best(points, least - slop, |at| area(first, second, at).abs());
    if size <= least_area {
        return patch;
    }
    patch.push(third);
    let sign = -area(first, second, third.at).signum();
    let sides = [(first, second), (second, third), (third, first)];
    let added =
        |at| sides.iter().fold(0.0, |most: f64, &(from, to)| most.max(sign * area(from, to, at)));
    let (size, fourth) = best(points, least - slop, added);
    patch.extend((size > least_area).then_some(fourth));
    patch
}

/// Of the `points` that are at least so deep, the one with the highest score.
#[inline(always)]
fn best(points: &[Point], least_depth: f64, score: impl Fn(DVec3) -> f64) -> (f64, Point) {
    let (highest, index) =
        points.iter().enumerate().fold((f64::NEG_INFINITY, 0), |best, (index, point)| {
            let score = score(point.at);
            std::hint::select_unpredictable(
                (point.depth >= least_depth) & (score > best.0),
                (score, index),
                best,
            )
        });
    (highest, points[index])
}
