//! Boxes: axis-aligned ones against each other by intervals, and any against circles by clamping.

use glam::Vec2;
use wide::f32x4;

use crate::{
    Contact, PlacedCollider, Pose, Touching,
    narrow::sat::TOLERANCE,
    narrow::sat::circles::{self, Circle},
    shape::Vectors,
};

#[derive(Clone, Copy)]
pub(super) struct AlignedBox {
    pub(super) center: Vec2,
    pub(super) half_size: Vec2,
}

impl From<&PlacedCollider> for AlignedBox {
    #[inline]
    fn from(shape: &PlacedCollider) -> Self {
        let half_size = (shape.map.x_axis + shape.map.y_axis).abs();
        Self { center: shape.map.translation, half_size }
    }
}

#[inline]
pub(super) fn overlap(a: AlignedBox, b: AlignedBox, touching: Touching) -> bool {
    touching.collides(gaps(b.center - a.center, a.half_size + b.half_size).max_element(), 0.0)
}

#[inline]
pub(super) fn contact(a: AlignedBox, b: AlignedBox, touching: Touching) -> Option<Contact> {
    if !overlap(a, b, touching) {
        return None;
    }
    let between = b.center - a.center;
    let (normal, gap) = nearest_side(between, a.half_size + b.half_size);
    let (across, along) = (normal.abs(), normal.perp().abs());
    let midway = normal * (a.half_size.dot(across) + 0.5 * gap);
    let low = (between - b.half_size).max(-a.half_size);
    let high = (between + b.half_size).min(a.half_size);
    let contact = Contact::new(normal, -gap, midway + low * along);
    Some(contact.with_second_point(midway + high * along).translated(a.center))
}

#[inline]
pub(super) fn circle_overlap(a: AlignedBox, b: Circle, touching: Touching) -> bool {
    let gaps = gaps(b.center - a.center, a.half_size);
    if gaps.min_element() > 0.0 {
        touching.collides(gaps.length_squared(), b.radius * b.radius)
    } else {
        touching.collides(gaps.max_element(), b.radius)
    }
}

#[inline]
pub(super) fn circle_contact(a: AlignedBox, b: Circle, touching: Touching) -> Option<Contact> {
    let between = b.center - a.center;
    let contact = if gaps(between, a.half_size).min_element() > 0.0 {
        let corner = Circle { center: a.half_size.copysign(between), radius: 0.0 };
        circles::contact(corner, Circle { center: between, ..b }, touching, 0.0)?
    } else {
        let (normal, gap) = nearest_side(between, a.half_size);
        if !touching.collides(gap, b.radius) {
            return None;
        }
        Contact::new(normal, b.radius - gap, between - normal * (0.5 * (gap + b.radius)))
    };
    Some(contact.translated(a.center))
}

/// How far `point` lies outside a box around the origin, on each axis. Inside, both are negative.
#[inline]
fn gaps(point: Vec2, half_size: Vec2) -> Vec2 {
    point.abs() - half_size
}

/// The outward normal of the side that `point` is furthest out of, and by how much.
///
/// Ties go up, then down, then right, as in the general test.
#[inline]
fn nearest_side(point: Vec2, half_size: Vec2) -> (Vec2, f32) {
    let gaps = gaps(point, half_size);
    let signs = Vec2::ONE.copysign(point + Vec2::ZERO);
    if gaps.y >= gaps.x {
        (Vec2::new(0.0, signs.y), gaps.y)
    } else {
        (Vec2::new(signs.x, 0.0), gaps.x)
    }
}

/// The contact of a turned box and a circle, by clamping in the box's frame. It is `None` where that cannot tell: if the box
/// is sheared, or the circle's centre is within rounding of its sides or of a tie between them.
#[inline(always)]
pub(super) fn turned_circle_contact(
    block: &PlacedCollider,
    circle: Circle,
    touching: Touching,
) -> Option<Option<Contact>> {
    let Pose { x_axis, y_axis, translation } = block.map;
    let (axes, offset) =
        (Vectors::of([x_axis, y_axis, x_axis, y_axis]), circle.center - translation);
    let half = axes.dots(axes).sqrt();
    let axes = Vectors { x: axes.x / half, y: axes.y / half };
    let local = axes.dot(offset);
    let (heights, sides) =
        (local.abs() - half, Vectors { x: axes.x.flipsign(local), y: axes.y.flipsign(local) });
    let (height, tolerance) = (
        heights.fast_reduce_max(),
        TOLERANCE * (x_axis.abs() + y_axis.abs() + offset.abs()).max_element(),
    );
    // From inside, only the nearer side counts.
    let counts = heights.simd_ge((f32x4::splat(height) - tolerance).fast_min(f32x4::ZERO));
    let is_tie = (counts.all() & (height < 0.0)) | (counts & local.abs().simd_le(tolerance)).any();
    if !((height.abs() > tolerance)
        & !is_tie
        & (sides.lane(0).dot(sides.lane(1)).abs() < 0.25 * TOLERANCE))
    {
        return None;
    }
    let [x, y, ..] = (heights & counts).to_array();
    let gap = Vec2::new(x, y);
    let distance = gap.length().copysign(height);
    if !touching.collides(distance, circle.radius) {
        return Some(None);
    }
    let (shares, depth) = (gap / distance, circle.radius - distance);
    let normal = sides.lane(0) * shares.x + sides.lane(1) * shares.y;
    Some(Some(Contact::new(normal, depth, circle.center - normal * (circle.radius - 0.5 * depth))))
}
