//! A small hull in the frame of one test.

use arrayvec::ArrayVec;
use glam::Vec3;
use graze::Affine;
use graze::unrolled;
use wide::{f32x4, u32x4};

use super::{MOST_RATIO, Verdict};
use crate::{
    Contact, PlacedCollider,
    hull::packed::{LARGE_SIDE, MOST_FACETS, MOST_VERTICES, Packed, PackedEdge, SLIVER},
    lanes::{LANES, Vectors, greatest},
};

/// No axis of a hull is shorter than this in the frame, so that no product of them underflows.
pub(super) const THINNEST: f32 = 1e-4;

/// Where the squared sum of an edge's two normals is below this, rounding may decide which way it faces. It is 1.8° sharp.
const KNIFE_EDGE: f32 = 1e-3;

/// The world, less the centre of the first shape, and scaled so that the two sizes add up to between 1 and 2. The scale
/// is a power of two, so results are the same at any size.
pub(super) struct Frame {
    origin: Vec3,
    pub(super) shrink: f32,
    scale: f32,
}

impl Frame {
    #[inline(always)]
    pub(super) fn of(a: &PlacedCollider, b: &PlacedCollider) -> Option<Self> {
        let (own, other) = (a.bounding_radius, b.bounding_radius);
        let exponent = (own + other).to_bits() & f32::INFINITY.to_bits();
        let (scale, shrink) =
            (f32::from_bits(exponent), f32::from_bits(2 * 1.0_f32.to_bits() - exponent));
        ((own <= MOST_RATIO * other) & (other <= MOST_RATIO * own)).then_some(Self {
            origin: a.map.translation,
            shrink,
            scale,
        })
    }

    /// The axes and the centre that take a shape's unit space into the frame.
    #[inline(always)]
    pub(super) fn map_of(&self, shape: &PlacedCollider) -> Map {
        Map {
            axes: unrolled!(3, |axis| shape.map.column(axis) * self.shrink),
            center: (shape.map.translation - self.origin) * self.shrink,
        }
    }

    #[inline(always)]
    pub(super) fn point(&self, point: Vec3) -> Vec3 {
        point * self.scale + self.origin
    }

    #[inline(always)]
    pub(super) fn contact(&self, normal: Vec3, depth: f32, point: Vec3) -> Contact {
        Contact::new(normal, depth * self.scale, self.point(point))
    }

    pub(super) fn axis(&self, normal: Vec3, depth: f32) -> Verdict {
        Verdict::Axis(normal, depth * self.scale)
    }
}

pub(super) struct Map {
    pub(super) axes: [Vec3; 3],
    pub(super) center: Vec3,
}

impl Map {
    #[inline(always)]
    pub(super) fn point(&self, point: Vec3) -> Vec3 {
        self.axes[0] * point.x + self.axes[1] * point.y + self.axes[2] * point.z + self.center
    }
}

pub(super) struct Polytope<'a> {
    pub(super) packed: &'a Packed,
    pub(super) vertices: ArrayVec<Vectors, { MOST_VERTICES / LANES }>,
    /// Each facet's outward unit normal, and how far its plane is from the origin.
    pub(super) planes: ArrayVec<(Vectors, f32x4), { MOST_FACETS / LANES }>,
    /// -1 if it is mirrored, and otherwise 1.
    pub(super) winding: f32,
}

/// An edge, with the normals of its facets.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) start: Vec3,
    pub(super) way: Vec3,
    pub(super) normals: [Vec3; 2],
}

impl Edge {
    /// Its way and its normals.
    #[inline(always)]
    pub(super) fn directions(&self) -> [Vec3; 3] {
        [self.way, self.normals[0], self.normals[1]]
    }
}

impl<'a> Polytope<'a> {
    #[inline(always)]
    pub(super) fn new(packed: &'a Packed) -> Self {
        Self { packed, vertices: ArrayVec::new(), planes: ArrayVec::new(), winding: 1.0 }
    }

    #[inline(always)]
    pub(super) fn place_vertices(&mut self, map: &Map) {
        let (axes, center) =
            (unrolled!(3, |axis| Vectors::splat(map.axes[axis])), Vectors::splat(map.center));
        for vertices in &self.packed.vertices {
            self.vertices.push(vertices.mapped(&axes) + center);
        }
    }

    /// Returns whether it is thick enough for that.
    #[inline(always)]
    pub(super) fn place_planes(&mut self, &Map { axes: [x, y, z], center }: &Map) -> bool {
        let cofactors = [y.cross(z), z.cross(x), x.cross(y)];
        let (volume, center) = (cofactors[0].dot(x), Vectors::splat(center));
        let cofactors = unrolled!(3, |axis| Vectors::splat(cofactors[axis]));
        self.winding = 1.0_f32.copysign(volume);
        for facets in &self.packed.facets {
            let normals = facets.normals.mapped(&cofactors);
            // Dividing, unlike multiplying by a reciprocal, gives an axis-aligned facet an exact normal.
            let length = normals.dot(normals).sqrt() * self.winding;
            let normals = normals.map(|axis| axis / length);
            self.planes.push((normals, facets.offsets * volume / length + normals.dot(center)));
        }
        let squares = Vec3::new(x.length_squared(), y.length_squared(), z.length_squared());
        let is_stout =
            self.packed.is_box | (squares.min_element() > SLIVER * SLIVER * squares.max_element());
        // Under a strong shear, the products cancel.
        is_stout
            & (volume.abs() > THINNEST * THINNEST)
            & (volume * volume > 0.01 * (squares.x * squares.y * squares.z))
    }

