//! Seeded shapes of several parts, each described to the library and, as convex bodies, to the oracle.

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use graze2d::{Collider, PlacedCollider, Pose, Tile, TileGrid, UVec2, Vec2};

use crate::{
    oracle::{self, Body},
    random::{Sample, between, on_circle, point, sample},
    v,
};

#[derive(Clone, Debug)]
pub(super) struct Solid {
    pub(super) collider: Collider,
    pub(super) pose: Pose,
    /// In the world.
    pub(super) bodies: Vec<Body>,
}

impl Solid {
    pub(super) fn placed(&self) -> PlacedCollider {
        self.collider.at(self.pose).unwrap()
    }

    /// The greatest depth in any one body. Where they are apart, it is minus the distance.
    pub(super) fn depth(&self, other: &Body) -> f64 {
        self.bodies.iter().map(|body| oracle::depth(body, other)).fold(f64::MIN, f64::max)
    }

    pub(super) fn tolerance(&self, other: &Body) -> f64 {
        let all = Body {
            points: self.bodies.iter().flat_map(|body| body.points.clone()).collect(),
            radius: 0.0,
        };
        2.0 * crate::random::tolerance(&all, other)
    }
}

fn body(points: impl IntoIterator<Item = Vec2>, radius: f32) -> Body {
    Body {
        points: points.into_iter().map(|point| point.as_dvec2()).collect(),
        radius: f64::from(radius),
    }
}

fn corners(min: Vec2, max: Vec2) -> [Vec2; 4] {
    [min, v(max.x, min.y), max, v(min.x, max.y)]
}

/// Tiles, either as a grid or as a compound.
fn tiles(rng: &mut Rng, size: f32, is_grid: bool) -> (Collider, Vec<Body>) {
    let (cell, count) = (v(0.4, [0.4, 0.3][rng.usize(..2)]) * size, UVec2::new(5, 4));
    let (half, mut grid) = (cell * 0.5, TileGrid::new(count, cell).unwrap());
    let triangle =
        |x: f32, y: f32| [v(x, y), v(-x, y), v(x, -y)].map(|corner| corner * half).to_vec();
    let mut kinds = vec![
        (Tile::SOLID, corners(-half, half).to_vec(), 0.0),
        (Tile::LOWER_RIGHT, triangle(1.0, -1.0), 0.0),
        (Tile::LOWER_LEFT, triangle(-1.0, -1.0), 0.0),
        (Tile::UPPER_RIGHT, triangle(1.0, 1.0), 0.0),
        (Tile::UPPER_LEFT, triangle(-1.0, 1.0), 0.0),
    ];
    for (points, radius) in [
        (corners(-half, half * v(1.0, 0.0)).to_vec(), 0.0),
        (corners(half * v(-0.3, -1.0), half * v(1.0, 0.4)).to_vec(), 0.0),
        (vec![-half, half * v(1.0, -1.0), half * v(1.0, 0.0)], 0.0),
        (vec![half * v(-1.0, 1.0), half], 0.0),
        (vec![Vec2::ZERO], half.y),
    ] {
        let shape = Collider::convex_hull(points.clone()).unwrap().rounded(radius);
        kinds.push((grid.add_tile(shape).unwrap(), points, radius));
    }
    let variety = [1, 5, 9, 10][rng.usize(..4)];
    let (mut bodies, mut parts) = (Vec::new(), Vec::new());
    for cell in
        (0..count.element_product()).map(|index| UVec2::new(index % count.x, index / count.x))
    {
        if cell == UVec2::ZERO || rng.u8(..5) < 3 {
            let (tile, points, radius) = &kinds[if rng.bool() { 0 } else { rng.usize(..variety) }];
            grid.set(cell, *tile).unwrap();
            bodies.push(body(
                points.iter().map(|&point| point + grid.center_of(cell) - size),
                *radius,
            ));
            parts.push((grid.shape_of(*tile).unwrap().clone(), grid.center_of(cell)));
        }
    }
    let collider = if is_grid { Collider::grid(grid) } else { Collider::compound(parts).unwrap() };
    (collider.offset(Vec2::splat(-size)), bodies)
}

