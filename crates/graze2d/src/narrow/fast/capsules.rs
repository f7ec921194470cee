//! Capsule against capsule, by their four ends.
//!
//! Each lane measures one end against the other capsule's segment. Segments that are apart are closest
//! at an end, and those that cross part soonest by taking an end back through.

use glam::Vec2;
use wide::f32x4;

use super::{are_within, by_axes};
use crate::{
    Contact, Touching,
    narrow::{
        convex::{Ordered, Vectors},
        sat::{
            TOLERANCE,
            circles::{self, Circle},
            clip::Clipper,
        },
    },
    shape::LANES,
};

/// The contact of two segments with their radii. Those up to `margin` apart have one too.
pub(super) fn contact(pair: Ordered, touching: Touching, margin: f32) -> Option<Contact> {
    let Ordered { a, b, is_swapped } = pair;
    let (arm, other_arm) = (a.map.x_axis, b.map.x_axis);
    let (between, reach) = (b.map.translation - a.map.translation, a.radius + b.radius + margin);

    // The ends of `b` in the frame of `a`, and then the other way round.
    let arms = Vectors::of([arm, arm, other_arm, other_arm]);
    let ends =
        Vectors::of([between + other_arm, between - other_arm, arm - between, -arm - between]);
    let halves = (arms.x * arms.x + arms.y * arms.y).sqrt();
    let tangents = Vectors { x: arms.x / halves, y: arms.y / halves };
    let x = ends.x * tangents.x + ends.y * tangents.y;
    let y = ends.y * tangents.x - ends.x * tangents.y;

    let other_y = y.shuffle_consts::<1, 0, 3, 2>();
    let straddles = (y * other_y).simd_lt(0.0);
    let cross = straddles & straddles.shuffle_consts::<2, 3, 0, 1>();
    let beyond = x.abs() - halves;
    let beyond = beyond & beyond.simd_gt(0.0) & !cross;
    let squared = beyond * beyond + y * y;
    if !(are_within(squared, reach * reach, touching) | cross).any() {
        return None;
    }

    // A lower end that is over the segment is surely the closest, though a corner may round to less.
    let is_sure = cross | (beyond.simd_eq(0.0) & (y * (other_y - y)).simd_ge(0.0));
    let squared = squared + (squared & !is_sure);

    // An end that is within rounding of a segment is on neither side, and ties have their own rule.
    let by_axes = || by_axes(pair, touching, margin);
    let least = squared.fast_reduce_min();
    let tolerance = TOLERANCE * (arm.abs() + other_arm.abs() + between.abs()).max_element();
    let nearest = squared.simd_eq(least).to_bitmask();
    let has_tie = nearest & nearest.wrapping_sub(1) & cross.to_bitmask() != 0;
    if (least <= tolerance * tolerance) | has_tie {
        return by_axes();
    }

    let lane = nearest.trailing_zeros() as usize % LANES;
    let (side, tangent, half) = (lane / 2, tangents.lane(lane), halves.as_array()[lane]);
    let (center, radii) = ([Vec2::ZERO, between][side], [a.radius, b.radius]);
    let contact = if beyond.as_array()[lane] > 0.0 {
        let corner = center + arms.lane(lane) * 1.0_f32.copysign(x.as_array()[lane]);
        let other = Circle { center: center + ends.lane(lane), radius: radii[1 - side] };
        circles::contact(Circle { center: corner, radius: radii[side] }, other, touching, margin)?
    } else {
        let up = f32x4::ONE.flipsign(y ^ (cross & f32x4::splat(-0.0))).as_array()[lane];
        let end = |lane: usize| Vec2::new(x.as_array()[lane] + half, y.as_array()[lane] * up);
        let (start, normal) = (center - arms.lane(lane), tangent.perp() * up);
        let edges = Clipper {
            start,
            normal,
            tangent,
            length: 2.0 * half,
            ends: [end(lane), end(lane ^ 1)],
        };
        // This need not be the lane that was within reach.
        touching
            .collides(edges.ends[0].y, reach)
            .then(|| edges.contact(radii[side], radii[1 - side]))?
    };

    // Across a narrow gap, rounding can still turn the normal to where the segments are not that far apart.
    let along = |vector: Vec2| contact.normal.dot(vector).abs();
    let apart = along(between) - along(arm) - along(other_arm);
    if apart + tolerance < (a.radius + b.radius) - contact.depth {
        return by_axes();
    }
    Some(contact.flipped_if((side == 1) != is_swapped).translated(a.map.translation))
}
