//! Seeded pairs of shapes, each described to the library and, separately, to the oracle.

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use glam::DVec2;
use graze2d::{Collider, Contact, Pose, Vec2};

use crate::{
    contact,
    oracle::{self, Body},
    v,
};

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) collider: Collider,
    pub(crate) pose: Pose,
    /// The same shape in local space.
    pub(crate) local: Body,
}

impl Sample {
    pub(crate) fn body(&self) -> Body {
        let [x, y, origin] =
            [self.pose.x_axis, self.pose.y_axis, self.pose.translation].map(|v| v.as_dvec2());
        let points = self.local.points.iter().map(|point| origin + x * point.x + y * point.y);
        Body { points: points.collect(), radius: self.local.radius * x.length() }
    }

    #[track_caller]
    pub(crate) fn contact(&self, other: &Self) -> Option<Contact> {
        contact((&self.collider, self.pose), (&other.collider, other.pose))
    }
}

/// What the library promises: 1e-5 of the size, plus the rounding of the coordinates.
pub(crate) fn tolerance(a: &Body, b: &Body) -> f64 {
    1e-5 * a.size().max(b.size()) + 2.0 * f64::from(f32::EPSILON) * a.magnitude().max(b.magnitude())
}

pub(crate) fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

pub(crate) fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    v(between(rng, -reach, reach), between(rng, -reach, reach))
}

pub(crate) fn on_circle(angle: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(angle);
    DVec2::new(cos, sin)
}

/// Points that are hard on a hull: needles, almost straight sides, almost repeated corners.
fn awkward_points(rng: &mut Rng, size: f32) -> Vec<Vec2> {
    let (a, b) = (point(rng, size), point(rng, size));
    let on_line = |rng: &mut Rng| a + (b - a) * rng.f32();
    match rng.u8(..4) {
        0 => vec![a, b, on_line(rng) + point(rng, size * 1e-5)],
        1 => (0..12).map(|_| on_line(rng)).collect(),
        2 => (0..30).map(|_| on_line(rng)).chain([Vec2::ZERO]).collect(),
        _ => (0..9).map(|i| [a, b, Vec2::ZERO][i % 3] + point(rng, size * 3e-7)).collect(),
    }
}

fn shape(rng: &mut Rng, size: f32) -> (Collider, Body) {
    let (x, y) = (between(rng, 0.1, 1.0) * size, between(rng, 0.1, 1.0) * size);
    let hull = |points: Vec<Vec2>| (Collider::convex_hull(points.clone()).unwrap(), points, 0.0);
    let (collider, points, radius) = match rng.u8(..10) {
        0 | 1 => (Collider::circle(x), vec![Vec2::ZERO], x),
        2 | 3 => {
            let corners = vec![v(x, y), v(-x, y), v(x, -y), v(-x, -y)];
            (Collider::rectangle(2.0 * x, 2.0 * y), corners, 0.0)
        }
        4 => (Collider::capsule(x / 2.0, 2.0 * y), vec![v(0.0, y), v(0.0, -y)], x / 2.0),
        5 => {
            let (a, b) = (point(rng, size), point(rng, size));
            (Collider::segment(a, b), vec![a, b], 0.0)
        }
        6 => {
            let sides = [3, 4, 5, 6, 8, 17, 32, 70][rng.usize(..8)];
            let angle = |i: u32| std::f64::consts::TAU * (0.25 + f64::from(i) / f64::from(sides));
            let corners = (0..sides).map(|i| on_circle(angle(i)).as_vec2() * x);
            (Collider::regular_polygon(x, sides), corners.collect(), 0.0)
        }
        7 => hull((0..rng.usize(1..12)).map(|_| point(rng, size)).collect()),
        8 => hull(
            (0..rng.usize(17..40))
                .map(|_| on_circle(rng.f64() * 7.0).as_vec2() * v(x, y))
                .collect(),
        ),
        _ => hull(awkward_points(rng, size)),
    };
    let rounding = if rng.u8(..3) == 0 { size * rng.f32() * 0.5 + size * 0.01 } else { 0.0 };
    let offset = if rng.u8(..4) == 0 { point(rng, size) } else { Vec2::ZERO };
    let local = Body {
        points: points.iter().map(|point| point.as_dvec2() + offset.as_dvec2()).collect(),
        radius: f64::from(radius) + f64::from(rounding),
    };
    (collider.rounded(rounding).offset(offset), local)
}