fn star(rng: &mut Rng, size: f32) -> (Collider, Vec<Body>) {
    let (count, roughness) = (rng.u32(5..40), [0.1, 0.8][rng.usize(..2)]);
    let corner = |index: u32| {
        on_circle(f64::from(TAU * index as f32 / count as f32)).as_vec2()
            * size
            * (1.0 - roughness * rng.f32())
    };
    let mut ring: Vec<Vec2> = (0..count).map(corner).collect();
    let fan = ring
        .iter()
        .zip(ring.iter().cycle().skip(1))
        .map(|(&a, &b)| body([a, b, Vec2::ZERO], 0.0))
        .collect();
    if rng.bool() {
        ring.reverse();
    }
    (Collider::polygon(ring).unwrap(), fan)
}

/// Ground whose bumps are much smaller than what rests on it, filled or as a line.
fn terrain(rng: &mut Rng, size: f32, is_filled: bool) -> (Collider, Vec<Body>) {
    let roughness = [0.0, 0.02, 0.2][rng.usize(..3)];
    let top: Vec<Vec2> =
        (-20..=20_i8).map(|step| v(f32::from(step) / 20.0, roughness * rng.f32()) * size).collect();
    let below = |point: Vec2| if is_filled { point.with_y(-size) } else { point };
    let bodies = top.array_windows().map(|&[a, b]| body([a, b, below(a), below(b)], 0.0)).collect();
    let collider = match is_filled {
        true => Collider::polygon(top.iter().copied().chain([below(top[40]), below(top[0])])),
        false => Collider::polyline(top),
    };
    (collider.unwrap(), bodies)
}

fn heap(rng: &mut Rng, size: f32) -> (Collider, Vec<Body>) {
    let parts: Vec<Sample> = (0..rng.u8(1..6)).map(|_| sample(rng, 0.4 * size, 0.3)).collect();
    let (mut bodies, mut list): (Vec<Body>, Vec<_>) =
        parts.into_iter().map(|part| (part.body(), (part.collider, part.pose))).unzip();
    if rng.bool() {
        let (collider, fan) = star(rng, 0.5 * size);
        list.push((collider, Pose::IDENTITY));
        bodies.extend(fan);
    }
    (Collider::compound(list).unwrap(), bodies)
}

/// A solid of about `size` around `center`. Only one without a radius is distorted.
pub(super) fn solid(rng: &mut Rng, size: f32, center: Vec2) -> Solid {
    let (collider, bodies) = match rng.u8(..7) {
        0 | 1 => tiles(rng, size, true),
        2 => tiles(rng, size, false),
        3 => star(rng, size),
        4 => terrain(rng, size, true),
        5 => terrain(rng, size, false),
        _ => heap(rng, size),
    };
    let rounding = if rng.u8(..5) == 0 { 0.05 * size } else { 0.0 };
    let angle = [0.0, FRAC_PI_2, rng.f32() * TAU][rng.usize(..3)];
    let scale = [1.0, between(rng, 0.5, 2.0)][rng.usize(..2)];
    let mut pose = Pose::new(
        center + point(rng, 0.2 * size),
        angle,
        v([scale, -scale][rng.usize(..2)], scale),
    );
    if rounding == 0.0 && bodies.iter().all(|body| body.radius == 0.0) && rng.u8(..4) == 0 {
        pose.y_axis = pose.y_axis * between(rng, 0.5, 2.0) + pose.x_axis * between(rng, -0.5, 0.5);
    }
    let collider = collider.rounded(rounding);
    let in_world = |body: Body| {
        let local = Body { radius: body.radius + f64::from(rounding), ..body };
        Sample { collider: collider.clone(), pose, local }.body()
    };
    Solid { bodies: bodies.into_iter().map(in_world).collect(), collider, pose }
}
