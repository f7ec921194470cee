//! Axis-aligned boxes: against each other by intervals, and against circles by clamping.

use glam::Vec2;

use crate::{
    Contact, PlacedCollider, Touching,
    narrow::sat::circles::{self, Circle},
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
