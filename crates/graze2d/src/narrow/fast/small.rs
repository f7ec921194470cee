//! The [separating axis test](crate::narrow::sat) for cores of up to eight vertices, with no loop that depends on their number.
//!
//! One or two sets of lanes hold all of a core's vertices and edges. Where rounding has chosen the wrong one of two edges
//! that are almost in line, the pair is left to the general test.

use glam::Vec2;
use wide::f32x4;

use super::are_within;
use crate::{
    Contact, Touching,
    narrow::{
        convex::{Core, Vectors},
        sat::{
            self, TOLERANCE,
            circles::{self, Circle},
            clip::Clipper,
        },
    },
    shape::LANES,
};

/// Two separations within this fraction of the smaller core are equal but for rounding.
const TIE: f32 = 0.25 * TOLERANCE;

/// Whether the two collide, and how, or `None` if it takes the general test to tell.
type Verdict = Option<Option<Contact>>;

/// A core in the frame, in `N` sets of lanes. Spare lanes go round it again.
struct Ring<const N: usize> {
    starts: [Vectors; N],
    /// From each start to the next.
    edges: [Vectors; N],
    /// Outwards, and of unit length.
    normals: [Vectors; N],
}

/// One edge of a ring.
#[derive(Clone, Copy)]
struct Edge {
    start: Vec2,
    way: Vec2,
}

impl<const N: usize> Ring<N> {
    #[inline(always)]
    fn new(core: &Core) -> Self {
        let blocks: [_; N] = each(
            #[inline(always)]
            |block| core.polygon.small_block(block),
        );
        let edges = each(|block| blocks[block].directions.mapped(&core.map));
        Self {
            starts: each(|block| {
                blocks[block].starts.mapped(&core.map).moved(core.map.translation)
            }),
            normals: each(|block| edges[block].normals(core.winding)),
            edges,
        }
    }

    /// How far all of `other` lies outside each edge.
    #[inline(always)]
    fn separations<const M: usize>(&self, other: &Ring<M>) -> [f32x4; N] {
        each(
            #[inline(always)]
            |block| {
                let lowest: [_; M] = each(
                    #[inline(always)]
                    |own| other.starts[own].lowest_along(self.normals[block]),
                );
                least(lowest) - self.normals[block].dots(self.starts[block])
            },
        )
    }

    #[inline(always)]
    fn edge(&self, index: usize) -> Edge {
        let (block, lane) = (index / LANES % N, index % LANES);
        Edge { start: self.starts[block].lane(lane), way: self.edges[block].lane(lane) }
    }

    #[inline(always)]
    fn normal(&self, index: usize) -> Vec2 {
        self.normals[index / LANES % N].lane(index % LANES)
    }

    /// The edge that is most nearly turned against `normal`.
    #[inline(always)]
    fn facing(&self, normal: Vec2) -> Edge {
        let cosines = each(|block| self.normals[block].dot(-normal));
        self.edge(
            lanes_from::<N>(cosines, greatest(cosines).fast_reduce_max()).trailing_zeros() as usize
        )
    }

    /// The least projection of a vertex on `axis`, from `point`.
    #[inline(always)]
    fn lowest(&self, axis: Vec2, point: Vec2) -> f32 {
        least::<N>(each(|block| self.starts[block].moved(-point).dot(axis))).fast_reduce_min()
    }

    /// Of the edges whose bits are in `winners`, the one that ties go to, with its [`sat::preference`].
    #[cold]
    fn preferred(&self, winners: u32, is_second: bool) -> (f32, usize) {
        let preferences = self.normals.map(|normals| sat::preference(normals, is_second));
        let rated = (0..N * LANES).filter(|edge| winners >> edge & 1 != 0);
        let rated = rated.map(|edge| (preferences[edge / LANES].as_array()[edge % LANES], edge));
        rated.fold((f32::NEG_INFINITY, 0), |best, next| if next.0 > best.0 { next } else { best })
    }
}

/// The contact of two small cores, of which at least one has edges. Those up to `margin` apart have one too.
#[inline(always)]
pub(super) fn contact(a: &Core, b: &Core, touching: Touching, margin: f32) -> Verdict {
    match (a.polygon.len(), b.polygon.len()) {
        (1, ..=LANES) => with_circle::<1>(b, a, true, touching, margin),
        (1, _) => with_circle::<2>(b, a, true, touching, margin),
        (..=LANES, 1) => with_circle::<1>(a, b, false, touching, margin),
        (_, 1) => with_circle::<2>(a, b, false, touching, margin),
        (..=LANES, ..=LANES) => with_polygon::<1, 1>(a, b, touching, margin),
        (..=LANES, _) => with_polygon::<1, 2>(a, b, touching, margin),
        (_, ..=LANES) => with_polygon::<2, 1>(a, b, touching, margin),
        _ => with_polygon::<2, 2>(a, b, touching, margin),
    }
}

