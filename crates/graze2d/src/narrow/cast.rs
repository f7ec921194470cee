//! When a shape that moves in a straight line first meets another. A ray is a moving point.
//!
//! 1. Look along the path. If the two projections across it do not overlap, the shapes never meet. This
//!    alone decides between a hit and a near miss, or a slide along a surface.
//! 2. Along each edge normal, the gap closes at some distance. The last of those is where the two
//!    would meet if their corners were sharp.
//! 3. If a gap is left there, two rounded corners face each other, and meet as two circles do.

use glam::Vec2;
use graze::Grazing;
use wide::f32x4;

use super::{
    convex::{Core, Vectors},
    fast,
    sat::TOLERANCE,
};
use crate::{
    Dim2, PlacedCollider, Touching,
    shape::{LANES, PartId},
};

/// A ray that meets an edge more steeply than this needs no second look. On a flatter path,
/// rounding could put the crossing beyond the edge's end.
const STEEP: f32 = 0.125;

/// A shape that overlaps another by less than this fraction of their sizes only touches it. A cast
/// leaves about that much when it stops a shape that has come twenty sizes.
const SKIN: f32 = 4.0 * TOLERANCE;

/// One look at the two shapes is enough, unless rounding has put a grazing path beside its corner.
/// Each further one is a step of Newton's method towards it.
const MOST_LOOKS: usize = 12;

pub(crate) type Path = graze::Path<Vec2>;
pub(crate) type CastHit = graze::CastHit<Dim2>;

/// Where a ray from `origin` first meets a convex `target`. The point is relative to `origin`.
#[inline]
pub(super) fn ray(path: Path, origin: Vec2, target: &PlacedCollider) -> Option<CastHit> {
    let (ray, target) = (Core::point(Vec2::ZERO), Core::new(target, origin));
    Cast::new(ray, target, origin, path.direction, TOLERANCE).impact(Grazing::Ray, path.length)
}

/// The same for a convex `shape` that starts `shift` away from where it is placed. The point is in the world.
#[inline]
pub(super) fn shape(
    path: Path,
    (shape, shift): (&PlacedCollider, Vec2),
    target: &PlacedCollider,
) -> Option<CastHit> {
    let center = shape.map.translation;
    let (body, mut target) = (Core::new(shape, center), Core::new(target, center));
    target.map.translation -= shift;
    let cast = Cast::new(body, target, center, path.direction, SKIN);
    let impact = cast.impact(Grazing::Shape { seams: [false; 2] }, path.length)?;
    Some(CastHit { point: impact.point + (center + shift), ..impact })
}

/// The same for two cores in one frame, which were computed from numbers as large as `coordinates`.
pub(crate) fn between(
    path: Path,
    mut core: Core,
    mut target: Core,
    coordinates: Vec2,
    grazing: Grazing,
) -> Option<CastHit> {
    let center = std::mem::take(&mut core.map.translation);
    target.map.translation -= center;
    let skin = if matches!(grazing, Grazing::Ray) { TOLERANCE } else { SKIN };
    let impact =
        Cast::new(core, target, coordinates, path.direction, skin).impact(grazing, path.length)?;
    Some(CastHit { point: impact.point + center, ..impact })
}

/// Two cores in a frame whose origin is where the body starts.
struct Cast<'a> {
    body: Core<'a>,
    target: Core<'a>,
    direction: Vec2,
    /// The rounding along X and along Y. They are kept apart so that a very long, level floor
    /// costs no accuracy in height.
    rounding: Vec2,
}

impl<'a> Cast<'a> {
    #[inline]
    fn new(body: Core<'a>, target: Core<'a>, origin: Vec2, direction: Vec2, skin: f32) -> Self {
        let size = |core: &Core| core.map.x_axis.abs() + core.map.y_axis.abs() + core.radius;
        let coordinates = 3.0 * target.map.translation.abs() + origin.abs();
        let sizes = [size(&body), size(&target)];
        let smaller = sizes[0].max_element().min(sizes[1].max_element());
        let rounding = (sizes[0] + sizes[1]).max(Vec2::splat(2.0 * smaller)) * skin
            + coordinates * f32::EPSILON;
        Self { body, target, direction, rounding }
    }

    #[inline]
    fn tolerance(&self, axis: Vec2) -> f32 {
        axis.abs().dot(self.rounding)
    }

    #[inline(always)]
    fn impact(&self, grazing: Grazing, max_distance: f32) -> Option<CastHit> {
        let (across, is_ray) = (self.direction.perp(), matches!(grazing, Grazing::Ray));
        let (own, target) = (self.body.projection(across), self.target.projection(across));
        let (shared, tolerance) =
            ([own[1] - target[0], target[1] - own[0]], self.tolerance(across));
        let grazes = match grazing {
            Grazing::Ray => [true; 2],
            Grazing::Shape { seams } => {
                seams.map(|is_seam| is_seam && own[1] - own[0] <= 4.0 * tolerance)
            }
        };
        let reaches = |side: usize| {
            if grazes[side] { shared[side] >= -tolerance } else { shared[side] > tolerance }
        };
        let is_in_the_way = reaches(0) & reaches(1);
        // A NaN in either projection comes from an origin that is not finite.
        if !(is_in_the_way && self.target.map.translation.is_finite()) {
            return None;
        }

        let (entry, entry_normal) = self.last_entry();
        let is_steep = entry_normal.dot(self.direction) > STEEP;
        if is_steep && entry > max_distance {
            return None;
        }
        let impact = if is_ray && is_steep && self.reach() == 0.0 && entry > 0.0 {
            from_outside(entry, self.direction * entry, entry_normal)
        } else {
            self.look(is_ray, entry, entry_normal)?
        };
        (impact.distance <= max_distance).then_some(impact)
    }

