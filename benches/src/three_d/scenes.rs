//! What each 3D scene holds, and how that moves.

use bevy::{math::FloatPow, prelude::*};
use fastrand::Rng;

use crate::cases::{Case, Scene};

const CLUSTERS: usize = 25;

/// The unit cells along each side of the terrain.
pub const CELLS: u32 = 256;

#[derive(Clone, Copy)]
pub enum Shape {
    Sphere {
        radius: f32,
    },
    Capsule {
        radius: f32,
        length: f32,
    },
    Cuboid {
        size: Vec3,
    },
    /// That of the [`points`] with this seed.
    Hull {
        seed: u64,
    },
    /// The [`hills`] as a triangle mesh.
    Terrain,
    /// The same as a heightfield.
    Heightfield,
}

pub struct Body {
    pub shape: Shape,
    pub transform: Transform,
    /// The layers that it is on, and those that it accepts.
    pub layers: Option<(u32, u32)>,
    /// Whether moves are timed against it.
    pub blocks_characters: bool,
    velocity: Vec3,
    tumble: Quat,
    /// The corners of the box that it stays in.
    arena: [Vec3; 2],
    /// How far it stays above the terrain, if it follows that.
    hover: Option<f32>,
}

impl Body {
    pub fn is_mover(&self) -> bool {
        self.velocity != Vec3::ZERO
    }

    /// Its transform for an engine whose heightfields are centred on their origin.
    pub fn centered(&self) -> Transform {
        match self.shape {
            Shape::Heightfield => Transform::from_translation(vec3(0.5, 0.0, 0.5) * CELLS as f32),
            _ => self.transform,
        }
    }

    pub fn advance(&mut self) {
        let (place, speed) = (self.transform.translation + self.velocity, self.velocity.abs());
        let velocity = Vec3::select(place.cmplt(self.arena[0]), speed, self.velocity);
        self.velocity = Vec3::select(place.cmpgt(self.arena[1]), -speed, velocity);
        self.transform.translation =
            self.hover.map_or(place, |hover| place.with_y(height(place.xz()) + hover));
        self.transform.rotation = (self.tumble * self.transform.rotation).normalize();
    }
}

pub fn height(place: Vec2) -> f32 {
    2.0 * ops::sin(0.21 * place.x) * ops::cos(0.17 * place.y)
}

/// The points and triangles of a terrain with so many `cells` each way.
pub fn hills(cells: u32) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let corners = (0..=cells).flat_map(|z| (0..=cells).map(move |x| uvec2(x, z).as_vec2()));
    let firsts = (0..cells).flat_map(|z| (0..cells).map(move |x| z * (cells + 1) + x));
    let halves = |first| {
        [[first, first + cells + 1, first + 1], [first + cells + 2, first + 1, first + cells + 1]]
    };
    (
        corners.map(|place| vec3(place.x, height(place), place.y)).collect(),
        firsts.flat_map(halves).collect(),
    )
}

fn resting(shape: Shape, place: Vec3) -> Body {
    Body {
        shape,
        transform: Transform::from_translation(place),
        layers: Some((1, 2)),
        velocity: Vec3::ZERO,
        tumble: Quat::IDENTITY,
        arena: [place; 2],
        hover: None,
        blocks_characters: false,
    }
}

/// Twelve points on a sphere.
pub fn points(seed: u64) -> Vec<Vec3> {
    let mut rng = Rng::with_seed(seed);
    let radius = between(&mut rng, 0.6, 1.0);
    (0..12).map(|_| direction(&mut rng) * radius).collect()
}

