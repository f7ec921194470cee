//! When a convex shape that moves in a straight line first meets another. A ray is a moving point.
//!
//! The signed distance of two convex shapes is a convex function of the way travelled, and the contact's normal
//! gives its slope. So Newton's method comes up to the first touch and never passes it.

use glam::DVec3;
use graze::{Grazing, PartId};

use super::{
    convex::{Wanted, penetration},
    core::Core,
    fast_cast::{self, Verdict, Way},
    patch,
};
use crate::Dim3;

/// A shape that overlaps another by less than this fraction of the smaller only touches it.
const SKIN: f64 = 4e-5;

/// So does one that overlaps by less than this fraction of their coordinates.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// They have met once they are within this fraction of their sizes and the way.
const MET: f64 = 1e-11;

/// A path that ends this many skins short of an overlap has still hit.
const OVERRUN: f64 = 100.0;

/// A ray that grazes a ball halves its distance with each step.
const MOST_STEPS: usize = 64;

/// A hull with more facets is no tile, and its sides are not searched.
const MOST_FACETS: usize = 16;

pub(crate) type Path = graze::Path<glam::Vec3>;
pub(crate) type CastHit = graze::CastHit<Dim3>;

/// A first touch, before its point is known.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    pub(crate) distance: f64,
    /// From the body to the target.
    pub(crate) normal: DVec3,
    depth: f64,
    pub(crate) started_inside: bool,
}

impl Meeting {
    /// The middle of the patch that touches.
    #[inline]
    pub(crate) fn point(&self, path: Path, body: &Core, target: &Core) -> DVec3 {
        let body = body.moved(path.direction.as_dvec3() * self.distance);
        if let (Some(own), Some(other)) = (body.aligned_half_size(), target.aligned_half_size()) {
            return (body.center - own)
                .max(target.center - other)
                .midpoint((body.center + own).min(target.center + other));
        }
        let patch = patch::between(&body, target, self.normal, self.depth);
        patch.iter().map(|point| point.at).sum::<DVec3>() / patch.len() as f64
    }

    #[inline]
    pub(crate) fn hit(&self, path: Path, body: &Core, target: &Core) -> CastHit {
        CastHit {
            distance: self.distance as f32,
            point: self.point(path, body, target).as_vec3(),
            normal: (DVec3::ZERO - self.normal).as_vec3(),
            started_inside: self.started_inside,
            part: PartId::NONE,
            is_back_face: false,
            own_part: PartId::NONE,
        }
    }
}

/// When `body` first meets `target`. Both were computed from numbers as large as `coordinates`.
#[inline]
pub(crate) fn between(
    path: Path,
    body: &Core,
    target: &Core,
    coordinates: f32,
    grazing: Grazing,
) -> Option<Meeting> {
    let skin = SKIN * body.size.min(target.size)
        + ROUNDING * (f64::from(coordinates) + body.size + target.size);
    let way = Way { direction: path.direction.as_dvec3(), length: path.length.into(), skin };
    let is_ray = matches!(grazing, Grazing::Ray);
    match fast_cast::cast(way, body, target) {
        Verdict::Miss => None,
        // A point can leave a triangle that it is on.
        Verdict::Hit(distance, normal) if is_ray || distance > 0.0 => {
            Some(Meeting { distance, normal, depth: 0.0, started_inside: false })
        }
        _ => by_newton(way, body, target, grazing),
    }
}

#[inline(never)]
fn by_newton(
    Way { direction, length, skin }: Way,
    body: &Core,
    target: &Core,
    grazing: Grazing,
) -> Option<Meeting> {
    let (is_ray, has_seams) = (
        matches!(grazing, Grazing::Ray),
        matches!(grazing, Grazing::Shape { seams: [true, true] }),
    );
    let (sizes, radius) = (body.size + target.size, body.radius + target.radius);
    let hit = |distance, normal, depth, started_inside| Meeting {
        distance,
        normal,
        depth,
        started_inside,
    };
    let (mut distance, mut last_normal, mut touch) = (0.0, None, None);
    for _ in 0..MOST_STEPS {
        let (moved, met) = (body.moved(direction * distance), MET * (sizes + distance));
        let (normal, depth) =
            penetration(&moved, target, Wanted::within((length - distance).max(0.0) + met))?;
        if distance == 0.0 && depth > if is_ray { 0.0 } else { skin } {
            return Some(hit(0.0, normal, depth, true));
        }
        if touch.is_none() && depth >= -met {
            // Sharp shapes that touch have many normals. They came through the plane of the last.
            let is_sharp = radius == 0.0;
            touch = Some((
                distance,
                last_normal.filter(|_| is_sharp).unwrap_or(normal),
                depth.max(0.0),
            ));
        }
        let Some((first, first_normal, first_depth)) = touch else {
            distance -= depth / Some(direction.dot(normal)).filter(|&approach| approach > 0.0)?;
            last_normal = Some(normal);
            if distance > length + met {
                return None;
            }
            continue;
        };
        // A shape hits only if it would go on to overlap, or to pass through what has no thickness.
        let width = |way| moved.reach(way) + target.reach(-way);
        let is_thin = || width(first_normal) + width(-first_normal) < 4.0 * skin;
        let approach = direction.dot(normal);
        // What has no width would slip into the seam between two solids.
        let enters_seam = || {
            has_seams
                && approach <= ROUNDING
                && moved.reach(normal) + moved.reach(-normal) <= ROUNDING * body.size
        };
        // Within what is round there is a ball, which it would go this far into.
        let enters_ball = approach * OVERRUN > 2.0 && radius * approach * approach > 4.0 * skin;
        if is_ray
            || enters_ball
            || (approach > 0.0 && depth >= first_depth + 0.5 * skin)
            || (first > 0.0
                && direction.dot(first_normal) > ROUNDING
                && (is_thin() || enters_seam()))
        {
            let face = (radius == 0.0).then(|| {
                face_at(&body.moved(direction * first), target, (direction, first_normal), skin)
            });
            return Some(hit(
                first.min(length),
                face.flatten().unwrap_or(first_normal),
                first_depth,
                false,
            ));
        }
        distance += (first_depth + skin - depth) / approach;
        if approach <= 0.0 || distance > length + OVERRUN * skin {
            return None;
        }
    }
    None
}

/// A side of `target` that `body` came through and only touches, and of several the nearest to `normal`. A tip that
/// lands on a seam then gets the normal of the floor.
fn face_at(
    body: &Core,
    target: &Core,
    (direction, normal): (DVec3, DVec3),
    skin: f64,
) -> Option<DVec3> {
    let faces = (target.hull.facets.len() <= MOST_FACETS)
        .then(|| target.facet_normals())?
        .map(|face| -face);
    let touched = faces.filter(|&face| {
        face.dot(direction) > ROUNDING && body.reach(face) + target.reach(-face) <= 0.5 * skin
    });
    touched.reduce(|a, b| if b.dot(normal) > a.dot(normal) { b } else { a })
}
