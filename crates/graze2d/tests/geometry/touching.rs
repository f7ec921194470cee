//! The verdict on shapes that exactly touch, against integer arithmetic.

use std::cmp::Ordering;

use fastrand::Rng;
use glam::IVec2;
use graze2d::{Collider, Pose, Touching, Vec2};

use crate::{contact_with, v};

type Form = (Collider, Pose);

fn box_forms(min: IVec2, max: IVec2, unit: f32) -> Vec<Form> {
    let (min, max) = (min.as_vec2() * unit, max.as_vec2() * unit);
    let (size, center) = (max - min, (min + max) / 2.0);
    let corners = [min, v(min.x, max.y), max, v(max.x, min.y)];
    vec![
        (Collider::from_corners(max, min), Pose::IDENTITY),
        (Collider::from_corner_size(Vec2::ZERO, size), min.into()),
        (Collider::rectangle(size.x, size.y), Pose::new(center, 0.0, v(-1.0, 1.0))),
        (Collider::rectangle(1.0, 1.0), Pose::new(center, 0.0, size)),
        (Collider::convex_hull(corners).unwrap(), Pose::IDENTITY),
        (
            Collider::convex_hull(corners.map(|c| -c)).unwrap(),
            Pose::new(Vec2::ZERO, 0.0, -Vec2::ONE),
        ),
    ]
}

fn circle_forms(center: IVec2, radius: i32, unit: f32) -> Vec<Form> {
    let (center, radius) = (center.as_vec2() * unit, radius as f32 * unit);
    vec![
        (Collider::circle(radius), center.into()),
        (Collider::circle(1.0), Pose::new(center, 0.0, Vec2::splat(radius))),
        (Collider::capsule(radius, 0.0).offset(center), Pose::IDENTITY),
        (Collider::ellipse(radius, radius), center.into()),
        (Collider::rectangle(0.0, 0.0).rounded(radius), center.into()),
        (Collider::convex_hull([center]).unwrap().rounded(radius), Pose::IDENTITY),
    ]
}

/// `gap` compares the shapes' distance with zero.
#[track_caller]
fn check(a: &[Form], b: &[Form], gap: Ordering) {
    for ((a, pose_a), (b, pose_b)) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
        let verdict = |touching| contact_with(touching, (a, *pose_a), (b, *pose_b));
        let case = || format!("{gap:?}: {a:?} at {pose_a:?}, {b:?} at {pose_b:?}");
        assert_eq!(verdict(Touching::Ignored).is_some(), gap.is_lt(), "{}", case());
        let counted = verdict(Touching::Counted);
        assert_eq!(counted.is_some(), gap.is_le(), "{}", case());
        assert!(gap.is_ne() || counted.unwrap().depth == 0.0, "{}", case());
    }
}

fn unit(rng: &mut Rng) -> f32 {
    [1.0, 1.0 / 1024.0, 4096.0][rng.usize(..3)]
}

fn nudge(rng: &mut Rng) -> IVec2 {
    IVec2::new(rng.i32(-1..=1), rng.i32(-1..=1)) * rng.i32(0..=1)
}

fn random_box(rng: &mut Rng) -> (IVec2, IVec2) {
    let min = IVec2::new(rng.i32(-1000..-500), rng.i32(-1000..-500));
    let limit = if rng.bool() { 4 } else { 500 };
    (min, min + IVec2::new(rng.i32(1..limit), rng.i32(1..limit)))
}

/// An offset of whole length, and that length.
fn whole_offset(rng: &mut Rng) -> (IVec2, i32) {
    let triples =
        [(0, 1, 1), (3, 4, 5), (12, 5, 13), (20, 21, 29), (43, 924, 925), (696, 697, 985)];
    let (x, y, length) = triples[rng.usize(..triples.len())];
    let factor = rng.i32(1..=1000 / length);
    (IVec2::new(x, y) * factor, length * factor)
}

#[test]
fn boxes_touch_exactly_in_every_form() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..500 {
        let ((min, max), unit) = (random_box(&mut rng), unit(&mut rng));
        let corner = [IVec2::new(max.x, min.y), max, IVec2::new(min.x, max.y)][rng.usize(..3)];
        let other_min = corner + nudge(&mut rng);
        let other_max = other_min + IVec2::new(rng.i32(1..1000), rng.i32(1..1000));
        let gap = (other_min - max).max(min - other_max).max_element();
        check(&box_forms(min, max, unit), &box_forms(other_min, other_max, unit), gap.cmp(&0));
    }
}

#[test]
fn a_box_and_a_circle_touch_exactly_in_every_form() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1_000 {
        let ((min, max), unit) = (random_box(&mut rng), unit(&mut rng));
        let (offset, radius) = whole_offset(&mut rng);
        let center = max + offset + nudge(&mut rng);
        let gap = center.distance_squared(center.clamp(min, max)).cmp(&(radius * radius));
        check(&box_forms(min, max, unit), &circle_forms(center, radius, unit), gap);
    }
}

#[test]
fn circles_touch_exactly_in_every_form() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..500 {
        let ((center, _), unit) = (random_box(&mut rng), unit(&mut rng));
        let (offset, length) = whole_offset(&mut rng);
        let (offset, radius) = (offset * 2 + nudge(&mut rng), rng.i32(1..=length));
        let other_radius = 2 * length - radius;
        let gap = offset.length_squared().cmp(&(4 * length * length));
        let other = circle_forms(center + offset, other_radius, unit);
        check(&circle_forms(center, radius, unit), &other, gap);
    }
}

#[test]
fn segments_in_line_touch_only_where_they_meet() {
    let segment =
        |from: f32, to: f32| [(Collider::segment(v(from, 1.0), v(to, 1.0)), Pose::IDENTITY)];
    check(&segment(0.0, 4.0), &segment(2.0, 9.0), Ordering::Equal);
    check(&segment(0.0, 4.0), &segment(9.0, 4.0), Ordering::Equal);
    check(&segment(0.0, 4.0), &segment(5.0, 9.0), Ordering::Greater);
}