pub fn bodies(Case { scene, count, .. }: Case) -> Vec<Body> {
    let (rng, n) = (&mut Rng::with_seed(1), count as f32);
    let cube = |side: f32| [Vec3::ZERO, Vec3::splat(side)];
    let (volume, capsule) = (2.4_f32.cubed() * n, Shape::Capsule { radius: 0.4, length: 1.0 });
    if scene == Scene::Level3d {
        let side = ops::cbrt(4.0 * n).round() as u32;
        let cells = (0..side.pow(3)).filter(|_| rng.u8(..4) == 0).collect::<Vec<_>>().into_iter();
        let tile = |cell: u32| {
            let place = uvec3(cell % side, cell / side % side, cell / side / side);
            resting(Shape::Cuboid { size: Vec3::ONE }, place.as_vec3())
        };
        let walker =
            |_| Body { layers: Some((2, 3)), ..mover(rng, capsule, 0.1, cube(side as f32)) };
        return cells.map(tile).chain((0..count / 100).map(walker)).collect();
    }
    if scene.has_hills() {
        let hovering = |index| {
            let shape = mixed(rng, index % 3);
            let body = mover(rng, shape, 0.1, cube(CELLS as f32));
            let (transform, hover) =
                (body.transform.with_rotation(Quat::IDENTITY), Some(between(rng, 0.3, 1.2)));
            Body { transform, hover, tumble: Quat::IDENTITY, layers: Some((2, 1)), ..body }
        };
        let ground = if scene == Scene::Terrain3d { Shape::Terrain } else { Shape::Heightfield };
        let mut bodies: Vec<Body> = (0..count).map(hovering).collect();
        bodies.iter_mut().for_each(Body::advance);
        bodies.push(resting(ground, Vec3::ZERO));
        return bodies;
    }
    let homes: Vec<Vec3> = (0..CLUSTERS).map(|_| signed(rng) * 5_000.0).collect();
    let body = |index: usize| {
        let shape = mixed(rng, if scene == Scene::Boxes3d { 2 } else { index % 4 });
        match scene {
            Scene::Horde3d => {
                let body =
                    mover(rng, capsule, 0.05, [Vec3::ZERO, vec3(1.0, 0.0, 1.0) * 0.7 * n.sqrt()]);
                let transform = body.transform.with_rotation(Quat::IDENTITY);
                Body {
                    transform,
                    velocity: body.velocity.with_y(0.0),
                    tumble: Quat::IDENTITY,
                    ..body
                }
            }
            Scene::Bullets3d if index.is_multiple_of(100) => {
                let shape = Shape::Cuboid { size: Vec3::splat(2.0) };
                Body { layers: Some((1, 2)), ..mover(rng, shape, 0.05, cube(1.5 * ops::cbrt(n))) }
            }
            Scene::Bullets3d => Body {
                layers: Some((2, 1)),
                ..mover(rng, Shape::Sphere { radius: 0.1 }, 0.4, cube(1.5 * ops::cbrt(n)))
            },
            Scene::Tower3d => {
                mover(rng, shape, 0.1, [Vec3::ZERO, vec3(10.0, volume / 100.0, 10.0)])
            }
            Scene::Sheet3d => {
                let side = (volume / 3.0).sqrt();
                mover(rng, shape, 0.1, [Vec3::ZERO, vec3(side, 3.0, side)])
            }
            Scene::Clusters3d => {
                let arena = cube(ops::cbrt(volume / CLUSTERS as f32));
                mover(rng, shape, 0.1, arena.map(|corner| corner + homes[index % CLUSTERS]))
            }
            _ => mover(rng, shape, 0.1, cube(ops::cbrt(volume))),
        }
    };
    (0..count).map(body).collect()
}

fn mixed(rng: &mut Rng, kind: usize) -> Shape {
    match kind {
        0 => Shape::Sphere { radius: between(rng, 0.4, 0.8) },
        1 => Shape::Capsule { radius: between(rng, 0.3, 0.4), length: between(rng, 0.6, 1.0) },
        2 => Shape::Cuboid { size: signed(rng) * 0.4 + 1.2 },
        _ => Shape::Hull { seed: rng.u64(..) },
    }
}

fn mover(rng: &mut Rng, shape: Shape, speed: f32, arena: [Vec3; 2]) -> Body {
    let turns = f32::from(!matches!(shape, Shape::Sphere { .. }));
    let place = arena[0] + (arena[1] - arena[0]) * (signed(rng) * 0.5 + 0.5);
    let rotation =
        Quat::from_axis_angle(direction(rng), turns * between(rng, 0.0, std::f32::consts::TAU));
    let (velocity, tumble) =
        (signed(rng) * speed, Quat::from_scaled_axis(signed(rng) * 0.03 * turns));
    Body {
        shape,
        transform: Transform::from_translation(place).with_rotation(rotation),
        layers: None,
        velocity,
        tumble,
        arena,
        hover: None,
        blocks_characters: false,
    }
}

fn between(rng: &mut Rng, least: f32, most: f32) -> f32 {
    least.lerp(most, rng.f32())
}

fn signed(rng: &mut Rng) -> Vec3 {
    vec3(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0
}

pub fn direction(rng: &mut Rng) -> Vec3 {
    let (height, (sin, cos)) =
        (between(rng, -1.0, 1.0), ops::sin_cos(between(rng, 0.0, std::f32::consts::TAU)));
    vec3(cos, 0.0, sin) * (1.0 - height * height).sqrt() + Vec3::Y * height
}
