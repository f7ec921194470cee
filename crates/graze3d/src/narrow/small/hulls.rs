//! The separating axis test for two small hulls.
//!
//! 1. The overlap along the line between their centres rules out many pairs, and no answer is greater.
//! 2. Each vertex is measured against each facet of the other hull. That gives every facet's overlap.
//! 3. If one vertex is deeper than the best overlap under both facets of an edge, it is so along every normal of that
//!    edge. That leaves only a few edges of each hull, and those are tried in pairs.

use arrayvec::ArrayVec;
use glam::Vec3;
use graze::unrolled;
use wide::{f32x4, u32x4};

use super::{
    SQUARE, TOLERANCE, Verdict,
    clip::{self, Side},
    polytope::{BestEdges, Edge, Frame, Polytope, crossing},
};
use crate::{
    PlacedCollider,
    hull::packed::{MOST_EDGES, MOST_FACETS, MOST_VERTICES, Packed},
    lanes::{LANES, Vectors, greatest},
};

/// How another hull lies under each facet of one.
#[derive(Default)]
struct Depths {
    overlaps: ArrayVec<f32x4, { MOST_FACETS / LANES }>,
    /// One bit for each of its vertices that is deeper than some limit.
    deep: ArrayVec<[u32; LANES], { MOST_FACETS / LANES }>,
}

impl Depths {
    /// Returns the least overlap, and its facet.
    #[inline(always)]
    fn measure(&mut self, own: &Polytope, other: &Polytope, limit: f32) -> (f32, usize) {
        let mut vertices = ArrayVec::<[Vectors; LANES], { MOST_VERTICES / LANES }>::new();
        for four in &other.vertices {
            vertices.push(unrolled!(4, |lane| Vectors::splat(four.lane(lane))));
        }
        for &(normals, offsets) in &own.planes {
            let (mut lowest, mut deep, level) =
                (f32x4::splat(f32::INFINITY), u32x4::ZERO, offsets - limit);
            for four in &vertices {
                for &vertex in four {
                    let height = normals.dot(vertex);
                    lowest = lowest.fast_min(height);
                    // A comparison that holds is -1.
                    deep = deep + deep - wide::bytemuck::cast::<_, u32x4>(height.simd_lt(level));
                }
            }
            self.overlaps.push(offsets - lowest);
            self.deep.push(deep.to_array());
        }
        let (separation, facet) = greatest(self.overlaps.iter().map(|&overlaps| -overlaps));
        (-separation, facet)
    }

    /// The places of the edges that may overlap by less than the limit.
    #[inline(always)]
    fn open_edges(&self, own: &Polytope, mut visit: impl FnMut(Edge)) {
        let (deep, mut open, mut count) =
            (self.deep.as_flattened(), [0; MOST_EDGES.next_power_of_two()], 0);
        for (place, edge) in (0_u8..).zip(&own.packed.edges) {
            open[count % open.len()] = place;
            count += usize::from(
                deep[usize::from(edge.facets[0])] & deep[usize::from(edge.facets[1])] == 0,
            );
        }
        open[..count]
            .iter()
            .for_each(|&place| visit(own.edge(own.packed.edges[usize::from(place)])));
    }
}