/// A shape near the origin. Only one without a radius is distorted, since others are approximated.
pub(crate) fn sample(rng: &mut Rng, size: f32, shared_angle: f32) -> Sample {
    let (collider, local) = shape(rng, size);
    let angle = match rng.u8(..6) {
        0 | 1 => 0.0,
        2 => FRAC_PI_2 * f32::from(rng.u8(..4)),
        3 => shared_angle,
        _ => rng.f32() * TAU,
    };
    let scale = if rng.bool() { 1.0 } else { between(rng, 0.5, 2.0) };
    let mirror = if rng.u8(..4) == 0 { -1.0 } else { 1.0 };
    let mut pose = Pose::new(point(rng, size), angle, v(scale * mirror, scale));
    if local.radius == 0.0 && rng.u8(..4) == 0 {
        pose.y_axis = pose.y_axis * between(rng, 0.1, 3.0) + pose.x_axis * between(rng, -1.0, 1.0);
    }
    Sample { collider, pose, local }
}

/// Pairs of about `size` around `center`. A third are moved until their surfaces, or their cores,
/// almost touch, since that is where verdicts and axes are decided.
pub(crate) fn pairs(seed: u64, size: f32, center: Vec2) -> impl Iterator<Item = (Sample, Sample)> {
    pairs_of(sample, seed, size, center)
}

/// A capsule, box, hexagon or octagon that is almost flat, or almost in line with the shared angle.
pub(crate) fn sliver(rng: &mut Rng, size: f32, shared_angle: f32) -> Sample {
    let small = |rng: &mut Rng| libm::exp10f(-8.0 * rng.f32()).copysign(rng.f32() - 0.5);
    loop {
        let mut sample = sample(rng, size, shared_angle);
        if ![1, 2, 4, 6, 8].contains(&sample.local.points.len()) {
            continue;
        }
        let angle = shared_angle + FRAC_PI_2 * f32::from(rng.u8(..2)) + small(rng);
        sample.pose = Pose::new(sample.pose.translation, angle, Vec2::ONE);
        if sample.local.radius == 0.0 && rng.bool() {
            let Pose { x_axis, y_axis, .. } = sample.pose;
            sample.pose.y_axis =
                y_axis * small(rng).abs().max(1e-5) + x_axis * f32::from(rng.u8(..2));
        }
        return sample;
    }
}

/// As [`pairs`], of the shapes that `sample` gives.
pub(crate) fn pairs_of(
    sample: fn(&mut Rng, f32, f32) -> Sample,
    seed: u64,
    size: f32,
    center: Vec2,
) -> impl Iterator<Item = (Sample, Sample)> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || {
        let angle = rng.f32() * TAU;
        let other_size = size * [1.0, 1.0, 1.0, 0.02][rng.usize(..4)];
        let (mut a, mut b) = (sample(&mut rng, size, angle), sample(&mut rng, other_size, angle));
        if rng.u8(..3) == 0 {
            let mut bodies = [a.body(), b.body()];
            if rng.bool() {
                bodies.iter_mut().for_each(|body| body.radius = 0.0);
            }
            let [fixed, moving] = bodies;
            let direction = on_circle(rng.f64() * 7.0);
            let start = fixed.points[0] - moving.points[0];
            let (mut inside, mut outside) = (0.0, 30.0 * f64::from(size));
            for _ in 0..rng.u8(10..28) {
                let middle = 0.5 * (inside + outside);
                let depth = oracle::depth(&fixed, &moving.moved(start + direction * middle));
                *(if depth > 0.0 { &mut inside } else { &mut outside }) = middle;
            }
            let distance = if rng.bool() { inside } else { outside };
            b.pose.translation += (start + direction * distance).as_vec2();
        }
        a.pose.translation += center;
        b.pose.translation += center;
        (a, b)
    })
}
