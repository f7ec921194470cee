//! Shortcuts for casts of points and cuboids. Each decides a clear hit or a clear miss, and leaves a graze or a start
//! from within to the general cast.

use glam::DVec3;

use super::{
    core::Core,
    triangle::{PARALLEL, Triangle},
};
use crate::shape::Kind;

/// A point meets a triangle edge on at a cosine below this.
const EDGE_ON: f64 = 1e-4;

/// For a hull of more facets, the general cast is quicker.
const FEW_FACETS: usize = 64;

pub(super) enum Verdict {
    Miss,
    /// The distance, and the normal from the body to the target.
    Hit(f64, DVec3),
    Unsure,
}

/// A body's way.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub(super) direction: DVec3,
    pub(super) length: f64,
    /// What overlaps or is apart by less than this only grazes.
    pub(super) skin: f64,
}

#[inline(always)]
pub(super) fn cast(way: Way, body: &Core, target: &Core) -> Verdict {
    let is_sharp = body.radius + target.radius == 0.0;
    match (body.kind, target.kind) {
        (Kind::Sphere, Kind::Sphere) => {
            at_sphere(way, target.center - body.center, body.radius + target.radius)
        }
        (Kind::Sphere, Kind::Triangle) if is_sharp => {
            at_triangle(way, body.center, target.corners())
        }
        (Kind::Sphere, Kind::Cuboid) if is_sharp => at_cuboid(way, body.center, target),
        (Kind::Sphere, Kind::Hull) if is_sharp => at_hull(way, body.center, target),
        (Kind::Cuboid, Kind::Cuboid) if is_sharp => between_cuboids(way, body, target),
        (Kind::Cuboid, Kind::Triangle) if is_sharp => cuboid_at_triangle(way, body, target),
        (_, Kind::Triangle) if stays_clear_of_plane(way, body, target) => Verdict::Miss,
        _ => Verdict::Unsure,
    }
}

#[inline]
fn at_sphere(way: Way, center: DVec3, radius: f64) -> Verdict {
    let closest = center.dot(way.direction) / way.direction.length_squared();
    let aside = (center - way.direction * closest).length();
    if aside > radius + way.skin {
        return Verdict::Miss;
    }
    let half_chord = (radius * radius - aside * aside).sqrt();
    let distance = closest - half_chord / way.direction.length();
    if aside < radius - way.skin
        && distance > way.skin
        && distance + way.skin * radius / half_chord < way.length
    {
        Verdict::Hit(distance, (center - way.direction * distance) / radius)
    } else {
        Verdict::Unsure
    }
}

/// It also hits what it passes within the skin, so nothing leaks through a crack that rounding has left.
#[inline]
pub(super) fn at_triangle(way: Way, start: DVec3, [a, b, c]: [DVec3; 3]) -> Verdict {
    let triangle = Triangle::new([a - start, b - start, c - start]);
    let approach = triangle.normal.dot(way.direction);
    if approach * approach < EDGE_ON * EDGE_ON * triangle.normal.length_squared() {
        return Verdict::Unsure;
    }
    let distance = triangle.normal.dot(triangle.corners[0]) / approach;
    let slack = 1e-11 * (triangle.corners[0].abs().element_sum() + distance.abs());
    if distance < -slack || distance > way.length + slack {
        return Verdict::Miss;
    }
    let (point, mut is_inside) = (way.direction * distance, true);
    let allowed = way.skin * way.skin * triangle.normal.length_squared();
    for [from, to] in triangle.edges() {
        let within = (to - from).cross(point - from).dot(triangle.normal);
        if within < 0.0 && within * within > allowed * from.distance_squared(to) {
            return Verdict::Miss;
        }
        is_inside &= within >= 0.0;
    }
    // The skins of two edges reach far beyond a sharp corner.
    let is_near = |edge| super::segments::closest_on(edge, point).distance(point) <= way.skin;
    if !is_inside && !triangle.edges().into_iter().any(is_near) {
        return Verdict::Miss;
    }
    Verdict::Hit(distance.clamp(0.0, way.length), triangle.normal.normalize() * approach.signum())
}

#[inline]
fn stays_clear_of_plane(way: Way, body: &Core, target: &Core) -> bool {
    let Triangle { corners: [corner, ..], normal } = Triangle::new(target.corners());
    let normal = normal.normalize() * normal.dot(corner - body.center).signum();
    let gap = normal.dot(corner) - target.radius - body.reach(normal);
    gap > way.skin + (normal.dot(way.direction) * way.length).max(0.0)
}

/// The stretch of a way along which two shapes overlap on every axis so far.
struct Clip {
    way: Way,
    /// Where they come within a skin, where they touch, and where they overlap by a skin.
    enter: [f64; 3],
    /// Where they last are within a skin, and last overlap by one.
    leave: [f64; 2],
    /// The axis on which they touch last.
    normal: DVec3,
    /// How much later a pair of edges must touch than a face, in skins.
    lead: f64,
}

impl Clip {
    #[inline(always)]
    fn new(way: Way) -> Self {
        let enter = [0.0, f64::NEG_INFINITY, 0.0];
        Self { way, enter, leave: [way.length; 2], normal: DVec3::ZERO, lead: 0.0 }
    }