#[inline(never)]
pub(super) fn contact(
    frame: &Frame,
    (a, of_a): (&PlacedCollider, &Packed),
    (b, of_b): (&PlacedCollider, &Packed),
) -> Verdict {
    let (maps, radii) =
        ([frame.map_of(a), frame.map_of(b)], [a.radius * frame.shrink, b.radius * frame.shrink]);
    let (mut first, mut second) = (Polytope::new(of_a), Polytope::new(of_b));
    first.place_vertices(&maps[0]);
    second.place_vertices(&maps[1]);
    // Where only the radii overlap, the closest points decide.
    let settle = |overlap: f32| {
        (overlap <= TOLERANCE).then(|| {
            Verdict::unless_deep(overlap + (radii[0] + radii[1])).unwrap_or(Verdict::Unsure)
        })
    };
    let between = maps[1].center.normalize_or(Vec3::Y);
    let limit = first.reach(between) + second.reach(-between);
    if let Some(verdict) = settle(limit) {
        return verdict;
    } else if !(first.place_planes(&maps[0]) && second.place_planes(&maps[1])) {
        return Verdict::Unsure;
    }

    let (mut under_a, mut under_b) = (Depths::default(), Depths::default());
    let on_b = under_b.measure(&second, &first, limit + 4.0 * TOLERANCE);
    if let Some(verdict) = settle(on_b.0) {
        return verdict;
    }
    let on_a = under_a.measure(&first, &second, limit.min(on_b.0) + 4.0 * TOLERANCE);
    if let Some(verdict) = settle(on_a.0) {
        return verdict;
    }

    let (least, is_on_b) = (on_a.0.min(on_b.0), on_b.0 < on_a.0 - 0.5 * TOLERANCE);
    let edges = best_edges((&first, &under_a), (&second, &under_b), least);
    if edges.is_unsure {
        return Verdict::Unsure;
    } else if let Some((normal, lines)) = edges.found {
        let ((own, own_facet), (other, other_facet)) =
            (first.facing(normal), second.facing(-normal));
        let depth = own + other + (radii[0] + radii[1]);
        let alignment =
            first.normal(own_facet).dot(normal).max(-second.normal(other_facet).dot(normal));
        return settle(own + other).unwrap_or_else(|| match alignment {
            _ if own + other > edges.overlap + TOLERANCE => Verdict::Unsure,
            SQUARE.. => frame.axis(normal, depth),
            _ => Verdict::Touch(frame.contact(
                normal,
                depth,
                crossing(lines, normal) + normal * (radii[0] - 0.5 * depth),
            )),
        });
    }

    let (reference, incident, facet, sign) = std::hint::select_unpredictable(
        is_on_b,
        (&second, &first, on_b.1, -1.0),
        (&first, &second, on_a.1, 1.0),
    );
    let (outwards, most) = (reference.normal(facet), least + TOLERANCE);
    let normal = outwards * sign;
    if !(first.ties_agree(&under_a.overlaps, most, normal)
        & second.ties_agree(&under_b.overlaps, most, -normal))
    {
        return Verdict::Unsure;
    }
    let (reach, facing) = incident.facing(-outwards);
    let depth = reference.reach(outwards) + reach + (radii[0] + radii[1]);
    let Some((rim, corners)) = reference.side(facet).zip(incident.side(facing)) else {
        return frame.axis(normal, depth);
    };
    let own = usize::from(is_on_b);
    let reference =
        Side { corners: rim, normal: outwards, winding: reference.winding, radius: radii[own] };
    let incident = Side {
        corners,
        normal: incident.normal(facing),
        winding: incident.winding,
        radius: radii[1 - own],
    };
    clip::contact(frame, &reference, &incident, (normal, depth))
}

/// Two edges can touch if each one's normals turn through a right angle to the other, and face it there.
#[inline(always)]
fn best_edges(
    (a, under_a): (&Polytope, &Depths),
    (b, under_b): (&Polytope, &Depths),
    of_facets: f32,
) -> BestEdges {
    let (mut best, mut others) = (BestEdges::new(of_facets), ArrayVec::<Edge, MOST_EDGES>::new());
    under_b.open_edges(b, |edge| others.push(edge));
    let mut blocks = ArrayVec::<[Vectors; 3], { MOST_EDGES.div_ceil(LANES) }>::new();
    for four in others.chunks(LANES) {
        let four = unrolled!(4, |lane| &four[lane.min(four.len() - 1)]);
        blocks.push(unrolled!(3, |part| Vectors::of(
            unrolled!(4, |lane| four[lane].directions()[part])
        )));
    }
    under_a.open_edges(a, |edge| {
        let [way, left, right] = unrolled!(3, |part| Vectors::splat(edge.directions()[part]));
        let mut touching = 0_u128;
        for &[ways, lefts, rights] in blocks.iter().rev() {
            let (own, other) =
                ([left.dot(ways), right.dot(ways)], [lefts.dot(way), rights.dot(way)]);
            let is_touching = (own[0] * own[1]).simd_lt(0.0)
                & (other[0] * other[1]).simd_lt(0.0)
                & (own[0] * other[0] * (a.winding * b.winding)).simd_gt(0.0);
            touching = touching << LANES | u128::from(is_touching.to_bitmask());
        }
        while let Some(other) = others.get(touching.trailing_zeros() as usize) {
            touching &= touching - 1;
            best.offer(
                [[edge.start, edge.way], [other.start, other.way]],
                edge.normals[0] + edge.normals[1],
            );
        }
    });
    best
}
