//! A small hull once more, laid out so that four vertices or facets are tested at once.

use std::array;

use graze::prefetch;
use wide::{f32x4, u32x4};

use super::{Facet, Hull};
use crate::lanes::{LANES, Vectors};

/// One bit of a `u32` stands for each vertex.
pub(crate) const MOST_VERTICES: usize = 32;
pub(crate) const MOST_FACETS: usize = 2 * MOST_VERTICES - 4;
pub(crate) const MOST_EDGES: usize = 3 * MOST_VERTICES - 6;

/// In a hull that is thinner than this against its length, rounding turns the normals too far for `f32`.
pub(crate) const SLIVER: f32 = 1.0 / 64.0;

#[derive(Debug)]
pub(crate) struct Packed {
    /// A box keeps its normals however it is stretched.
    pub(crate) is_box: bool,
    /// Spare lanes repeat the last vertex.
    pub(crate) vertices: Box<[Vectors]>,
    pub(crate) facets: Box<[Facets]>,
    /// Those that are not within a side.
    pub(crate) edges: Box<[PackedEdge]>,
}

/// Four facets. A spare lane lies far outside the hull, and has no corners.
#[derive(Debug)]
pub(crate) struct Facets {
    pub(crate) normals: Vectors,
    /// How far each plane is from the origin of unit space.
    pub(crate) offsets: f32x4,
    /// One bit for each corner.
    pub(crate) corners: u32x4,
    /// The corners of the side that each is in, counter-clockwise, unless it has over four. A triangle repeats its first.
    pub(crate) sides: [[u8; 4]; LANES],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PackedEdge {
    pub(crate) ends: [u8; 2],
    pub(crate) facets: [u8; 2],
}

/// In place of the corners of a side that has too many.
pub(crate) const LARGE_SIDE: [u8; 4] = [u8::MAX; 4];

/// The offset of a spare lane, beyond any shape that is tested against the hull.
const FAR: f32 = 1e12;

impl Packed {
    /// Asks for enough of the lists that the CPU gets the rest by itself.
    #[inline(always)]
    pub(crate) fn prefetch(&self) {
        prefetch(&self.vertices[0]);
        prefetch(&self.vertices[self.vertices.len() - 1].z);
        prefetch(&self.facets[0]);
        prefetch(&self.facets[0].corners);
        prefetch(&self.facets[self.facets.len() / 2]);
        prefetch(&self.facets[self.facets.len() - 1]);
    }

    /// `None` unless the hull is small, and no sliver.
    pub(super) fn new(hull: &Hull) -> Option<Self> {
        let (vertices, facets) = (hull.vertices.len(), hull.facets.len());
        let thickness = |facet: &Facet| {
            let level = facet.normal.dot(hull.vertices[facet.vertex as usize]);
            hull.vertices
                .iter()
                .fold(0.0, |most: f32, &vertex| most.max(level - facet.normal.dot(vertex)))
        };
        if vertices > MOST_VERTICES
            || facets <= 2
            || hull.facets.iter().any(|facet| thickness(facet) < SLIVER)
        {
            return None;
        }
        let side = |facet: usize| {
            let (mut corners, mut count) = ([0; 4], 0);
            hull.visit_side(facet as u32, |corner| {
                corners[count.min(3)..].fill(corner as u8);
                count += 1;
            });
            corners[3] = corners[if count == 3 { 0 } else { 3 }];
            if count > 4 { LARGE_SIDE } else { corners }
        };
        let block = |first: usize| {
            let places: [usize; LANES] = array::from_fn(|lane| (first + lane).min(facets - 1));
            let is_spare = |lane: usize| first + lane >= facets;
            let own = places.map(|facet| hull.facets[facet]);
            let offset =
                |lane: usize| own[lane].normal.dot(hull.vertices[own[lane].vertex as usize]);
            let bits = |lane: usize| {
                hull.corners(places[lane] as u32).fold(0, |bits, corner| bits | 1 << corner)
            };
            Facets {
                normals: Vectors::of(own.map(|facet| facet.normal)),
                offsets: array::from_fn::<_, LANES, _>(|lane| {
                    if is_spare(lane) { FAR } else { offset(lane) }
                })
                .into(),
                corners: array::from_fn::<_, LANES, _>(
                    |lane| if is_spare(lane) { 0 } else { bits(lane) },
                )
                .into(),
                sides: places.map(side),
            }
        };
        let four = |first: usize| {
            Vectors::of(array::from_fn(|lane| hull.vertices[(first + lane).min(vertices - 1)]))
        };
        let edges = hull.edges().filter(|&edge| !hull.is_flat(edge));
        let edges = edges.map(|edge| PackedEdge {
            ends: edge.ends.map(|it| it as u8),
            facets: edge.facets.map(|it| it as u8),
        });
        Some(Self {
            vertices: (0..vertices).step_by(LANES).map(four).collect(),
            facets: (0..facets).step_by(LANES).map(block).collect(),
            edges: edges.collect(),
            is_box: hull.is_box,
        })
    }
}
