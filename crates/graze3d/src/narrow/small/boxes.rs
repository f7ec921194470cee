//! A cuboid against a sphere, by clamping, and against another, by the separating axis test.
//!
//! Three lanes hold a cuboid's axes, and the fourth repeats the first.

use glam::Vec3;
use graze::unrolled;
use wide::f32x4;

use super::{
    LEAST_DISTANCE, SQUARE, TOLERANCE, Verdict,
    clip::{self, Side},
    polytope::{BestEdges, Frame, THINNEST, crossing},
};
use crate::{
    PlacedCollider,
    lanes::{Vectors, first_at},
};

struct Cuboid {
    center: Vec3,
    /// Its axes at unit length, and how far it reaches along each.
    axes: Vectors,
    half: f32x4,
    radius: f32,
}

impl Cuboid {
    #[inline(always)]
    fn new(frame: &Frame, shape: &PlacedCollider) -> Self {
        let map = frame.map_of(shape);
        let arms = Vectors::of([map.axes[0], map.axes[1], map.axes[2], map.axes[0]]);
        let half = arms.dot(arms).sqrt();
        Self {
            center: map.center,
            axes: arms.map(|axis| axis / half),
            half,
            radius: shape.radius * frame.shrink,
        }
    }

    /// The cosine between each of its axes and `direction`.
    #[inline(always)]
    fn cosines(&self, direction: Vec3) -> f32x4 {
        self.axes.dot(Vectors::splat(direction))
    }

    /// How far it reaches from its centre along a direction with these cosines.
    #[inline(always)]
    fn reach(&self, cosines: f32x4) -> f32 {
        let [x, y, z, _] = (cosines.abs() * self.half).to_array();
        x + y + z
    }

    /// Its side across `axis` that lies towards `sign`.
    #[inline(always)]
    fn side(&self, axis: usize, sign: f32) -> Side {
        let arms = self.axes * self.half;
        let (middle, first, second) =
            (arms.lane(axis) * sign + self.center, arms.lane(axis + 1), arms.lane((axis + 2) % 3));
        let corners = Vectors::splat(middle)
            + Vectors::splat(first) * f32x4::from_array([1.0, 1.0, -1.0, -1.0])
            + Vectors::splat(second) * f32x4::from_array([-1.0, 1.0, 1.0, -1.0]);
        let normal = self.axes.lane(axis) * sign;
        Side {
            corners,
            normal,
            winding: 1.0_f32.copysign(first.cross(second).dot(normal)),
            radius: self.radius,
        }
    }

    /// Its edge along `axis` that is furthest along a direction with these cosines, as a start and a way.
    #[inline(always)]
    fn edge(&self, axis: usize, cosines: f32x4) -> [Vec3; 2] {
        let arms = self.axes * self.half.flipsign(cosines);
        [self.center + arms.lane(0) + arms.lane(1) + arms.lane(2), arms.lane(axis) * -2.0]
    }
}

#[inline(never)]
pub(super) fn with_sphere(frame: &Frame, a: &PlacedCollider, b: &PlacedCollider) -> Verdict {
    let (radius, b) = (a.radius * frame.shrink, Cuboid::new(frame, b));
    let along = b.cosines(b.center);
    let heights = along.abs() - b.half;
    let height = heights.fast_reduce_max();
    // From inside, only the nearest side counts.
    let counts = heights.simd_ge(if height < 0.0 { height - TOLERANCE } else { 0.0 });
    let (gaps, sides) = (heights & counts, counts.to_bitmask() & 0b111);
    let [x, y, z, _] = (gaps * gaps).to_array();
    let distance = (x + y + z).sqrt().copysign(height);
    let depth = radius + b.radius - distance;
    let is_unsure = (height.abs() < TOLERANCE)
        | ((sides & sides.wrapping_sub(1) != 0) & (distance < LEAST_DISTANCE))
        | (along.abs().simd_lt(TOLERANCE) & counts).any();
    if is_unsure | !b.half.simd_gt(THINNEST).all() {
        return Verdict::Unsure;
    }
    Verdict::unless_deep(depth).unwrap_or_else(|| {
        let parts = b.axes * (gaps / distance).flipsign(along);
        let normal = parts.lane(0) + parts.lane(1) + parts.lane(2);
        Verdict::Touch(frame.contact(normal, depth, normal * (radius - 0.5 * depth)))
    })
}