#[inline(never)]
fn with_polygon<const N: usize, const M: usize>(
    a: &Core,
    b: &Core,
    touching: Touching,
    margin: f32,
) -> Verdict {
    let (first, second, reach) =
        (Ring::<N>::new(a), Ring::<M>::new(b), a.radius + b.radius + margin);
    let (of_a, of_b) = (first.separations(&second), second.separations(&first));
    if !(all_within(of_a, reach, touching) & all_within(of_b, reach, touching)).all() {
        return Some(None);
    }

    let separation = greatest(of_a).fast_max(greatest(of_b)).fast_reduce_max();
    let tied = separation - TIE * a.extent().min(b.extent()).max_element();
    let winners = [lanes_from(of_a, tied) & own_lanes(a), lanes_from(of_b, tied) & own_lanes(b)];
    let all = winners[0] | winners[1] << (2 * LANES);
    let (mut index, mut is_on_b) = (all.trailing_zeros() as usize % (2 * LANES), winners[0] == 0);
    if all & all.wrapping_sub(1) != 0 {
        let (on_a, on_b) = (first.preferred(winners[0], false), second.preferred(winners[1], true));
        (index, is_on_b) = if on_b.0 > on_a.0 { (on_b.1, true) } else { (on_a.1, false) };
    }
    // Whose edge it is cannot be predicted, so both are made ready.
    let side = usize::from(is_on_b);
    let normal = [first.normal(index), second.normal(index)][side];
    let reference = [first.edge(index), second.edge(index)][side];
    let incident = [second.facing(normal), first.facing(normal)][side];
    let ([own, other], radii) =
        ([[a, b], [b, a]][side], [[a.radius, b.radius], [b.radius, a.radius]][side]);

    let tangent = normal.perp() * own.winding;
    let in_frame = |vector: Vec2| Vec2::new(vector.dot(tangent), vector.dot(normal));
    let (start, way) = (in_frame(incident.start - reference.start), in_frame(incident.way));
    let (low, rise) = [(start, way), (start + way, -way)][usize::from(way.y < 0.0)];
    let tolerance = TOLERANCE * (own.extent() + other.extent()).max_element();
    if low.y - separation > tolerance {
        return None;
    }
    let low = low.with_y(separation);
    let length = reference.way.dot(tangent);
    let edges =
        Clipper { start: reference.start, normal, tangent, length, ends: [low, low + rise] };
    if edges.meet_within_reference(|| tolerance) {
        return Some(Some(edges.contact(radii[0], radii[1]).flipped_if(is_on_b)));
    }
    let corners = edges.nearest_corners();
    let [on_a, on_b] = [corners[side], corners[1 - side]];
    let gap = on_b - on_a;
    are_closest(gap, first.lowest(-gap, on_a) + second.lowest(gap, on_b), tolerance).then(|| {
        let (on_a, on_b) =
            (Circle { center: on_a, radius: a.radius }, Circle { center: on_b, radius: b.radius });
        circles::contact(on_a, on_b, touching, margin)
    })
}

/// The circle is `b`. If the two `are_swapped`, the contact is as that sees it.
#[inline(never)]
fn with_circle<const N: usize>(
    a: &Core,
    b: &Core,
    are_swapped: bool,
    touching: Touching,
    margin: f32,
) -> Verdict {
    let (ring, center, radii) = (Ring::<N>::new(a), b.map.translation, a.radius + b.radius);
    let heights = each(|block| -ring.normals[block].dots(ring.starts[block].moved(-center)));
    if !all_within::<N>(heights, radii + margin, touching).all() {
        return Some(None);
    }

    let height = greatest(heights).fast_reduce_max();
    let winners = lanes_from(heights, height) & own_lanes(a);
    let is_tie = winners & winners.wrapping_sub(1) != 0;
    let index = if is_tie {
        ring.preferred(winners, are_swapped).1
    } else {
        winners.trailing_zeros() as usize
    };
    let (normal, Edge { start, way }) = (ring.normal(index), ring.edge(index));
    let along = (center - start).dot(way);
    if (0.0 <= along) & (along <= way.length_squared()) {
        let depth = radii - height;
        let point = center - normal * (b.radius - 0.5 * depth);
        return Some(Some(Contact::new(normal, depth, point).flipped_if(are_swapped)));
    }
    let corner = start + way * f32::from(u8::from(along > 0.0));
    let (gap, tolerance) = (center - corner, TOLERANCE * (a.extent() + center.abs()).max_element());
    are_closest(gap, ring.lowest(-gap, corner), tolerance).then(|| {
        let corner = Circle { center: corner, radius: a.radius };
        Some(
            circles::contact(corner, Circle { center, radius: b.radius }, touching, margin)?
                .flipped_if(are_swapped),
        )
    })
}

/// Two points are the closest if neither core reaches past its own along the `gap` between them. How far they stay
/// `behind` comes multiplied by the gap's length. A gap within rounding has no direction.
#[inline(always)]
fn are_closest(gap: Vec2, behind: f32, tolerance: f32) -> bool {
    let length = gap.length();
    (length > tolerance) & (behind >= -tolerance * length) & (length < sat::FAR)
}

#[inline(always)]
fn all_within<const N: usize>(separations: [f32x4; N], reach: f32, touching: Touching) -> f32x4 {
    are_within(separations[0], reach, touching) & are_within(separations[N - 1], reach, touching)
}

#[inline(always)]
fn least<const N: usize>(values: [f32x4; N]) -> f32x4 {
    if N == 1 { values[0] } else { values[0].fast_min(values[N - 1]) }
}

#[inline(always)]
fn greatest<const N: usize>(values: [f32x4; N]) -> f32x4 {
    if N == 1 { values[0] } else { values[0].fast_max(values[N - 1]) }
}

/// An array of one or two values. Unlike `array::from_fn`, it is always inlined.
#[inline(always)]
fn each<T: Copy, const N: usize>(value: impl Fn(usize) -> T) -> [T; N] {
    let mut values = [value(0); N];
    if N > 1 {
        values[N - 1] = value(N - 1);
    }
    values
}

/// One bit for each of `values` that is at least `value`.
#[inline(always)]
fn lanes_from<const N: usize>(values: [f32x4; N], value: f32) -> u32 {
    (0..N)
        .fold(0, |bits, block| bits | values[block].simd_ge(value).to_bitmask() << (LANES * block))
}

/// One bit for each lane that is not spare.
#[inline(always)]
fn own_lanes(core: &Core) -> u32 {
    (1 << core.polygon.len()) - 1
}
