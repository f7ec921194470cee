//! The [separating axis test](sat) for capsules, boxes, hexagons and octagons, with no loop.
//!
//! Their opposite edges are parallel, so four lanes hold all of a core's axes. Such a core is every
//! sum of its *arms*, each taken from -1 to 1 times, where an arm is half an edge. So its reach along
//! an axis is the sum of the arms' reaches, and its lowest corner takes each arm the way that leads down.
//!
//! Where rounding has chosen the wrong one of two edges that are almost in line, the pair is left to
//! the general test.

use glam::Vec2;
use wide::f32x4;

use crate::{
    Contact, PlacedCollider, Touching,
    narrow::{
        convex::{Ordered, Vectors},
        sat::{
            self, TOLERANCE,
            circles::{self, Circle},
            clip::Clipper,
            lean,
        },
    },
    shape::{LANES, Symmetric},
};

/// A symmetric core about its own centre. Each lane has the one of two opposite edges that faces the
/// other shape.
struct Sides {
    /// Zero in the spare lanes.
    arms: Vectors,
    arm_lengths: f32x4,
    /// Each edge's outward normal, times the length of its arm.
    outwards: Vectors,
    middles: Vectors,
    /// How far the other shape's centre lies outside each edge, times the same.
    heights: f32x4,
    radius: f32,
}

impl Sides {
    /// `other` is the way to the other shape's centre. Where that is level with this one's, `sign`
    /// says whether to take the upper or right edge.
    #[inline(always)]
    fn new(shape: &PlacedCollider, polygon: Symmetric, other: Vec2, sign: f32) -> Self {
        let halves = polygon.halves();
        let arms = Vectors { x: halves.arm[0], y: halves.arm[1] }.mapped(&shape.map);
        let middles = Vectors { x: halves.middle[0], y: halves.middle[1] }.mapped(&shape.map);
        let across = Vectors { x: arms.y, y: -arms.x };
        let (facing, own) = (across.dot(other), across.x * middles.x + across.y * middles.y);
        let facing_sign = facing.simd_eq(0.0).bitselect(lean(across.x, across.y) * sign, facing);
        Self {
            arms: Vectors { x: arms.x * halves.weight, y: arms.y * halves.weight },
            arm_lengths: (arms.x * arms.x + arms.y * arms.y).sqrt(),
            outwards: across.flipped_by(facing_sign),
            middles: middles.flipped_by(facing_sign ^ own),
            heights: facing.abs() - (own.abs() - halves.handicap),
            radius: shape.radius,
        }
    }

    /// How far all of `other` lies outside each edge.
    #[inline(always)]
    fn separations(&self, other: &Self) -> f32x4 {
        let reach = |lane| self.outwards.dot(other.arms.lane(lane)).abs();
        (self.heights - ((reach(0) + reach(1)) + (reach(2) + reach(3)))) / self.arm_lengths
    }

    /// Dividing, unlike multiplying by a reciprocal, gives an axis-aligned edge an exact normal.
    #[inline(always)]
    fn normals(&self) -> Vectors {
        Vectors { x: self.outwards.x / self.arm_lengths, y: self.outwards.y / self.arm_lengths }
    }

    /// How far the core reaches from its centre along `axis`, in parts that add up to it.
    #[inline(always)]
    fn reach(&self, axis: Vec2) -> f32x4 {
        self.arms.dot(axis).abs()
    }
}

/// The contact of two symmetric shapes. Those up to `margin` apart have one too.
pub(super) fn contact(
    pair: Ordered,
    [of_a, of_b]: [Symmetric; 2],
    touching: Touching,
    margin: f32,
) -> Option<Contact> {
    let Ordered { a, b, is_swapped } = pair;
    let (between, reach) = (b.map.translation - a.map.translation, a.radius + b.radius + margin);
    let sides = [Sides::new(a, of_a, between, 1.0), Sides::new(b, of_b, -between, -1.0)];
    let separations = [sides[0].separations(&sides[1]), sides[1].separations(&sides[0])];
    if !(are_within(separations[0], reach, touching) & are_within(separations[1], reach, touching))
        .all()
    {
        return None;
    }

    let normals = [sides[0].normals(), sides[1].normals()];
    let (separation, axis) = best_axis(separations, &normals);
    let (side, lane, is_on_b) = (axis / LANES, axis % LANES, axis >= LANES);
    let (reference, incident) = (&sides[side], &sides[1 - side]);
    let (normal, half) = (normals[side].lane(lane), reference.arm_lengths.as_array()[lane]);
    let tangent = normal.perp();
    let centers = [Vec2::ZERO, between];
    let middle = centers[side] + reference.middles.lane(lane);

    // The incident edge starts at the lowest corner, and is the flattest of all.
    let rises = incident.arms.dot(normal);
    let arms = Vectors { x: incident.arms.dot(tangent), y: rises }.flipped_by(rises);
    let slopes = normals[1 - side].dot(tangent).abs();
    let flattest = slopes.simd_eq(slopes.fast_reduce_min()).to_bitmask().trailing_zeros();
    let low = Vec2::new((centers[1 - side] - middle).dot(tangent) + half - sum(arms.x), separation);
    let ends = [low, low + 2.0 * arms.lane(flattest as usize % LANES)];
    let edges =
        Clipper { start: middle - tangent * half, normal, tangent, length: 2.0 * half, ends };

    let tolerance = || TOLERANCE * (extent(a) + extent(b) + between.abs()).max_element();
    let contact = if edges.meet_within_reference(tolerance) {
        edges.contact(reference.radius, incident.radius)
    } else {
        let [corner, other] = edges.nearest_corners();
        let gap = other - corner;
        let apart = (centers[1 - side] - centers[side]).dot(gap)
            - sum(sides[0].reach(gap) + sides[1].reach(gap));
        if !are_closest(gap, apart, tolerance()) {
            return sat::ordered_contact(pair, touching, margin);
        }
        let circle = |center, sides: &Sides| Circle { center, radius: sides.radius };
        circles::contact(circle(corner, reference), circle(other, incident), touching, margin)?
    };
    Some(contact.flipped_if(is_on_b != is_swapped).translated(a.map.translation))
}