    #[inline(always)]
    pub(super) fn vertex(&self, index: usize) -> Vec3 {
        self.vertices[index / LANES].lane(index)
    }

    #[inline(always)]
    pub(super) fn normal(&self, facet: usize) -> Vec3 {
        self.planes[facet / LANES].0.lane(facet)
    }

    #[inline(always)]
    pub(super) fn edge(&self, PackedEdge { ends, facets }: PackedEdge) -> Edge {
        let start = self.vertex(ends[0].into());
        let normals = [self.normal(facets[0].into()), self.normal(facets[1].into())];
        Edge { start, way: self.vertex(ends[1].into()) - start, normals }
    }

    /// The greatest `vertex.dot(direction)`.
    #[inline(always)]
    pub(super) fn reach(&self, direction: Vec3) -> f32 {
        let heights = self.vertices.iter().map(|vertices| vertices.dot(Vectors::splat(direction)));
        heights.fold(f32x4::splat(f32::NEG_INFINITY), f32x4::fast_max).fast_reduce_max() + 0.0
    }

    /// Whether more than one vertex may be within `slack` of that.
    #[inline(always)]
    pub(super) fn is_blunt(&self, direction: Vec3, slack: f32) -> bool {
        let level = self.reach(direction) - slack;
        let lanes = |vertices: &Vectors| {
            vertices.dot(Vectors::splat(direction)).simd_ge(level).to_bitmask()
        };
        let all = self.vertices.iter().fold(0, |all, vertices| all << LANES | lanes(vertices));
        all & all.wrapping_sub(1) != 0
    }

    /// Its reach, with the facet at the furthest vertex which is turned most nearly that way.
    #[inline(always)]
    pub(super) fn facing(&self, direction: Vec3) -> (f32, usize) {
        let direction = Vectors::splat(direction);
        let (reach, vertex) =
            greatest(self.vertices.iter().map(|vertices| vertices.dot(direction)));
        let bit = u32x4::splat(1 << (vertex % MOST_VERTICES));
        let cosines = self.planes.iter().zip(&self.packed.facets).map(|((normals, _), facets)| {
            let lacks: f32x4 = wide::bytemuck::cast((facets.corners & bit).simd_eq(u32x4::ZERO));
            normals.dot(direction) - (lacks & f32x4::splat(4.0))
        });
        (reach, greatest(cosines).1)
    }

    /// The corners of the side that `facet` is in, if it has at most four.
    #[inline(always)]
    pub(super) fn side(&self, facet: usize) -> Option<Vectors> {
        let corners = self.packed.facets[facet / LANES].sides[facet % LANES];
        if corners == LARGE_SIDE {
            None
        } else {
            Some(Vectors::of(unrolled!(4, |lane| self.vertex(corners[lane].into()))))
        }
    }

    /// Whether the facets that overlap by no more than `most` all face `way`. `overlaps` has a lane for each.
    #[inline(always)]
    pub(super) fn ties_agree(&self, overlaps: &[f32x4], most: f32, way: Vec3) -> bool {
        let disagree = |(overlaps, &(normals, _)): (&f32x4, &(Vectors, f32x4))| {
            overlaps.simd_le(most)
                & (normals - Vectors::splat(way)).magnitude().simd_gt(super::TOLERANCE)
        };
        overlaps.iter().zip(&self.planes).map(disagree).fold(f32x4::ZERO, |any, it| any | it).none()
    }
}

/// The axis between two edges that overlaps least, of those that beat the facets.
pub(super) struct BestEdges {
    /// What an axis must overlap by less than.
    pub(super) overlap: f32,
    /// From the first edge to the second, and the two edges, each as its start and its way.
    pub(super) found: Option<(Vec3, [[Vec3; 2]; 2])>,
    pub(super) is_unsure: bool,
}

impl BestEdges {
    /// Below the first squared sine two edges are parallel, and a facet has their axis. Below the second, rounding
    /// decides too much of it.
    pub(super) const SINES: [f32; 2] = [1e-11, 1e-4];

    #[inline(always)]
    pub(super) fn new(of_facets: f32) -> Self {
        Self { overlap: of_facets - super::TOLERANCE, found: None, is_unsure: false }
    }

    /// Takes two edges that can touch, and the sum of the first one's normals.
    #[inline(always)]
    pub(super) fn offer(
        &mut self,
        edges @ [[start, way], [other_start, other_way]]: [[Vec3; 2]; 2],
        towards: Vec3,
    ) {
        let (axis, lengths) =
            (way.cross(other_way), way.length_squared() * other_way.length_squared());
        let squared = axis.length_squared();
        let normal = axis / squared.sqrt().copysign(axis.dot(towards));
        let overlap = normal.dot(start - other_start);
        self.is_unsure |= towards.length_squared() < KNIFE_EDGE;
        if squared < Self::SINES[1] * lengths {
            self.is_unsure |= squared > Self::SINES[0] * lengths;
        } else if overlap < self.overlap {
            (self.overlap, self.found) = (overlap, Some((normal, edges)));
        }
    }
}

/// The point of the first of two lines that are not parallel, which lies over the second along `normal`.
#[inline(always)]
pub(super) fn crossing(
    [[start, way], [other_start, other_way]]: [[Vec3; 2]; 2],
    normal: Vec3,
) -> Vec3 {
    let across = other_way.cross(normal);
    start + way * (across.dot(other_start - start) / across.dot(way)).clamp(0.0, 1.0)
}
