//! A sphere or a capsule against a small hull.
//!
//! The separating axis test tells how deep the core is in the hull. If it is outside, the hull's closest point is mostly
//! on the side that the test ends with, or on the next. A look at all vertices proves that.

use arrayvec::ArrayVec;
use glam::Vec3;
use graze::unrolled;
use wide::f32x4;

use super::{
    LEAST_DISTANCE, SQUARE, TOLERANCE, Verdict,
    clip::{self, Side},
    polytope::{BestEdges, Frame, Polytope, crossing},
};
use crate::{
    PlacedCollider,
    hull::packed::{MOST_EDGES, MOST_FACETS, Packed},
    lanes::{LANES, Vectors, greatest, saturated},
    shape::Kind,
};

/// So many sides are tried for the closest point.
const MOST_SIDES: usize = 3;

/// A capsule whose squared sine to an edge is below this may touch it at two points.
const PARALLEL: f32 = 1e-6;

/// The two shapes in the frame. Normals here point out of the hull.
struct Pair<'a> {
    frame: &'a Frame,
    hull: &'a Polytope<'a>,
    ends: [Vec3; 2],
    is_capsule: bool,
    /// That of the round shape, and that of the hull.
    radii: [f32; 2],
}

#[inline(never)]
pub(super) fn contact(
    frame: &Frame,
    a: &PlacedCollider,
    (b, packed): (&PlacedCollider, &Packed),
) -> Verdict {
    let (own, map, mut hull) = (frame.map_of(a), frame.map_of(b), Polytope::new(packed));
    let (ends, radii) = (
        unrolled!(2, |end| own.point(a.unit_ends()[end])),
        [a.radius * frame.shrink, b.radius * frame.shrink],
    );
    if !hull.place_planes(&map) {
        return Verdict::Unsure;
    }
    let (mut overlaps, mut rising) = (ArrayVec::<f32x4, { MOST_FACETS / LANES }>::new(), 0);
    for (first, &(normals, offsets)) in (0..).step_by(LANES).zip(&hull.planes) {
        let [start, end] = unrolled!(2, |end| normals.dot(Vectors::splat(ends[end])));
        overlaps.push(offsets - start.fast_min(end));
        rising |= u64::from(end.simd_gt(start).to_bitmask()) << first;
    }
    let (separation, mut facet) = greatest(overlaps.iter().map(|&overlaps| -overlaps));
    if let Some(verdict) = Verdict::unless_deep(radii[0] + radii[1] - separation) {
        return verdict;
    }
    hull.place_vertices(&map);
    let pair = Pair { frame, hull: &hull, ends, is_capsule: a.kind == Kind::Capsule, radii };

    let mut edges = BestEdges::new(-separation);
    if pair.is_capsule && separation <= TOLERANCE {
        pair.try_outline(rising, &mut edges);
        facet = edges.found.map_or(facet, |(normal, _)| hull.facing(normal).1);
    }
    match edges.found {
        _ if edges.is_unsure => Verdict::Unsure,
        Some((normal, lines)) if edges.overlap > TOLERANCE => {
            pair.across_edge(normal, lines, facet)
        }
        None if separation < -TOLERANCE => {
            match hull.ties_agree(&overlaps, TOLERANCE - separation, hull.normal(facet)) {
                true => pair.on_side(facet),
                false => Verdict::Unsure,
            }
        }
        _ => pair.outside(facet),
    }
}