/// The same for a symmetric shape and a circle.
pub(super) fn circle_contact(
    pair: Ordered,
    of_a: Symmetric,
    touching: Touching,
    margin: f32,
) -> Option<Contact> {
    let Ordered { a, b, is_swapped } = pair;
    let (between, radii) = (b.map.translation - a.map.translation, a.radius + b.radius);
    let sides = Sides::new(a, of_a, between, 1.0);
    let heights = sides.heights / sides.arm_lengths;
    if !are_within(heights, radii + margin, touching).all() {
        return None;
    }

    let normals = sides.normals();
    let (height, axis) = best_axis([heights, f32x4::splat(f32::NEG_INFINITY)], &[normals; 2]);
    let lane = axis % LANES;
    let (normal, middle) = (normals.lane(lane), sides.middles.lane(lane));
    let (along, half) = (normal.perp_dot(between - middle), sides.arm_lengths.as_array()[lane]);
    let contact = if along.abs() <= half {
        let depth = radii - height;
        Contact::new(normal, depth, between - normal * (b.radius - 0.5 * depth))
    } else {
        let corner = middle + normal.perp() * half.copysign(along);
        let (gap, tolerance) =
            (between - corner, TOLERANCE * (extent(a) + between.abs()).max_element());
        if !are_closest(gap, between.dot(gap) - sum(sides.reach(gap)), tolerance) {
            return sat::ordered_contact(pair, touching, margin);
        }
        let corner = Circle { center: corner, radius: a.radius };
        circles::contact(corner, Circle { center: between, radius: b.radius }, touching, margin)?
    };
    Some(contact.flipped_if(is_swapped).translated(a.map.translation))
}

/// Shapes too far apart to subtract give a NaN, which is not within reach either.
#[inline(always)]
pub(super) fn are_within(separations: f32x4, reach: f32, touching: Touching) -> f32x4 {
    match touching {
        Touching::Counted => separations.simd_le(reach),
        Touching::Ignored => separations.simd_lt(reach),
    }
}

/// The greatest separation of two cores, and its lane among their eight. Ties go as in the general test.
#[inline(always)]
fn best_axis(separations: [f32x4; 2], normals: &[Vectors; 2]) -> (f32, usize) {
    let greatest = |[a, b]: [f32x4; 2]| {
        let most = a.fast_max(b).fast_reduce_max();
        (most, a.simd_eq(most).to_bitmask() | b.simd_eq(most).to_bitmask() << LANES)
    };
    let (separation, mut winners) = greatest(separations);
    if winners & winners.wrapping_sub(1) != 0 {
        let preference = |side: usize| {
            let preference = sat::preference(normals[side], side == 1);
            separations[side]
                .simd_eq(separation)
                .bitselect(preference, f32x4::splat(f32::NEG_INFINITY))
        };
        winners = greatest([preference(0), preference(1)]).1;
    }
    (separation, winners.trailing_zeros() as usize % (2 * LANES))
}

/// Two points are the closest if, along the `gap` between them, the cores are as far apart as they.
/// That comes multiplied by the gap's length. A gap within rounding has no direction.
#[inline(always)]
fn are_closest(gap: Vec2, apart: f32, tolerance: f32) -> bool {
    let length = gap.length();
    (length > tolerance) & (apart >= (length - tolerance) * length)
}

/// A bound on the coordinates of a core's corners about its centre, and so on their rounding.
#[inline(always)]
fn extent(shape: &PlacedCollider) -> Vec2 {
    shape.map.x_axis.abs() + shape.map.y_axis.abs()
}

/// In a fixed order, which a SIMD sum does not have.
#[inline(always)]
fn sum(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + c) + (b + d)
}