    /// Takes an axis of any length, along which they overlap while the body has gone from `low` to `high`. Returns
    /// whether they can still meet.
    #[inline(always)]
    fn keep(&mut self, axis: DVec3, [low, high]: [f64; 2]) -> bool {
        let (speed, skin) =
            (axis.dot(self.way.direction), self.way.skin * axis.abs().element_sum());
        // Kept finite, so that no product below is a NaN.
        let pace = speed.abs().max(1e-150).recip();
        let [first, last] = if speed < 0.0 { [-high, -low] } else { [low, high] };
        if (first - self.lead * skin) * pace > self.enter[1] {
            self.normal = axis * if speed < 0.0 { -1.0 } else { 1.0 };
        }
        let later = |known: f64, gone: f64| if gone * pace > known { gone * pace } else { known };
        let sooner = |known: f64, gone: f64| if gone * pace < known { gone * pace } else { known };
        let [near, touch, deep] = self.enter;
        self.enter = [later(near, first - skin), later(touch, first), later(deep, first + skin)];
        self.leave = [sooner(self.leave[0], last + skin), sooner(self.leave[1], last - skin)];
        self.enter[0] <= self.leave[0]
    }

    #[inline(always)]
    fn verdict(&self, can_meet: bool) -> Verdict {
        if !can_meet {
            Verdict::Miss
        } else if self.enter[0] > 0.0 && self.enter[2] <= self.leave[1] {
            Verdict::Hit(self.enter[1], self.normal.normalize())
        } else {
            Verdict::Unsure
        }
    }

    /// The same for an axis across two edges, of which there is none if they are parallel.
    #[inline(always)]
    fn keep_across(&mut self, edges: [DVec3; 2], range: impl Fn(DVec3) -> [f64; 2]) -> bool {
        let axis = edges[0].cross(edges[1]);
        self.lead = 0.01;
        axis.length_squared() <= PARALLEL * edges[0].length_squared() * edges[1].length_squared()
            || self.keep(axis, range(axis))
    }
}

#[inline(always)]
fn half_width(cuboid: &Core, axis: DVec3) -> f64 {
    cuboid.axes.mul_transpose_vec3(axis).abs().element_sum()
}

#[inline]
fn at_cuboid(way: Way, start: DVec3, target: &Core) -> Verdict {
    let (normals, mut clip) = (target.inverse_transpose(), Clip::new(way));
    let middles = normals.mul_transpose_vec3(target.center - start);
    let can_meet =
        (0..3).all(|axis| clip.keep(normals.col(axis), [middles[axis] - 1.0, middles[axis] + 1.0]));
    clip.verdict(can_meet)
}

#[inline(never)]
fn at_hull(way: Way, start: DVec3, target: &Core) -> Verdict {
    // A polygon has no sides to bound it.
    if !(4..=FEW_FACETS).contains(&target.hull.facets.len()) {
        return Verdict::Unsure;
    }
    let (normals, mut clip) = (target.inverse_transpose(), Clip::new(way));
    let start = normals.mul_transpose_vec3(start - target.center);
    let can_meet = target.hull.facets.iter().all(|facet| {
        let normal = facet.normal.as_dvec3();
        clip.keep(
            normals * normal,
            [f64::NEG_INFINITY, normal.dot(target.hull.vertex(facet.vertex) - start)],
        )
    });
    clip.verdict(can_meet)
}

#[inline(never)]
fn between_cuboids(way: Way, body: &Core, target: &Core) -> Verdict {
    let (offset, mut clip) = (target.center - body.center, Clip::new(way));
    let range = |axis: DVec3| {
        let reach = half_width(body, axis) + half_width(target, axis);
        [axis.dot(offset) - reach, axis.dot(offset) + reach]
    };
    let mut faces = |cuboid: &Core| {
        let normals = crate::pose::cofactors(&cuboid.axes);
        (0..3).all(|axis| clip.keep(normals.col(axis), range(normals.col(axis))))
    };
    let can_meet = faces(target)
        && faces(body)
        && (0..9).all(|pair| {
            clip.keep_across([body.axes.col(pair / 3), target.axes.col(pair % 3)], range)
        });
    clip.verdict(can_meet)
}

#[inline(never)]
fn cuboid_at_triangle(way: Way, body: &Core, target: &Core) -> Verdict {
    let [a, b, c] = target.corners();
    let (triangle, mut clip) =
        (Triangle::new([a - body.center, b - body.center, c - body.center]), Clip::new(way));
    let range = |axis: DVec3| {
        let ([a, b, c], reach) = (triangle.corners, half_width(body, axis));
        let places = DVec3::new(axis.dot(a), axis.dot(b), axis.dot(c));
        [places.min_element() - reach, places.max_element() + reach]
    };
    let normals = crate::pose::cofactors(&body.axes);
    let can_meet = clip.keep(triangle.normal, range(triangle.normal))
        && (0..3).all(|axis| clip.keep(normals.col(axis), range(normals.col(axis))))
        && triangle.edges().into_iter().all(|[from, to]| {
            (0..3).all(|axis| clip.keep_across([body.axes.col(axis), to - from], range))
        });
    clip.verdict(can_meet)
}