impl Pair<'_> {
    /// Offers the edges between a facet that the capsule rises from and one that it falls towards.
    #[inline(always)]
    fn try_outline(&self, rising: u64, best: &mut BestEdges) {
        let (all, mut outline, mut count) =
            (&self.hull.packed.edges, [0; MOST_EDGES.next_power_of_two()], 0);
        for (place, edge) in (0_u8..).zip(all) {
            outline[count % outline.len()] = place;
            count += ((rising >> edge.facets[0] ^ rising >> edge.facets[1]) & 1) as usize;
        }
        for edge in outline[..count].iter().map(|&place| self.hull.edge(all[usize::from(place)])) {
            best.offer([[edge.start, edge.way], self.line()], edge.normals[0] + edge.normals[1]);
        }
    }

    #[inline(always)]
    fn line(&self) -> [Vec3; 2] {
        [self.ends[0], self.ends[1] - self.ends[0]]
    }

    /// How far the cores are apart along `normal`, and the end that is lower.
    #[inline(always)]
    fn gap_along(&self, normal: Vec3) -> (f32, Vec3) {
        let low = self.ends[usize::from(normal.dot(self.ends[1]) < normal.dot(self.ends[0]))];
        (normal.dot(low) - self.hull.reach(normal), low)
    }

    /// The contact at `point` of the hull's core.
    #[inline(always)]
    fn at_point(&self, normal: Vec3, gap: f32, point: Vec3) -> Verdict {
        let depth = self.radii[0] + self.radii[1] - gap;
        Verdict::Touch(self.frame.contact(
            -normal,
            depth,
            point + normal * (self.radii[1] - 0.5 * depth),
        ))
    }

    #[inline(always)]
    fn across_edge(&self, normal: Vec3, lines: [[Vec3; 2]; 2], facet: usize) -> Verdict {
        let (gap, _) = self.gap_along(normal);
        match self.hull.normal(facet).dot(normal) {
            _ if (normal.dot(lines[1][0] - lines[0][0]) - gap).abs() > TOLERANCE => Verdict::Unsure,
            SQUARE.. => self.frame.axis(-normal, self.radii[0] + self.radii[1] - gap),
            _ => self.at_point(normal, gap, crossing(lines, normal)),
        }
    }

    #[inline(always)]
    fn on_side(&self, facet: usize) -> Verdict {
        let (normal, [start, end]) = (self.hull.normal(facet), self.ends);
        let (gap, low) = self.gap_along(normal);
        if !self.is_capsule {
            return self.at_point(normal, gap, low - normal * gap);
        }
        let depth = self.radii[0] + self.radii[1] - gap;
        let corners = Vectors::of([start, end, start, start]);
        let line = Side { corners, normal: Vec3::ZERO, winding: 1.0, radius: self.radii[0] };
        let Some(corners) = self.hull.side(facet) else { return self.frame.axis(-normal, depth) };
        let side = Side { corners, normal, winding: self.hull.winding, radius: self.radii[1] };
        clip::contact(self.frame, &side, &line, (-normal, depth))
    }

    /// The cores are apart, or nearly so.
    #[inline(always)]
    fn outside(&self, mut facet: usize) -> Verdict {
        let [start, way] = unrolled!(2, |part| Vectors::splat(self.line()[part]));
        for _ in 0..MOST_SIDES {
            let Some(corners) = self.hull.side(facet) else { break };
            let (edges, face) = (corners.next() - corners, self.hull.normal(facet));
            let low = self.ends[usize::from(face.dot(self.ends[1]) < face.dot(self.ends[0]))];
            let beyond = edges.cross(Vectors::splat(face)).dot(Vectors::splat(low) - corners)
                * self.hull.winding;
            if beyond.simd_le(0.0).all() && face.dot(low - corners.lane(0)) > TOLERANCE {
                return self.on_side(facet);
            }

            // Where the lines are closest, and then each end's answer to the other.
            let (between, across) = (start - corners, edges.cross(way));
            let mut on_edges = saturated(between.cross(way).dot(across) / across.dot(across));
            let on_line =
                start + way * saturated((edges * on_edges - between).dot(way) / way.dot(way));
            on_edges = saturated((on_line - corners).dot(edges) / edges.dot(edges));
            let points = corners + edges * on_edges;
            let offsets = on_line - points;
            let (squared, lane) = greatest([-offsets.dot(offsets)].into_iter());
            let distance = (-squared).sqrt();
            if distance < LEAST_DISTANCE {
                break;
            }
            let normal = offsets.lane(lane) / distance;
            let (gap, _) = self.gap_along(normal);
            if gap >= distance - TOLERANCE {
                let (edge, line) = (edges.lane(lane), self.line()[1]);
                let is_parallel = edge.cross(line).length_squared()
                    < PARALLEL * edge.length_squared() * line.length_squared();
                let depth = self.radii[0] + self.radii[1] - distance;
                return Verdict::unless_deep(depth).unwrap_or_else(|| {
                    let is_square =
                        || self.hull.normal(self.hull.facing(normal).1).dot(normal) >= SQUARE;
                    // From a corner, another edge may run along the capsule.
                    let is_at_corner = (on_edges.as_array()[lane % LANES] - 0.5).abs() > 0.499;
                    let may_run_on =
                        || is_at_corner && self.hull.is_blunt(normal, 10.0 * TOLERANCE);
                    match self.is_capsule && (is_parallel || is_square() || may_run_on()) {
                        true => self.frame.axis(-normal, depth),
                        false => self.at_point(normal, distance, points.lane(lane)),
                    }
                });
            } else if gap > self.radii[0] + self.radii[1] + TOLERANCE {
                return Verdict::Apart;
            }
            facet = self.hull.facing(normal).1;
        }
        Verdict::Unsure
    }
}