    /// Step 3: looks at the two shapes where the body has reached its `entry`.
    #[inline(always)]
    fn look(&self, is_ray: bool, entry: f32, entry_normal: Vec2) -> Option<CastHit> {
        let (reach, across) = (self.reach(), self.direction.perp());
        let mut distance = entry.max(0.0);
        for looks_left in (0..MOST_LOOKS).rev() {
            let mut moved = self.body;
            moved.map.translation = self.direction * distance;
            let contact = fast::between(&moved, &self.target, Touching::Counted, f32::INFINITY)?;
            let (gap, normal, point) = (-contact.depth, contact.normal, contact.points()[0]);
            let (tolerance, closing) = (self.tolerance(normal), normal.dot(self.direction));
            if distance == 0.0 && gap < -tolerance {
                return Some(CastHit { started_inside: true, ..from_outside(0.0, point, normal) });
            }
            let is_touching = gap <= tolerance;
            if distance == 0.0 && closing <= 0.0 && !(is_ray && is_touching) {
                return None;
            }
            if is_touching || looks_left == 0 {
                // At a sharp corner the contact's normal is a tie, and that of the entry is not.
                let has_entered =
                    (distance - entry) * entry_normal.dot(self.direction) <= tolerance;
                let normal = if reach == 0.0 && has_entered { entry_normal } else { normal };
                return Some(from_outside(distance, point, normal));
            }

            // Seen from the body's corner, the target's is a circle of radius `reach` at `center`.
            let center = normal * (gap + reach);
            let (along, aside) = (center.dot(self.direction), center.dot(across));
            if aside.abs() <= reach + 2.0 * self.tolerance(across) {
                let half_chord = ((reach - aside) * (reach + aside)).max(0.0).sqrt();
                let towards = match (reach > 0.0, entry > 0.0) {
                    (true, _) => {
                        (self.direction * half_chord + across * aside) / reach.max(aside.abs())
                    }
                    (false, true) => entry_normal,
                    (false, false) => self.direction,
                };
                let corner = point + normal * (0.5 * gap + self.target.radius);
                let distance = (distance + along - half_chord).max(0.0);
                return Some(from_outside(
                    distance,
                    corner - towards * self.target.radius,
                    towards,
                ));
            }
            distance = (distance + gap / closing).max(0.0);
        }
        None
    }

    #[inline]
    fn reach(&self) -> f32 {
        self.body.radius + self.target.radius
    }

    /// The distance at which the last gap along an edge normal closes, and that normal as it points
    /// from the body to the target. With no edge ahead, the distance is minus infinity.
    #[inline(always)]
    fn last_entry(&self) -> (f32, Vec2) {
        let length =
            |core: &Core| 2.0 * (core.map.x_axis.abs() + core.map.y_axis.abs()).element_sum();
        let longest_edge = length(&self.body) + length(&self.target);
        let mut latest = f32x4::splat(f32::NEG_INFINITY);
        let mut best = Vectors { x: f32x4::ZERO, y: f32x4::ZERO };
        for (core, other, sign) in
            [(&self.body, &self.target, 1.0), (&self.target, &self.body, -1.0)]
        {
            for edges in core.polygon.edges() {
                let normals = core.normals(&edges);
                let (x, y) = (normals.x * sign, normals.y * sign);
                let closing = x * self.direction.x + y * self.direction.y;
                let entry = (core.separations(&edges, normals, other) - self.reach()) / closing;
                // An edge along the path is left to the projections: its entry would be mere rounding.
                let rounding = x.abs() * self.rounding.x + y.abs() * self.rounding.y;
                let is_ahead = closing.simd_gt(STEEP) | (closing * longest_edge).simd_gt(rounding);
                let is_later = is_ahead & entry.simd_gt(latest);
                latest = is_later.select(entry, latest);
                best = Vectors { x: is_later.select(x, best.x), y: is_later.select(y, best.y) };
            }
        }
        let entry = latest.fast_reduce_max();
        (
            entry + 0.0,
            best.lane(latest.simd_eq(entry).to_bitmask().trailing_zeros() as usize % LANES),
        )
    }
}

/// `towards` points from the body to the target.
#[inline]
fn from_outside(distance: f32, point: Vec2, towards: Vec2) -> CastHit {
    let normal = Vec2::ZERO - towards;
    CastHit {
        distance,
        point,
        normal,
        started_inside: false,
        part: PartId::NONE,
        is_back_face: false,
        own_part: PartId::NONE,
    }
}
