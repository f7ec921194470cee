//! A triangle mesh or a heightfield, as triangles in the collider's own space. Their numbers are not the user's.

use glam::{DVec3, Vec3};
use graze::{PartId, bvh::Probe, unrolled};

use super::{Heightfield, TriangleMesh};
use crate::{
    Bounds, Part,
    lanes::{LANES, Vectors},
    limits::MIN_SIZE,
};

#[derive(Clone, Debug)]
pub(crate) enum Surface {
    Mesh(TriangleMesh),
    Field(Heightfield),
}

impl Surface {
    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        match self {
            Self::Mesh(mesh) => mesh.bounds(),
            Self::Field(field) => field.bounds(),
        }
    }

    /// The point about which it is placed.
    #[inline]
    pub(crate) fn center(&self) -> Vec3 {
        match self {
            Self::Mesh(mesh) => mesh.center(),
            Self::Field(field) => field.center(),
        }
    }

    /// Counter-clockwise as seen from the front.
    #[inline]
    pub(crate) fn corners(&self, triangle: usize) -> [DVec3; 3] {
        match self {
            Self::Mesh(mesh) => mesh.corners(triangle),
            Self::Field(field) => field.corners(triangle),
        }
    }

    /// Those of four triangles, less `origin`.
    #[inline(always)]
    pub(crate) fn corners_from(&self, triangles: [usize; LANES], origin: DVec3) -> [Vectors; 3] {
        let Self::Mesh(mesh) = self else {
            let corners = unrolled!(4, |lane| self.corners(triangles[lane]));
            return unrolled!(3, |corner| Vectors::of(unrolled!(4, |lane| (corners[lane]
                [corner]
                - origin)
                .as_vec3())));
        };
        // In two parts, the origin loses no digits.
        let (coarse, corners) =
            (origin.as_vec3(), unrolled!(4, |lane| mesh.given_corners(triangles[lane])));
        let fine = Vectors::splat((origin - coarse.as_dvec3()).as_vec3());
        unrolled!(3, |corner| Vectors::of(unrolled!(4, |lane| corners[lane][corner]))
            - Vectors::splat(coarse)
            - fine)
    }

    #[inline]
    pub(crate) fn part(&self, triangle: usize) -> PartId {
        match self {
            Self::Mesh(mesh) => PartId::index(mesh.triangle_at(triangle) as usize),
            Self::Field(_) => PartId::cell(Heightfield::cell_of(triangle)),
        }
    }

    /// A direction out of the front of `part`.
    #[inline]
    pub(crate) fn front_of(&self, part: PartId) -> DVec3 {
        match (self, part.get()) {
            (Self::Mesh(mesh), Some(Part::Index(index)))
                if (index as usize) < mesh.triangles().len() =>
            {
                let [a, b, c] = mesh.triangles()[index as usize]
                    .map(|point| mesh.points()[point as usize].as_dvec3());
                (b - a).cross(c - a)
            }
            (Self::Mesh(_), _) => DVec3::ZERO,
            (Self::Field(_), _) => DVec3::Y,
        }
    }

    /// As [`Bvh::search`](graze::bvh::Bvh::search).
    #[inline]
    pub(crate) fn search(
        &self,
        probe: impl Probe<Vector = Vec3>,
        limit: f32,
        visit: impl FnMut(usize) -> f32,
    ) {
        match self {
            Self::Mesh(mesh) => mesh.search(probe, limit, visit),
            Self::Field(field) => field.search(probe, limit, visit),
        }
    }
}

/// A point near the middle of `bounds`. It has few digits, so that it adds no rounding to most poses, and stays where
/// it is through most edits.
pub(super) fn center_of(bounds: Bounds) -> Vec3 {
    const EXPONENT: u32 = 0xff << 23;
    let steps = (bounds.half_size() / 16.0).map(|step| f32::from_bits(step.to_bits() & EXPONENT));
    Vec3::select(
        steps.cmpgt(Vec3::splat(MIN_SIZE)),
        (bounds.center() / steps).round() * steps,
        bounds.center(),
    )
}