#[inline(never)]
pub(super) fn contact(frame: &Frame, a: &PlacedCollider, b: &PlacedCollider) -> Verdict {
    let (a, b) = (Cuboid::new(frame, a), Cuboid::new(frame, b));
    let radii = a.radius + b.radius;
    // Row `i` has the cosines of one cuboid's axis `i` with those of the other.
    let (rows, columns) =
        (unrolled!(3, |i| b.cosines(a.axes.lane(i))), unrolled!(3, |i| a.cosines(b.axes.lane(i))));
    let (along_a, along_b, sizes) =
        (a.cosines(b.center), b.cosines(b.center), unrolled!(3, |i| rows[i].abs()));
    let (own, other) = (a.half.to_array(), b.half.to_array());
    let on_a = a.half
        + columns[0].abs() * other[0]
        + columns[1].abs() * other[1]
        + columns[2].abs() * other[2]
        - along_a.abs();
    let on_b = b.half + sizes[0] * own[0] + sizes[1] * own[1] + sizes[2] * own[2] - along_b.abs();
    if !a.half.fast_min(b.half).simd_gt(THINNEST).all() {
        return Verdict::Unsure;
    }

    let (next, last) = (
        |it: f32x4| it.shuffle_consts::<1, 2, 0, 1>(),
        |it: f32x4| it.shuffle_consts::<2, 0, 1, 2>(),
    );
    let (along, mut is_unsure) = (along_a.to_array(), f32x4::ZERO);
    let on_edges = unrolled!(3, |i| {
        let (j, k) = ((i + 1) % 3, (i + 2) % 3);
        let reach = sizes[k] * own[j]
            + sizes[j] * own[k]
            + next(b.half) * last(sizes[i])
            + last(b.half) * next(sizes[i]);
        let (overlap, squared) = (
            reach - (rows[j] * along[k] - rows[k] * along[j]).abs(),
            rows[j] * rows[j] + rows[k] * rows[k],
        );
        let is_parallel = squared.simd_lt(BestEdges::SINES[1]);
        is_unsure |= is_parallel & squared.simd_gt(BestEdges::SINES[0]);
        is_parallel.bitselect(f32x4::splat(f32::INFINITY), overlap / squared.sqrt())
    });
    let of_faces = on_a.fast_min(on_b).fast_reduce_min();
    let of_edges = on_edges[0].fast_min(on_edges[1]).fast_min(on_edges[2]).fast_reduce_min();
    // The axis between two edges that are nearly parallel is less exact.
    let least = if of_faces < of_edges { of_faces } else { of_edges };
    if least + radii < -32.0 * TOLERANCE || of_faces + radii < -TOLERANCE {
        return Verdict::Apart;
    } else if least < 32.0 * TOLERANCE && of_edges < 32.0 * TOLERANCE
        || least < TOLERANCE
        || is_unsure.any()
    {
        return Verdict::Unsure;
    }

    if of_edges < of_faces - TOLERANCE {
        let place = first_at(on_edges, of_edges);
        let (own, other) = (place / 4 % 3, place % 4 % 3);
        let axis = a.axes.lane(own).cross(b.axes.lane(other));
        let normal = axis / axis.length().copysign(axis.dot(b.center));
        let (of_a, of_b, distance) = (a.cosines(normal), b.cosines(-normal), normal.dot(b.center));
        let depth = a.reach(of_a) + b.reach(of_b) - distance + radii;
        let point = || {
            crossing([a.edge(own, of_a), b.edge(other, of_b)], normal)
                + normal * (a.radius - 0.5 * depth)
        };
        return match of_a.abs().fast_max(of_b.abs()).simd_ge(SQUARE).any() {
            _ if distance < TOLERANCE => Verdict::Unsure,
            true => frame.axis(normal, depth),
            false => Verdict::Touch(frame.contact(normal, depth, point())),
        };
    }

    let tied = unrolled!(2, |i| [on_a, on_b][i].simd_le(of_faces + TOLERANCE).to_bitmask() & 0b111);
    let (side, axes) =
        (usize::from(tied[0] == 0), unrolled!(2, |i| tied[i].trailing_zeros() as usize % 4));
    let (reference, incident, axis) = ([&a, &b][side], [&b, &a][side], axes[side]);
    let distance = [along_a, along_b][side].as_array()[axis];
    // Of two cuboids that lie flat on each other, either gives the same normal.
    let are_flat =
        || (a.axes.lane(axes[0]).cross(b.axes.lane(axes[1]))).abs().max_element() < TOLERANCE;
    let is_clear = tied[0] & tied[0].wrapping_sub(1) == 0 && tied[1] & tied[1].wrapping_sub(1) == 0;
    if !(is_clear && distance.abs() > TOLERANCE && (tied.contains(&0) || are_flat())) {
        return Verdict::Unsure;
    }
    let (sign, turn) = (1.0_f32.copysign(distance), [1.0, -1.0][side]);
    let (normal, depth) =
        (reference.axes.lane(axis) * sign, [on_a, on_b][side].as_array()[axis] + radii);
    let cosines = incident.cosines(normal * -turn);
    let facing = first_at([cosines.abs()], cosines.abs().fast_reduce_max()) % 3;
    let incident = incident.side(facing, 1.0_f32.copysign(cosines.as_array()[facing]));
    clip::contact(frame, &reference.side(axis, sign * turn), &incident, (normal, depth))
}
