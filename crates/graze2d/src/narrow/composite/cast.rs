//! Rays and moving shapes, against each surface along their path.

use glam::Vec2;
use graze::Grazing;

use super::{
    super::cast::{self, CastHit, Path},
    Body, Meeting, Solid, in_order,
};
use crate::{
    Bounds, PlacedCollider, Touching,
    shape::{PartId, PlacedParts, SAME_DIRECTION, Surface},
};

/// Where a body meets one surface.
#[derive(Clone, Copy)]
struct Hit {
    impact: CastHit,
    /// The distance, whether the normal is doubtful, how far the surface is to the side of the body's
    /// centre, and the parts.
    rank: (f32, bool, f32, [PartId; 2]),
}

#[inline(never)]
pub(in super::super) fn cast_ray(path: Path, origin: Vec2, parts: &PlacedParts) -> Option<CastHit> {
    let meeting = Meeting { bodies: &[Body::point()], whole: None, solid: Solid { parts, origin } };
    origin.is_finite().then(|| meeting.cast(path, true)).flatten()
}

/// `shape` starts `shift` away from where it is placed.
#[inline(never)]
pub(in super::super) fn cast_shape(
    path: Path,
    (shape, shift): (&PlacedCollider, Vec2),
    target: &PlacedCollider,
) -> Option<CastHit> {
    // If the target gives the bodies, it makes the same journey the other way.
    let (bodies, solid, is_swapped) = in_order(shape, target);
    let sign = if is_swapped { -1.0 } else { 1.0 };
    let (direction, start) = (path.direction * sign, shift * sign);
    let area = || {
        let (Bounds { min, max }, back) = (solid.bounds(), direction * -path.length.min(f32::MAX));
        Bounds { min: min - start + back.min(Vec2::ZERO), max: max - start + back.max(Vec2::ZERO) }
    };
    let mut first = None::<CastHit>;
    let test = |meeting: &Meeting| {
        let length = first.map_or(path.length, |impact| impact.distance);
        first = meeting.cast(Path { direction, length }, false).or(first);
        first.is_some_and(|impact| impact.started_inside)
    };
    Meeting::of((bodies, start), solid, area, test);
    let impact = first?;
    let point = impact.point + bodies.map.translation;
    Some(if is_swapped {
        CastHit {
            point: point + path.direction * impact.distance,
            normal: Vec2::ZERO - impact.normal,
            part: impact.own_part,
            own_part: impact.part,
            ..impact
        }
    } else {
        CastHit { point: point + shift, ..impact }
    })
}

impl Meeting<'_> {
    fn cast(&self, path: Path, is_ray: bool) -> Option<CastHit> {
        // A line that reaches in exactly at a seam or a corner overlaps no single surface.
        if self.bodies.iter().any(|body| body.is_line() || self.is_inside(body))
            && let Some(impact) = self.way_out()
        {
            return Some(impact);
        }
        let (mut first, mut length, mut has_overlap) = (None::<Hit>, path.length, false);
        for body in self.bodies {
            let (Solid { parts, origin }, way) = (self.solid, (path.direction, length));
            parts.visit_along(origin, body.bounds, way, |surface| {
                match self.hit(body, surface, Path { length, ..path }, is_ray) {
                    Some(hit) if hit.impact.started_inside => has_overlap = true,
                    Some(hit) if first.is_none_or(|first| hit.rank < first.rank) => {
                        (first, length) = (Some(hit), length.min(hit.rank.0));
                    }
                    _ => {}
                }
                length
            });
        }
        has_overlap.then(|| self.way_out()).flatten().or(first.map(|hit| hit.impact))
    }

    /// The impact of bodies that start inside, unless they are only on the surface.
    fn way_out(&self) -> Option<CastHit> {
        let contact = *self.contacts(Touching::Ignored).first()?;
        let rounding = self.solid.coordinates() + self.solid.origin.abs();
        (contact.depth > contact.normal.abs().dot(rounding) * f32::EPSILON).then(|| CastHit {
            distance: 0.0,
            point: contact.points()[0],
            normal: Vec2::ZERO - contact.normal,
            started_inside: true,
            part: contact.other_part().into(),
            is_back_face: false,
            own_part: contact.part().into(),
        })
    }

    fn hit(&self, body: &Body, surface: &Surface, path: Path, is_ray: bool) -> Option<Hit> {
        let (edge, parts) = (self.solid.edge(surface)?, self.solid.parts);
        let (edge, across) = (edge.core(), path.direction.perp());

        // A shape with no width must not slip between two surfaces that both face it.
        let pace = parts.local_vector(path.direction);
        let [start, end] =
            surface.limits.map(|limit| limit.dot(pace).max(surface.normal.dot(pace)) < 0.0);
        let seams = if edge.map.x_axis.dot(across) > 0.0 { [start, end] } else { [end, start] };
        let grazing = if is_ray { Grazing::Ray } else { Grazing::Shape { seams } };
        let coordinates = self.solid.coordinates() + self.solid.origin.abs();
        let mut impact = cast::between(path, body.core, edge, coordinates, grazing)?;

        // A hit at a seam or on a surface's back is doubtful. Another surface mostly has it too, and
        // wins if it is within rounding.
        let is_admitted = self.solid.admits(surface, impact.normal);
        let face = parts.world_normal(surface.normal);
        if impact.normal.abs_diff_eq(face, SAME_DIRECTION) {
            impact.normal = face + Vec2::ZERO;
        } else if !is_admitted {
            let limit = surface.limit_towards(parts.local_normal(impact.normal));
            impact.normal = parts.world_normal(limit) + Vec2::ZERO;
            if !(is_ray || impact.started_inside)
                && impact.normal.dot(path.direction) > -SAME_DIRECTION
            {
                return None;
            }
        }
        let point = impact.point - path.direction * impact.distance;
        let own_part = self.exposed_part(body, point, -impact.normal);
        let is_doubtful =
            !is_admitted || own_part.is_none() || impact.normal.dot(path.direction) > 0.0;
        let tolerance = 4.0 * self.solid.tolerance(&edge, &body.core, Vec2::ONE);
        let (center, [left, right]) =
            (body.core.map.translation.dot(across), edge.projection(across));
        (impact.part, impact.own_part) =
            (surface.part, own_part.unwrap_or_else(|| self.nearest_part(body, point)));
        let distance = impact.distance + if is_doubtful { tolerance } else { 0.0 };
        let aside = (left - center).max(center - right);
        Some(Hit { impact, rank: (distance, is_doubtful, aside, [surface.part, impact.own_part]) })
    }
}
